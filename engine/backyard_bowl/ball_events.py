"""The events with the ball."""

from engine.backyard_bowl import ball, fighting, figures
from engine.backyard_bowl.event import Event
from engine.dice import Dice
from engine.errors import Refusal
from engine.measured import Facts, Outcome, Result, Seat, inches, switch, tape

VICTIM = "The victim"
_THROW = (
    tape("inches", "Inches to the target", "Or leave it empty and tick the range."),
    switch("long_range", "More than half range"),
    switch("beyond_range", "Out of range"),
    *figures.CROWD,
    switch("ran", "He ran this turn"),
)
_DOWN = switch("down", "He is knocked down, stunned or out of action")
_TO_EDGE = tape("to_edge", "Inches to the edge", "Along the arrow, if the edge is near.")
_LOOSE = Outcome("The ball lies where it stops, unless it meets a warrior, who may try a catch.")
_FUMBLE = Outcome("A fumble.", "fumble")


def _crowd(facts: Facts) -> ball.Crowd:
    return ball.Crowd(facts["enemies_near"], facts["enemies_in_contact"])


def _reach(facts: Facts) -> str:
    if (distance := inches(facts["inches"], "inches")) is not None:
        return ball.band(distance, facts["eagle_eyes"])
    if facts["beyond_range"]:
        return ball.BEYOND
    return ball.LONG if facts["long_range"] else ball.SHORT


def _pass(dice: Dice, facts: Facts) -> Result:
    if facts["target_down"]:
        raise Refusal("A pass must be aimed at a standing warrior.", field="target_down")
    reach = _reach(facts)
    result = ball.throw(dice, facts["bs"], reach, _crowd(facts), facts["ran"])
    if result == ball.SCATTER:
        return Result(result, (("beyond_range", reach == ball.BEYOND),))
    return Result(result, (("accurate", True), ("intended", True)) * (result == ball.ACCURATE))


def _unfriendly(dice: Dice, facts: Facts) -> Result:
    if _reach(facts) != ball.SHORT:
        raise Refusal("An unfriendly pass reaches half range at most.", field="inches")
    result = ball.throw(dice, facts["bs"], ball.SHORT, _crowd(facts), facts["ran"])
    if result != ball.ACCURATE:
        return Result(result)
    harm, left = fighting.strike(dice, blows(facts)._replace(ball=True))
    down = harm not in (fighting.UNHURT, fighting.WOUNDED)
    return Result(harm, (("wounds", left), ("down", down)))


def blows(facts: Facts) -> fighting.Blows:
    names = ("strength", "toughness", "wounds", "armour", "helmet")
    return fighting.Blows(*(facts[name] for name in names))


def harms(then: str = "", after: str = "") -> dict[str, Outcome]:
    states = ("unhurt", "wounded, but stays standing", "knocked down", "stunned", "out of action")
    said = [f"{VICTIM} is {state}.{after}" for state in states]
    return {
        name: Outcome(text, then, ("opponent_out",) * (name == fighting.OUT))
        for name, text in zip(fighting.HARMS, said, strict=True)
    }


def _catch(dice: Dice, facts: Facts) -> Result:
    if facts["down"]:
        dice.remark("A warrior who is down never catches.")
        return Result(ball.FUMBLE, (("down", True),))
    if ball.catch(dice, facts["initiative"], facts["accurate"], _crowd(facts)):
        return Result(ball.CAUGHT, (("intended", facts["intended"]),))
    return Result(ball.FUMBLE, (("intended", facts["intended"]),))


def _hand_off(dice: Dice, facts: Facts) -> Result:
    if facts["down"]:
        raise Refusal("The ball can be handed only to a standing warrior.", field="down")
    return _catch(dice, {**facts, "accurate": True, "intended": False})


def _fumble(dice: Dice, facts: Facts) -> Result:
    to_edge = inches(facts["to_edge"], "to_edge")
    result = ball.comes_down(dice, facts["initiative"], _crowd(facts), not facts["down"], to_edge)
    if result.outcome == ball.CAUGHT:
        return Result(ball.CAUGHT, (("intended", facts["intended"]),))
    return result


def _scatter(dice: Dice, facts: Facts) -> Result:
    distance = ball.scatter(dice, inches(facts["to_edge"], "to_edge"))
    if distance is None and not facts["beyond_range"]:
        return Result("on_target", (("accurate", False), ("intended", True)))
    return Result(ball.LOOSE, (("inches", f"{float(distance or 0):g}"),))


_INTENDED = switch("intended", "It was thrown to him", "This earns heroes experience.")
_CATCHER = Seat("Catcher", (figures.INITIATIVE,))
_CAUGHT = {ball.CAUGHT: Outcome("He has the ball.", marks=("carrier",))}
_MISSES = {ball.SCATTER: Outcome("The ball scatters.", "scatter"), ball.FUMBLE: _FUMBLE}

EVENTS = (
    Event(
        "pick_up",
        "Pick up the ball",
        lambda dice, f: Result("picked_up" if ball.pick_up(dice, f["initiative"]) else ball.FUMBLE),
        {"picked_up": _CAUGHT[ball.CAUGHT], ball.FUMBLE: _FUMBLE},
        Seat("Warrior", (figures.INITIATIVE,)),
    ),
    Event(
        "pass",
        "Pass",
        _pass,
        {ball.ACCURATE: Outcome("An accurate pass.", "catch"), **_MISSES},
        Seat("Thrower", (figures.BS, figures.EAGLE_EYES)),
        facts=(*_THROW, switch("target_down", "The target is knocked down or stunned")),
    ),
    Event(
        "unfriendly_pass",
        "Unfriendly pass",
        _unfriendly,
        {**harms("fumble", " The ball fumbles off him."), **_MISSES},
        Seat("Thrower", (figures.BS, figures.STRENGTH, figures.EAGLE_EYES)),
        Seat("Victim", figures.BODY),
        _THROW,
    ),
    Event(
        "hand_off",
        "Hand-off",
        _hand_off,
        {**_CAUGHT, ball.FUMBLE: _FUMBLE},
        _CATCHER,
        facts=(*figures.CROWD, _DOWN),
    ),
    Event(
        "catch",
        "Catch",
        _catch,
        {**_CAUGHT, ball.FUMBLE: _FUMBLE},
        _CATCHER,
        facts=(switch("accurate", "An accurate pass"), _INTENDED, *figures.CROWD, _DOWN),
    ),
    Event(
        "fumble",
        "Fumble",
        _fumble,
        {**_CAUGHT, ball.LOOSE: _LOOSE},
        Seat("Warrior", (figures.INITIATIVE,)),
        facts=(*figures.CROWD, _DOWN, _INTENDED, _TO_EDGE),
    ),
    Event(
        "scatter",
        "A missed pass scatters",
        _scatter,
        {"on_target": Outcome("It reaches its target, inaccurate.", "catch"), ball.LOOSE: _LOOSE},
        facts=(switch("beyond_range", "The pass was out of range"), _TO_EDGE),
    ),
)

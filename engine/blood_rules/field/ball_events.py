"""The events in which the ball is handled, kicked or loose."""

from engine.blood_rules.field import ball, flight
from engine.blood_rules.field.event import (
    TACKLE_ZONES,
    TEAM_REROLL,
    WEATHER_NOW,
    Event,
    Outcome,
    Scene,
    Seat,
    switch,
)
from engine.blood_rules.field.oval import SECTORS
from engine.dice import Dice
from engine.errors import Refusal
from engine.fields import Field

RANGE = Field(
    "range",
    "Range",
    "choice",
    ball.SHORT,
    choices=(
        (ball.QUICK, "Quick"),
        (ball.SHORT, "Short"),
        (ball.LONG, "Long"),
        (ball.BEYOND, "Beyond long"),
    ),
    help="In a straight line, quick is up to 3 squares, short 6 and long 10.",
)
_SECTORS = tuple((name, name.replace("_", " ").capitalize()) for name in SECTORS)
_HANDLING = (TACKLE_ZONES, WEATHER_NOW, TEAM_REROLL)
_DROPPED = Outcome("He drops it, and it bounces.", "scatter")
_FUMBLE = Outcome("A fumble: the ball bounces from him, and it is a turnover.", "scatter")
_RESTART = "The defenders restart from their goal square."


def squares(most: int, least: int, text: str) -> dict[str, Outcome]:
    return {
        str(count): Outcome(text.format(f"{count} square{'' if count == 1 else 's'}"))
        for count in range(least, most + 1)
    }


def _pick_up(dice: Dice, scene: Scene) -> str:
    held = ball.pick_up(dice, scene.actor, scene.facts["tackle_zones"], scene.facts["weather"])
    return "passed" if held else "failed"


def _bounce(dice: Dice, scene: Scene) -> str:
    return "kept" if ball.bounce(dice, scene.actor, scene.facts["tackle_zones"]) else "lost"


def _hand_off(dice: Dice, scene: Scene) -> str:
    held = ball.hand_off(dice, scene.actor, scene.facts["tackle_zones"], scene.facts["weather"])
    return "caught" if held else "dropped"


def _catch(dice: Dice, scene: Scene) -> str:
    facts = scene.facts
    accurate = facts.get("accurate", False)
    held = ball.catch(dice, scene.actor, accurate, facts["tackle_zones"], facts["weather"])
    return "caught" if held else "dropped"


def _pass(dice: Dice, scene: Scene) -> str:
    facts = scene.facts
    return ball.pass_ball(
        dice, scene.actor, facts["range"], facts["tackle_zones"], facts["weather"]
    )


def _interception(dice: Dice, scene: Scene) -> str:
    zones, weather = scene.facts["tackle_zones"], scene.facts["weather"]
    taken = ball.intercept(dice, scene.actor, scene.opponent, zones, weather)
    return "intercepted" if taken else "missed"


def _long_kick(dice: Dice, scene: Scene) -> str:
    facts = scene.facts
    if reason := flight.why_no_long_kick(facts["tackle_zones"], facts["start"], facts["target"]):
        raise Refusal(reason)
    _, distance = flight.kick_scatter(dice)
    if "Kick" in scene.actor.skills and not facts["full_scatter"]:
        dice.remark("The Kick skill halves the distance, rounding down.")
        distance = flight.halved(distance)
    return str(distance)


def _shot(dice: Dice, scene: Scene) -> str:
    facts = scene.facts
    angle = facts["in_front"], facts["wide_angle"]
    return ball.shoot(dice, scene.actor, facts["range"], facts["tackle_zones"], *angle)


def _missed_shot(dice: Dice, scene: Scene) -> str:
    return "behind" if flight.miss_is_behind(dice, scene.facts["right_square"]) else "no_score"


def _behind(dice: Dice, scene: Scene) -> str:
    facts = scene.facts
    return flight.over_the_line(facts["attackers_kick"], facts["through_goal"], facts["covered"])


def _out_of_bounds(dice: Dice, scene: Scene) -> str:
    if scene.facts["kicked"]:
        return "defenders_choose" if scene.facts["attacking_end"] else "free_kick"
    return "thrown_in"


EVENTS = (
    Event(
        "pick_up",
        "Pick-up",
        _pick_up,
        {
            "passed": Outcome("He has the ball.", success=True),
            "failed": Outcome("The ball bounces, and it is a turnover.", "scatter"),
        },
        Seat("Player", ("ag",)),
        facts=_HANDLING,
    ),
    Event(
        "bounce",
        "Bounce, after a whole turn with the ball",
        _bounce,
        {
            "kept": Outcome("He keeps the ball.", success=True),
            "lost": Outcome("The ball bounces from him, and it is a turnover.", "scatter"),
        },
        Seat("Ball carrier", ("ag",)),
        facts=(TACKLE_ZONES, TEAM_REROLL),
    ),
    Event(
        "hand_off",
        "Hand-off",
        _hand_off,
        {"caught": Outcome("He takes it. It is no mark.", success=True), "dropped": _DROPPED},
        Seat("Receiver", ("ag", "st")),
        facts=_HANDLING,
    ),
    Event(
        "pass",
        "Pass",
        _pass,
        {
            ball.ACCURATE: Outcome("The pass lands on its target.", "mark", success=True),
            ball.MISS: Outcome("The pass scatters three times, and lands.", "missed_pass"),
            ball.FUMBLE: _FUMBLE,
        },
        Seat("Thrower", ("ag",)),
        facts=(RANGE, *_HANDLING),
    ),
    Event(
        "missed_pass",
        "Scatter of a missed pass",
        lambda dice, _: str(max(map(abs, flight.miss_offset(dice)))),
        squares(3, 0, "It lands {} from its target."),
    ),
    Event(
        "interception",
        "Interception",
        _interception,
        {
            "intercepted": Outcome("He takes a contested mark, and it is a turnover."),
            "missed": Outcome("The pass goes ahead.", "pass"),
        },
        Seat("Interceptor", ("ag", "st")),
        Seat("Thrower", optional=True),
        (TACKLE_ZONES, WEATHER_NOW),
    ),
    Event(
        "mark",
        "Mark, from a pass or a long kick",
        _catch,
        {
            "caught": Outcome("A mark: opponents beside him move back a square.", success=True),
            "dropped": _DROPPED,
        },
        Seat("Catcher", ("ag", "st")),
        facts=(switch("accurate", "The pass was accurate"), *_HANDLING),
    ),
    Event(
        "catch",
        "Catch of a bouncing or thrown-in ball",
        _catch,
        {"caught": Outcome("He has it. It is no mark.", success=True), "dropped": _DROPPED},
        Seat("Catcher", ("ag", "st")),
        facts=_HANDLING,
    ),
    Event(
        "long_kick",
        "Long kick",
        _long_kick,
        squares(6, 0, "It lands {} from its target: a turnover unless a team-mate catches it."),
        Seat("Kicker"),
        facts=(
            Field("start", "Kicker's sector", "choice", "centre", choices=_SECTORS),
            Field("target", "Target's sector", "choice", "top_end", choices=_SECTORS),
            TACKLE_ZONES,
            switch("full_scatter", "Do not use the Kick skill"),
        ),
    ),
    Event(
        "shot",
        "Shot at goal",
        _shot,
        {
            ball.GOAL: Outcome("A goal: 6 points.", success=True),
            ball.MISS: Outcome("A miss, and a turnover. It may still be a behind.", "missed_shot"),
            ball.FUMBLE: _FUMBLE,
        },
        Seat("Kicker", ("ag",)),
        facts=(
            RANGE,
            TACKLE_ZONES,
            switch("in_front", "Directly in front of the goal"),
            switch("wide_angle", "At an angle over 45 degrees"),
            TEAM_REROLL,
        ),
    ),
    Event(
        "missed_shot",
        "Scatter of a missed shot",
        _missed_shot,
        {
            "behind": Outcome(f"A behind: 1 point. {_RESTART}"),
            "no_score": Outcome(f"No score. {_RESTART}"),
        },
        facts=(switch("right_square", "Aimed at the right-hand square of the goal"),),
    ),
    Event(
        "behind",
        "Ball over the goal line",
        _behind,
        {
            ball.GOAL: Outcome("A goal: 6 points to the kicker."),
            flight.BEHIND: Outcome(f"A behind: 1 point to the kicker. {_RESTART}"),
            flight.RUSHED: Outcome(f"A rushed behind: 1 point, to no player. {_RESTART}"),
        },
        facts=(
            switch("attackers_kick", "It was the attackers' long kick"),
            switch("through_goal", "It crossed one of the two goal squares"),
            switch("covered", "A defender's tackle zone covers that square"),
        ),
    ),
    Event(
        "out_of_bounds",
        "Out of bounds",
        _out_of_bounds,
        {
            "thrown_in": Outcome("The ball is thrown in.", "throw_in"),
            "free_kick": Outcome("The nearest opponent takes the ball where it left the field."),
            "defenders_choose": Outcome(
                "The defenders take the ball where it left the field, or in their goal square."
            ),
        },
        facts=(
            switch("kicked", "It was kicked out"),
            switch("attacking_end", "It left from the end that the kicker attacks"),
        ),
    ),
    Event(
        "throw_in",
        "Throw-in",
        lambda dice, _: str(flight.throw_in(dice)[1]),
        squares(12, 2, "It goes {}, counting its last square on the field as the first."),
    ),
    Event(
        "scatter",
        "Bouncing ball",
        lambda dice, _: flight.DIRECTION_NAMES[flight.scatter(dice)].replace(" ", "_"),
        {
            name.replace(" ", "_"): Outcome(f"The ball moves one square {name}.")
            for name in flight.DIRECTION_NAMES
        },
    ),
)

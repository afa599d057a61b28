"""The events between warriors, and those that start and score a match."""

from engine.backyard_bowl import fighting, figures
from engine.backyard_bowl.ball_events import VICTIM, blows, harms
from engine.backyard_bowl.event import Event
from engine.dice import Dice
from engine.errors import Refusal
from engine.fields import Field
from engine.measured import Facts, Outcome, Result, Seat, choice, inches, switch, tape

TURNS = 8
TACKLE_ZONE = 2


def _fight(dice: Dice, facts: Facts) -> Result:
    need = fighting.to_hit(facts["ws"], facts["enemy_ws"])
    harm, left = fighting.strike(dice, blows(facts)._replace(to_hit=need), facts["attacks"])
    return Result(harm, (("wounds", left),))


def _free_hit(dice: Dice, facts: Facts) -> Result:
    harm, left = fighting.strike(dice, blows(facts))
    return Result(harm, (("wounds", left),))


def _foul(dice: Dice, facts: Facts) -> Result:
    if facts["fighting"]:
        raise Refusal("Nobody may foul while he is fighting a standing enemy.", field="fighting")
    if facts["just_downed"]:
        raise Refusal("He cannot finish off a warrior he downed this phase.", field="just_downed")
    out, ejected = fighting.foul(dice, blows(facts), facts["attacks"], facts["stunned"])
    return Result(("out_of_action" if out else "unhurt") + "_and_ejected" * ejected)


def _break_away(dice: Dice, facts: Facts) -> Result:
    if facts["just_stood"]:
        raise Refusal("He cannot leave a fight in the turn that he stands up.", field="just_stood")
    by_leadership = facts["test"] == "leadership"
    value = max(facts["leadership"], facts["leader"]) if by_leadership else facts["initiative"]
    stumble = fighting.break_away(dice, by_leadership, value, facts["opponents"])
    if not stumble:
        return Result("passed")
    to_edge = inches(facts["to_edge"], "to_edge")
    off = to_edge is not None and stumble > to_edge
    carry = (("inches", stumble), ("opponents", facts["opponents"]))
    return Result("off_the_field" if off else "failed", carry)


def _spell(dice: Dice, facts: Facts) -> Result:
    if facts["caster"] == "none":
        raise Refusal("Only a wizard or a priest can cast.", field="caster")
    if facts["caster"] == "wizard" and facts["armour"] != "none":
        raise Refusal("A wizard in armour cannot cast.", field="armour")
    if facts["tried"]:
        raise Refusal("A caster has one try a turn.", field="tried")
    works, ejected = fighting.cast(dice, facts["difficulty"], facts["reroll"])
    return Result(("cast" if works else "failed") + "_and_ejected" * ejected)


def _intercept(dice: Dice, facts: Facts) -> Result:
    if facts["down"] or facts["engaged"]:
        raise Refusal("Only a standing, unengaged warrior can intercept.")
    if (inches(facts["inches"], "inches") or 0) > TACKLE_ZONE:
        raise Refusal(f'He must be within {TACKLE_ZONE}" of the path.', field="inches")
    return Result("intercepted")


def _goal(dice: Dice, facts: Facts) -> Result:
    if facts["hastened"]:
        message = "A caster cannot score in a turn in which a spell of his raised his movement."
        raise Refusal(message, field="hastened")
    return Result("last_goal" if facts["turn"] == TURNS else "goal")


def _roll_off(dice: Dice, facts: Facts) -> Result:
    home, away = dice.throw("Home"), dice.throw("Away")
    if home == away:
        dice.explain("A tie is rolled again")
    return Result("home" if home > away else "away" if away > home else "again")


def _or_ejected(who: str, outcomes: dict[str, Outcome]) -> dict[str, Outcome]:
    return outcomes | {
        f"{name}_and_ejected": Outcome(
            f"{text} The {who} is ejected.", then, (*marks, "actor_ejected")
        )
        for name, (text, then, marks) in outcomes.items()
    }


_VICTIM = Seat("Victim", figures.BODY)

EVENTS = (
    Event(
        "intercept",
        "Intercept a mover",
        _intercept,
        {"intercepted": Outcome("They fight, and the mover strikes first as charger.", "fight")},
        Seat("Mover"),
        Seat("Interceptor"),
        (
            tape("inches", "Inches from the path"),
            switch("down", "The interceptor is knocked down or stunned"),
            switch("engaged", "The interceptor is engaged"),
        ),
    ),
    Event(
        "break_away",
        "Break away",
        _break_away,
        {
            "passed": Outcome("He may walk or run, but not charge."),
            "failed": Outcome("Each opponent has a free hit, and then he stumbles.", "free_hit"),
            "off_the_field": Outcome(
                "Each opponent has a free hit, and he stumbles off the field: out of action.",
                "free_hit",
                ("actor_out",),
            ),
        },
        Seat("Warrior", (figures.INITIATIVE, figures.LEADERSHIP)),
        facts=(
            choice("test", "Test", {"initiative": "Initiative", "leadership": "Leadership"}),
            Field("opponents", "Opponents in contact", default=1, least=1, most=8),
            Field("leader", "Leader’s Leadership", most=10, help='If he is standing within 6".'),
            switch("just_stood", "He stood up this turn"),
            tape("to_edge", "Inches to the edge behind him"),
        ),
    ),
    Event(
        "fight",
        "Fist fight",
        _fight,
        harms(),
        Seat("Attacker", (figures.WS, figures.STRENGTH, figures.ATTACKS)),
        Seat("Victim", (figures.ENEMY_WS, *figures.BODY)),
    ),
    Event(
        "free_hit", "Free hit", _free_hit, harms(), Seat("Attacker", (figures.STRENGTH,)), _VICTIM
    ),
    Event(
        "foul",
        "Foul",
        _foul,
        _or_ejected(
            "attacker",
            {
                "unhurt": Outcome(f"{VICTIM} is unhurt."),
                "out_of_action": Outcome(f"{VICTIM} is out of action.", marks=("opponent_out",)),
            },
        ),
        Seat("Attacker", (figures.STRENGTH, figures.ATTACKS)),
        _VICTIM,
        (
            switch("stunned", "The victim is stunned, not just knocked down"),
            switch("fighting", "The attacker is fighting a standing enemy"),
            switch("just_downed", "The attacker downed him this phase"),
        ),
    ),
    Event(
        "spell",
        "Spell or prayer",
        _spell,
        _or_ejected("caster", {"cast": Outcome("It works."), "failed": Outcome("It fails.")}),
        Seat(
            "Caster",
            (
                figures.detail(figures.CASTER._replace(default="wizard")),
                figures.detail(figures.ARMOUR),
            ),
        ),
        facts=(
            Field("difficulty", "Difficulty", most=12),
            switch("reroll", "He re-rolls a failure"),
            switch("tried", "He has already tried this turn"),
        ),
    ),
    Event(
        "leave_field",
        "Leave the field",
        lambda dice, facts: Result("out_of_action"),
        {"out_of_action": Outcome("He is out of action.", marks=("actor_out",))},
        Seat("Warrior"),
    ),
    Event(
        "goal",
        "Carry the ball into the end zone",
        _goal,
        {
            "goal": Outcome("The turn ends, and both sides set up again.", "", ("goal",)),
            "last_goal": Outcome("That ends the match.", marks=("goal",)),
        },
        Seat("Carrier"),
        facts=(
            Field("turn", "Turn", default=1, least=1, most=TURNS),
            switch("hastened", "His own spell raised his movement this turn"),
        ),
    ),
    Event(
        "roll_off",
        "Roll off, once for who sets up first and once for who starts",
        _roll_off,
        {side: Outcome(f"The {side} side goes first.") for side in ("home", "away")},
    ),
)

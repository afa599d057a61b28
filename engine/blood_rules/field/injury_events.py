"""The events that follow a knock-out or a casualty."""

from collections.abc import Callable

from engine.blood_rules import injuries
from engine.blood_rules.field.event import Event, Outcome, Scene
from engine.dice import Dice, ScriptedDice

_MISSES = "He misses the next match"


def _named(dice: Dice, what: str, verdict: str, count: int = 1) -> Dice:
    """The league's injury rules roll plain dice, so the roll is named here."""
    faces = dice.faces(what, count)
    dice.explain(verdict)
    return ScriptedDice(*faces)


def _casualty(dice: Dice, scene: Scene) -> str:
    verdict = "Up to 3 is badly hurt, 4 or 5 seriously injured, and 6 dead"
    return injuries.casualty(_named(dice, "Casualty", verdict)).replace(" ", "_")


def _serious_injury(dice: Dice, scene: Scene) -> str:
    found = injuries.serious_injury(_named(dice, "Serious injury", "Tens, then units", 2))
    return "niggling_injury" if found.niggle else f"lost_{found.stat or 'nothing'}"


def _saving_roll(
    name: str, rule: Callable[[Dice], bool], need: str, passed: str, failed: str
) -> Event:
    title = name.capitalize()
    return Event(
        name,
        title,
        lambda dice, _: "passed" if rule(_named(dice, title, f"It needs {need}")) else "failed",
        {"passed": Outcome(passed), "failed": Outcome(failed)},
    )


EVENTS = (
    Event(
        "casualty",
        "Casualty",
        _casualty,
        {
            "badly_hurt": Outcome("He is out of this match, with no lasting effect."),
            "seriously_injured": Outcome("He is seriously injured.", "serious_injury"),
            "dead": Outcome("He is dead."),
        },
    ),
    Event(
        "serious_injury",
        "Serious injury",
        _serious_injury,
        {
            "lost_nothing": Outcome(f"{_MISSES}."),
            "niggling_injury": Outcome(f"{_MISSES}, and has a niggling injury."),
        }
        | {
            f"lost_{stat}": Outcome(f"{_MISSES}, and loses 1 {stat.upper()}.")
            for stat in ("ma", "st", "ag", "av")
        },
    ),
    _saving_roll(
        "apothecary",
        injuries.apothecary_cures,
        "2 or more",
        "He is cured, and goes to the reserves.",
        "The injury stands.",
    ),
    _saving_roll(
        "regenerate",
        injuries.regenerates,
        "4 or more",
        "He regenerates, and goes to the reserves.",
        "The injury stands.",
    ),
    _saving_roll(
        "recovery",
        injuries.recovers,
        "4 or more",
        "He comes round, and can be set up.",
        "He stays knocked out.",
    ),
)

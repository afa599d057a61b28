"""A casualty's rolls in a report: the injury, then the apothecary, then Regenerate."""

from engine.blood_rules import injuries
from engine.changes import Change, Injure, Leave, Lose, Miss
from engine.report import Casualty, casualty_field
from engine.roster import Player
from engine.table import Table

BLOCK = "block"
TREAT, NOT_USED = "treat", "no"


def apothecary_key(row: int) -> str:
    return f"{casualty_field(row)}-apothecary"


def knock_out_key(side: str) -> str:
    return f"apothecary-{side}"


def treated_a_knock_out(side: str, table: Table) -> bool:
    """Only a match sheet knows of this, so a report without one is not asked."""
    if knock_out_key(side) not in table.answers:
        return False
    options = [(TREAT, "Used for a knock-out"), (NOT_USED, "Not used for a knock-out")]
    return table.choose(knock_out_key(side), "Apothecary", options, side=side).choice == TREAT


def suffer(
    casualty: Casualty, victim: Player, table: Table, *, apothecary: str, epitaph: str
) -> list[Change] | None:
    """The lasting effects, or None if he is cured. `apothecary` is "free", "used" or empty."""
    key, side = casualty_field(casualty.row), casualty.side
    roll = table.roll(key, f"Casualty roll for {victim}", side=side)
    if not roll.faces:
        return []
    fate = injuries.casualty(roll.dice)
    changes: list[Change] = []
    if fate == injuries.BADLY_HURT:
        roll.working = "Badly hurt: out of this match, with no lasting effect."
    elif fate == injuries.DEAD:
        roll.working = "Dead."
        changes.append(Leave(victim.id, "dead", epitaph))
    else:
        roll.working = "Seriously injured: misses the next match."
        changes = _serious(key, side, victim, table)
    if _treated(casualty, victim, table, apothecary):
        return None
    if "Regenerate" in victim.all_skills:
        roll = table.roll(f"{key}-regenerate", f"Regenerate for {victim}", side=side)
        if roll.faces and injuries.regenerates(roll.dice):
            roll.working = "4 or more: he regenerates, unharmed."
            return None
        roll.working = "Under 4: the injury stands." if roll.faces else ""
    return changes


def _serious(key: str, side: str, victim: Player, table: Table) -> list[Change]:
    changes: list[Change] = [Miss(victim.id)]
    label = f"Serious injury of {victim}"
    roll = table.roll(f"{key}-serious", label, 2, side=side, hint="Tens, then units.")
    if roll.faces:
        injury = injuries.serious_injury(roll.dice)
        effect = "no lasting effect"
        if injury.niggle:
            effect = "a niggling injury"
            changes.append(Injure(victim.id, injuries.NIGGLE))
        elif injury.stat:
            effect = f"-1 {injury.stat.upper()} for good"
            changes.append(Lose(victim.id, injury.stat, injuries.MOST_LOST))
            lost = victim.losses.get(injury.stat, 0)
            if lost >= injuries.MOST_LOST or victim.stat(injury.stat) <= 1:
                effect = f"{injury.stat.upper()} would fall, but can fall no further"
        roll.working = f"{injury.d66}: {effect}."
    return changes


def _treated(casualty: Casualty, victim: Player, table: Table, apothecary: str) -> bool:
    key, side = apothecary_key(casualty.row), casualty.side
    if apothecary != "free" and table.answers.get(key) != TREAT:
        return False
    options = [(NOT_USED, "Not used"), (TREAT, "Treats him")]
    step = table.choose(key, f"Apothecary for {victim}", options, side=side, default=NOT_USED)
    if step.choice != TREAT:
        return False
    if apothecary != "free":
        step.error = (
            "The apothecary treats only one player a match."
            if apothecary
            else "This team has no apothecary."
        )
        return False
    roll = table.roll(f"{key}-roll", f"Apothecary’s roll for {victim}", side=side)
    if not roll.faces:
        return False
    cured = injuries.apothecary_cures(roll.dice)
    roll.working = "2 or more: cured, and back in reserve." if cured else "A 1: the injury stands."
    return cured

"""Armour, injury, fouls and the referee."""

from engine.blood_rules.field.player import Player
from engine.blood_rules.field.rolls import plain_roll, total
from engine.dice import Dice, Modifiers

UNHURT, STUNNED, KNOCKED_OUT, CASUALTY = "unhurt", "stunned", "knocked_out", "casualty"

Bonus = tuple[str, int]  # a skill that adds to the armour roll or the injury roll, but not both
NO_BONUS: Bonus = ("", 0)


def _armour(dice: Dice, av: int, modifiers: Modifiers, bonus: Bonus) -> Bonus | None:
    """None if the armour holds. Otherwise what is left of the bonus, which is spent only when
    it is what breaks the armour."""
    score = dice.throw("Armour", 2) + total(modifiers)
    if score <= av < score + bonus[1]:
        score, modifiers, bonus = score + bonus[1], (*modifiers, bonus), NO_BONUS
    if dice.listening:
        dice.explain(f"It must beat AV {av}: {'broken' if score > av else 'it holds'}", modifiers)
    return bonus if score > av else None


def _injury(dice: Dice, stunty: bool, thick_skull: bool, bonus: Bonus) -> str:
    modifiers = (("Stunty", int(stunty)), bonus)
    score = dice.throw("Injury", 2) + total(modifiers)
    result = STUNNED if score <= 7 else KNOCKED_OUT if score <= 9 else CASUALTY
    dice.explain("Up to 7 stuns, 8 or 9 knocks out, and 10 or more is a casualty", modifiers)
    if result == KNOCKED_OUT and thick_skull and plain_roll(dice, "Thick Skull", 4):
        return STUNNED
    return result


def injury(dice: Dice, victim: Player, bonus: Bonus = NO_BONUS) -> str:
    return dice.step(_injury, "Stunty" in victim.skills, "Thick Skull" in victim.skills, bonus)


def knockdown(
    dice: Dice, victim: Player, blocker: Player | None = None, pile_on: bool = False
) -> tuple[str, bool]:
    """What a fall does to him, and whether the `blocker` who felled him went prone to pile on."""
    skills = blocker.skills if blocker else ()
    bonus = ("Mighty Blow", 1) if "Mighty Blow" in skills else NO_BONUS
    left = dice.step(_armour, victim.av, (), bonus)
    piled = left is None and pile_on and "Piling On" in skills
    if piled:
        dice.remark("Piling On: the blocker goes prone to re-roll the armour.")
        left = dice.step(_armour, victim.av, (), bonus)
    return (UNHURT if left is None else injury(dice, victim, left)), piled


def foul(dice: Dice, fouler: Player, victim: Player, assists: int, opposing_assists: int) -> str:
    modifiers = (("fouling", 1), ("assists", assists), ("opposing assists", -opposing_assists))
    bonus = ("Dirty Player", 2) if "Dirty Player" in fouler.skills else NO_BONUS
    left = dice.step(_armour, victim.av, modifiers, bonus)
    return UNHURT if left is None else injury(dice, victim, left)


def sent_off(dice: Dice, watched: bool, got_the_ref: bool = False) -> bool:
    if got_the_ref:
        dice.remark("This side has got the ref, so nobody is sent off.")
        return False
    need = 4 if watched else 6
    seen = dice.throw("Referee") >= need
    if dice.listening:
        dice.explain(f"He sees it on {need} or more: {'sent off' if seen else 'not seen'}")
    return seen

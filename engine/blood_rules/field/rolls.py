"""What most rules share: the Agility roll, the plain D6, and who may roll again."""

from engine.blood_rules.field.player import Player
from engine.dice import Dice, Modifiers

ONCE_A_TURN = frozenset({"Dodge", "Sure Feet"})


def total(modifiers: Modifiers) -> int:
    amount = 0
    for _, each in modifiers:
        amount += each
    return amount


def succeeds(face: int, stat: int, modifier: int) -> bool:
    return face == 6 or (face != 1 and face + modifier >= 7 - stat)


def judge(dice: Dice, face: int, stat: int, modifiers: Modifiers, stat_name: str = "AG") -> bool:
    """Whether an Agility roll that shows `face` succeeds."""
    passed = succeeds(face, stat, total(modifiers))
    if dice.listening:
        verdict = {1: "A natural 1 always fails", 6: "A natural 6 always succeeds"}.get(face)
        ending = "success" if passed else "failure"
        dice.explain(verdict or f"{stat_name} {stat} needs {7 - stat}: {ending}", modifiers)
    return passed


def plain_roll(dice: Dice, what: str, need: int) -> bool:
    passed = dice.throw(what) >= need
    if dice.listening:
        dice.explain(f"It needs {need} or more: {'success' if passed else 'failure'}")
    return passed


def roll_again(dice: Dice, player: Player, what: str, skill: str = "", pro: bool = True) -> bool:
    """Find a re-roll for a failure: the skill's own, else the team's, else Pro's."""
    skills = player.skills
    if skill in skills and skill not in player.spent:
        if skill in ONCE_A_TURN:
            player.spent += (skill,)
        if dice.listening:
            dice.remark(f"The {skill} skill re-rolls it.")
        return True
    if not player.big_guy and player.reroll.take(player, what):
        dice.remark("A team re-roll is spent.")
        return True
    if pro and "Pro" in skills and "Pro" not in player.spent:
        player.spent += ("Pro",)
        return dice.step(plain_roll, "Pro", 4)
    return False


def agility_roll(
    dice: Dice,
    player: Player,
    what: str,
    modifiers: Modifiers,
    skill: str = "",
    by_strength: bool = False,
) -> bool:
    stat, name = (player.st, "ST") if by_strength else (player.ag, "AG")
    return judge(dice, dice.throw(what), stat, modifiers, name) or (
        roll_again(dice, player, what, skill)
        and judge(dice, dice.throw(what), stat, modifiers, name)
    )


def player_roll(dice: Dice, player: Player, what: str, need: int, skill: str = "") -> bool:
    """A plain D6 that is the player's own, and so can be re-rolled."""
    return dice.step(plain_roll, what, need) or (
        roll_again(dice, player, what, skill) and dice.step(plain_roll, what, need)
    )

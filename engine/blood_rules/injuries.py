"""What becomes of a casualty, and the rolls that can spare a player."""

from typing import NamedTuple

from engine.dice import Dice

BADLY_HURT, SERIOUS, DEAD = "badly hurt", "seriously injured", "dead"
NIGGLE = "Niggling injury"
MOST_LOST = 2


class SeriousInjury(NamedTuple):
    d66: int
    niggle: bool = False
    stat: str = ""


def casualty(dice: Dice) -> str:
    face = dice.d6()
    return BADLY_HURT if face <= 3 else SERIOUS if face <= 5 else DEAD


def serious_injury(dice: Dice) -> SeriousInjury:
    d66 = 10 * dice.d6() + dice.d6()
    lost = {61: "ma", 62: "ma", 63: "st", 64: "ag", 65: "av", 66: "av"}
    return SeriousInjury(d66, niggle=51 <= d66 <= 56, stat=lost.get(d66, ""))


def apothecary_cures(dice: Dice) -> bool:
    return dice.d6() >= 2


def regenerates(dice: Dice) -> bool:
    return dice.d6() >= 4


def recovers(dice: Dice) -> bool:
    """A knocked-out player comes round."""
    return dice.d6() >= 4


def niggles_keep_out(dice: Dice, niggles: int) -> bool:
    return 1 in dice.roll(niggles)

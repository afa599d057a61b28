"""Invented names, for suggested rosters."""

from collections.abc import Sequence

from engine.dice import Dice


def invent(dice: Dice, *parts: Sequence[str]) -> str:
    """One word from each of the lists."""
    return " ".join(words[dice.die(len(words)) - 1] for words in parts)

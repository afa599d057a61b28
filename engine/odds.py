"""Exact odds, from running a rule over every way that its dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import prod
from typing import TypeVar

from engine.dice import Dice

Outcome = TypeVar("Outcome", bound=Hashable)


class _Odometer(Dice):
    """Walks the tree of rolls depth first, one leaf for each run of the rule."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        self.sides: list[int] = []
        self.depth = 0

    def die(self, sides: int) -> int:
        depth = self.depth
        self.depth += 1
        if depth == len(self.faces):
            self.faces.append(1)
            self.sides.append(sides)
        return self.faces[depth]

    def turn(self) -> bool:
        self.depth = 0
        while self.faces and self.faces[-1] == self.sides[-1]:
            self.faces.pop()
            self.sides.pop()
        if self.faces:
            self.faces[-1] += 1
        return bool(self.faces)


def odds(rule: Callable[[Dice], Outcome]) -> dict[Outcome, Fraction]:
    """The chance of each thing that `rule` can return. The rule must always come to an end."""
    dice = _Odometer()
    leaves: Counter[tuple[Outcome, int]] = Counter()
    while True:
        outcome = rule(dice)
        leaves[outcome, prod(dice.sides)] += 1
        if not dice.turn():
            break
    chances: dict[Outcome, Fraction] = {}
    for (outcome, ways), count in leaves.items():
        chances[outcome] = chances.get(outcome, Fraction(0)) + Fraction(count, ways)
    return chances

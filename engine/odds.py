"""Exact odds, from running a rule over every way that its dice can fall."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, TypeVar, cast

from engine.dice import Dice, Result

Outcome = TypeVar("Outcome", bound=Hashable)

_Fork = tuple[tuple[Any, int, int], ...]  # each branch is (result, ways, out of)


def _fork(chances: dict[Any, Fraction]) -> _Fork:
    return tuple((result, p.numerator, p.denominator) for result, p in chances.items())


@cache
def _totals(count: int, sides: int) -> _Fork:
    if count == 1:
        return tuple((face, 1, sides) for face in range(1, sides + 1))
    return _fork(odds(lambda dice: sum(dice.roll(count, sides))))


class _Odometer(Dice):
    """Walks the tree of rolls depth first, one leaf for each run of the rule."""

    def __init__(self, steps: dict[Hashable, _Fork]) -> None:
        self._path: list[tuple[_Fork, int]] = []
        self._steps = steps
        self._depth = 0
        self.ways = self.out_of = 1

    def _take(self, fork: _Fork) -> Any:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            self._path.append((fork, 0))
        result, ways, out_of = fork[self._path[depth][1]]
        self.ways *= ways
        self.out_of *= out_of
        return result

    def die(self, sides: int) -> int:
        face: int = self._take(_totals(1, sides))
        return face

    def throw(self, what: str, count: int = 1, sides: int = 6) -> int:
        total: int = self._take(_totals(count, sides))
        return total

    def pick(self, ways: Sequence[int]) -> int:
        total = sum(ways)
        index: int = self._take(tuple((i, n, total) for i, n in enumerate(ways) if n))
        return index

    def step(self, rule: Callable[..., Result], *facts: Hashable) -> Result:
        fork = self._steps.get((rule, facts))
        if fork is None:
            chances = _walk(lambda dice: rule(dice, *facts), self._steps)
            fork = self._steps[rule, facts] = _fork(chances)
        return cast(Result, self._take(fork))

    def turn(self) -> bool:
        self._depth = 0
        self.ways = self.out_of = 1
        path = self._path
        while path:
            fork, branch = path.pop()
            if branch + 1 < len(fork):
                path.append((fork, branch + 1))
                return True
        return False


def odds(rule: Callable[[Dice], Outcome]) -> dict[Outcome, Fraction]:
    """The chance of each thing that `rule` can return. The rule must always come to an end."""
    return _walk(rule, {})


def _walk(rule: Callable[[Dice], Outcome], steps: dict[Hashable, _Fork]) -> dict[Outcome, Fraction]:
    """`steps` are those worked out so far, at any depth."""
    dice = _Odometer(steps)
    leaves: dict[tuple[Outcome, int], int] = {}
    while True:
        leaf = rule(dice), dice.out_of
        leaves[leaf] = leaves.get(leaf, 0) + dice.ways
        if not dice.turn():
            break
    whole = lcm(*{out_of for _, out_of in leaves})
    shares: dict[Outcome, int] = {}
    for (outcome, out_of), ways in leaves.items():
        shares[outcome] = shares.get(outcome, 0) + ways * (whole // out_of)
    return {outcome: Fraction(share, whole) for outcome, share in shares.items()}

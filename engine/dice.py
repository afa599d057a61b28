"""Dice are passed in to every rule: seeded, scripted, or typed in from the table."""

import random
from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from typing import TypeVar

from engine.errors import Refusal

Result = TypeVar("Result", bound=Hashable)
Modifiers = Sequence[tuple[str, int]]  # each is (what it is for, how much)


class OutOfDice(Exception):
    """A script ran out: the rule needs another die with this many sides."""

    def __init__(self, sides: int) -> None:
        super().__init__(f"Another D{sides} is needed.")
        self.sides = sides


class Dice:
    # Rules put their working into words only for dice that listen.
    listening = False

    def die(self, sides: int) -> int:
        raise NotImplementedError

    def d6(self) -> int:
        return self.die(6)

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple(self.die(sides) for _ in range(count))

    def throw(self, what: str, count: int = 1, sides: int = 6) -> int:
        """The total of a roll, with what it is for."""
        return self.die(sides) if count == 1 else sum(self.roll(count, sides))

    def faces(self, what: str, count: int) -> tuple[int, ...]:
        """Several D6 that are read one by one, with what they are for."""
        return self.roll(count)

    def pick(self, ways: Sequence[int]) -> int:
        """The place of one of several things, which can each come up in so many ways."""
        return bisect_left(list(accumulate(ways)), self.die(sum(ways)))

    def step(self, rule: Callable[..., Result], *facts: Hashable) -> Result:
        """Run a part of a rule that changes nothing, so that its odds need working out once."""
        return rule(self, *facts)

    def explain(self, verdict: str, modifiers: Modifiers = ()) -> None:
        """Say what the last roll came to."""

    def remark(self, sentence: str) -> None:
        """Say something that took no roll."""


class SeededDice(Dice):
    """The same seed gives the same dice on any machine. With no seed they are unforeseeable."""

    def __init__(self, seed: int | str | None = None) -> None:
        # Of Python's generator, only random() is promised to stay the same between versions.
        self._random = random.Random(seed).random

    def die(self, sides: int) -> int:
        return int(self._random() * sides) + 1


class ScriptedDice(Dice):
    """Gives the faces it was handed, in order."""

    def __init__(self, *faces: int) -> None:
        self._faces = faces
        self.used = 0

    @property
    def left(self) -> int:
        return len(self._faces) - self.used

    def die(self, sides: int) -> int:
        if self.used == len(self._faces):
            raise OutOfDice(sides)
        face = self._faces[self.used]
        if not 1 <= face <= sides:
            raise Refusal(f"A D{sides} cannot show {face}.")
        self.used += 1
        return face

"""Dice are passed in to every rule: seeded, scripted, or typed in from the table."""

import random

from engine.errors import Refusal


class OutOfDice(Exception):
    """A script ran out: the rule needs another die with this many sides."""

    def __init__(self, sides: int) -> None:
        super().__init__(f"Another D{sides} is needed.")
        self.sides = sides


class Dice:
    def die(self, sides: int) -> int:
        raise NotImplementedError

    def d6(self) -> int:
        return self.die(6)

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple(self.die(sides) for _ in range(count))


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

    def die(self, sides: int) -> int:
        if self.used == len(self._faces):
            raise OutOfDice(sides)
        face = self._faces[self.used]
        if not 1 <= face <= sides:
            raise Refusal(f"A D{sides} cannot show {face}.")
        self.used += 1
        return face

"""Dice that listen: they keep each roll with its modifiers and a sentence to check it by."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from engine.dice import Dice, Modifiers, OutOfDice, ScriptedDice
from engine.errors import Refusal

Ending = TypeVar("Ending")


class Roll(NamedTuple):
    """One line of working. A remark has no `what` and no faces."""

    what: str
    sides: int
    faces: tuple[int, ...]
    modifiers: tuple[tuple[str, int], ...]
    sentence: str


class Needed(NamedTuple):
    """The die that must be typed next: number `number` of the `count` in this roll."""

    what: str
    sides: int
    number: int
    of: int

    @property
    def sentence(self) -> str:
        which = f" (die {self.number} of {self.of})" if self.of > 1 else ""
        return f"{self.what}: roll a D{self.sides}{which}."


class WatchedDice(Dice):
    """Gives the `kept` faces first, and then asks `dice`."""

    listening = True

    def __init__(self, dice: Dice, kept: Sequence[int] = ()) -> None:
        self._dice = dice
        self._kept = ScriptedDice(*kept)
        self.rolls: list[Roll] = []
        self.needed: Needed | None = None  # set while a roll is short of a die

    def run(self, rule: Callable[[], Ending], again: Callable[[Ending], bool]) -> Ending | None:
        """Rolls a rule until it is decided. None if typed dice ran short: see `needed`."""
        try:
            while again(ending := rule()):
                pass
        except OutOfDice:
            return None
        if isinstance(self._dice, ScriptedDice) and (spare := self._dice.left):
            raise Refusal(f"That is {spare} more than the dice that this roll takes.")
        return ending

    def die(self, sides: int) -> int:
        return self.throw("Roll", 1, sides)

    def throw(self, what: str, count: int = 1, sides: int = 6) -> int:
        return sum(self._record(what, count, sides))

    def faces(self, what: str, count: int) -> tuple[int, ...]:
        return self._record(what, count, 6)

    def _record(self, what: str, count: int, sides: int) -> tuple[int, ...]:
        faces: list[int] = []
        for number in range(1, count + 1):
            self.needed = Needed(what, sides, number, count)
            faces.append((self._kept if self._kept.left else self._dice).die(sides))
        self.needed = None
        shown = " and ".join(map(str, faces))
        self.rolls.append(Roll(what, sides, tuple(faces), (), f"{what}: rolled {shown}."))
        return tuple(faces)

    def explain(self, verdict: str, modifiers: Modifiers = ()) -> None:
        roll = self.rolls[-1]
        named = tuple((name, amount) for name, amount in modifiers if amount)
        sentence = roll.sentence.removesuffix(".")
        if named:
            total = sum(roll.faces) + sum(amount for _, amount in named)
            sentence += "".join(f", {amount:+} for {name}" for name, amount in named)
            sentence += f", which makes {total}"
        self.rolls[-1] = roll._replace(modifiers=named, sentence=f"{sentence}. {verdict}.")

    def remark(self, sentence: str) -> None:
        self.rolls.append(Roll("", 0, (), (), sentence))

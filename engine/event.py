"""What an event is in any game: a rule that a coach can resolve, or ask the odds of."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from engine.fields import Field
from engine.working import Needed, Roll

Rule = TypeVar("Rule")
Outcome = TypeVar("Outcome")
Seat = TypeVar("Seat")


@dataclass(frozen=True)
class AnyEvent(Generic[Rule, Outcome, Seat]):
    name: str
    title: str
    rule: Rule
    outcomes: Mapping[str, Outcome]
    actor: Seat | None = None
    opponent: Seat | None = None
    facts: tuple[Field, ...] = ()

    def in_order(self, chances: Mapping[str, Fraction], again: str = "") -> dict[str, Fraction]:
        """Leaving out a result that is rolled `again` keeps the others in proportion."""
        decided = 1 - chances.get(again, 0)
        return {name: chances[name] / decided for name in self.outcomes if name in chances}


@dataclass(frozen=True)
class Rolled:
    """An event that was resolved with dice."""

    outcome: str  # empty while a die is `needed`
    text: str
    then: str
    rolls: tuple[Roll, ...]
    needed: Needed | None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for roll in self.rolls for face in roll.faces)

    @property
    def sentence(self) -> str:
        return " ".join([*(roll.sentence for roll in self.rolls), self.text])

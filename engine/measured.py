"""Events in the games that are measured in inches: the app resolves them, and knows no table."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.errors import Refusal
from engine.event import AnyEvent, Rule
from engine.fields import Field, Value, read_all

if TYPE_CHECKING:
    from engine.roster import Player

Facts = Mapping[str, Any]


class Seat(NamedTuple):
    """A player that an event takes. With nobody in the seat, his figures are typed in."""

    label: str
    figures: tuple[tuple[Field, Callable[["Player"], Value]], ...] = ()

    @property
    def fields(self) -> tuple[Field, ...]:
        return tuple(field for field, _ in self.figures)


class Outcome(NamedTuple):
    text: str
    then: str = ""  # the event that follows from it, if one does
    marks: tuple[str, ...] = ()  # what the sheet records, such as "goal" or "actor_ejected"


class Result(NamedTuple):
    outcome: str
    carry: tuple[tuple[str, Value], ...] = ()  # figures to record, or to fill the next event in


class MeasuredEvent(AnyEvent[Rule, Outcome, Seat]):
    @property
    def fields(self) -> tuple[Field, ...]:
        """Everything that can be typed, for when no players are seated."""
        seats = (seat for seat in (self.actor, self.opponent) if seat)
        return (*(field for seat in seats for field in seat.fields), *self.facts)

    def read(
        self, players: Sequence["Player | None"], typed: Mapping[str, object]
    ) -> dict[str, Value]:
        """What is typed overrides a player's own figure, as when a spell has changed it."""
        raw = {name: value for name, value in typed.items() if value not in (None, "")}
        for seat, player in zip((self.actor, self.opponent), players, strict=False):
            if seat and player:
                raw = {field.name: read(player) for field, read in seat.figures} | raw
        return read_all(self.fields, raw)


def switch(name: str, label: str, help: str = "") -> Field:
    return Field(name, label, "switch", False, help=help)


def choice(name: str, label: str, options: Mapping[str, str], help: str = "") -> Field:
    """The first option is the default."""
    first = next(iter(options))
    return Field(name, label, "choice", first, choices=tuple(options.items()), help=help)


def tape(name: str, label: str, help: str = "") -> Field:
    """A distance, which `inches` reads."""
    return Field(name, label, "text", "", most=8, help=help)


def inches(text: str, field: str) -> Fraction | None:
    if not text:
        return None
    found = re.fullmatch(r'([0-9]{1,3}(?:[.,][0-9]{1,2})?|[.,][0-9]{1,2}) ?(?:"|”|″|in)?', text)
    if not found:
        raise Refusal(f"Type inches as a number such as 3 or 3.5, not “{text}”.", field=field)
    return Fraction(found[1].replace(",", "."))


def shown(distance: Fraction) -> str:
    return f'{float(distance):g}"'

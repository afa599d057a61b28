"""A game's fields as the boxes of a form, each holding what was typed in it."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.errors import Refusal
from engine.fields import Field, Value
from engine.odds_guide import Guide, Picker, stock_players


class Box(NamedTuple):
    field: Field
    name: str
    value: Value
    error: str = ""


class Typed:
    """What a form was sent. It keeps the first fault, to show beside the box that caused it."""

    def __init__(self, raw: Mapping[str, object]) -> None:
        self.raw = raw
        self.fault: Refusal | None = None

    def box(self, field: Field, prefix: str = "") -> Box:
        name = prefix + field.name
        typed = self.raw.get(name)
        try:
            value = field.read(typed)
        except Refusal as refusal:
            self.fault = self.fault or refusal
            return Box(field, name, str(typed), refusal.message)
        return Box(field, name, value)

    def boxes(self, fields: Iterable[Field], prefix: str = "") -> list[Box]:
        return [self.box(field, prefix) for field in fields]

    def check(self) -> None:
        if self.fault:
            raise self.fault


def values(boxes: Iterable[Box]) -> dict[str, Value]:
    return {box.field.name: box.value for box in boxes}


class Pick(NamedTuple):
    """A list of stock players, each with the facts that picking him fills in."""

    name: str
    label: str
    chosen: str
    options: list[tuple[str, str]]


def pick(guide: Guide, picker: Picker, name: str, raw: dict[str, object]) -> Pick:
    """Adds the chosen player's facts to `raw`, unless the form was sent with its own."""
    players = stock_players(guide.game)
    chosen = str(raw.get(name, guide.usual if "sent" not in raw else ""))
    if chosen in players and "sent" not in raw:
        raw |= picker.facts(players[chosen]) | raw
    options = [(key, json.dumps(picker.facts(position))) for key, position in players.items()]
    return Pick(name, picker.label, chosen, options)

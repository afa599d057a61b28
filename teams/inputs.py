"""The engine's fields and steps as the inputs of a page."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.http import HttpRequest

from engine.errors import Refusal
from engine.fields import Field
from engine.table import Step

ANSWER = "step-"


class Input(NamedTuple):
    name: str
    field: Field
    value: str
    error: str


def inputs(
    fields: Iterable[Field],
    typed: Mapping[str, object] | None = None,
    refusal: Refusal | None = None,
    prefix: str = "",
) -> list[Input]:
    """Each field with what was typed in it, or else its default."""
    shown = []
    for field in fields:
        value = (typed or {}).get(field.name, field.default)
        if field.kind == "switch":
            value = "on" if value in (True, "on") else ""
        error = refusal.message if refusal and refusal.field == field.name else ""
        shown.append(Input(prefix + field.name, field, str(value), error))
    return shown


def posted(request: HttpRequest) -> dict[str, str]:
    """The last value of each name, so a ticked box wins over the empty one in front of it."""
    typed = {name: str(request.POST[name]).replace("\0", "") for name in request.POST}
    typed.pop("csrfmiddlewaretoken", None)
    return typed


def under(prefix: str, typed: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(prefix): v for name, v in typed.items() if name.startswith(prefix)}


def whole_number(typed: Mapping[str, str], name: str) -> int | None:
    """From a hidden input, which only a broken client gets wrong."""
    return int(Field(name, name, most=2**31 - 1).read(typed[name])) if typed.get(name) else None


def sections(
    steps: Iterable[Step], answers: Mapping[str, str]
) -> dict[str, list[tuple[Step, str]]]:
    """The steps under their headings, each with what was typed for it."""
    grouped: dict[str, list[tuple[Step, str]]] = {}
    for step in steps:
        grouped.setdefault(step.section, []).append((step, answers.get(step.key, "")))
    return grouped

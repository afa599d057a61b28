"""What the odds command and the odds page can be asked."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from engine.fields import Field


class Question(NamedTuple):
    name: str
    summary: str
    facts: tuple[Field, ...]
    answer: Callable[[Mapping[str, Any]], dict[str, Fraction]]
    outcomes: Mapping[str, str] = {}  # in words, where a name does not say enough

"""What the shapes of requests and answers are made of."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, Literal, Self

from msgspec import UNSET, Meta, Struct

from engine.fields import Field, Value

Instant = Annotated[datetime, Meta(tz=True)]
Side = Literal["home", "away"]


class Shape(Struct):
    @classmethod
    def of(cls, source: object, /, **own: Any) -> Self:
        """Each field is the `source`'s attribute of that name, unless it is given."""
        return cls(**{n: own[n] if n in own else getattr(source, n) for n in cls.__struct_fields__})

    def given(self) -> dict[str, Any]:
        """The fields of a request, less those that were left unset."""
        fields = ((name, getattr(self, name)) for name in self.__struct_fields__)
        return {name: value for name, value in fields if value is not UNSET}


class Named(Shape):
    id: int
    name: str


class Asked(Shape):
    """A value to send under `name`. `default` is what it is now, or what it is if left out.

    `least` and `most` bound a number, and `most` the length of a text.
    """

    name: str
    label: str
    kind: Literal["number", "switch", "choice", "text"]
    default: Value
    least: int
    most: int
    choices: dict[str, str]
    help: str


def asked(fields: Iterable[Field]) -> list[Asked]:
    return [Asked.of(field, choices=dict(field.choices)) for field in fields]


def name_of(person: object) -> str:
    """Empty where the site itself acted."""
    return str(person or "")

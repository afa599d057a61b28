"""Columns that hold the engine's typed values as JSON text."""

from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from django.db import models

from engine.changes import Change
from engine.roster import Roster

T = TypeVar("T")


class Packed(models.Field, Generic[T]):
    """Decoded whenever its row is loaded, so a list of rows should defer it."""

    decoder: ClassVar[msgspec.json.Decoder[Any]]

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else self.decoder.decode(value)

    def to_python(self, value: Any) -> Any:
        return self.decoder.decode(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj)) or ""


class RosterColumn(Packed[Roster]):
    decoder = msgspec.json.Decoder(Roster)


class ChangesColumn(Packed[list[Change]]):
    decoder = msgspec.json.Decoder(list[Change])

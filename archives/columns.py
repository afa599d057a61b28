"""Reading one value of a league's file as its column would hold it. Nothing in it is trusted."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.db import models
from msgspec import Meta, Raw

from teams.columns import Packed

_NO_NULLS = r"^[^\x00]*$"
_Moment = Annotated[datetime, Meta(tz=True)]


def reader(field: "models.Field[Any, Any]") -> Callable[[Raw], Any]:
    if isinstance(field, Packed):
        return field.decoder.decode
    decode = msgspec.json.Decoder(_kind(field) | None if field.null else _kind(field)).decode
    allowed = {value for value, _ in field.flatchoices} | ({""} if field.blank else set())

    def read(raw: Raw) -> Any:
        value = decode(raw)
        if field.choices and value not in allowed:
            raise ValueError(f"it cannot be {str(value)[:40]}")
        if isinstance(value, datetime) and not 1800 < value.year < 9000:
            raise ValueError(f"it cannot be in the year {value.year}")
        return value

    return read


def _kind(field: "models.Field[Any, Any]") -> Any:
    match field:
        case models.BooleanField():
            return bool
        case models.ForeignKey():
            return int
        case models.IntegerField():
            bits = 15 if "Small" in field.get_internal_type() else 31
            bits = 62 if "Big" in field.get_internal_type() else bits
            least = 0 if "Positive" in field.get_internal_type() else -(2**bits)
            return Annotated[int, Meta(ge=least, lt=2**bits)]
        case models.CharField() | models.TextField():
            return Annotated[str, Meta(max_length=field.max_length or 10_000, pattern=_NO_NULLS)]
        case models.DateTimeField():
            return _Moment
        case models.BinaryField():
            return bytes
    assert isinstance(field, models.JSONField), f"no reader for {field}"
    return type(field.get_default()) if field.has_default() else dict | list

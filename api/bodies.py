"""JSON in and out. It is read straight into the typed shapes that the engine also uses."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import IO, Any, TypeVar

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer

from engine.errors import Refusal
from engine.fields import Field
from engine.typed_facts import unknown

T = TypeVar("T")
JSON = "application/json"
LARGEST = 2**31 - 1  # that every database column holds
YEARS = range(1850, 2201)


class Invalid(Refusal):
    """A request that does not have the shape that the schema gives."""


class Parser(BaseParser):
    media_type = JSON

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        sent = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(sent) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise RequestDataTooBig
        try:
            return msgspec.json.decode(sent)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Invalid(f"The body cannot be read. {error}.") from None


class Renderer(BaseRenderer):
    media_type = JSON
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None
    ) -> bytes:
        return msgspec.json.encode(data)


def read(raw: object, shape: type[T], *, from_text: bool = False) -> T:
    """`from_text` is for a query string, in which numbers and switches are text too."""
    try:
        value = msgspec.convert(raw, shape, strict=not from_text, str_keys=True)
    except msgspec.ValidationError as error:
        text, _, where = str(error).partition(" - at ")
        path = where.rpartition("`$")[2].strip("`.")
        missing = re.findall(r"missing required field `(\w+)`", text)
        field = ".".join(filter(None, [path, *missing]))
        raise Invalid(f"{field or 'The body'}: {text[:200]}.", field=field) from None
    _check(raw, value, "")
    return value


def require_known(names: Iterable[str], known: Iterable[str], within: str = "") -> None:
    """A mistyped name must never pass for one that was left out."""
    known = list(known)
    for name in names:
        if name not in known:
            raise Invalid(unknown("field", name, known), field=f"{within}.{name[:40]}".strip("."))


def values_for(fields: Iterable[Field], values: Mapping[str, T]) -> Mapping[str, T]:
    require_known(values, (field.name for field in fields), "values")
    return values


def _check(raw: Any, value: object, path: str) -> None:
    """What a shape cannot say: no unknown field, and nothing that a database would choke on."""
    fault = ""
    if isinstance(value, msgspec.Struct):
        require_known(raw, value.__struct_fields__, path)
        for name, part in raw.items():
            _check(part, getattr(value, name), f"{path}.{name}".strip("."))
    elif isinstance(value, dict):
        for part, (key, item) in zip(raw.values(), value.items(), strict=False):
            _check(key, key, path)
            _check(part, item, f"{path}.{str(key)[:40]}")
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            _check(raw[index], item, f"{path}[{index}]")
    elif isinstance(value, str) and "\0" in value:
        fault = "Text cannot hold a null character"
    elif isinstance(value, int) and abs(value) > LARGEST:
        fault = f"No number can be beyond {LARGEST:,}"
    elif isinstance(value, datetime) and value.year not in YEARS:
        fault = f"The year must be from {YEARS[0]} to {YEARS[-1]}"
    if fault:
        raise Invalid(f"{path}: {fault}.", field=path)

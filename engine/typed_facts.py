"""Facts typed as name=value, where a mistyped name must never pass for one left out."""

from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from engine.errors import Refusal
from engine.fields import Field, read_all


def unknown(kind: str, typed: str, known: Collection[str]) -> str:
    """A sentence for a name that is not `known`, with the nearest that is."""
    names = {name.casefold(): name for name in known}
    sentence = f"There is no {kind} called “{typed[:40]}”."
    if near := get_close_matches(typed[:40].casefold(), names, n=1):
        return f"{sentence} Did you mean {names[near[0]]}?"
    return f"{sentence} Choose from: {', '.join(known)}." if known else sentence


def split_pairs(pairs: Iterable[str]) -> dict[str, str]:
    raw: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not equals:
            raise Refusal(
                f"Write each fact as name=value, not “{pair[:40]}”. "
                "A value with a space in it needs quotes."
            )
        if name in raw:
            raise Refusal(f"The fact {name[:40]} is given twice.", field=name)
        raw[name] = value
    return raw


def read_facts(rule: str, fields: Collection[Field], raw: Mapping[str, object]) -> dict[str, Any]:
    names = [field.name for field in fields]
    for name in raw:
        if name not in names:
            raise Refusal(unknown(f"fact of {rule}", name, names))
    return read_all(fields, raw)

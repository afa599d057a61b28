"""A value that a game asks a person for. Forms, commands and the API all read it the same way."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from engine.errors import Refusal

Value = int | bool | str

_SWITCH = {"true": True, "on": True, "yes": True, "1": True}
_SWITCH |= {"false": False, "off": False, "no": False, "0": False, "": False}


class Field(NamedTuple):
    name: str
    label: str
    kind: Literal["number", "switch", "choice", "text"] = "number"
    default: Value = 0
    least: int = 0
    most: int = 99  # for text, the longest allowed
    choices: tuple[tuple[str, str], ...] = ()  # (value, label)
    help: str = ""

    def read(self, raw: object) -> Value:
        """What was typed, as a value. None is a value left out."""
        if raw is None:
            return self.default
        text = " ".join(str(raw).split())
        if self.kind == "switch":
            if text.lower() in _SWITCH:
                return _SWITCH[text.lower()]
            raise self._refuse(f"must be true or false, not “{text[:40]}”")
        if self.kind == "text":
            if len(text) > self.most:
                raise self._refuse(f"can have at most {self.most} characters")
            if "\0" in text:
                raise self._refuse("cannot hold a null character")
            return text
        if not text:
            return self.default
        if self.kind == "choice":
            for value, label in self.choices:
                if text.casefold() in (value.casefold(), label.casefold()):
                    return value
            offered = ", ".join(value for value, _ in self.choices if value)
            raise self._refuse(f"must be one of {offered}, not “{text[:40]}”")
        return self._number(text)

    def _number(self, text: str) -> int:
        # Commas may only group thousands, so that "1,5" is never read as 15.
        head, *groups = text.replace(" ", ",").split(",")
        try:
            if any(len(group) != 3 for group in groups):
                raise ValueError
            number = int(head + "".join(groups))
        except ValueError:
            raise self._refuse(f"must be a whole number, not “{text[:40]}”") from None
        if not self.least <= number <= self.most:
            raise self._refuse(f"must be from {self.least:,} to {self.most:,}")
        return number

    def _refuse(self, why: str) -> Refusal:
        return Refusal(f"{self.label} {why}.", field=self.name)


def read_all(fields: Iterable[Field], raw: Mapping[str, object]) -> dict[str, Value]:
    return {field.name: field.read(raw.get(field.name)) for field in fields}

"""What a sheet stores: each entry as it was made, with what came of it."""

import re
from collections.abc import Sequence

from msgspec import Struct

from engine.errors import Refusal
from engine.fields import Value

UNDO, AMEND, STEP = "undo", "amend", "step"


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str = ""  # made by the phone, so that an entry sent twice counts once
    action: str
    side: str = ""  # the actor's, where there is one
    actor: str = ""  # a figure's key
    opponent: str = ""
    facts: dict[str, str] = {}  # as typed
    dice: str = ""  # dice or cards, as typed
    roll: bool = False  # the app rolls whatever is not typed
    target: str = ""  # the entry that this one undoes, or amends and so replaces


class Offer(Struct, frozen=True):
    """A choice made after seeing the dice, such as a re-roll: the same dice with other facts."""

    label: str
    facts: dict[str, str]
    rolls: bool = True  # whether it takes more dice


class Needed(Struct, frozen=True):
    sentence: str
    faces: tuple[str, ...]  # what can be tapped


class Result(Struct, kw_only=True, omit_defaults=True):
    """It holds all that `Sheet.apply` needs, so that folding never rolls."""

    text: str = ""  # for the timeline
    outcome: str = ""
    working: list[str] = []
    dice: str = ""  # every die or card, as they would be typed
    marks: list[str] = []
    carry: dict[str, Value] = {}
    offers: list[Offer] = []
    notable: bool = False  # worth a place in the match page's timeline
    needed: Needed | None = None  # set while typed dice run short; never stored


class Line(Struct, frozen=True):
    entry: Entry
    result: Result
    ahead_of: str = ""  # for one that arrived late: the first entry that was made after it


def in_order(lines: Sequence[Line]) -> list[Line]:
    """From the order of arrival to the order of play."""
    ordered: list[Line] = []
    for line in lines:
        ids = [each.entry.id for each in ordered] if line.ahead_of else []
        ordered.insert(ids.index(line.ahead_of) if line.ahead_of in ids else len(ordered), line)
    return ordered


def undoable(lines: Sequence[Line]) -> list[Line]:
    """What undo can still take back, oldest first."""
    undone = {line.entry.target for line in lines if line.entry.action == UNDO}
    entered = (line for line in in_order(lines) if line.entry.action != UNDO)
    return [line for line in entered if line.entry.id not in undone]


def standing(lines: Sequence[Line]) -> list[Line]:
    """The lines that count: neither undone nor replaced."""
    kept = undoable(lines)
    replaced = {line.entry.target for line in kept}
    return [line for line in kept if line.entry.id not in replaced]


def read_faces(typed: str) -> tuple[int, ...]:
    """Reads "4 6" and "4,6" alike."""
    if not re.fullmatch(r"(?:[\s,+;]*[0-9]{1,2}(?![0-9]))*[\s,+;]*", typed):
        raise Refusal("Type each die as a number, with spaces between.", field="dice")
    return tuple(map(int, re.findall(r"[0-9]+", typed)))


def write_faces(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def die_needed(sentence: str, sides: int) -> Needed:
    return Needed(sentence, tuple(map(str, range(1, sides + 1))))

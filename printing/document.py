"""What is to be printed, apart from how it is drawn."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

PAPERS = {"a4": "A4", "letter": "Letter"}


class Column(NamedTuple):
    label: str
    width: float  # a share of the table's
    align: Literal["L", "C", "R"] = "C"
    bold: bool = False


class Grid(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]
    heading: str = ""
    size: float = 8  # of its text, in points
    row_height: float = 0  # the least, in millimetres
    boxed: bool = False  # to be written in
    shaded: Sequence[int] = ()  # the rows to pick out


class Note(NamedTuple):
    text: str
    size: float = 7.5


class Side(NamedTuple):
    name: str
    score: str
    known: bool
    won: bool


class Tie(NamedTuple):
    name: str
    sides: Sequence[Side]


class Week(NamedTuple):
    name: str
    ties: Sequence[Tie]
    joins: str  # as in leagues.selectors.bracket


class Bracket(NamedTuple):
    weeks: Sequence[Week]


class Page(NamedTuple):
    """It starts on a new sheet, and runs on to more if it must."""

    title: str
    subtitle: str
    blocks: Sequence[Grid | Note | Bracket]
    landscape: bool = False


def dotted(parts: Iterable[str]) -> str:
    return " · ".join(part for part in parts if part)


def legend(terms: Iterable[tuple[str, str]]) -> Note:
    return Note(dotted(f"{short}: {meaning}" for short, meaning in terms))

"""Finding a sheet's headings, and what each column means."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.errors import Refusal
from spreadsheets.grids import Grid, Line

TITLE_ROWS = 30


class Column(NamedTuple):
    key: str  # also its heading in a template or an export
    label: str
    aliases: Sequence[str] = ()
    loose: Sequence[str] = ()  # headings that mean it only if no other does


class Layout(NamedTuple):
    grid: Grid
    headings: list[str]
    meanings: list[str]  # for each column, a Column's key, or "" to leave it out
    above: list[Line]
    body: list[Line]

    @property
    def understood(self) -> int:
        return sum(map(bool, self.meanings))


def fold(text: str) -> str:
    """Without case, spaces or punctuation. Text that is all punctuation keeps it."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold()) or text


def letter(index: int) -> str:
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def lay_out(grid: Grid, columns: Sequence[Column]) -> Layout:
    """The headings are the row near the top that names the most columns."""
    sure = _index((c.key, (c.key, c.label, *c.aliases)) for c in columns)
    loose = _index((c.key, c.loose) for c in columns)
    top = grid.lines[:TITLE_ROWS]
    guesses = [_meanings(line.cells, sure, loose) for line in top]
    at = max(range(len(top)), key=lambda index: sum(map(bool, guesses[index])))
    if sum(map(bool, guesses[at])) < 2:
        at = next((i for i, line in enumerate(top) if sum(map(bool, line.cells)) > 1), 0)
        if any(cell[:1].isdigit() for cell in top[at].cells):  # figures, so it has no headings
            blank = [""] * max(len(line.cells) for line in top)
            return Layout(grid, blank, list(blank), top[:at], grid.lines[at:])
    headings = top[at].cells
    body = [line for line in grid.lines[at + 1 :] if line.cells != headings]
    return Layout(grid, headings, guesses[at], top[:at], body)


def overrule(layout: Layout, chosen: Mapping[str, str], columns: Sequence[Column]) -> Layout:
    """`chosen` gives a meaning by a column's heading or letter."""
    meanings, keys = list(layout.meanings), [column.key for column in columns]
    letters = {letter(index): index for index in range(len(meanings))}
    named = {fold(heading): index for index, heading in enumerate(layout.headings)}
    settled: set[int] = set()
    for name, key in chosen.items():
        index = letters.get(name, named.get(fold(name)))
        if index is None:
            raise Refusal(f"The file has no column “{name[:40]}”.")
        if key and key not in keys:
            raise Refusal(f"A column cannot be “{key[:40]}”. It can be: {', '.join(keys)}.")
        meanings = ["" if k == key and i not in settled else k for i, k in enumerate(meanings)]
        meanings[index] = key
        settled.add(index)
    return layout._replace(meanings=meanings)


def _index(names: Iterable[tuple[str, Sequence[str]]]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for key, headings in names:
        for heading in headings:
            index.setdefault(fold(heading), []).append(key)
    return index


def _meanings(
    headings: Sequence[str], sure: Mapping[str, list[str]], loose: Mapping[str, list[str]]
) -> list[str]:
    # "Date (local)" is a date.
    folded = [fold(re.sub(r"(?<=.)\([^()]*\)$", "", heading)) for heading in headings]
    meanings = [sure.get(heading, [""])[0] for heading in folded]
    for index, heading in enumerate(folded):
        if not meanings[index]:
            # So the first of two columns headed "Goals" is the home side's.
            meanings[index] = next((k for k in loose.get(heading, ()) if k not in meanings), "")
    return meanings

"""One pass over a file: how it was understood, and everything that is wrong with it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from engine.errors import Refusal
from spreadsheets.columns import Column, Layout, fold, lay_out, letter, overrule
from spreadsheets.grids import Grid, read_grids, tidy

FAULTS_LISTED = 20
MOST_FAULTS = 200
_NOTHING = {"", "-", "--", "–", "—", "n/a", "#n/a", "na", "null", "tba", "tbc", "tbd", "?"}
_SUMS = ("total", "totals", "grandtotal", "sum", "average")
_NAMES = {"home", "away", "team", "name", "coach"}  # where even a dash is meant


class Choices(NamedTuple):
    """What a person says about a file, where it is not understood by itself."""

    sheet: str = ""
    columns: Mapping[str, str] = {}  # a Column's key or "", by the file's heading or letter
    spellings: Mapping[str, str] = {}  # the name meant, by the name typed, which it may equal
    dates: str = ""  # "day" or "month": which comes first
    encoding: str = "utf-8"  # of a text file: a key of ENCODINGS


class Row(NamedTuple):
    number: int
    cells: dict[str, str]  # those that are filled, by meaning
    alone: str = ""  # its text, if it is a title or a remark and no more

    @property
    def is_a_sum(self) -> bool:
        """A line of totals under a table, which names no match and no player."""
        first, *rest = self.cells.values() or [""]
        return fold(first) in _SUMS and not any(cell[0].isalpha() for cell in rest)


class Doubt(NamedTuple):
    """A name that may be misspelt."""

    typed: str
    close: Sequence[str]  # the likeliest first
    others: Sequence[str]
    may_stay: bool


class Reading:
    def __init__(self, data: bytes, columns: Sequence[Column], choices: Choices) -> None:
        self.columns, self.choices = columns, choices
        self.faults: list[tuple[int, str]] = []  # by row, or 0 for the whole file
        self.notes: list[str] = []
        self.doubts: dict[str, Doubt] = {}
        self.asks: set[str] = set()  # the choices that bear on this file
        self._spellings = {tidy(typed): tidy(meant) for typed, meant in choices.spellings.items()}
        grids = read_grids(data, choices.encoding)
        self.sheets = [grid.name for grid in grids]
        self.layout = overrule(self._pick(grids), choices.columns, columns)
        self.has = set(self.layout.meanings) - {""}
        for column in columns:
            same = [letter(i) for i, key in enumerate(self.layout.meanings) if key == column.key]
            if len(same) > 1:
                self.fault(0, f"Columns {' and '.join(same)} both give “{column.label}”. Keep one.")

    def _pick(self, grids: list[Grid]) -> Layout:
        if wanted := self.choices.sheet.casefold():
            grids = [grid for grid in grids if grid.name.casefold() == wanted]
            if not grids:
                raise Refusal(f"The file has no sheet “{self.choices.sheet[:40]}”.")
        layouts = [lay_out(grid, self.columns) for grid in grids]
        best = max(layouts, key=lambda layout: layout.understood)
        alike = [one.grid.name for one in layouts if one.understood == best.understood > 1]
        if len(alike) > 1:
            self.fault(0, f"Several sheets could be meant: {', '.join(alike)}. Choose one.")
        elif len(layouts) > 1:
            self.note(f"Only the sheet “{best.grid.name}” is read.")
        return best

    def rows(self) -> Iterator[Row]:
        meanings = self.layout.meanings
        for number, cells in self.layout.body:
            filled = [cell for cell in cells if cell]
            if len(filled) == 1 or cells[0].startswith("# "):
                yield Row(number, {}, filled[0])
            elif any(cells[len(meanings) :]):
                self.fault(number, "It has more cells than there are headings.")
            elif not all(set(cell) <= set("-=:") for cell in filled):  # a rule under the headings
                yield Row(
                    number,
                    {
                        key: cell if key in _NAMES else _in_full(cell)
                        for key, cell in zip(meanings, cells, strict=False)
                        if key and cell and (key in _NAMES or cell.casefold() not in _NOTHING)
                    },
                )

    def require(self, *keys: str) -> None:
        """Stops here unless the file has each of these columns."""
        missing = [c.label for c in self.columns if c.key in keys and c.key not in self.has]
        if missing:
            found = ", ".join(heading[:30] for heading in self.layout.headings[:30] if heading)
            self.fault(
                0,
                f"No column was found for: {', '.join(missing)}. "
                + (f"The headings are: {found}." if found else "The file has no headings."),
            )
        self.check()

    def fault(self, row: int, text: str) -> None:
        self.faults.append((row, text))
        if len(self.faults) >= MOST_FAULTS:
            self.check()

    def note(self, text: str) -> None:
        if text not in self.notes and len(self.notes) < MOST_FAULTS:
            self.notes.append(text)

    def pass_over(self, row: Row) -> None:
        self.note(
            f"Row {row.number} is left out: “{(row.alone or ' '.join(row.cells.values()))[:60]}”."
        )

    @contextmanager
    def at(self, row: int) -> Iterator[None]:
        """A refusal inside is that row's fault, and the reading goes on."""
        try:
            yield
        except BadFile:
            raise
        except Refusal as refusal:
            self.fault(row, refusal.message)

    def check(self) -> None:
        if self.faults:
            raise BadFile(self)

    @property
    def faults_in_words(self) -> list[str]:
        ordered = sorted(self.faults, key=lambda fault: fault[0])
        return [f"Row {row}: {text}" if row else text for row, text in ordered]

    def meant(self, typed: str) -> str:
        return self._spellings.get(typed) or typed

    def vouched_for(self, typed: str) -> bool:
        return typed in self._spellings.values()

    def spell(self, typed: str, known: Iterable[str], what: str, *, may_stay: bool = False) -> str:
        """The known name that was typed, in any case. With `may_stay`, a person may insist."""
        names = {fold(name): name for name in known}
        meant = self.meant(typed)
        if fold(meant) in names:
            return names[fold(meant)]
        if may_stay and self.vouched_for(meant):
            return meant
        close = [names[key] for key in get_close_matches(fold(meant)[:60], names)]
        rest = [name for name in names.values() if name not in close]
        self.doubts[typed] = Doubt(typed, close, rest, may_stay)
        hint = f" It can be: {', '.join(rest)}." if 0 < len(rest) <= 20 else ""
        raise Refusal(
            f"“{typed[:60]}” is not {what}." + (f" Did you mean “{close[0]}”?" if close else hint)
        )


def _in_full(cell: str) -> str:
    """A narrow column is saved as it is shown, with 50000 as 5.00E+04."""
    return f"{float(cell):.12g}" if re.fullmatch(r"\d(\.\d+)?[eE]\+0?\d", cell) else cell


class BadFile(Refusal):
    """A file with faults. Its `reading` lists them, with how each column was understood."""

    def __init__(self, reading: Reading) -> None:
        faults = reading.faults_in_words
        more = ["More rows have faults."] if len(faults) > FAULTS_LISTED else []
        super().__init__("\n".join([*faults[:FAULTS_LISTED], *more, "Nothing was saved."]))
        self.reading = reading

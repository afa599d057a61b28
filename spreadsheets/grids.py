"""A file or a paste as rows of text, within the stated limits."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import datetime, time
from itertools import islice
from typing import NamedTuple

from engine.errors import Refusal
from spreadsheets.decoding import decode

MOST_BYTES = 5 * 2**20
MOST_UNPACKED = 30 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_SHEETS = 50
LONGEST_CELL = 2_000

FORMULA = re.compile(r"'*[=+\-@\t\r]")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\x1a"))
_SAVE_AS = "Save it as CSV or xlsx, and send that."


class Decimal(str):
    """A fraction from a workbook's number cell, which has lost any zero typed at its end."""


class Line(NamedTuple):
    number: int  # as a spreadsheet numbers it
    cells: list[str]


class Grid(NamedTuple):
    name: str  # the sheet's, in a workbook
    lines: list[Line]  # those with anything in them


def read_grids(data: bytes, encoding: str = "utf-8") -> list[Grid]:
    if len(data) > MOST_BYTES:
        raise Refusal(f"The file is too big. The limit is {MOST_BYTES // 2**20} MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"This is an old xls workbook, or one with a password. {_SAVE_AS}")
    zipped = data.startswith(b"PK\x03\x04")
    grids = _workbook(data) if zipped else [_separated(decode(data, encoding))]
    if filled := [grid for grid in grids if grid.lines]:
        return filled
    raise Refusal("The file is empty.")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def _separated(text: str) -> Grid:
    def rows(text: str, separator: str) -> Iterable[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    def regularity(separator: str) -> int:
        widths = Counter(len(row) for row in islice(rows(text[:50_000], separator), 100) if row)
        return max(((width - 1) * count for width, count in widths.items()), default=0)

    try:
        lines = _lines(rows(text, max(",\t;|", key=regularity)))
    except csv.Error:
        raise Refusal("A quotation mark in the file is opened and never closed.") from None
    for line in lines:
        # An apostrophe is how a CSV file says that what follows is no formula.
        line.cells[:] = (c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in line.cells)
    return Grid("", lines)


def _workbook(data: bytes) -> list[Grid]:
    import openpyxl  # slow to load, and most runs never need it

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED:
                raise Refusal(f"The workbook unpacks to more than {MOST_UNPACKED // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # of styles and the like that it drops
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        with closing(book):
            if len(book.worksheets) > MOST_SHEETS:
                raise Refusal(f"A workbook can have at most {MOST_SHEETS} sheets.")
            grids: list[Grid] = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs state the size wrongly, and the rest would be cut off.
                    sheet.reset_dimensions()
                    rows = ([*map(_text, row)] for row in sheet.iter_rows(values_only=True))
                    room = MOST_ROWS - sum(len(grid.lines) for grid in grids)
                    grids.append(Grid(sheet.title, _squared(_lines(rows, room))))
            return grids
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise Refusal(f"This is not an xlsx workbook, or it is damaged. {_SAVE_AS}") from error


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), value)
        case float():
            return str(int(value)) if value.is_integer() else Decimal(f"{value:.12g}")
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)


def _lines(rows: Iterable[Sequence[str]], room: int = MOST_ROWS) -> list[Line]:
    lines: list[Line] = []
    for number, row in enumerate(rows, 1):
        if number > 2**20:  # where every spreadsheet ends
            break
        if not any(row):
            continue
        if any(row[MOST_COLUMNS:]):
            raise Refusal(f"Row {number} has more than {MOST_COLUMNS} columns.")
        if max(map(len, row)) > LONGEST_CELL:
            raise Refusal(
                f"Row {number} has a cell of more than {LONGEST_CELL:,} characters. "
                "Is a quotation mark left open?"
            )
        if re.search("[\0\ud800-\udfff]", "".join(row)):
            raise Refusal(f"Row {number} holds something that is not text. {_SAVE_AS}")
        cells = [cell if isinstance(cell, Decimal) else tidy(cell) for cell in row[:MOST_COLUMNS]]
        if any(cells):
            lines.append(Line(number, cells))
        if len(lines) > room:
            raise Refusal(f"The file has more than {MOST_ROWS:,} rows.")
    return lines


def _squared(lines: list[Line]) -> list[Line]:
    width = max((len(line.cells) for line in lines), default=0)
    return [Line(number, cells + [""] * (width - len(cells))) for number, cells in lines]

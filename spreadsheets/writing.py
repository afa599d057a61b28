"""A table as a CSV or xlsx file, in which text that looks like a formula stays text."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from typing import NamedTuple

from engine.errors import Refusal
from spreadsheets.grids import FORMULA

FORMATS = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4}_)")


class Table(NamedTuple):
    name: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


def write_table(table: Table, format: str) -> bytes:
    if format not in FORMATS:
        raise Refusal(f"A table comes as {' or '.join(FORMATS)}.", field="format")
    return _csv(table) if format == "csv" else _xlsx(table)


def _csv(table: Table) -> bytes:
    def cell(value: object) -> object:
        if isinstance(value, datetime):
            return value.isoformat(" ", "minutes")
        return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value

    text = io.StringIO()
    csv.writer(text).writerows([table.headings, *(map(cell, row) for row in table.rows)])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _xlsx(table: Table) -> bytes:
    # Slow to load, and most runs never need it.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(table.name.capitalize())
    sheet.freeze_panes = "A2"
    for index, column in enumerate(zip(table.headings, *table.rows[:200], strict=True), 1):
        longest = max(len(str(value)) for value in column)
        sheet.column_dimensions[get_column_letter(index)].width = min(50, longest + 3)

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = _NOT_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if not text.startswith(("=", "#")):
            return text or None
        guarded = WriteOnlyCell(sheet, text)
        guarded.data_type, guarded.quotePrefix = "s", True
        return guarded

    headings = [WriteOnlyCell(sheet, heading) for heading in table.headings]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in table.rows:
        sheet.append([cell(value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def on_the_clock(moment: datetime | None, zone: tzinfo) -> date | None:
    """In the league's own time. Midnight is a match that has only a date."""
    if moment is None:
        return None
    local = moment.astimezone(zone).replace(tzinfo=None, second=0, microsecond=0)
    return local if local.hour or local.minute else local.date()

"""Short ways to send a sheet and to see what it did."""

import io
from datetime import date

import openpyxl
import pytest

from spreadsheets import tables
from spreadsheets.reading import BadFile, Choices
from spreadsheets.services import import_sheet
from tests.leagues.seasons import fresh

HEAD = "round,date,home,away,home_goals,home_behinds,away_goals,away_behinds\n"
CLEAN = (
    HEAD
    + "1,2005-03-24,Café Reds,Blues,12,10,9,8\n"
    + "1,2005-03-26,Greens,Golds,3,2,2,8\n"
    + "2,2005-04-02,Blues,Greens,,,,\n"
)


def send(season, data, kind="results", *, by=None, **options):
    choices = Choices(**{key: options.pop(key) for key in Choices._fields if key in options})
    data = data.encode() if isinstance(data, str) else data
    return import_sheet(season=season, kind=kind, data=data, choices=choices, by=by, **options)


def faults(season, data, kind="results", **options):
    with pytest.raises(BadFile) as bad:
        send(season, data, kind, **options)
    return bad.value.reading.faults_in_words


def stored(season):
    """Each match as "round date home away", and its score if it has one."""
    rows = tables.results(fresh(season)).rows
    for row in rows:
        if isinstance(row[1], date) and row[1].year > 2005:  # an undated result is of today
            row[1] = None
    return [" ".join(str(cell) for cell in row if cell not in (None, "")) for row in rows]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()

"""The dates of one file, which are all day-first or all month-first."""

import re
import warnings
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from dateutil import parser

from engine.errors import Refusal
from spreadsheets.reading import Reading

_FIGURES = re.compile(r"(?<![\d/.:-])(\d{1,2})([/.-])(\d{1,2})(?:\2\d{2,4}(?!\d)|(?=$| (?![ap])))")
_SERIAL = re.compile(r"[1-6]\d{4}([.,]\d+)?")  # a spreadsheet's count of days


class Calendar:
    def __init__(self, reading: Reading, dates: Mapping[int, str], zone: ZoneInfo) -> None:
        """`dates` holds every date cell, by its row."""
        self.zone = zone
        self.read = cache(self._read)  # a round's matches share their dates
        pairs = {
            row: (int(found[1]), int(found[3]))
            for row, text in dates.items()
            if (found := _FIGURES.search(text))
        }
        day = next((row for row, (a, b) in pairs.items() if 31 >= a > 12 >= b), 0)
        month = next((row for row, (a, b) in pairs.items() if a <= 12 < b <= 31), 0)
        either = next((row for row, (a, b) in pairs.items() if a != b), 0)
        chosen = reading.choices.dates
        self.day_first = chosen != "month" if chosen else bool(day or not month)
        if chosen or (either and not (day or month)):
            reading.asks.add("dates")
        if not chosen and either and not (day or month):
            reading.note(f"Dates such as {dates[either]} in row {either} are read day first.")
        if wrong := month if self.day_first else day:
            first = "day" if self.day_first else "month"
            reading.fault(wrong, f"“{dates[wrong]}” does not put the {first} first, as others do.")

    def _read(self, date: str, time: str, year: str) -> datetime:
        """`year` serves for a date without one."""
        if _SERIAL.fullmatch(date):
            minutes = round(float(date.replace(",", ".")) * 24 * 60)
            date = str(datetime(1899, 12, 30) + timedelta(minutes=minutes))
        time = re.sub(r"^(\d{1,2})[.h](\d\d)", r"\1:\2", time)
        text = f"{date} {time}" if time and ":" not in date else date
        day_first = self.day_first and not re.search(r"^\D*\d{4}", text)
        try:
            with warnings.catch_warnings(action="ignore"):  # a zone's initials mean the league's
                # What the text leaves out shows as a difference between the two.
                one, other = (
                    parser.parse(text[:80], default=default, dayfirst=day_first)
                    for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
                )
            if (one.month, one.day) != (other.month, other.day):
                raise ValueError
            if one.year != other.year:
                if not re.fullmatch(r"\d{4}", year):
                    raise Refusal(f"The date “{text[:40]}” needs its year.")
                one = one.replace(year=int(year))
            if not 1800 < one.year < 2200 or _swapped(text, one):
                raise ValueError
            return one.astimezone(self.zone) if one.tzinfo else one.replace(tzinfo=self.zone)
        except (ValueError, ArithmeticError):
            raise Refusal(f"“{text[:40]}” is not a date, such as 2005-03-24 19:45.") from None


def _swapped(text: str, read: datetime) -> bool:
    """The parser rescues 31/04/05 or 2005-13-01 by taking the figures in another order."""
    if found := re.match(r"\d{4}[/.-](\d\d?)[/.-]", text):
        return int(found[1]) != read.month
    found = _FIGURES.search(text)
    return bool(found and {int(found[1]), int(found[3])} != {read.day, read.month})

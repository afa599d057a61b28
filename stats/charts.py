"""Where a line chart's marks go. Across is in percent, so a chart fits any width with its text
still full size. Down is in pixels.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from stats.history import Places, Rating

ROW = 26
RATING_HEIGHT = 240
MOST_LABELS = 6


class Mark(NamedTuple):
    x: float
    y: float
    label: str


class Line(NamedTuple):
    key: int
    marks: list[Mark]

    @property
    def points(self) -> str:
        return " ".join(f"{mark.x},{mark.y}" for mark in self.marks)


class Chart(NamedTuple):
    height: int
    across: list[Mark]  # the labels of each axis
    down: list[Mark]
    lines: list[Line]


def places_chart(places: Places) -> Chart:
    count, xs = len(places.teams), _spread(len(places.rounds))
    down = [Mark(0, ROW * (place - 0.5), str(place)) for place in range(1, count + 1)]
    lines = [
        Line(team, [Mark(x, down[place - 1].y, "") for x, place in zip(xs, taken, strict=True)])
        for team, taken in places.teams.items()
    ]
    return Chart(ROW * count, _axis(xs, places.rounds), down, lines)


def rating_chart(history: Sequence[Rating]) -> Chart:
    least, most = (end(point.rating for point in history) for end in (min, max))
    step = _round_step(most - least)
    foot, top = (least - 1) // step * step, (most // step + 1) * step

    def y(rating: int) -> float:
        return round(RATING_HEIGHT * (top - rating) / (top - foot), 1)

    xs = _spread(len(history))
    marks = [
        Mark(x, y(point.rating), f"{point.text}. Rating: {point.rating}")
        for x, point in zip(xs, history, strict=True)
    ]
    down = [Mark(0, y(rating), str(rating)) for rating in range(foot, top + 1, step)]
    return Chart(RATING_HEIGHT, _axis(xs, range(len(history))), down, [Line(0, marks)])


def _spread(count: int) -> list[float]:
    return [round(100 * (index / (count - 1) if count > 1 else 1), 2) for index in range(count)]


def _axis(xs: Sequence[float], numbers: Sequence[int]) -> list[Mark]:
    step = _round_step(len(numbers))
    return [Mark(x, 0, str(n)) for x, n in zip(xs, numbers, strict=True) if n % step == 0]


def _round_step(span: int) -> int:
    steps = (first * int(10**power) for power in itertools.count() for first in (1, 2, 5))
    return next(step for step in steps if span <= step * MOST_LABELS)

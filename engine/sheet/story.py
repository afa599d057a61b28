"""How a match went: the score at each break, and the margin over time."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.report import Score
from engine.sheet.state import Moment, State


class Swing(NamedTuple):
    at: float  # in periods, so 1.5 is midway through the second
    margin: int  # the home side's lead
    moment: Moment


def period_scores(state: State) -> list[Mapping[str, Score]]:
    """The running score at the end of each period, and so far in the last."""
    return [
        [moment for moment in state.timeline if moment.period <= period][-1].scores
        for period in range(1, state.period + 1)
        if state.timeline
    ]


def swings(state: State) -> list[Swing]:
    """Each change in the margin. They are spaced evenly in their period, since coaches need not
    count the turns."""
    by_period: dict[int, list[tuple[int, Moment]]] = {}
    before = 0
    for moment in state.timeline:
        margin = moment.scores["home"].total - moment.scores["away"].total
        if margin != before:
            by_period.setdefault(moment.period, []).append((margin, moment))
        before = margin
    return [
        Swing(period - 1 + number / (len(changes) + 1), margin, moment)
        for period, changes in by_period.items()
        for number, (margin, moment) in enumerate(changes, 1)
    ]

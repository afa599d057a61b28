"""Many ladders at once. Every array has a line for each team, and a column for each season."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from engine.season.ladder import TIE_BREAKS, Result, Row, Rules

Array = NDArray[Any]


class Ladders:
    """Teams are numbered from 0, in the order of their lots."""

    def __init__(self, rows: Sequence[Row], results: Sequence[Result], rules: Rules, runs: int):
        def start(figure: str) -> Array:
            figures = np.array([getattr(row, figure) for row in rows], np.int32)
            return figures[:, None].repeat(runs, axis=1)

        self.rules = rules
        self.points, self.won = start("points"), start("won")
        self.points_for, self.points_against = start("points_for"), start("points_against")
        # What each team has taken from each other one, for head-to-head.
        self._taken = np.zeros((len(rows), len(rows), runs), np.int16)
        index = {row.team: number for number, row in enumerate(rows)}
        taken = np.zeros((len(rows), len(rows), 1), np.int16)
        for result in results:
            for team, other in ((result.home, result.away), (result.away, result.home)):
                taken[index[team], index[other]] += rules.points(team, result)
        self._taken += taken

    def add(self, team: int, other: int, scored: Array, conceded: Array, lead: Array) -> None:
        """One side of a match. `lead` is 1 where it won, 0 where it drew and -1 where it lost."""
        won = lead > 0
        points = earned(self.rules, lead)
        self.points[team] += points
        self._taken[team, other] += points
        self.won[team] += won
        self.points_for[team] += scored
        self.points_against[team] += conceded

    def places(self) -> Array:
        """From 0. Each tie-break is worked out only for the seasons that still have a tie."""
        teams, runs = self.points.shape
        places = _split(np.zeros((teams, runs), np.int16), self.points)
        for key in (*self.rules.tie_breaks, None):
            # Level teams share the best of their places, so a tie lowers the sum.
            tied = np.flatnonzero(places.sum(axis=0) < teams * (teams - 1) // 2)
            level = places.take(tied, axis=1)
            measure = self._measure(key, level, tied) if key else -np.arange(teams)[:, None]
            places[:, tied] = _split(level, measure)
        return places

    def _measure(self, key: str, level: Array, runs: Array) -> Array:
        measure = TIE_BREAKS[key].measure
        if measure is None:
            taken = zip(self._taken, level, strict=True)
            return np.array([(t.take(runs, axis=1) * (level == at)).sum(axis=0) for t, at in taken])
        scored = self.points_for.take(runs, axis=1)
        conceded = self.points_against.take(runs, axis=1)
        columns = SimpleNamespace(
            won=self.won.take(runs, axis=1),
            points_for=scored,
            points_against=conceded,
            percentage=_percentages(scored, conceded),
        )
        return np.asarray(measure(cast(Row, columns)))


def earned(rules: Rules, lead: Array) -> Array:
    over_a_draw, over_a_loss = np.int16(rules.win - rules.draw), np.int16(rules.draw - rules.loss)
    return np.asarray(rules.loss + (lead > 0) * over_a_draw + (lead >= 0) * over_a_loss)


def _percentages(scored: Array, conceded: Array) -> Array:
    # Division is correctly rounded, so equal fractions stay equal.
    percentages = 100.0 * scored / np.maximum(conceded, 1)
    for any_score in (0, 1):
        unbeaten = (conceded == 0) & (np.sign(scored) == any_score)
        percentages[unbeaten] = Row(0, points_for=any_score).percentage
    return percentages


def _split(places: Array, measure: Array) -> Array:
    """Moves each team below those that share its place and have the higher measure."""
    after = places.copy()
    for place, figure in zip(places, measure, strict=True):
        after += (places == place) & (measure < figure)
    return after

"""The ladder: points, then a season's own order of tie-breaks, then lots."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

FORM_LENGTH = 5

Measure = int | Fraction | float


class Result(NamedTuple):
    home: int
    away: int
    home_total: int
    away_total: int
    winner: int | None  # given apart from the totals, because a shootout can decide it


class Rules(NamedTuple):
    win: int = 2
    draw: int = 1
    loss: int = 0
    tie_breaks: tuple[str, ...] = ("percentage", "head_to_head", "points_for")

    def points(self, team: int, result: Result) -> int:
        if result.winner is None:
            return self.draw
        return self.win if result.winner == team else self.loss


@dataclass(slots=True)
class Row:
    team: int
    position: int = 0
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points_for: int = 0
    points_against: int = 0
    points: int = 0
    form: str = ""  # W, D or L for the latest matches, oldest first
    # What puts it above the next team, if they are level on points, and both teams' figures.
    split_by: str = ""
    split: list[str] = field(default_factory=list)

    @property
    def percentage(self) -> Fraction | float:
        """Exact. It is infinite for a team that has scored and never conceded."""
        if self.points_against:
            return Fraction(100 * self.points_for, self.points_against)
        return math.inf if self.points_for else Fraction(100)


def decimal(value: Measure, places: int) -> str:
    """Rounded half up, as ladders are printed."""
    if value == math.inf:
        return "∞"
    whole, part = divmod(math.floor(value * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole}.{part:0{places}}"


class TieBreak(NamedTuple):
    label: str
    sentence: str
    # None for head-to-head, which depends on who else is level.
    measure: Callable[[Row], Measure] | None


TIE_BREAKS = {
    "percentage": TieBreak("Percentage", "has the better percentage", lambda r: r.percentage),
    "head_to_head": TieBreak(
        "Head-to-head", "took more points from the matches between the level teams", None
    ),
    "points_for": TieBreak("Most scored", "has scored more", lambda r: r.points_for),
    "difference": TieBreak(
        "Score difference",
        "has the better score difference",
        lambda r: r.points_for - r.points_against,
    ),
    "wins": TieBreak("Most wins", "has won more matches", lambda r: r.won),
}
LOTS = "lots"


def ladder(lots: Mapping[int, int], results: Iterable[Result], rules: Rules) -> list[Row]:
    """`lots` has each team's lot, the lowest first. `results` come in the order of play."""
    played = list(results)
    rows = {team: Row(team) for team in sorted(lots, key=lambda team: (lots[team], team))}
    for result in played:
        _count(rows[result.home], result, result.home_total, result.away_total, rules)
        _count(rows[result.away], result, result.away_total, result.home_total, rules)
    ranked = []
    for level in _groups(list(rows.values()), {row.team: row.points for row in rows.values()}):
        ranked += _separate(level, rules.tie_breaks, played, rules)
    for position, row in enumerate(ranked, 1):
        row.position = position
    return ranked


def why_above(row: Row, name: str, next_name: str) -> str:
    """Why a team is above the next one, in words. Empty if points alone decide."""
    if not row.split_by:
        return ""
    if row.split_by == LOTS:
        return f"{name} is above {next_name} by lots: they are level on every tie-break."
    ours, theirs = row.split
    reason = TIE_BREAKS[row.split_by].sentence
    return f"{name} is above {next_name} because it {reason}: {ours} to {theirs}."


def _count(row: Row, result: Result, scored: int, conceded: int, rules: Rules) -> None:
    row.played += 1
    row.points_for += scored
    row.points_against += conceded
    row.points += rules.points(row.team, result)
    if result.winner is None:
        row.drawn += 1
        letter = "D"
    elif result.winner == row.team:
        row.won += 1
        letter = "W"
    else:
        row.lost += 1
        letter = "L"
    row.form = (row.form + letter)[-FORM_LENGTH:]


def _groups(rows: list[Row], measures: Mapping[int, Measure]) -> list[list[Row]]:
    """Best first. The sort is stable, so level teams stay in the order of their lots."""
    ordered = sorted(rows, key=lambda row: -measures[row.team])
    return [list(group) for _, group in groupby(ordered, lambda row: measures[row.team])]


def _separate(
    level: list[Row], keys: Sequence[str], results: list[Result], rules: Rules
) -> list[Row]:
    if len(level) == 1 or not keys:
        for row in level[:-1]:
            row.split_by = LOTS
        return level
    measure = TIE_BREAKS[keys[0]].measure
    measures: Mapping[int, Measure] = (
        {row.team: measure(row) for row in level}
        if measure
        else _head_to_head(level, results, rules)
    )
    ranked: list[Row] = []
    for group in _groups(level, measures):
        if ranked:
            above = ranked[-1]
            above.split_by = keys[0]
            above.split = _told_apart(measures[above.team], measures[group[0].team])
        ranked += _separate(group, keys[1:], results, rules)
    return ranked


def _head_to_head(level: list[Row], results: list[Result], rules: Rules) -> dict[int, int]:
    points = {row.team: 0 for row in level}
    for result in results:
        if result.home in points and result.away in points:
            points[result.home] += rules.points(result.home, result)
            points[result.away] += rules.points(result.away, result)
    return points


def _told_apart(higher: Measure, lower: Measure) -> list[str]:
    """Two different figures, with as many decimals as it takes to see the difference."""
    if isinstance(higher, int):
        return [str(higher), str(lower)]
    places = 1
    while decimal(higher, places) == decimal(lower, places):
        places += 1
    return [decimal(higher, places), decimal(lower, places)]

"""The places that a team can still reach. What is ruled out here is proven, whatever the scores."""

from collections.abc import Collection, Sequence
from itertools import takewhile

import numpy as np

from engine.season.forecast_ladders import Array, earned
from engine.season.ladder import TIE_BREAKS, Row, Rules

TRY_EVERY_RESULT_OF = 10  # matches


def reach(
    rows: Sequence[Row],
    to_play: Sequence[tuple[int, int]],
    rules: Rules,
    draws: bool,
    among: Collection[int],
) -> dict[int, range]:
    """For each team `among` these, its places from 1, counting only those teams.

    `rows` is the ladder as it stands. A tie on points is taken to go either way, unless both
    teams have finished and what splits them cannot change.
    """
    index = {row.team: number for number, row in enumerate(rows)}
    pairs = [(index[home], index[away]) for home, away in to_play]
    points = np.array([row.points for row in rows])[:, None]
    if len(pairs) <= TRY_EVERY_RESULT_OF:
        least = most = points + _every_result(len(rows), pairs, rules, draws)
    else:
        left = np.bincount(np.ravel(pairs), minlength=len(rows))[:, None]
        least, most = points + left * rules.loss, points + left * rules.win
    keeps_tie = _settled(rows, {team for pair in to_play for team in pair}, rules)
    counted = [index[team] for team in among]
    places = {}
    for team, own in zip(among, counted, strict=True):
        rivals = [rival for rival in counted if rival != own]
        surely_above = least[rivals] + keeps_tie[rivals, own, None] > most[own]
        maybe_above = most[rivals] >= least[own] + keeps_tie[own, rivals, None]
        places[team] = range(surely_above.sum(axis=0).min() + 1, maybe_above.sum(axis=0).max() + 2)
    return places


def _every_result(teams: int, pairs: list[tuple[int, int]], rules: Rules, draws: bool) -> Array:
    leads = np.array([1, -1, 0] if draws else [1, -1])
    ways = np.arange(len(leads) ** len(pairs))
    points = np.zeros((teams, len(ways)), np.int32)
    for home, away in pairs:
        ways, result = np.divmod(ways, len(leads))
        points[home] += earned(rules, leads[result])
        points[away] += earned(rules, -leads[result])
    return points


def _settled(rows: Sequence[Row], playing: Collection[int], rules: Rules) -> Array:
    """Whether the first of two teams is sure to stay above the second if they end level."""
    # Head-to-head depends on who else ends up level, so only what comes before it is safe.
    measures = list(takewhile(bool, (TIE_BREAKS[key].measure for key in rules.tie_breaks)))
    all_safe = not playing or len(measures) == len(rules.tie_breaks)
    figures = [[measure(row) for measure in measures if measure] for row in rows]
    finished = [number for number, row in enumerate(rows) if row.team not in playing]
    settled = np.zeros((len(rows), len(rows)), bool)
    for above in finished:
        for below in finished:
            settled[above, below] = above < below and (all_safe or figures[above] != figures[below])
    return settled

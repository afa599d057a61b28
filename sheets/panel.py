"""The sheet as a reader sees it on the match's page: the score, the worm and the timeline."""

from typing import Any

from engine.report import SIDES
from engine.sheet import story
from engine.sheet.state import OVER, State
from matches.models import Match
from sheets.selectors import Kept

WIDTH, HALF_HEIGHT = 400, 60


def worm(state: State) -> dict[str, Any] | None:
    """The margin as steps along a line, with the home side's lead above it."""
    if not (swings := story.swings(state)):
        return None
    reach = max(abs(swing.margin) for swing in swings)
    each = WIDTH / state.period
    points = [(round(s.at * each, 1), round(-s.margin / reach * HALF_HEIGHT, 1)) for s in swings]
    return {
        "path": "M0 0" + "".join(f"H{x}V{y}" for x, y in points) + f"H{WIDTH}",
        "points": [(x, y, swing.moment) for (x, y), swing in zip(points, swings, strict=True)],
        "periods": [(round(n * each), round((n + 0.5) * each)) for n in range(state.period)],
        "reach": reach,
        "home_best": max(0, *(swing.margin for swing in swings)),
        "away_best": max(0, *(-swing.margin for swing in swings)),
    }


def panel(kept: Kept | None) -> dict[str, Any]:
    if kept is None:
        return {}
    match, state = kept.match, kept.state
    unreported = match.status == Match.Status.OPEN
    periods = story.period_scores(state)
    totals = tuple(kept.scores[side].total for side in SIDES)
    return {
        "kept": kept,
        "match": match,
        "watching": unreported,
        "live": unreported and state.phase != OVER,
        "differs": not unreported and totals != (match.home_total, match.away_total),
        "rows": [
            (match.teams[side], kept.scores[side], [scores[side] for scores in periods])
            for side in SIDES
        ],
        "periods": range(1, len(periods) + 1),
        "worm": worm(state),
        "moments": [moment for moment in reversed(state.timeline) if moment.line.result.notable],
    }

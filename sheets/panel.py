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


def how_it_went(match: Match, state: State, period_name: str) -> dict[str, Any]:
    """For sheets/_story.html."""
    periods = story.period_scores(state)
    return {
        "match": match,
        "period_name": period_name,
        "rows": [(match.teams[side], [scores[side] for scores in periods]) for side in SIDES],
        "periods": range(1, len(periods) + 1),
        "worm": worm(state),
        "moments": [moment for moment in reversed(state.timeline) if moment.line.result.notable],
    }


def panel(kept: Kept | None) -> dict[str, Any]:
    if kept is None:
        return {}
    match, state = kept.match, kept.state
    unreported = match.status == Match.Status.OPEN
    if not (unreported or state.period) or match.simulated:
        return {}  # the result came some other way
    totals = tuple(kept.scores[side].total for side in SIDES)
    return how_it_went(match, state, kept.rules.period_name) | {
        "kept": kept,
        "watching": unreported,
        "live": unreported and state.phase != OVER,
        "differs": not unreported and totals != (match.home_total, match.away_total),
        "now": [(match.teams[side], kept.scores[side]) for side in SIDES],
    }

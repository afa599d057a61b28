"""A match with its place in the season."""

from datetime import datetime
from typing import Literal

from django.db.models import QuerySet

from api.shapes.base import Shape
from leagues.selectors.fixtures import due
from matches.models import Match
from teams.models import bulk_of

Status = Literal["open", "submitted", "disputed", "confirmed"]


class MatchSide(Shape):
    """`score` is in words, such as `3.2 (20)`, and `parts` has its goals and behinds."""

    team_id: int
    team: str
    total: int
    score: str
    parts: dict[str, int]


class MatchSummary(Shape):
    """The scores are the latest report's, and are a result once `status` is `confirmed`.

    `version` counts its reports. A friendly has no `round`. `winner`, `forfeited` and `awaits`
    name a side, or are empty.
    """

    id: int
    title: str
    round: int | None
    finals: bool
    status: Status
    version: int
    home: MatchSide
    away: MatchSide
    winner: str
    note: str
    forfeited: str
    awaits: str
    starts_at: datetime | None
    venue: str
    due: datetime | None
    played_at: datetime | None
    needs_winner: bool
    counts: bool
    simulated: bool
    set_aside: bool


def for_summaries(matches: QuerySet[Match]) -> QuerySet[Match]:
    """With all that `match_summary` reads, in the one query."""
    unread = bulk_of("home", "away")
    return matches.select_related("home", "away", "fixture__round").defer("rolls", *unread)


def match_summary(match: Match) -> MatchSummary:
    fixture = getattr(match, "fixture", None)
    round_ = fixture.round if fixture else None
    sides = {
        side: MatchSide(
            team.pk,
            team.name,
            getattr(match, f"{side}_total"),
            getattr(match, f"{side}_score"),
            match.parts.get(side, {}),
        )
        for side, team in match.teams.items()
    }
    return MatchSummary.of(
        match,
        round=round_.number if round_ else None,
        finals=bool(round_ and round_.finals),
        due=due(fixture) if fixture else None,
        set_aside=bool(fixture and fixture.set_aside),
        **sides,
    )


def match_now(match: Match) -> MatchSummary:
    """Read again, after a service has changed it."""
    return match_summary(for_summaries(Match.objects.all()).get(pk=match.pk))

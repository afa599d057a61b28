"""Reading matches, the teams on the day, and each version of a report."""

from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from api.operations import Routes
from api.paging import Page, paged
from api.shapes.base import Instant, Shape, name_of
from api.shapes.matches import MatchSummary, Status, for_summaries, match_summary
from api.shapes.teams import RosterLine, roster_lines
from engine.report import SIDES, Entries, Outcome
from leagues.models import Season
from leagues.selectors.fixtures import overdue
from matches import selectors
from matches.lineups import has_rosters, lineups_on_the_day
from matches.models import Match, Report
from teams.models import Team

routes = Routes("Matches")
PEOPLE = ("by", "confirmed_by", "disputed_by")


class MatchFilter(Shape):
    status: Status | None = None
    team_id: int | None = None
    round: int | None = None
    finals: bool | None = None
    friendly: bool | None = None
    played_since: Instant | None = None


class SeasonMatchFilter(MatchFilter):
    overdue: bool = False


class ReportSummary(Shape):
    """One version. It is never edited: a correction is another."""

    version: int
    status: str
    void: bool
    simulated: bool
    played_at: datetime
    made_at: datetime
    by: str
    reason: str
    confirmed_by: str
    confirmed_at: datetime | None
    disputed_by: str
    comment: str


class ReportInFull(ReportSummary):
    """`statements` is all that it says in words, a line each, for comparing two versions."""

    entries: Entries
    outcome: Outcome
    statements: list[str]


class TeamOnTheDay(Shape):
    name: str
    rating: int
    players: list[RosterLine]


class Lineups(Shape):
    """`opening_entries` is a report to start from: a legal side each, and nothing scored."""

    home: TeamOnTheDay
    away: TeamOnTheDay
    opening_entries: Entries


def _people(report: Report) -> dict[str, str]:
    return {role: name_of(getattr(report, role)) for role in PEOPLE}


def report_in_full(report: Report) -> ReportInFull:
    return ReportInFull.of(report, statements=selectors.says(report), **_people(report))


def _filtered(matches: QuerySet[Match], query: MatchFilter) -> QuerySet[Match]:
    wanted = {
        "status": query.status,
        "fixture__round__number": query.round,
        # A round's number means the ladder's round, unless the finals are asked for.
        "fixture__round__finals": query.finals if query.round is None else bool(query.finals),
        "fixture__round__isnull": query.friendly,
        "played_at__gte": query.played_since,
    }
    matches = matches.filter(**{key: value for key, value in wanted.items() if value is not None})
    if query.team_id is not None:
        matches = matches.filter(Q(home=query.team_id) | Q(away=query.team_id))
    return for_summaries(matches)


@routes.get("leagues/<slug:slug>/matches/")
def list_matches(request: Request, season: Season, query: SeasonMatchFilter) -> Page[MatchSummary]:
    """Fixtures and results by round, then the finals, then the friendlies."""
    matches = Match.objects.filter(fixture__season=season)
    if query.overdue:
        matches = matches.filter(pk__in=overdue(season.fixtures.all()).values("match"))
    order = F("fixture__round__finals").asc(nulls_last=True), "fixture__round__number", "pk"
    return paged(request, _filtered(matches, query).order_by(*order), match_summary)


@routes.get("teams/<int:team_id>/matches/")
def list_matches_of_team(request: Request, team: Team, query: MatchFilter) -> Page[MatchSummary]:
    """The latest season first, and in each the order of play. `team_id` picks an opponent."""
    return paged(request, _filtered(selectors.matches_of(team), query), match_summary)


@routes.get("matches/<int:match_id>/")
def get_match(match: Match) -> MatchSummary:
    return match_summary(match)


@routes.get("matches/<int:match_id>/lineups/")
def get_lineups(match: Match) -> Lineups:
    """The two teams on the day."""
    report = match.reports.filter(version=match.version).first()
    lineups = report.lineups if report and has_rosters(report) else lineups_on_the_day(match)
    game = match.game
    home, away = (
        TeamOnTheDay.of(lineups[side], players=roster_lines(game, lineups[side].roster))
        for side in SIDES
    )
    return Lineups(home, away, game.opening_entries(match.rulebook.rules, lineups))


@routes.get("matches/<int:match_id>/reports/")
def list_reports(request: Request, match: Match) -> Page[ReportSummary]:
    """Every version, the latest first."""
    reports = match.reports.select_related(*PEOPLE).defer("entries", "outcome", "lineups", "rolls")
    return paged(request, reports.reverse(), lambda one: ReportSummary.of(one, **_people(one)))


@routes.get("matches/<int:match_id>/reports/<int:version>/")
def get_report(match: Match, version: int) -> ReportInFull:
    return report_in_full(get_object_or_404(match.reports.select_related(*PEOPLE), version=version))

"""The PDFs."""

from collections.abc import Callable, Sequence
from typing import Literal

from django.utils import timezone

from api.operations import File, Routes
from api.shapes.base import Shape
from leagues.models import Season
from matches.models import Match
from printing.document import Page
from printing.match_sheet import match_pages
from printing.rosters import roster_page, roster_pages
from printing.wall import wall_pages
from teams.models import Rulebook, Team

routes = Routes("Print")


class Paper(Shape):
    paper: Literal["a4", "letter"] = "a4"


def _pdf(name: str, rulebook: Rulebook, query: Paper, pages: Callable[[], Sequence[Page]]) -> File:
    from printing.pdf import render  # slow to import

    with timezone.override(rulebook.time_zone):
        return File(name, "pdf", render(pages(), query.paper))


@routes.get("teams/<int:team_id>/roster.pdf")
def print_roster(team: Team, query: Paper) -> File:
    return _pdf(f"{team} roster", team.rulebook, query, lambda: [roster_page(team)])


@routes.get("matches/<int:match_id>/sheet.pdf")
def print_match_sheet(match: Match, query: Paper) -> File:
    return _pdf(f"{match} sheet", match.rulebook, query, lambda: match_pages(match))


@routes.get("leagues/<slug:slug>/ladder.pdf")
def print_ladder(season: Season, query: Paper) -> File:
    """The ladder and the bracket, for the club's wall."""
    return _pdf(f"{season.league} ladder", season.rulebook, query, lambda: wall_pages(season))


@routes.get("leagues/<slug:slug>/rosters.pdf")
def print_rosters(season: Season, query: Paper) -> File:
    return _pdf(f"{season.league} rosters", season.rulebook, query, lambda: roster_pages(season))

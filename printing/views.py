"""Each PDF, on A4 or with `?paper=letter`."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from engine.fields import Field
from leagues.models import Season
from leagues.views.pages import league_page
from matches.selectors import find_match
from printing.document import PAPERS, Page
from printing.match_sheet import match_pages
from printing.rosters import roster_page, roster_pages
from printing.wall import wall_pages
from teams.selectors import find_team

PAPER = Field("paper", "The paper", "choice", "a4", choices=tuple(PAPERS.items()))


def roster(request: HttpRequest, pk: int) -> HttpResponse:
    team = find_team(request.user, pk)
    with timezone.override(team.rulebook.time_zone):
        return _pdf(request, [roster_page(team)], f"{team} roster")


def match_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    match = find_match(request.user, pk)
    with timezone.override(match.rulebook.time_zone):
        return _pdf(request, match_pages(match), f"{match} sheet")


@league_page
def wall(request: HttpRequest, season: Season) -> HttpResponse:
    return _pdf(request, wall_pages(season), f"{season.league} {season} ladder")


@league_page
def rosters(request: HttpRequest, season: Season) -> HttpResponse:
    return _pdf(request, roster_pages(season), f"{season.league} rosters")


def _pdf(request: HttpRequest, pages: Sequence[Page], name: str) -> HttpResponse:
    paper = str(PAPER.read(request.GET.get("paper")))
    from printing.pdf import render  # slow to import

    disposition = content_disposition_header(False, f"{slugify(name, allow_unicode=True)}.pdf")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(render(pages, paper), "application/pdf", headers=headers)

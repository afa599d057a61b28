"""The pages that hand out tables and templates."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from leagues.models import Season
from leagues.views.pages import league_page, show
from spreadsheets.blanks import template
from spreadsheets.services import KINDS
from spreadsheets.tables import SEASON_TABLES, TEAM_TABLES
from spreadsheets.writing import FORMATS, Table, write_table
from teams.selectors import find_team

DESCRIPTIONS = {
    "results": "Every match with its score. Edit it and import it again.",
    "fixtures": "Every match with its round, date and venue.",
    "ladder": "The ladder as it stands.",
    "rosters": "Everyone’s profile, skills, experience and injuries, with each treasury.",
    "teams": "Each side’s coach, treasury and rating.",
    "leaders": "Everyone’s record this season.",
    "careers": "Everyone’s record over all the league’s seasons.",
    "places": "Each side’s place on the ladder after each round.",
    "head-to-head": "Each side’s record against each opponent, over every season.",
    "honours": "The winners of every closed season.",
}


@league_page
def tables(request: HttpRequest, season: Season) -> HttpResponse:
    return show(request, season, "spreadsheets/tables.html", "", tables=DESCRIPTIONS)


@league_page
def season_table(request: HttpRequest, season: Season, name: str, format: str) -> HttpResponse:
    if name not in SEASON_TABLES:
        raise Http404
    return _attachment(SEASON_TABLES[name](season), f"{season.league.slug} {season} {name}", format)


@league_page
def blank(request: HttpRequest, season: Season, name: str, format: str) -> HttpResponse:
    if name not in KINDS:
        raise Http404
    return _attachment(template(season, name), f"{name} template", format)


def team_table(request: HttpRequest, pk: int, name: str, format: str) -> HttpResponse:
    team = find_team(request.user, pk)
    if name not in TEAM_TABLES:
        raise Http404
    return _attachment(TEAM_TABLES[name](team), f"{team} {name}", format)


def _attachment(table: Table, title: str, format: str) -> HttpResponse:
    if format not in FORMATS:
        raise Http404
    disposition = content_disposition_header(True, f"{slugify(title, True)}.{format}")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(write_table(table, format), FORMATS[format], headers=headers)

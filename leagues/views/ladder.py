"""A league's front page, with its ladder, and the finals."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.views import signed_in
from engine.season.ladder import TIE_BREAKS
from leagues.models import FINALS, Season
from leagues.selectors.bracket import bracket_weeks
from leagues.selectors.fixtures import listings, round_sheets, sheet_in_play
from leagues.selectors.ladder import entries_of, finals_system, ladder_lines, largest_finals
from leagues.services.seasons import call_finals, change_settings
from leagues.views.pages import commissioner_page, done, league_page, show


@league_page
def ladder(request: HttpRequest, season: Season) -> HttpResponse:
    entries = entries_of(season)
    lines = ladder_lines(season, entries)
    return show(
        request,
        season,
        "leagues/ladder.html",
        "league",
        lines=lines,
        # The drawn rows are cached under all that they show, so they cannot go stale.
        rows_key=[(one, one.team.colour, one.team.trim, one.team.pattern) for one in lines],
        finalists=sum(line.in_finals for line in lines),
        begun=any(line.row.played for line in lines),
        sheets=sheet_in_play(season, entries),
        weeks=bracket_weeks(season, entries) if season.finals_only else None,
        premier=entries[season.premier_id].team if season.premier_id else None,
        struck=[entry.team for entry in entries.values() if entry.withdrawn == "strike"],
        tie_breaks=[TIE_BREAKS[key].label.lower() for key in season.tie_breaks],
    )


@league_page
def finals(request: HttpRequest, season: Season) -> HttpResponse:
    entries = entries_of(season)
    left = sum(not entry.withdrawn for entry in entries.values())
    system = finals_system(season, left)
    too_few = system is not None and left < system.size
    smaller = largest_finals(left) if too_few and left >= 2 else ""
    return show(
        request,
        season,
        "leagues/finals.html",
        "league-finals",
        weeks=bracket_weeks(season, entries),
        sheets=round_sheets(season, entries, season.rounds.filter(finals=True)),
        set_aside=listings(season.fixtures.filter(set_aside=True), entries),
        premier=entries[season.premier_id].team if season.premier_id else None,
        system=system,
        left=left,
        too_few=too_few,
        smaller=smaller,
        smaller_name=FINALS.get(smaller, "").lower(),
    )


@require_POST
@commissioner_page
def run_finals(request: HttpRequest, season: Season) -> HttpResponse:
    by, back = signed_in(request), season.url("league-finals")
    if "finals" in request.POST:
        change_settings(season=season, values={"finals": request.POST["finals"]}, by=by)
        return done(request, "The finals format is changed.", back)
    called = request.POST.get("action") == "start"
    call_finals(season=season, called=called, by=by)
    return done(request, "The finals are on." if called else "The finals will wait.", back)

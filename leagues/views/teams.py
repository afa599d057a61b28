"""A season's teams: the list, entering one, changing its coach and withdrawing it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.views import refusals_on, signed_in
from leagues import forms
from leagues.models import Season
from leagues.selectors.honours import trophy_holder
from leagues.selectors.ladder import entries_of
from leagues.services import entries
from leagues.views.pages import commissioner_page, done, league_page, posted, show, show_form

TAB = "league-teams"


@league_page
def teams(request: HttpRequest, season: Season) -> HttpResponse:
    listed = list(entries_of(season).values())
    holder = season.premier_id or trophy_holder(season)
    return show(request, season, "leagues/teams.html", TAB, entries=listed, holder=holder)


@league_page
def add(request: HttpRequest, season: Season) -> HttpResponse:
    raise Http404


roster_table = withdraw = add


@commissioner_page
def add_score_only(request: HttpRequest, season: Season) -> HttpResponse:
    form = forms.ScoreOnlyForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            by, identity = signed_in(request), form.cleaned_data
            team = entries.enter_team(season=season, identity=identity, plan=None, by=by)
            return done(request, f"{team} is in.", season.url(TAB))
    heading = f"Add a {season.game.words.team} with no roster"
    intro = "It has a place on the ladder, and its matches are reported by their scores alone."
    return show_form(request, season, TAB, form, heading=heading, intro=intro, button="Add it")


@commissioner_page
def coach(request: HttpRequest, season: Season, team: int) -> HttpResponse:
    entry = get_object_or_404(season.entries.select_related("team"), team=team)
    present = {"coach": entry.team.coach_id} if entry.team.coach_id else {}
    form = forms.CoachForm(
        season.league, posted(request), present or {"coach_name": entry.team.coach_name}
    )
    if form.is_valid():
        with refusals_on(form):
            changed = entries.change_coach(entry=entry, by=signed_in(request), **form.cleaned_data)
            message = f"{changed} is coached by {changed.coach_name or 'nobody for now'}."
            return done(request, message, season.url(TAB))
    heading = f"The coach of {entry.team}"
    intro = "The roster and the place on the ladder stay. The former coach can no longer edit it."
    return show_form(request, season, TAB, form, heading=heading, intro=intro, button="Save coach")

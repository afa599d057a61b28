"""The fixture list, and the commissioner's pages for changing it."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.views import refusals_on, signed_in
from engine.errors import NotAllowed
from leagues import forms
from leagues.models import Fixture, Round, Season
from leagues.selectors.fixtures import listings, overdue, round_sheets, to_play
from leagues.selectors.ladder import entries_of, finals_system, largest_finals
from leagues.services import fixtures as services
from leagues.services.seasons import change_settings
from leagues.views.pages import (
    commissioner_page,
    done,
    league_page,
    posted,
    rights,
    show,
    show_form,
)
from teams.models import bulk_of

TAB = "league-fixtures"
MOST_ON_A_PAGE = 40


@league_page
def fixtures(request: HttpRequest, season: Season) -> HttpResponse:
    """A small season whole; a big one by round, or by team."""
    entries, rounds = entries_of(season), list(season.rounds.all())
    asked = request.GET.get("round", "")
    team = next(
        (e.team for e in entries.values() if str(e.team_id) == request.GET.get("team")), None
    )
    shown: list[Round | None] = [one for one in rounds if str(one.pk) == asked]
    if asked == "friendlies":
        shown = [None]
    elif not shown:
        whole = team or asked == "all" or len(rounds) * len(entries) <= 2 * MOST_ON_A_PAGE
        in_play: list[Round | None] = [one for one in rounds if one.pk == season.round_in_play]
        shown = [*rounds, None] if whole or not in_play else in_play
    sheets = round_sheets(season, entries, shown, team)
    return show(
        request,
        season,
        "leagues/fixtures.html",
        TAB,
        sheets=[sheet for sheet in sheets if sheet.listings or sheet.byes],
        rounds=rounds,
        only=shown[0] if len(shown) == 1 else None,
        asked=asked,
        teams=[entry.team for entry in entries.values()],
        team=team,
        overdue=overdue(season.fixtures.all()).count(),
    )


@league_page
def overdue_list(request: HttpRequest, season: Season) -> HttpResponse:
    late = listings(overdue(season.fixtures.all()), entries_of(season))
    return show(request, season, "leagues/overdue.html", TAB, listings=late)


@commissioner_page
def draw(request: HttpRequest, season: Season) -> HttpResponse:
    services.require_drawable(season)
    teams = season.entries.filter(withdrawn="").count()
    system = finals_system(season, teams)
    finals = largest_finals(teams) if system and system.size > teams else season.finals
    initial = {"home_and_away": season.home_and_away, "finals": finals}
    form = forms.DrawForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            by, values = signed_in(request), dict(form.cleaned_data)
            change_settings(season=season, values={"finals": values.pop("finals")}, by=by)
            made = services.draw_fixtures(season=season, by=by, **values)
            return done(request, f"The fixtures are drawn: {len(made)} in all.", season.url(TAB))
    intro = f"{season.game.words.teams.capitalize()} in the draw: {teams}. Others can join later."
    if season.rounds.exists():
        intro += " This replaces the present fixtures, with their dates and venues."
    heading = "Draw the fixtures"
    return show_form(request, season, TAB, form, heading=heading, intro=intro, button=heading)


@league_page
def add(request: HttpRequest, season: Season) -> HttpResponse:
    by, commissioner = signed_in(request), rights(request, season).commission
    teams = [entry.team for entry in entries_of(season).values() if not entry.withdrawn]
    if not commissioner and all(team.coach_id != by.pk for team in teams):
        raise NotAllowed("Only a coach or a commissioner of this league can add a match.")
    form = forms.FixtureForm(teams, posted(request), with_round=commissioner)
    if form.is_valid():
        with refusals_on(form):
            values = dict(form.cleaned_data)
            if round_ := values.pop("round", None):
                planned = [services.Planned(round_, **values)]
                [fixture] = services.add_fixtures(season=season, planned=planned, by=by)
            else:
                fixture = services.add_friendly(season=season, by=by, **values)
            return done(request, "The match is added.", fixture.match.get_absolute_url())
    heading = "Add a fixture or a friendly" if commissioner else "Arrange a friendly"
    effect = "counts" if season.friendlies_count else "does not count"
    intro = f"A friendly stays off the ladder. In this season it {effect} for the rosters."
    return show_form(request, season, TAB, form, heading=heading, intro=intro, button="Add match")


@commissioner_page
def deadlines(request: HttpRequest, season: Season) -> HttpResponse:
    rounds = list(season.rounds.all())
    form = forms.DeadlinesForm(rounds, posted(request))
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            for round_ in rounds:
                if (name := f"round_{round_.pk}") in form.changed_data:
                    deadline = form.cleaned_data[name]
                    services.set_deadline(round_=round_, deadline=deadline, by=signed_in(request))
            return done(request, "The deadlines are saved.", season.url(TAB))
    intro = f"A match with no report by then is overdue. Times are in {season.rulebook.time_zone}."
    return show_form(
        request, season, TAB, form, heading="Round deadlines", intro=intro, button="Save deadlines"
    )


@league_page
def arrange(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    """Time and venue for the two coaches; round, ends, extension and removal for a commissioner."""
    found = season.fixtures.select_related("round", "match__home", "match__away")
    fixture = get_object_or_404(found.defer(*bulk_of("match__home", "match__away")), pk=pk)
    by, match = signed_in(request), fixture.match
    commissioner = rights(request, season).commission
    if not commissioner and by.pk not in (match.home.coach_id, match.away.coach_id):
        raise NotAllowed("Only a coach in this match or a commissioner can arrange it.")
    action = request.POST.get("action")
    if action == "remove":
        services.remove_fixture(fixture=fixture, by=by)
        return done(request, "The match is removed.", season.url(TAB))
    if action == "ends":
        services.swap_ends(fixture=fixture, by=by)
        return done(request, f"{match.away} is now at home.", match.get_absolute_url())
    initial = {"starts_at": match.starts_at, "venue": match.venue}
    panels: dict[str, Any] = {
        "schedule": forms.TimeAndPlaceForm(posted(request, "schedule"), initial=initial)
    }
    if commissioner and fixture.round:
        extension = {"extended_to": fixture.extended_to}
        panels["extend"] = forms.ExtensionForm(posted(request, "extend"), initial=extension)
        if not fixture.round.finals:
            panels["move"] = forms.MoveForm(posted(request, "move"))
            if others := _swappable(season, fixture):
                panels["swap"] = forms.SwapForm(others, posted(request, "swap"))
    form = panels.get(action or "")
    if form and form.is_valid():
        with refusals_on(form):
            values = form.cleaned_data
            if action == "schedule":
                services.schedule(fixture=fixture, by=by, **values)
            elif action == "extend":
                services.extend(fixture=fixture, until=values["extended_to"], by=by)
            elif action == "move":
                services.move_fixture(fixture=fixture, to_round=values["round"], by=by)
            else:
                services.swap_fixtures(fixture=fixture, other=values["other"], by=by)
            return done(request, "The fixture is changed.", match.get_absolute_url())
    return show(
        request, season, "leagues/arrange.html", TAB, fixture=fixture, match=match, panels=panels
    )


def _swappable(season: Season, fixture: Fixture) -> list[Fixture]:
    """The matches that either team still has to play in other rounds."""
    pair = [fixture.match.home_id, fixture.match.away_id]
    theirs = season.fixtures.filter(Q(match__home__in=pair) | Q(match__away__in=pair))
    return list(
        to_play(theirs.filter(round__finals=False).exclude(round=fixture.round))
        .select_related("match__home", "match__away")
        .defer(*bulk_of("match__home", "match__away"))
        .order_by("round__number", "pk")
    )

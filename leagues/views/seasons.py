"""The commissioner's desk: details, settings, and the turn of the season."""

import re
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.views import refusals_on, signed_in
from leagues import forms
from leagues.models import Season
from leagues.selectors.honours import count_honours
from leagues.selectors.ladder import entries_of
from leagues.services import seasons
from leagues.services.leagues import describe_league
from leagues.views.pages import commissioner_page, done, posted, show, show_form
from teams.review import NeedsRuling, Review, carry_out
from teams.views.review import review_page

TAB = "league-manage"


@commissioner_page
def manage(request: HttpRequest, season: Season) -> HttpResponse:
    league = season.league
    initial = {"name": league.name, "about": league.about, "public": league.public}
    form = forms.DetailsForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            describe_league(league=league, by=signed_in(request), **form.cleaned_data)
            return done(request, "The league’s details are saved.", season.url(TAB))
    begun = any(row["played"] for row in season.ladder)
    return show(request, season, "leagues/manage.html", TAB, form=form, begun=begun)


@commissioner_page
def settings(request: HttpRequest, season: Season) -> HttpResponse:
    form = forms.SettingsForm(season, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return _save_settings(request, season, form.cleaned_data)
    return show(request, season, "leagues/settings.html", TAB, form=form)


def _save_settings(request: HttpRequest, season: Season, values: dict[str, object]) -> HttpResponse:
    """Settings that would put other teams in a reported final are previewed, for a ruling."""

    def act(review: Review) -> None:
        seasons.change_settings(season=season, values=values, review=review, by=signed_in(request))

    def saved(review: Review) -> HttpResponse:
        return done(request, "The settings are saved.", season.url("league"))

    if "token" not in request.POST:
        with suppress(NeedsRuling):
            return saved(carry_out(act))
    return review_page(
        request,
        lambda reason: act,
        done=saved,
        title="Change the settings",
        button="Save settings",
        back=season.url("league-settings"),
        rulebook_id=season.rulebook_id,
        hidden={name: request.POST[name] for name in values if name in request.POST},
        asks_reason=False,
    )


@commissioner_page
def close(request: HttpRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        seasons.close_season(season=season, by=signed_in(request))
        return done(request, f"{season} is closed.", season.url("league-honours"))
    ends, honours = seasons.loose_ends(season), count_honours(season)
    # The medal stays secret until the count, even from the commissioner.
    honours = [one for one in honours if one["title"] != season.game.words.medal]
    return show(request, season, "leagues/close.html", TAB, loose_ends=ends, honours=honours)


@require_POST
@commissioner_page
def reopen(request: HttpRequest, season: Season) -> HttpResponse:
    seasons.reopen_season(season=season, by=signed_in(request))
    return done(request, f"{season} is open again.", season.url("league"))


@commissioner_page
def open_next(request: HttpRequest, season: Season) -> HttpResponse:
    counted_on = re.sub(r"\d+$", lambda digits: str(int(digits[0]) + 1), season.name)
    suggestion = "" if counted_on == season.name else counted_on
    form = forms.NextSeasonForm(entries_of(season).values(), posted(request), suggestion)
    if form.is_valid():
        with refusals_on(form):
            values = dict(form.cleaned_data)
            new = seasons.open_next_season(
                season=season, name=values.pop("season_name"), by=signed_in(request), **values
            )
            return done(request, f"{new} is open.", new.url("league"))
    words = season.game.words
    intro = (
        f"{words.teams.capitalize()} keep their {words.players}, injuries and {words.gold}. "
        "The settings are copied, and new entries can join before the draw."
    )
    heading = "Open the next season"
    return show_form(request, season, TAB, form, heading=heading, intro=intro, button=heading)

"""A commissioner's pages: adding automatic teams, and simulating a round or the season."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.views import refusals_on, signed_in
from jobs.queue import may_watch
from leagues.models import Season
from leagues.views.pages import commissioner_page, done, posted, show, show_form
from matches.models import Match
from simulations import selectors
from simulations.forms import AutomaticTeamsForm, SimulateForm
from simulations.services import automatic, runs

TAB = "league-manage"
FULL_LEAGUE = 16


@commissioner_page
def add_teams(request: HttpRequest, season: Season) -> HttpResponse:
    automatic.require_simulator(season.game)
    short = FULL_LEAGUE - season.entries.filter(withdrawn="").count()
    form = AutomaticTeamsForm(season.game, posted(request), max(short, 1))
    if form.is_valid():
        with refusals_on(form):
            by = signed_in(request)
            teams = automatic.add_automatic_teams(season=season, by=by, **form.cleaned_data)
            return done(request, f"Automatic teams added: {len(teams)}.", season.url("league"))
    intro = (
        "The site builds and coaches them. They pick their advances, replace their dead and spend "
        "their winnings. You can rename one, or hand it to a person, at any time."
    )
    heading = "Add automatic teams"
    return show_form(request, season, TAB, form, heading=heading, intro=intro, button=heading)


@commissioner_page
def simulate(request: HttpRequest, season: Season) -> HttpResponse:
    automatic.require_simulator(season.game)
    by, here = signed_in(request), season.url("league-simulate")
    if posted(request, "cancel"):
        runs.cancel_season(season=season, by=by)
        return redirect(here)
    waiting = selectors.unreported(season.fixtures.exclude(round=None))
    rounds = season.rounds.filter(pk__in=selectors.simulable(season, None, True).values("round"))
    form = SimulateForm(rounds, posted(request))
    if form.is_valid():
        with refusals_on(form):
            round_, people = form.cleaned_data["round"], form.cleaned_data["people"]
            runs.simulate_season(season=season, round_=round_, people=people, by=by)
            return redirect(here)
    job = selectors.latest_job(selectors.season_key(season.pk))
    listed = Match.objects.filter(fixture__season=season, fixture__set_aside=False)
    unsettled = listed.filter(status__in=(Match.Status.SUBMITTED, Match.Status.DISPUTED))
    return show(
        request,
        season,
        "simulations/simulate.html",
        TAB,
        form=form,
        rounds=rounds,
        left=waiting.count(),
        job=job,
        own_job=job and may_watch(job, by),
        unsettled=unsettled.select_related("home", "away"),
        grand_final=listed.filter(stage="final", simulated=True).first(),
        premier=season.premier,
    )

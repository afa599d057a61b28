"""Automatic teams, simulated matches, trials and the forecast."""

from datetime import datetime

from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from api.operations import File, Routes
from api.resources.reports import Seen
from api.shapes.base import Named, Shape
from api.shapes.jobs import JobInFull, job_in_full
from api.shapes.teams import TeamSummary
from leagues.models import Season
from matches.models import Match
from simulations import selectors
from simulations.services import automatic, forecasts, runs, trials
from teams.models import Team

routes = Routes("Simulations")


class AutomaticTeams(Shape):
    """With no `race`, they are a mix."""

    count: int
    race: str = ""


class SeasonRun(Shape):
    """With no `round_id`, the rest of the season. Only with `people` do people's teams play."""

    round_id: int | None = None
    people: bool = False
    seed: str = ""


class Requested(Shape):
    """`job` is null until the coaches of the teams in `waits_for` have asked too."""

    job: JobInFull | None
    waits_for: list[Named]


class Trial(Shape):
    matches: int = int(trials.MATCHES.default)
    seed: str = ""


class NextMatch(Shape):
    """Each pair is the chance if it wins, and if it loses."""

    opponent: int
    at_home: bool
    win: float
    finals: tuple[float | None, float | None]
    premiers: tuple[float | None, float | None]


class Outlook(Shape):
    """Chances run from 0 to 1. `best` and `worst` are the places that are still open."""

    team: Named
    finals: float
    premiers: float
    places: list[float]
    points: float
    finals_proof: str
    premiers_proof: str
    best: int
    worst: int
    next_match: NextMatch | None


class Forecast(Shape):
    """If it is not `fresh`, a newer one is being worked out."""

    fresh: bool
    runs: int
    made_at: datetime | None
    caveat: str
    teams: list[Outlook]


@routes.get("leagues/<slug:slug>/forecast/")
def get_forecast(season: Season) -> Forecast:
    latest = forecasts.latest_forecast(season)
    teams = [
        Outlook.of(
            one,
            team=Named.of(latest.entries[one.team].team),
            next_match=NextMatch.of(one.next_match) if one.next_match else None,
        )
        for one in latest.outlooks
    ]
    played, made_at = (latest.stored.runs, latest.stored.made_at) if latest.stored else (0, None)
    return Forecast(latest.fresh, played, made_at, latest.basis.caveat, teams)


@routes.post("leagues/<slug:slug>/automatic-teams/", status=201)
def add_automatic_teams(by: User, season: Season, body: AutomaticTeams) -> list[TeamSummary]:
    """The site builds and coaches them."""
    teams = automatic.add_automatic_teams(season=season, by=by, **body.given())
    return list(map(TeamSummary.of, teams))


@routes.post("leagues/<slug:slug>/simulation/", status=202)
def simulate_season(by: User, season: Season, body: SeasonRun) -> JobInFull:
    given = body.given()
    wanted = given.pop("round_id")
    round_ = None if wanted is None else get_object_or_404(season.rounds, pk=wanted)
    return job_in_full(runs.simulate_season(season=season, round_=round_, by=by, **given))


@routes.delete("leagues/<slug:slug>/simulation/")
def cancel_season_simulation(by: User, season: Season) -> None:
    """The matches already played stay played."""
    runs.cancel_season(season=season, by=by)


@routes.post("matches/<int:match_id>/simulation/", status=202)
def simulate_match(by: User, match: Match, body: Seen) -> Requested:
    """A commissioner's word is enough. Otherwise each person's team must ask."""
    if job := runs.simulate_match(match=match, version=body.version, by=by):
        return Requested(job_in_full(job), [])
    return Requested(None, list(map(Named.of, selectors.yet_to_agree(match))))


@routes.delete("matches/<int:match_id>/simulation/")
def call_off_match_simulation(by: User, match: Match) -> None:
    runs.call_off_match(match=match, by=by)


@routes.get("matches/<int:match_id>/replay.json")
def get_replay(match: Match) -> File:
    """What happened on the oval, in a simulated match."""
    if (stored := selectors.replays_of(match).last()) is None:
        raise Http404
    return File(f"replay {match.pk}", "json", stored.json)


@routes.post("teams/<int:team_id>/trials/", status=202)
def start_trial(by: User, team: Team, body: Trial) -> JobInFull:
    """Plays the team's next match many times. Nothing happens to either team."""
    return job_in_full(trials.start_trial(team=team, by=by, **body.given()))

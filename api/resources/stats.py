"""Leaders, head-to-head records, places and ratings over time, and search."""

from datetime import datetime
from typing import Annotated

from django.shortcuts import get_object_or_404
from msgspec import Meta
from rest_framework.request import Request

from api.operations import Routes
from api.paging import Page, paged
from api.shapes.base import Named, Shape
from leagues.models import League, Season
from leagues.permissions import readable_leagues
from leagues.selectors.ladder import entries_of
from stats import head_to_head, history, leaders
from stats.search import Hit, search
from teams.models import Team

routes = Routes("Statistics")


class Ranking(Shape):
    sort: Annotated[str, Meta(description="A key of the game’s records, or `name`.")] = ""
    career: bool = False
    reverse: bool = False
    per_match: bool = False
    team_id: int | None = None


class Leader(Shape):
    """Those who are level share a `place`."""

    place: int
    team: Named
    player: Named
    totals: dict[str, int]


class Meeting(Shape):
    match_id: int
    season: str
    side: str
    result: str
    ours: str
    theirs: str


class Rivalry(Shape):
    opponent: Named
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    meetings: list[Meeting]


class Climb(Shape):
    team: Named
    places: list[int]


class Places(Shape):
    """Each team has a place for each of the `rounds`."""

    rounds: list[int]
    teams: list[Climb]


class Rating(Shape):
    when: datetime
    text: str
    rating: int
    change: int


class Search(Shape):
    q: str
    league: Annotated[str, Meta(description="A slug, to search only that league.")] = ""


class Sighting(Shape):
    league: str
    team: Named
    player: Named | None


class Found(Shape):
    """`more` says that a list was cut short."""

    teams: list[Sighting]
    players: list[Sighting]
    more: bool


def _leader(one: leaders.Leader) -> Leader:
    return Leader(one.place, Named.of(one.team), Named.of(one.player), dict(one.totals))


def _rivalry(one: head_to_head.Rivalry) -> Rivalry:
    meetings = [Meeting.of(meeting, match_id=meeting.match.pk) for meeting in one.meetings]
    return Rivalry.of(one, opponent=Named.of(one.opponent), meetings=meetings)


def _sighting(hit: Hit) -> Sighting:
    return Sighting(hit.league, Named.of(hit.team), Named.of(hit.player) if hit.player else None)


@routes.get("leagues/<slug:slug>/leaders/")
def list_leaders(request: Request, season: Season, query: Ranking) -> Page[Leader]:
    """Players by any column of their records, in a season or over their careers."""
    ranking = query.given()
    only = ranking.pop("team_id")
    teams = [one for one in leaders.teams_of(season, career=query.career) if only in (None, one.pk)]
    return paged(request, leaders.leaders(season, teams=teams, **ranking), _leader)


@routes.get("leagues/<slug:slug>/places/")
def get_places_by_round(season: Season) -> Places:
    found, entries = history.places_by_round(season), entries_of(season)
    climbs = [Climb(Named.of(entries[team].team), places) for team, places in found.teams.items()]
    return Places(found.rounds, climbs)


@routes.get("leagues/<slug:slug>/teams/<int:team_id>/head-to-head/")
def list_rivalries(request: Request, league: League, team_id: int) -> Page[Rivalry]:
    """A team's record against each of the others, over every season."""
    entered = Team.objects.filter(entries__season__league=league).only("name").distinct()
    team = get_object_or_404(entered, pk=team_id)
    return paged(request, head_to_head.rivalries(league, team), _rivalry)


@routes.get("teams/<int:team_id>/ratings/")
def list_ratings(request: Request, team: Team) -> Page[Rating]:
    """At the founding and after each match."""
    return paged(request, history.rating_history(team), Rating.of)


@routes.get("search/")
def find_teams_and_players(request: Request, query: Search) -> Found:
    """By any part of a name, among those that you may see."""
    readable = readable_leagues(request.user)
    league = get_object_or_404(readable, slug=query.league) if query.league else None
    found = search(query.q, request.user, league)
    return Found([*map(_sighting, found.teams)], [*map(_sighting, found.players)], found.more)

"""What an address names, if the caller may see it. Private things look just like missing ones."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from msgspec import Meta
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from accounts.models import User
from api.middleware import BY_STATUS
from api.shapes.base import Shape
from engine.game import Game
from engine.registry import GAMES
from engine.roster import Player
from jobs.models import Job
from jobs.queue import may_watch
from leagues.models import Entry, Fixture, League, Season
from leagues.permissions import find_access
from matches.models import Match
from matches.selectors import find_match
from teams.models import Rulebook, Team
from teams.selectors import find_team

Address = Mapping[str, Any]


class WhichSeason(Shape):
    season: Annotated[str, Meta(description="A season’s name. The current one by default.")] = ""
    season_id: int | None = None


def signed_in(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated(BY_STATUS[401][1])
    return request.user


def find_player(team: Team, id: int) -> Player:
    if id not in team.roster.players:
        raise Http404
    return team.roster.players[id]


def _season(request: Request, address: Address) -> Season:
    seasons = Season.objects.filter(league__slug=address["slug"])
    which = address.get(WhichSeason.__name__, WhichSeason())
    if which.season:
        seasons = seasons.filter(name__iexact=which.season)
    if which.season_id is not None:
        seasons = seasons.filter(pk=which.season_id)
    access = find_access(request.user, seasons.order_by("-order"))
    if access is None or not access.follow:
        raise Http404
    return access.season


def _entry(request: Request, address: Address) -> Entry:
    entries = _season(request, address).entries.select_related("team")
    return get_object_or_404(entries, team=address["team_id"])


def _game(request: Request, address: Address) -> Game:
    if address["game_key"] not in GAMES:
        raise Http404
    return GAMES[address["game_key"]]


def _rulebook(request: Request, address: Address) -> Rulebook:
    """A league's, or else a game's as it was published."""
    if "slug" in address:
        return _season(request, address).rulebook
    return Rulebook(game_key=_game(request, address).key)


def _fixture(request: Request, address: Address) -> Fixture:
    match = find_match(request.user, address["match_id"])
    fixture = get_object_or_404(Fixture.objects.select_related("season__league"), match=match)
    fixture.match = match
    return fixture


def _job(request: Request, address: Address) -> Job:
    user = signed_in(request)
    job = get_object_or_404(Job, pk=address["job_id"], whole=None)
    if not may_watch(job, user):
        raise Http404
    return job


FINDERS: dict[object, Callable[[Request, Address], object]] = {
    Request: lambda request, address: request,
    User: lambda request, address: signed_in(request),
    Game: _game,
    Rulebook: _rulebook,
    League: lambda request, address: _season(request, address).league,
    Season: _season,
    Entry: _entry,
    Team: lambda request, address: find_team(request.user, address["team_id"]),
    Match: lambda request, address: find_match(request.user, address["match_id"]),
    Fixture: _fixture,
    Job: _job,
}
IN_A_SEASON = {Season, Entry, Rulebook}

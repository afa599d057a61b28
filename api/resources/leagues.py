"""Leagues, and what they say about themselves."""

from datetime import datetime

from msgspec import UNSET, UnsetType
from rest_framework.request import Request

from accounts.models import User
from api.operations import Routes
from api.paging import Page, paged
from api.shapes.base import Shape
from engine.registry import DEFAULT
from leagues.models import League
from leagues.permissions import readable_leagues
from leagues.services import leagues

routes = Routes("Leagues")


class LeagueSummary(Shape):
    slug: str
    name: str
    about: str
    game: str
    public: bool
    current_season_id: int
    created_at: datetime


class LeagueFilter(Shape):
    name: str = ""
    game: str = ""
    mine: bool = False


class NewLeague(Shape):
    """With no `slug`, one is made from the name."""

    name: str
    slug: str = ""
    game: str = DEFAULT.key
    public: bool = False
    season_name: str = "Season 1"
    time_zone: str = "UTC"


class LeagueChanges(Shape):
    name: str | UnsetType = UNSET
    about: str | UnsetType = UNSET
    public: bool | UnsetType = UNSET


def league_summary(league: League) -> LeagueSummary:
    return LeagueSummary.of(league, game=league.game_key, current_season_id=league.current_id)


@routes.get("leagues/")
def list_leagues(request: Request, query: LeagueFilter) -> Page[LeagueSummary]:
    """Those that you may read, by name. `name` matches any part of one."""
    found = readable_leagues(request.user).filter(name__icontains=query.name)
    if query.game:
        found = found.filter(game_key=query.game)
    if query.mine:
        found = found.filter(members__user=request.user.pk or 0)
    return paged(request, found.order_by("name", "pk"), league_summary)


@routes.post("leagues/", status=201)
def start_league(by: User, body: NewLeague) -> LeagueSummary:
    """You become its commissioner."""
    return league_summary(leagues.start_league(by=by, **body.given()))


@routes.get("leagues/<slug:slug>/")
def get_league(league: League) -> LeagueSummary:
    return league_summary(league)


@routes.patch("leagues/<slug:slug>/")
def describe_league(by: User, league: League, body: LeagueChanges) -> LeagueSummary:
    """For a commissioner."""
    leagues.describe_league(
        league=league, by=by, **LeagueChanges.of(league, **body.given()).given()
    )
    return league_summary(league)

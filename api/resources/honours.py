"""Honours, the medal and its votes, and the careers of a league's players."""

from rest_framework.request import Request

from accounts.models import User
from api.operations import Routes
from api.paging import Page, paged
from api.shapes.base import Named, Shape
from leagues.models import Entry, League, Season
from leagues.selectors import honours
from leagues.services import votes

routes = Routes("Honours")


class Honour(Shape):
    """`player` is 0 where a team won it."""

    season: Named
    title: str
    team: int
    player: int
    name: str
    detail: str


class Contender(Shape):
    team: Named
    player: Named
    tally: int
    votes: int
    wins: bool


class Choice(Shape):
    team_id: int
    player_id: int


class Votes(Shape):
    """The best first."""

    choices: list[Choice]


class Ballot(Votes):
    candidates: list[Contender]


class Career(Shape):
    team: Named
    player: Named
    position: str
    gone: str
    gone_note: str
    totals: dict[str, int]


class CareerFilter(Shape):
    dead: bool = False


def _contender(one: honours.Contender) -> Contender:
    return Contender.of(one, team=Named.of(one.team), player=Named.of(one.player))


def _career(one: honours.Career) -> Career:
    names = {"team": Named.of(one.team), "player": Named.of(one.player)}
    return Career.of(one.player, totals=dict(one.totals), **names)


@routes.get("leagues/<slug:slug>/honours/")
def list_honours(request: Request, league: League) -> Page[Honour]:
    """The hall of fame: what was awarded in each closed season, the latest first."""
    seasons = league.seasons.order_by("-order").values_list("pk", "name", "honours")
    won = [(Named(id, name), one) for id, name, awarded in seasons for one in awarded]
    return paged(request, won, lambda row: Honour.of(None, season=row[0], **row[1]))


@routes.get("leagues/<slug:slug>/medal/")
def list_medal_contenders(request: Request, season: Season) -> Page[Contender]:
    """Votes are secret, so they are all 0 until the season is closed."""
    teams = honours.rostered_teams(season)
    if season.rulebook.closed:
        return paged(request, honours.medal_count(season, teams), _contender)
    eligible = honours.leaders(season, teams, season.game.medal_tally)
    return paged(request, [one._replace(wins=False) for one in eligible], _contender)


@routes.get("leagues/<slug:slug>/careers/")
def list_careers(request: Request, league: League, query: CareerFilter) -> Page[Career]:
    """Everyone who was ever on a team. With `dead`, the memorial."""
    found = [one for one in honours.careers(league) if one.player.gone == "dead" or not query.dead]
    return paged(request, found, _career)


@routes.get("leagues/<slug:slug>/teams/<int:team_id>/votes/")
def get_ballot(by: User, voter: Entry) -> Ballot:
    """For the team's coach or a commissioner."""
    votes.require_voter(voter, by)
    cast = voter.votes.order_by("place").values_list("team", "player")
    return Ballot([Choice(*one) for one in cast], list(map(_contender, votes.candidates(voter))))


@routes.put("leagues/<slug:slug>/teams/<int:team_id>/votes/")
def cast_votes(by: User, voter: Entry, body: Votes) -> Ballot:
    """A new ballot replaces the old."""
    choices = [(one.team_id, one.player_id) for one in body.choices]
    votes.cast_votes(voter=voter, choices=choices, by=by)
    return get_ballot(by, voter)

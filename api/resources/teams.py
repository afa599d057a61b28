"""A team, its players and its history."""

from rest_framework.request import Request

from accounts.models import User
from api.finding import find_player
from api.operations import Routes
from api.paging import Page, paged, paged_together
from api.shapes.base import Shape
from api.shapes.teams import (
    Identity,
    LedgerLine,
    RosterLine,
    TeamInFull,
    TeamPlan,
    TeamSummary,
    ledger_lines,
    roster_line,
    team_in_full,
)
from engine.registry import DEFAULT, game_for
from teams.models import Rulebook, Team
from teams.services import founding

routes = Routes("Teams")


class PracticeTeam(Shape):
    identity: Identity
    plan: TeamPlan
    game: str = DEFAULT.key


class PlayerFilter(Shape):
    former: bool = False


class HistoryFilter(Shape):
    kind: str = ""


@routes.get("me/teams/")
def list_my_teams(request: Request, by: User) -> Page[TeamSummary]:
    """All that you coach, in a league or not."""
    return paged(request, by.teams.defer("roster").order_by("name", "pk"), TeamSummary.of)


@routes.post("me/teams/", status=201)
def build_practice_team(by: User, body: PracticeTeam) -> TeamInFull:
    """A team in no league, which only you can see."""
    plan = body.plan.read(Rulebook(game_key=game_for(body.game).key))
    identity = body.identity.given()
    return team_in_full(
        founding.found_practice_team(game_key=body.game, identity=identity, plan=plan, by=by)
    )


@routes.delete("teams/<int:team_id>/")
def delete_practice_team(by: User, team: Team) -> None:
    """A team in a league cannot be deleted."""
    founding.delete_practice_team(team=team, by=by)


@routes.get("teams/<int:team_id>/")
def get_team(team: Team) -> TeamInFull:
    return team_in_full(team)


@routes.patch("teams/<int:team_id>/")
def edit_team(by: User, team: Team, body: Identity) -> TeamInFull:
    """Its name and colours."""
    return team_in_full(founding.edit_team(team=team, identity=body.given(), by=by))


@routes.put("teams/<int:team_id>/plan/")
def build_again(by: User, team: Team, body: TeamPlan) -> TeamInFull:
    """A new roster, for a team that has not yet played with one."""
    plan = body.read(team.rulebook)
    return team_in_full(founding.build_again(team=team, identity={}, plan=plan, by=by))


@routes.get("teams/<int:team_id>/players/")
def list_players(request: Request, team: Team, query: PlayerFilter) -> Page[RosterLine]:
    """By number. With `former`, those who have died, retired or left instead."""
    roster = team.roster
    players = (
        [one for one in roster.players.values() if one.gone] if query.former else roster.active
    )
    return paged(request, players, lambda player: roster_line(team.game, roster, player))


@routes.get("teams/<int:team_id>/players/<int:player_id>/")
def get_player(team: Team, player_id: int) -> RosterLine:
    return roster_line(team.game, team.roster, find_player(team, player_id))


@routes.get("teams/<int:team_id>/history/")
def list_history(request: Request, team: Team, query: HistoryFilter) -> Page[LedgerLine]:
    """The team's ledger, the latest first. What was undone or corrected has a `struck_at`."""
    entries = team.ledger.select_related("by").reverse()
    if query.kind:
        entries = entries.filter(kind=query.kind)
    return paged_together(request, entries, lambda shown: ledger_lines(team, shown))

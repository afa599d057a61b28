"""The teams of a season: entering one, changing its coach and withdrawing it."""

from typing import Literal

from rest_framework.request import Request

from accounts.models import User
from api.operations import Routes
from api.paging import Page, paged
from api.resources.members import find_member
from api.shapes.base import Shape
from api.shapes.reviews import Reviewed, Reviewing, perform
from api.shapes.teams import Identity, TeamInFull, TeamPlan, TeamSummary, team_in_full
from leagues.models import Entry, Season
from leagues.permissions import is_commissioner, require_commissioner
from leagues.selectors.ladder import entries_of
from leagues.services import entries, withdrawals

routes = Routes("Teams")


class EnteredTeam(TeamSummary):
    """`withdrawn` is empty, `forfeit` or `strike`."""

    withdrawn: str


class TeamFilter(Shape):
    name: str = ""
    race: str = ""
    coach_id: int | None = None


class Coach(Shape, kw_only=True):
    """`coach_id` is a member's `user_id`. `coach_name` is for somebody with no account."""

    coach_id: int | None = None
    coach_name: str = ""


class NewTeam(Coach):
    """With no `plan`, the team has results and no roster.

    A member coaches the team that they enter. A commissioner says who does.
    """

    identity: Identity
    plan: TeamPlan | None = None


class Withdrawal(Reviewing):
    """With `forfeit` its results stay and it forfeits the rest. With `strike` they all go."""

    how: Literal["forfeit", "strike"]


def _coach(season: Season, named: Coach, by: User) -> User | None:
    return None if named.coach_id is None else find_member(season.league, named.coach_id, by).user


@routes.get("leagues/<slug:slug>/teams/")
def list_teams(request: Request, season: Season, query: TeamFilter) -> Page[EnteredTeam]:
    """By name. `name` matches any part of one."""
    found = [
        entry
        for entry in entries_of(season).values()
        if query.name.casefold() in entry.team.name.casefold()
        and query.race in ("", entry.team.race)
        and query.coach_id in (None, entry.team.coach_id)
    ]
    return paged(request, found, lambda one: EnteredTeam.of(one.team, withdrawn=one.withdrawn))


@routes.post("leagues/<slug:slug>/teams/", status=201)
def enter_team(by: User, season: Season, body: NewTeam) -> TeamInFull:
    """After the draw, it is fitted into the rounds still to come."""
    coach = _coach(season, body, by)
    if body.plan is None:
        require_commissioner(by, season.league, "enter a team with no roster")
    elif coach is None and not is_commissioner(by, season.league):
        coach = by
    team = entries.enter_team(
        season=season,
        identity=body.identity.given(),
        plan=body.plan.read(season.rulebook) if body.plan else None,
        coach=coach,
        coach_name=body.coach_name,
        by=by,
    )
    return team_in_full(team)


@routes.put("leagues/<slug:slug>/teams/<int:team_id>/coach/")
def change_coach(by: User, entry: Entry, body: Coach) -> TeamSummary:
    """For a commissioner."""
    coach = _coach(entry.season, body, by)
    return TeamSummary.of(
        entries.change_coach(entry=entry, coach=coach, coach_name=body.coach_name, by=by)
    )


@routes.post("leagues/<slug:slug>/teams/<int:team_id>/withdraw/")
def withdraw_team(by: User, entry: Entry, body: Withdrawal) -> Reviewed:
    return perform(withdrawals.withdrawing(entry=entry, how=body.how, by=by), body)


@routes.post("leagues/<slug:slug>/teams/<int:team_id>/reinstate/")
def reinstate_team(by: User, entry: Entry, body: Reviewing) -> Reviewed:
    """Takes a withdrawal back, with the forfeits that it caused."""
    return perform(withdrawals.reinstating(entry=entry, by=by), body)

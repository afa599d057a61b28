"""What is done to a team between matches."""

from collections.abc import Sequence

from django.db import transaction
from django.shortcuts import get_object_or_404

from accounts.models import User
from api.bodies import values_for
from api.finding import find_player
from api.operations import Routes
from api.shapes.base import Asked, Shape, asked
from api.shapes.teams import (
    LedgerLine,
    Recruit,
    RosterLine,
    TeamInFull,
    ledger_lines,
    roster_line,
    team_in_full,
)
from engine.fields import Value
from engine.game import Action
from engine.roster import Player
from engine.table import Step
from teams.models import LedgerEntry, Team
from teams.services import adjustments, advances, dealings

routes = Routes("Between matches")
PLAYER = "teams/<int:team_id>/players/<int:player_id>/"


class Dealing(Shape, kw_only=True):
    """With the team's `revision`, it is refused if the team has changed since."""

    revision: int | None = None


class Dealt(Shape):
    """The new line of the history, and the team after it."""

    entry: LedgerLine
    team: TeamInFull


class Hire(Recruit):
    revision: int | None = None


class Purchase(Dealing):
    item: str


class PlayerChanges(Shape):
    values: dict[str, Value]


class OpenAction(Shape):
    key: str
    label: str
    urgent: bool
    fields: list[Asked]


class Options(Shape):
    """The game's own `actions` that are open, and the values that an edit or adjustment takes."""

    actions: list[OpenAction]
    edits: list[Asked]
    adjustments: list[Asked]


class Whom(Shape):
    player_id: int | None = None


class Acting(Dealing):
    """With no `player_id`, it is the whole team's."""

    action: str
    player_id: int | None = None
    values: dict[str, Value] = {}


class Adjustment(Dealing):
    """`values` are the figures as they should be. With no `player_id`, they are the team's."""

    values: dict[str, Value]
    reason: str
    player_id: int | None = None


class Advance(Dealing):
    """`answers` has the dice typed and the choices made, by the key of each step."""

    answers: dict[str, str] = {}


class AdvanceRolls(Advance):
    """The site makes the rolls named in `roll`, or with `roll_rest` all that are still needed."""

    roll: list[str] = []
    roll_rest: bool = False


class Advancing(Shape):
    complete: bool
    steps: list[Step]


def _fresh(team_id: int) -> Team:
    return Team.objects.select_related("rulebook").get(pk=team_id)


def _dealt(entry: LedgerEntry) -> Dealt:
    team = _fresh(entry.team_id)
    return Dealt(ledger_lines(team, [entry])[0], team_in_full(team))


def _whom(by: User, team: Team, player_id: int | None) -> Player | None:
    with transaction.atomic():
        dealings.open_team(team, by, "change it")
    return None if player_id is None else find_player(team, player_id)


def _actions(team: Team, player: Player | None) -> Sequence[Action]:
    return () if player and player.gone else team.game.actions(team.roster, player)


@routes.post("teams/<int:team_id>/players/", status=201)
def hire_player(by: User, team: Team, body: Hire) -> Dealt:
    _whom(by, team, None)
    pick = body.pick(team.rulebook, team.race, founding=False)
    return _dealt(dealings.hire(team=team, pick=pick, revision=body.revision, by=by))


@routes.patch(PLAYER)
def edit_player(by: User, team: Team, player_id: int, body: PlayerChanges) -> RosterLine:
    """His name, his number, and whatever else his options list under `edits`."""
    fields = dealings.player_fields(team.game, find_player(team, player_id))
    dealings.edit_player(team=team, player=player_id, values=values_for(fields, body.values), by=by)
    team = _fresh(team.pk)
    return roster_line(team.game, team.roster, team.roster.players[player_id])


@routes.post(PLAYER + "retire/")
def retire_player(by: User, team: Team, player_id: int) -> Dealt:
    return _dealt(dealings.retire(team=team, player=player_id, by=by))


@routes.post(PLAYER + "advance/rolls/")
def work_out_advance(by: User, team: Team, player_id: int, body: AdvanceRolls) -> Advancing:
    """The steps of his next advance so far. What the site rolls is kept, and never rolled again."""
    table = advances.work_out_advance(team=team, player=player_id, by=by, **body.given()).table
    return Advancing.of(table)


@routes.post(PLAYER + "advance/", status=201)
def take_advance(by: User, team: Team, player_id: int, body: Advance) -> Dealt:
    """Every roll must be typed in `answers`, or already made by the site."""
    return _dealt(advances.take_advance(team=team, player=player_id, by=by, **body.given()))


@routes.post("teams/<int:team_id>/purchases/", status=201)
def buy_item(by: User, team: Team, body: Purchase) -> Dealt:
    """One of an item in the catalogue, by its key."""
    return _dealt(dealings.buy(team=team, by=by, **body.given()))


@routes.get("teams/<int:team_id>/options/")
def get_options(by: User, team: Team, query: Whom) -> Options:
    """What can be done now to one player, or with none to the team."""
    player = _whom(by, team, query.player_id)
    return Options(
        [OpenAction.of(one, fields=asked(one.fields)) for one in _actions(team, player)],
        asked(dealings.player_fields(team.game, player) if player else ()),
        asked(adjustments.adjustment_fields(team, player)),
    )


@routes.post("teams/<int:team_id>/actions/", status=201)
def take_action(by: User, team: Team, body: Acting) -> Dealt:
    """One of the `actions` in the options."""
    for action in _actions(team, _whom(by, team, body.player_id)):
        if action.key == body.action:
            values_for(action.fields, body.values)
    given = body.given()
    return _dealt(dealings.act(team=team, player=given.pop("player_id"), by=by, **given))


@routes.post("teams/<int:team_id>/adjustments/", status=201)
def adjust_team(by: User, team: Team, body: Adjustment) -> Dealt:
    """A commissioner sets any figure, with a reason that shows in the history."""
    values_for(adjustments.adjustment_fields(team, _whom(by, team, body.player_id)), body.values)
    given = body.given()
    return _dealt(adjustments.adjust(team=team, player=given.pop("player_id"), by=by, **given))


@routes.post("teams/<int:team_id>/history/<int:entry_id>/undo/")
def undo_entry(by: User, team: Team, entry_id: int) -> Dealt:
    """A coach may until the next match, and a commissioner whenever nothing relies on it."""
    return _dealt(dealings.undo(entry=get_object_or_404(team.ledger, pk=entry_id), by=by))

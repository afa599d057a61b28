"""Making a team, and changing who and what it is."""

import re
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import ProtectedError

from accounts.models import User
from engine.building import cost_plan
from engine.changes import Change, Miss
from engine.errors import NotAllowed, Refusal
from engine.fields import Field, Value, read_all
from engine.game import Plan
from engine.registry import game_for
from engine.roster import Roster
from teams import ledger
from teams.colours import LOOK, unworn
from teams.models import PATTERNS, LedgerEntry, Rulebook, Team
from teams.permissions import commissions, require_commissioner, require_manager
from teams.signals import undoing

Kind = LedgerEntry.Kind

MOST_PICKS = 100
COACH_NAME = Field("coach_name", "Coach", "text", "", most=60)
IDENTITY = (
    Field("name", "Name", "text", "", most=60),
    Field("colour", "Main colour", "text", "#a11226", most=7),
    Field("trim", "Second colour", "text", "#f8efdc", most=7),
    Field("pattern", "Pattern", "choice", "plain", choices=tuple((p, p.title()) for p in PATTERNS)),
)


@transaction.atomic
def found_team(
    *,
    rulebook: Rulebook,
    identity: Mapping[str, object],
    plan: Plan | None,
    coach: User | None = None,
    coach_name: str = "",
    automatic: bool = False,
    by: User | None,
) -> Team:
    """`identity` holds the IDENTITY fields. With no plan, the team is score-only."""
    if coach != by and not commissions(by, rulebook):
        raise NotAllowed("Only a commissioner can build a team for somebody else.")
    rulebook = ledger.lock_rulebook(rulebook.pk)
    if rulebook.closed:
        raise Refusal("This season is closed. Build the team in the next one.")
    if not any(identity.get(key) for key in LOOK):
        identity = {**identity, **unworn(rulebook)}
    team = Team.objects.create(
        rulebook=rulebook,
        coach=coach,
        coach_name=str(coach or COACH_NAME.read(coach_name)),
        score_only=True,
        automatic=automatic,
        **read_identity(rulebook, identity),
    )
    if plan:
        _build(team, plan, by)
    return team


@transaction.atomic
def found_practice_team(
    *, game_key: str, identity: Mapping[str, object], plan: Plan, by: User
) -> Team:
    """A team in no league, which only its coach sees."""
    game = game_for(game_key)
    rulebook = Rulebook.objects.create(game_key=game.key, version=game.version)
    return found_team(rulebook=rulebook, identity=identity, plan=plan, coach=by, by=by)


@transaction.atomic
def delete_practice_team(*, team: Team, by: User) -> None:
    team = ledger.lock_team(team)
    require_manager(by, team, "delete it")
    try:
        team.ledger.all().delete()
        team.delete()
        team.rulebook.delete()
    except ProtectedError as error:  # by its place in a season
        raise Refusal(f"{team} is in a league, so it can only be withdrawn.") from error


@transaction.atomic
def build_again(*, team: Team, identity: Mapping[str, object], plan: Plan, by: User | None) -> Team:
    """A new roster for a team that has not yet played with one."""
    team = edit_team(team=team, identity=identity, by=by)
    if not can_build_again(team):
        raise Refusal(f"{team} has played, so its roster changes by hiring and retiring.")
    entries = ledger.standing(team)
    for entry in entries[:1]:
        undoing.send(LedgerEntry, entry=entry)
    ledger.strike([e for e in entries if e.kind != Kind.NEWS], by=by, why="It was built again")
    _build(team, plan, by)
    return team


def can_build_again(team: Team) -> bool:
    return not team.ledger.filter(kind=Kind.MATCH).exists()


@transaction.atomic
def move_in(*, team: Team, changes: Sequence[Change], text: str, by: User | None) -> Team:
    """Gives a score-only team a roster from elsewhere, as it stands. `changes` start with Found."""
    require_commissioner(by, team, "move a roster in")
    team = ledger.lock_team(team)
    if not team.score_only:
        raise Refusal(f"{team} already has a roster.")
    _open_ledger(team, text, changes, by)
    return team


@transaction.atomic
def edit_team(*, team: Team, identity: Mapping[str, object], by: User | None) -> Team:
    """Fields that are left out stay as they are."""
    require_manager(by, team, "change it")
    ledger.lock_rulebook(team.rulebook_id)
    team = ledger.lock_team(team)
    wanted = {field.name: getattr(team, field.name) for field in IDENTITY} | dict(identity)
    values = read_identity(team.rulebook, wanted, besides=team.pk)
    if values["name"] != team.name:
        ledger.write(team, Kind.NEWS, f"{team} is renamed {values['name']}", by=by)
    for name, value in values.items():
        setattr(team, name, value)
    team.save(update_fields=list(values))
    return team


@transaction.atomic
def change_coach(*, team: Team, coach: User | None, coach_name: str = "", by: User | None) -> Team:
    """`coach_name` is for a coach with no account. A person takes over from the automatic coach."""
    require_commissioner(by, team, "change a team’s coach")
    team = ledger.lock_team(team)
    name = str(coach or COACH_NAME.read(coach_name))
    if (coach and coach.pk, name) != (team.coach_id, team.coach_name):
        former = f" from {team.coach_name}" if team.coach_name else ""
        text = f"{name} takes over as coach{former}" if name else "The team has no coach"
        ledger.write(team, Kind.NEWS, text, by=by)
        team.coach, team.coach_name, team.automatic = coach, name, team.automatic and not name
        team.save(update_fields=["coach", "coach_name", "automatic"])
    return team


@transaction.atomic
def carry_over(*, team: Team, rulebook: Rulebook, rest: bool, by: User | None) -> Team:
    """Takes the team into a new season. With `rest`, the break serves every missed match."""
    require_commissioner(by, rulebook, "carry a team over")
    team = ledger.lock_team(team)
    team.rulebook = rulebook
    team.save(update_fields=["rulebook"])
    # More than anyone is due, so that it still serves them all if last season is corrected.
    rested = [Miss(player.id, -99) for player in team.roster.active if rest]
    if not team.score_only:
        text = "A new season opens" + (", with the injured rested" if rest else "")
        ledger.append(team, Kind.SEASON, text, rested, by=by)
    return team


def read_identity(
    rulebook: Rulebook, typed: Mapping[str, object], besides: int = 0
) -> dict[str, Value]:
    values = read_all(IDENTITY, typed)
    name = str(values["name"])
    if not name:
        raise Refusal(f"Give the {rulebook.game.words.team} a name.", field="name")
    others = Team.objects.filter(rulebook=rulebook.pk).exclude(pk=besides)
    if name.casefold() in map(str.casefold, others.values_list("name", flat=True)):
        raise Refusal(f"The name “{name}” is taken in this league.", field="name")
    for key in ("colour", "trim"):
        if not re.fullmatch("#[0-9a-fA-F]{6}", str(values[key])):
            raise Refusal("A colour is six hex digits, such as #a11226.", field=key)
    return values


def _build(team: Team, plan: Plan, by: User | None) -> None:
    if len(plan.picks) > MOST_PICKS:
        raise Refusal(f"A roster can list at most {MOST_PICKS} {team.game.words.players}.")
    costing = cost_plan(team.game, team.rulebook.rules, plan)
    if faults := [error.message for error in costing.errors.values()] + costing.faults:
        raise Refusal(" ".join(faults))
    team.plan = {
        "race": plan.race,
        "picks": [[pick.position, dict(pick.values)] for pick in plan.picks],
        "stock": dict(plan.stock),
    }
    text = f"Founded, for {costing.spent:,} {team.game.words.gold}"
    _open_ledger(team, text, costing.changes, by)


def _open_ledger(team: Team, text: str, changes: Sequence[Change], by: User | None) -> None:
    team.score_only, team.roster = False, Roster()
    team.save(update_fields=["score_only", "plan"])
    ledger.append(team, Kind.FOUNDING, text, changes, by=by)

"""Taking an advance. The app's rolls are stored as they are made, so none is made twice."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from engine.changes import Change, PlayerChange
from engine.dice import Dice, SeededDice
from engine.errors import Refusal
from engine.table import Table
from teams import ledger
from teams.models import LedgerEntry, Team
from teams.services.dealings import active_player, open_team
from teams.wording import labels


class Advancing(NamedTuple):
    team: Team
    table: Table
    changes: list[Change]


@transaction.atomic
def work_out_advance(
    *,
    team: Team,
    player: int,
    answers: Mapping[str, str],
    roll: Container[str] = (),
    roll_rest: bool = False,
    dice: Dice | None = None,
    revision: int | None = None,
    by: User | None,
) -> Advancing:
    """The steps so far, making the rolls that are asked for. The player does not change."""
    team = open_team(team, by, "take an advance", revision)
    taker = active_player(team, player)
    if not team.game.advances_due(taker):
        raise Refusal(f"{taker} has no advance to take.")
    key = f"{taker.id}-{taker.advances}"
    rolled = dict(team.rolls.get(key, {}))
    table = Table(answers, rolled, dice=dice or SeededDice(), roll=roll, roll_rest=roll_rest)
    changes = team.game.advance(team.roster, taker, table)
    if rolled != team.rolls.get(key, {}):
        team.rolls[key] = rolled
        team.save(update_fields=["rolls"])
    return Advancing(team, table, changes)


@transaction.atomic
def take_advance(
    *,
    team: Team,
    player: int,
    answers: Mapping[str, str],
    revision: int | None = None,
    by: User | None,
) -> LedgerEntry:
    """Every roll must be typed in `answers`, or already made by `work_out_advance`."""
    team, table, changes = work_out_advance(
        team=team, player=player, answers=answers, revision=revision, by=by
    )
    for step in table.steps:
        if step.error or step.waiting:
            raise Refusal(f"{step.label}: {step.error or 'this is still to do.'}", field=step.key)
    names = labels(team.rulebook, team.race)
    own = (c.words(names) for c in changes if isinstance(c, PlayerChange) and c.player == player)
    text = f"{team.roster.players[player]} advances: {', '.join(filter(None, own))}".strip(": ")
    working = " ".join(
        step.working
        + (" Typed from real dice." if step.typed else "")
        + (f" The app had rolled {' '.join(map(str, step.set_aside))}." if step.set_aside else "")
        for step in table.steps
        if step.working
    )
    return ledger.append(team, LedgerEntry.Kind.ADVANCE, text, changes, by=by, reason=working[:500])

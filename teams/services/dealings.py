"""What a coach does between matches: hiring, retiring, buying, and taking those back."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from accounts.models import User
from engine.building import breach, limits, recruit, worsened
from engine.changes import Change, Edit, Gold, Join, Leave, Stock, apply, gold_in
from engine.errors import Refusal, Stale
from engine.fields import Field, read_all
from engine.game import NAME, NUMBER, Game, Pick
from engine.roster import Player
from teams import ledger
from teams.models import LedgerEntry, Team
from teams.permissions import commissions, require_manager
from teams.signals import undoing
from teams.snags import audit

Kind = LedgerEntry.Kind
UNDOABLE = (Kind.HIRE, Kind.PURCHASE, Kind.RETIREMENT, Kind.ACTION, Kind.ADVANCE)


def open_team(team: Team, by: User | None, action: str, revision: int | None = None) -> Team:
    """The team, locked. With the `revision` that a page showed, a repeated submit counts once."""
    team = ledger.lock_team(team)
    require_manager(by, team, action)
    if team.score_only:
        raise Refusal(f"{team} has results only, and no roster.")
    if revision is not None and revision != team.revision:
        raise Stale(f"{team} has changed since that page was opened, so nothing more was done.")
    return team


def active_player(team: Team, id: int) -> Player:
    player = team.roster.players.get(id)
    if player is None or player.gone:
        raise Refusal(f"{player or 'That player'} is not on {team}’s roster.")
    return player


@transaction.atomic
def hire(*, team: Team, pick: Pick, revision: int | None = None, by: User | None) -> LedgerEntry:
    team = open_team(team, by, "hire", revision)
    game, rules = team.game, team.rulebook.rules
    id = max(team.roster.players, default=0) + 1
    catalogue = game.catalogue(rules, team.race)
    player, cost = recruit(game, rules, catalogue, pick, id=id, founding=False)
    text = f"Hired {player}, {player.position}"
    return _deal(team, Kind.HIRE, text, [Join(player), Gold(-cost)], by)


@transaction.atomic
def buy(*, team: Team, item: str, revision: int | None = None, by: User | None) -> LedgerEntry:
    team = open_team(team, by, "buy", revision)
    ware = team.game.catalogue(team.rulebook.rules, team.race).item(item)
    if ware.later_price is None:
        raise Refusal(f"{ware.label} can be bought only by a new {team.game.words.team}.")
    changes: list[Change] = [Stock(ware.key, 1), Gold(-ware.later_price)]
    return _deal(team, Kind.PURCHASE, f"Bought: {ware.label.lower()} +1", changes, by)


@transaction.atomic
def retire(*, team: Team, player: int, by: User | None) -> LedgerEntry:
    team = open_team(team, by, "retire a player")
    leaver = active_player(team, player)
    changes: list[Change] = [Leave(leaver.id, "retired")]
    if refund := team.game.refund(leaver):
        changes.append(Gold(refund))
    return _deal(team, Kind.RETIREMENT, f"Retired {leaver}", changes, by)


def player_fields(game: Game, player: Player) -> list[Field]:
    """What a coach can edit, with what the player has now as the defaults."""
    now = {"name": player.name, "number": player.number, "role": player.role, **player.details}
    fields = (NUMBER, NAME, *game.edit_fields(player))
    return [field._replace(default=now.get(field.name, field.default)) for field in fields]


@transaction.atomic
def edit_player(
    *, team: Team, player: int, values: Mapping[str, object], by: User | None
) -> LedgerEntry | None:
    team = open_team(team, by, "edit a player")
    edited = active_player(team, player)
    fields = player_fields(team.game, edited)
    typed = read_all(fields, values)
    if not typed["name"]:
        raise Refusal("The name cannot be empty.", field="name")
    changed = {f.name: typed[f.name] for f in fields if typed[f.name] != f.default}
    if not changed:
        return None
    return _deal(team, Kind.EDIT, f"Edited {edited}", [Edit(edited.id, changed)], by)


@transaction.atomic
def act(
    *,
    team: Team,
    player: int | None,
    action: str,
    values: Mapping[str, object],
    revision: int | None = None,
    by: User | None,
) -> LedgerEntry:
    """One of the game's own `actions`, for a player or for the whole team."""
    team = open_team(team, by, "do this", revision)
    whom = None if player is None else active_player(team, player)
    changes = team.game.act(team.roster, whom, action, values)
    label = next(a.label for a in team.game.actions(team.roster, whom) if a.key == action)
    return _deal(team, Kind.ACTION, f"{whom}: {label}" if whom else label, changes, by)


@transaction.atomic
def undo(*, entry: LedgerEntry, by: User | None) -> LedgerEntry:
    """A coach may until the next match. A commissioner may whenever nothing relies on it."""
    team = open_team(entry.team, by, "undo this")
    entries = ledger.standing(team)
    if entry not in entries:
        raise Refusal("That has already been undone.")
    commissioner = commissions(by, team)
    if entry.kind not in UNDOABLE and not (commissioner and entry.kind == Kind.ADJUSTMENT):
        raise Refusal("Only a hire, a purchase, a retirement or an advance can be undone here.")
    if not commissioner:
        if any(later.kind == Kind.MATCH for later in entries[entries.index(entry) :]):
            raise Refusal(f"{team} has played since, so only a commissioner can undo that.")
        undoing.send(LedgerEntry, entry=entry)
    without = audit(team, [other for other in entries if other != entry])
    for snag in without.new_since(audit(team, entries)).values():
        raise Refusal(f"Something later relies on that. Without it: {snag.text}")
    refund = f", with {-entry.gold:,} {team.game.words.gold} back" if entry.gold < 0 else ""
    ledger.strike([entry], by=by, why=f"Undone{refund}")
    ledger.store(team, without.roster)
    return ledger.write(team, Kind.NEWS, f"Undid “{entry.text}”{refund}", by=by)


def _deal(
    team: Team, kind: str, text: str, changes: Sequence[Change], by: User | None
) -> LedgerEntry:
    game, rules = team.game, team.rulebook.rules
    cost = -gold_in(list(changes))
    if cost > max(0, team.treasury):
        raise Refusal(
            f"That costs {cost:,} {game.words.gold}, and the treasury holds {team.treasury:,}."
        )
    after = team.roster.copy()
    apply(after, list(changes))
    if broken := worsened(limits(game, rules, team.roster), limits(game, rules, after)):
        raise Refusal(f"That would break a limit. {breach(broken[0], founding=False)}")
    return ledger.append(team, kind, text, changes, by=by)

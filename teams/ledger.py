"""Writing to a team's ledger, and keeping its cached figures in step. Callers hold its lock."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from django.db.models import F, Max
from django.utils import timezone

from accounts.models import User
from engine.changes import Change, Fault, apply, gold_in
from engine.roster import Roster
from teams.models import LedgerEntry, Rulebook, Team

FIGURES = ("roster", "race", "treasury", "rating", "advances_due")


def lock_rulebook(rulebook_id: int) -> Rulebook:
    """Whoever locks more than one row of a season takes this first, so none can deadlock."""
    return Rulebook.objects.select_for_update(no_key=True).get(pk=rulebook_id)


def lock_teams(ids: Iterable[int]) -> dict[int, Team]:
    teams = Team.objects.select_for_update(of=["self"], no_key=True).select_related("rulebook")
    return {team.pk: team for team in teams.filter(pk__in=ids).order_by("pk")}


def lock_team(team: Team) -> Team:
    return lock_teams([team.pk])[team.pk]


def standing(team: Team) -> list[LedgerEntry]:
    """The entries that are not struck out, in the order of their effect."""
    return list(team.ledger.filter(struck_at=None))


def standing_again(team: Team, known: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """As `standing`, without loading again the years of entries that the caller has."""
    entries = {entry.pk: entry for entry in known}
    orders = dict(team.ledger.filter(struck_at=None).values_list("pk", "order"))
    entries |= LedgerEntry.objects.in_bulk(orders.keys() - entries.keys())
    for pk, order in orders.items():
        entries[pk].order = order
    return [entries[pk] for pk in orders]


def walk(
    entries: Iterable[LedgerEntry],
) -> Iterator[tuple[LedgerEntry, Roster, list[Fault]]]:
    """Each entry, with the roster just after it. It is one roster, which changes as it goes."""
    roster = Roster()
    for entry in entries:
        yield entry, roster, apply(roster, entry.changes)


def replay(entries: Iterable[LedgerEntry]) -> Roster:
    roster = Roster()
    for entry in entries:
        apply(roster, entry.changes)
    return roster


def figures(team: Team, roster: Roster) -> dict[str, Any]:
    game = team.game
    return {
        "roster": roster,
        "race": roster.race,
        "treasury": roster.treasury,
        "rating": game.rating(team.rulebook.rules, roster)[0] if roster.race else 0,
        "advances_due": sum(game.advances_due(player) for player in roster.active),
    }


def store(team: Team, roster: Roster) -> None:
    for name, value in figures(team, roster).items():
        setattr(team, name, value)
    team.revision += 1
    team.save(update_fields=[*FIGURES, "revision"])


def write(
    team: Team,
    kind: str,
    text: str,
    changes: Sequence[Change] = (),
    *,
    by: User | None,
    at: int | None = None,
    effective_at: datetime | None = None,
    source: str = "",
    reason: str = "",
    allows: dict[str, int] | None = None,
) -> LedgerEntry:
    """Adds an entry at the end, or at the place `at`. The caller then stores the roster."""
    if at is None:
        at = team.ledger.aggregate(last=Max("order", default=0))["last"] + 1
    else:
        team.ledger.filter(order__gte=at).update(order=F("order") + 1)
    now = timezone.now()
    return team.ledger.create(
        order=at,
        kind=kind,
        text=text[:300],
        changes=list(changes),
        gold=gold_in(list(changes)),
        source=source,
        effective_at=effective_at or now,
        made_at=now,
        by=by,
        reason=reason,
        allows=allows or {},
    )


def append(
    team: Team,
    kind: str,
    text: str,
    changes: Sequence[Change] = (),
    *,
    by: User | None,
    reason: str = "",
) -> LedgerEntry:
    entry = write(team, kind, text, changes, by=by, reason=reason)
    apply(team.roster, entry.changes)
    store(team, team.roster)
    return entry


def strike(entries: Iterable[LedgerEntry], *, by: User | None, why: str, act: str = "") -> None:
    LedgerEntry.objects.filter(pk__in=[entry.pk for entry in entries]).update(
        struck_at=timezone.now(), struck_by=by, struck_for=why[:500], struck_in=act
    )


def differences(team: Team) -> list[str]:
    """Where the team's row departs from a replay of its ledger."""
    entries = standing(team)
    found = [
        f"its {name.replace('_', ' ')} differs from its ledger’s"
        + ("" if name == "roster" else f": {getattr(team, name)} stored, {value} replayed")
        for name, value in figures(team, replay(entries)).items()
        if getattr(team, name) != value
    ]
    if (total := sum(entry.gold for entry in entries)) != team.treasury:
        found.append(f"its entries add up to {total:,}, but its treasury is {team.treasury:,}")
    return found

"""What a team's ledger relies on that is not so, and the rulings on offer for each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.building import breach, limits
from engine.changes import Advance, Change, Fault, Gold, Leave, Miss, Return
from engine.roster import Roster
from teams import ledger
from teams.models import LedgerEntry, Team

Kind = LedgerEntry.Kind


class Remedy(NamedTuple):
    label: str
    changes: Sequence[Change] = ()
    before: LedgerEntry | None = None  # where the changes take effect, if not from now
    strikes: LedgerEntry | None = None


class Snag(NamedTuple):
    text: str
    remedies: dict[str, Remedy]
    size: int = 1  # one that was already there is listed again only if this grows


class Audit(NamedTuple):
    roster: Roster
    snags: dict[str, Snag]  # a ruling stores its key, so that holds no row's id

    def new_since(self, earlier: "Audit") -> dict[str, Snag]:
        return {
            key: snag
            for key, snag in self.snags.items()
            if key not in earlier.snags or snag.size > earlier.snags[key].size
        }


def audit(team: Team, entries: Sequence[LedgerEntry]) -> Audit:
    """Replays the entries, and finds every snag in them."""
    roster = Roster()
    faults: dict[tuple[str, int], list[tuple[LedgerEntry, Fault]]] = {}
    for entry, roster, found in ledger.walk(entries):  # noqa: B007 (the last roster is wanted)
        for fault in found:
            if fault.kind != "unknown" or entry.kind == Kind.MATCH or entry.gold:
                faults.setdefault((fault.kind, fault.player), []).append((entry, fault))
    snags = dict(_unearned(entries, roster)) | dict(_over_limits(team, roster))
    for (kind, id), cases in faults.items():
        if kind == "debt":
            snags["debt"] = _debt(team, cases)
        elif kind == "injured":
            for match, _ in cases:
                key = f"injured-{id}-{match.effective_at.timestamp():.6f}"
                snags[key] = _injured(roster, id, match)
        elif kind == "gone":
            snags[f"gone-{id}"] = _played_on(entries, roster, id, [entry for entry, _ in cases])
        else:
            text = f"“{cases[0][0].text}” involves a player who was not on the roster then."
            leave = Remedy("Let it stand, without that player’s part")
            snags[f"unknown-{id}"] = Snag(text, {"stand": leave}, len(cases))
    return Audit(roster, snags)


def _unearned(entries: Sequence[LedgerEntry], roster: Roster) -> Iterator[tuple[str, Snag]]:
    # Judged by today's experience: an advance that he has earned again since needs no ruling.
    for entry in entries:
        for change in entry.changes if entry.kind == Kind.ADVANCE else ():
            if not isinstance(change, Advance):
                continue
            player = roster.players.get(change.player)
            if player and player.experience < change.needs:
                text = (
                    f"“{entry.text}” is no longer earned: it needs {change.needs} experience, "
                    f"and he has {player.experience}."
                )
                remedies = {
                    "take_back": Remedy("Take the advance back", strikes=entry),
                    "keep": Remedy("He keeps it, in place of the next that he earns"),
                }
                yield f"unearned-{player.id}-{change.needs}", Snag(text, remedies)


def _over_limits(team: Team, roster: Roster) -> Iterator[tuple[str, Snag]]:
    for limit in limits(team.game, team.rulebook.rules, roster) if roster.race else ():
        if limit.used > limit.most:
            allow = Remedy("Allow it, until the coach puts it right")
            text = breach(limit, founding=False)
            yield f"limit-{limit.label}", Snag(text, {"allow": allow}, limit.used - limit.most)


def _debt(team: Team, cases: list[tuple[LedgerEntry, Fault]]) -> Snag:
    first = cases[0][0]
    worst, fault = max(cases, key=lambda case: case[1].size)
    short = f"{fault.size:,} {team.game.words.gold}"
    remedies = {
        "carry": Remedy("Let it stand: the shortfall comes out of later winnings"),
        "forgive": Remedy(f"Forgive the {short}", [Gold(fault.size)], before=first),
    }
    if worst.kind in (Kind.HIRE, Kind.PURCHASE):
        remedies["undo"] = Remedy(f"Undo “{worst.text}”", strikes=worst)
    return Snag(f"The treasury is {short} short for “{worst.text}”.", remedies, fault.size)


def _injured(roster: Roster, id: int, match: LedgerEntry) -> Snag:
    text = f"{roster.players[id]} played in “{match.text}”, which he should have missed."
    remedies = {
        "next": Remedy("That match stands, and he misses the next one", [Miss(id)]),
        "waive": Remedy("That match stands, and he misses none"),
    }
    return Snag(text, remedies)


def _played_on(
    entries: Sequence[LedgerEntry], roster: Roster, id: int, later: list[LedgerEntry]
) -> Snag:
    left, change = next(
        (
            (entry, change)
            for entry in reversed(entries[: entries.index(later[0])])
            for change in entry.changes
            if isinstance(change, Leave) and change.player == id
        ),
        (None, None),
    )
    how = "died" if change and change.how == "dead" else "left"
    count = "a later match" if len(later) == 1 else f"{len(later)} later matches"
    text = (
        f"{roster.players[id]} {how}{f' in “{left.text}”' if left else ''}, "
        f"but played in {count}, from “{later[0].text}”."
    )
    after = entries[entries.index(left) + 1] if left else later[0]
    remedies = {
        "stays": Remedy("He stays on the roster after all", [Return(id)], before=after),
        "goes": Remedy("His later matches stand, and he is gone from now"),
    }
    return Snag(text, remedies, len(later))

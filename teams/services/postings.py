"""A match's effects on a team: where they belong in its ledger, and putting them there."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from engine.changes import Change, apply
from engine.roster import Roster
from teams import ledger
from teams.models import LedgerEntry, Team
from teams.review import Review
from teams.snags import Audit, audit
from teams.wording import compare, labels

Kind = LedgerEntry.Kind


class Posting(NamedTuple):
    text: str
    changes: Sequence[Change]
    played_at: datetime
    reported_at: datetime


class _Mark(NamedTuple):
    order: int
    kind: str
    source: str
    effective_at: datetime
    made_at: datetime


def roster_for(team: Team, source: str, played_at: datetime, reported_at: datetime) -> Roster:
    """The team as it stood for a match. It may be the team's own roster, so leave it unchanged."""
    at, _ = _place(team, source, played_at, reported_at)
    if at is None:
        return team.roster
    earlier = team.ledger.filter(struck_at=None, order__lt=at).exclude(source=source)
    return ledger.replay(earlier)


def post(team: Team, source: str, posting: Posting | None, review: Review, *, why: str) -> None:
    """Puts `posting` in place of whatever `source` posted before, which is struck out as `why`."""
    if team.score_only:
        return
    at, replaces = None, True
    if posting:
        at, replaces = _place(team, source, posting.played_at, posting.reported_at)

    def write(posting: Posting) -> None:
        ledger.write(
            team,
            Kind.MATCH,
            posting.text,
            posting.changes,
            by=review.by,
            at=at,
            effective_at=posting.played_at,
            source=source,
            reason=review.reason,
        )

    # The usual case, the team's latest match with nothing amiss, needs no replay.
    if posting and at is None and not replaces and not review.undoes:
        roster = team.roster.copy()
        if not apply(roster, list(posting.changes)):
            write(posting)
            _store(team, roster, review)
            return

    entries = ledger.standing(team)
    before = audit(team, entries)
    ledger.strike([e for e in entries if e.source == source], by=review.by, why=why)
    if posting:
        write(posting)
    if review.undoes:
        rulings = [entry for entry in entries if entry.source == review.undoes]
        ledger.strike(rulings, by=review.by, why="Its correction was undone", act=review.act)
        team.ledger.filter(struck_in=review.undoes).update(
            struck_at=None, struck_by=None, struck_for="", struck_in=""
        )
    _store(team, _rule(team, entries, before, review), review)


def _rule(team: Team, entries: list[LedgerEntry], before: Audit, review: Review) -> Roster:
    """Asks for a ruling on each new snag and carries it out, until no ruling makes another."""
    asked: set[str] = set()
    while True:
        entries = ledger.standing_again(team, entries)
        now = audit(team, entries)
        # Undoing brings back what was so before, along with the rulings that let it stand.
        allowed = {k: n for entry in entries if review.undoes for k, n in entry.allows.items()}
        for key, snag in now.new_since(before).items():
            if key in asked or snag.size <= allowed.get(key, 0):
                continue
            asked.add(key)
            offered = {name: remedy.label for name, remedy in snag.remedies.items()}
            ruling = review.ask(f"team-{team.pk}-{key}", f"{team}: {snag.text}", offered)
            if not ruling:
                continue
            remedy = snag.remedies[ruling]
            if remedy.strikes:
                why = f"By a ruling: {review.reason}"
                ledger.strike([remedy.strikes], by=review.by, why=why, act=review.act)
            ledger.write(
                team,
                Kind.RULING,
                f"Ruling: {remedy.label}",
                remedy.changes,
                by=review.by,
                at=remedy.before.order if remedy.before else None,
                source=review.act,
                reason=snag.text[:500],
                allows={} if remedy.before or remedy.strikes else {key: snag.size},
            )
            if remedy.changes or remedy.strikes:
                break
        else:
            return now.roster


def _store(team: Team, roster: Roster, review: Review) -> None:
    old, rating = team.roster, team.rating
    ledger.store(team, roster)
    if review.wordy:
        for line in compare(team.game, old, roster, labels(team.rulebook, roster.race)):
            review.change(team.name, line)
        if rating != team.rating:
            review.change(team.name, f"{team.game.words.rating} {rating} → {team.rating}")


def _place(
    team: Team, source: str, played_at: datetime, reported_at: datetime
) -> tuple[int | None, bool]:
    """The order that a match takes (None for the end), and whether it is there already."""
    marks = team.ledger.filter(struck_at=None).exclude(kind=Kind.NEWS)
    own = list(team.ledger.filter(source=source).values_list("order", "effective_at", "struck_at"))
    there = any(struck_at is None for _, _, struck_at in own)
    for order, effective_at, _ in own:
        if effective_at == played_at:  # another version of it, even a voided one, keeps its place
            return order, there
    # Back from the end, to the match before this one.
    later: list[_Mark] = []
    cutoff = reported_at
    for row in marks.exclude(source=source).reverse().values_list(*_Mark._fields).iterator(20):
        mark = _Mark(*row)
        if mark.kind == Kind.FOUNDING or (
            mark.kind == Kind.MATCH and mark.effective_at <= played_at
        ):
            # If that too was recorded after this match, somebody is catching up from paper,
            # and when things were typed says nothing of when they happened.
            if mark.made_at <= played_at:
                cutoff = min(cutoff, played_at + timedelta(minutes=1))  # forms give whole minutes
            break
        later.append(mark)
    for mark in reversed(later):
        if mark.kind == Kind.MATCH or mark.made_at > cutoff:
            return mark.order, there
    return None, there

"""A commissioner's acts on results. Each gives an Act, for `teams.review.preview` or `carry_out`.

carry_out(filing(match=match, entries=entries, dice=SeededDice(), by=None))
"""

import copy
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from engine.dice import Dice, SeededDice
from engine.errors import NotAllowed, Refusal
from engine.report import SIDES, Entries, SideEntries
from matches.lineups import confirmed_report, has_rosters
from matches.models import Match, Report
from matches.permissions import can_report
from matches.services import versions
from matches.services.drafts import save_draft
from matches.services.reports import repeat_of, write_up
from matches.typed import as_typed
from teams.permissions import commissions, require_commissioner
from teams.review import Act, Review
from teams.services.adjustments import REASON, read_reason


class Result(NamedTuple):
    """A bare result: each side's goals and behinds (or the game's own parts), or a forfeit."""

    match: Match
    parts: Mapping[str, Mapping[str, int]] = {}  # by side
    played_at: datetime | None = None
    shootout: tuple[int, int] | None = None
    forfeited: str = ""


def filing(
    *,
    match: Match,
    entries: Entries,
    version: int | None = None,
    played_at: datetime | None = None,
    reason: str = "",
    simulated: bool = False,
    dice: Dice | None = None,
    by: User | None,
) -> Act:
    """A report that is confirmed at once. Over a confirmed one it is a correction, with a reason.

    With `dice`, they make every roll that is still needed. `version=0` files only a first report.
    """

    def act(review: Review) -> None:
        locked = versions.lock_match(match)
        require_commissioner(by, locked, "confirm their own report, or correct one")
        if locked.status == Match.Status.CONFIRMED and repeat_of(locked, entries, version, by):
            return
        versions.require_version(locked, version)
        report = write_up(locked, entries, played_at, by, dice=dice)
        report.simulated = simulated or (
            locked.simulated and locked.status == Match.Status.CONFIRMED
        )
        _put_in_effect([report], review, reason, by)

    return act


def filing_results(*, results: Sequence[Result], reason: str = "", by: User | None) -> Act:
    """Any number of bare results under one rulebook. New ones take a fixed number of queries.

    Over a full report only the score changes: what it gains is credited to nobody.
    """

    def act(review: Review) -> None:
        if not results:
            return
        matches = versions.lock_matches([result.match for result in results])
        require_commissioner(by, matches[0], "file results")
        reports = []
        for match, result in zip(matches, results, strict=True):
            # Seeded, so that a roll which the new score calls for is the one that was previewed.
            dice = SeededDice(f"{match.pk}-{match.version}")
            try:
                entries = _entries_for(match, result)
                reports.append(write_up(match, entries, result.played_at, by, dice=dice))
            except Refusal as refusal:
                raise Refusal(f"{match.title}, {match}: {refusal.message}") from refusal
        _put_in_effect(reports, review, reason, by)

    return act


def voiding(
    *, matches: Sequence[Match], version: int | None = None, reason: str, by: User | None
) -> Act:
    """Undoes every effect of their reports, and opens the matches again."""

    def act(review: Review) -> None:
        if not matches:
            return
        voids = []
        for match in versions.lock_matches(matches):
            require_commissioner(by, match, "void a report")
            versions.require_version(match, version)
            if match.status == Match.Status.OPEN:
                raise Refusal(f"{match} has no report to void.")
            match.rolls = {}
            voids.append(Report(match=match, void=True, played_at=timezone.now(), by=by))
        _put_in_effect(voids, review, read_reason(reason), by)

    return act


def restoring(
    *, match: Match, to_version: int, version: int | None = None, reason: str, by: User | None
) -> Act:
    """Puts an earlier version back. Undoing the latest change takes back its rulings too."""

    def act(review: Review) -> None:
        locked = versions.lock_match(match)
        require_commissioner(by, locked, "put back an earlier report")
        versions.require_version(locked, version)
        report = locked.reports.filter(version=to_version, version__lt=locked.version).first()
        if report is None:
            raise Refusal(f"{locked} has no earlier version {to_version}.")
        since = locked.reports.filter(version__gt=to_version).exclude(confirmed_at=None)
        if len(since) == 1:
            review.undoes = versions.act_of(since[0])
        kept = ("entries", "outcome", "lineups", "rolls", "played_at", "simulated", "void")
        again = Report(match=locked, by=by, **{name: getattr(report, name) for name in kept})
        locked.rolls = report.rolls
        _put_in_effect([again], review, read_reason(reason), by)

    return act


@transaction.atomic
def withdraw_report(*, match: Match, version: int | None = None, by: User) -> None:
    """Its author takes back a report that is not confirmed. It is a draft again, rolls and all."""
    match = versions.lock_match(match)
    versions.require_version(match, version)
    waiting = match.reports.filter(version=match.version, confirmed_at=None)
    report = (waiting if commissions(by, match) else waiting.filter(by=by)).first()
    if report is None or report.void:
        raise NotAllowed("Only its author can take a report back, and only until it is confirmed.")
    void = Report(match=match, void=True, status=Report.Status.VOID, played_at=timezone.now())
    void.by, void.reason = by, "Taken back before it was confirmed"
    versions.add_versions([void])
    if report.by and can_report(report.by, match) and not report.entries.forfeited:
        typed = as_typed(match, report.entries, report.played_at)
        save_draft(match=match, typed=typed, by=report.by)


def _put_in_effect(reports: list[Report], review: Review, reason: str, by: User | None) -> None:
    matches = [report.match for report in reports]
    corrected = {match.pk for match in matches if match.status == Match.Status.CONFIRMED}
    needs_reason = corrected or matches[0].rulebook.closed
    review.by, review.reason = by, read_reason(reason) if needs_reason else str(REASON.read(reason))
    were = [versions.result_in_words(match) for match in matches]
    for report in reports:
        report.reason = review.reason
        versions.mark_confirmed(report, review)
    versions.add_versions(reports)
    for match, was in zip(matches, were, strict=True):
        if (now := versions.result_in_words(match)) != was:
            review.change("Result", f"{match.title or 'Match'}, {match}: {was} → {now}")
    versions.take_effect(reports, review, had_effects=corrected)


def _entries_for(match: Match, result: Result) -> Entries:
    if result.forfeited:
        return Entries(forfeited=result.forfeited)
    confirmed = confirmed_report(match)
    if confirmed is None or not has_rosters(confirmed):
        home, away = (SideEntries(uncredited=dict(result.parts[side])) for side in SIDES)
        return Entries(home, away, score_only=True, shootout=result.shootout)
    entries = copy.deepcopy(confirmed.entries)
    for side in SIDES:
        entered = entries.side(side)
        entered.stated = {}
        for key, count in result.parts[side].items():
            credited = entered.total(key) - entered.uncredited.get(key, 0)
            if count < credited:
                raise Refusal(
                    f"its report credits {credited} {key} to {match.teams[side]}’s players, more "
                    f"than {count}. Correct it on its page, to say whose they were not."
                )
            entered.uncredited[key] = count - credited
    return entries

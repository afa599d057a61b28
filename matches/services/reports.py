"""Reporting a match: rolling its dice, sending it, and the opponent's answer."""

from collections.abc import Container, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from engine.dice import Dice, SeededDice
from engine.errors import NotAllowed, Refusal, Stale
from engine.fields import Field
from engine.report import Entries, Lineup, Outcome, other
from engine.settle import settle
from engine.table import Table
from matches.lineups import (
    lineups_for,
    occasion_of,
    require_after_last_season,
    require_played,
    usual_time,
)
from matches.models import Draft, Match, Report
from matches.permissions import can_answer, require_reporter, sides_of
from matches.services import versions
from matches.signals import report_waiting
from teams.permissions import commissions, require_commissioner
from teams.review import Act, NeedsRuling, Review, carry_out

COMMENT = Field("comment", "The comment", "text", "", most=500)


class Working(NamedTuple):
    lineups: Mapping[str, Lineup]
    outcome: Outcome


def work_out(match: Match, entries: Entries, played_at: datetime | None = None) -> Working:
    """What the entries come to, with the dice so far. Nothing is rolled or stored."""
    return _settle(match, entries, played_at, Table(entries.answers, match.rolls))


@transaction.atomic
def roll_dice(
    *,
    match: Match,
    entries: Entries,
    played_at: datetime | None = None,
    roll: Container[str] = (),
    roll_rest: bool = False,
    dice: Dice | None = None,
    by: User | None,
) -> Working:
    """Makes the named rolls, or all that are still needed, and stores them with the match."""
    given, match = match, versions.lock_match(match)
    require_reporter(by, match, "roll its dice")
    if match.status == Match.Status.CONFIRMED:
        require_commissioner(by, match, "correct a confirmed report")
    dice = dice or SeededDice()
    table = Table(entries.answers, match.rolls, dice=dice, roll=roll, roll_rest=roll_rest)
    working = _settle(match, entries, played_at, table)
    match.save(update_fields=["rolls"])
    given.rolls = match.rolls
    return working


def write_up(
    match: Match,
    entries: Entries,
    played_at: datetime | None,
    by: User | None,
    *,
    dice: Dice | None = None,
) -> Report:
    """An unsaved version for a locked match. With `dice`, they make every roll still needed."""
    require_played(played_at)
    if played_at and played_at != match.played_at and not (entries.score_only or entries.forfeited):
        require_after_last_season(match, played_at)
    table = Table(entries.answers, match.rolls, dice=dice, roll_rest=True)
    lineups, outcome = _settle(match, entries, played_at, table)
    if not outcome.complete:
        raise versions.Incomplete(outcome)
    return Report(
        match=match,
        entries=entries,
        outcome=outcome,
        lineups=dict(lineups),
        rolls=match.rolls,
        played_at=played_at or usual_time(match),
        by=by,
    )


@transaction.atomic
def submit_report(
    *,
    match: Match,
    entries: Entries,
    version: int | None = None,
    played_at: datetime | None = None,
    dice: Dice | None = None,
    by: User | None,
) -> Report:
    """Sends a report to be confirmed. `version` is the match's when the form was opened."""
    match = versions.lock_match(match)
    require_reporter(by, match)
    if repeated := repeat_of(match, entries, version, by):
        return repeated
    versions.require_version(match, version)
    versions.require_open_season(match)
    if match.status == Match.Status.CONFIRMED:
        raise Stale(f"{match} has a confirmed report, which only a commissioner can correct.")
    report = write_up(match, entries, played_at, by, dice=dice)
    report.status = Report.Status.SUBMITTED
    match.awaits = other(sides[0]) if (sides := sides_of(by, match)) else "both"
    versions.add_versions([report])
    Draft.objects.filter(match=match, user=by).delete()
    report_waiting.send(Match, match=match, report=report)
    return report


def repeat_of(
    match: Match, entries: Entries, version: int | None, by: User | None
) -> Report | None:
    """The report that this very form has already made, if it has."""
    if version is None or version + 1 != match.version:
        return None
    latest = match.reports.get(version=match.version)
    same = not latest.void and latest.entries == entries and latest.by_id == (by and by.pk)
    return latest if same else None


def confirming(*, match: Match, version: int | None = None, by: User | None) -> Act:
    """To `preview`, or to `carry_out` with a commissioner's rulings."""

    def act(review: Review) -> None:
        locked = versions.lock_match(match)
        require_reporter(by, locked, "confirm it")
        versions.require_version(locked, version)
        if locked.status == Match.Status.CONFIRMED:
            return  # a repeated tap
        report = _waiting_report(locked, by)
        if review.rulings:
            require_commissioner(by, locked, "make a ruling")
        review.by = by
        versions.mark_confirmed(report, review)
        report.save(update_fields=["status", "confirmed_by", "confirmed_at"])
        locked.status, locked.awaits = Match.Status.CONFIRMED, ""
        locked.save(update_fields=["status", "awaits"])
        versions.take_effect([report], review, had_effects=set())

    return act


@transaction.atomic
def confirm_report(*, match: Match, version: int | None = None, by: User | None) -> bool:
    """False if it clashes with something, and so has gone to the commissioner for a ruling."""
    try:
        carry_out(confirming(match=match, version=version, by=by))
    except NeedsRuling as clash:
        if by is not None and commissions(by, match):
            raise
        texts = " ".join(problem.text for problem in clash.review.unruled)
        _refer(versions.lock_match(match), None, f"It needs a ruling. {texts}"[:500])
        return False
    return True


@transaction.atomic
def dispute_report(
    *, match: Match, comment: str, version: int | None = None, by: User | None
) -> Report:
    match = versions.lock_match(match)
    require_reporter(by, match, "dispute it")
    versions.require_version(match, version)
    _waiting_report(match, by)
    if not (comment := str(COMMENT.read(comment))):
        raise Refusal("Say what is wrong with the report.", field="comment")
    return _refer(match, by, comment)


def confirm_unanswered() -> int:
    """Confirms each report that has waited as long as its league allows. Says how many."""
    waiting = Report.objects.filter(
        match__status=Match.Status.SUBMITTED,
        match__rulebook__confirm_after_days__gt=0,
        status=Report.Status.SUBMITTED,
    )
    count = 0
    for id, version, sent, days in waiting.order_by("played_at").values_list(
        "match", "version", "made_at", "match__rulebook__confirm_after_days"
    ):
        if sent + timedelta(days=days) <= timezone.now():
            with transaction.atomic():
                match = versions.lock_match(Match.objects.get(pk=id))
                if (match.status, match.version) == (Match.Status.SUBMITTED, version):
                    count += confirm_report(match=match, by=None)
    return count


def _settle(match: Match, entries: Entries, played_at: datetime | None, table: Table) -> Working:
    lineups = lineups_for(match, entries, played_at)
    return Working(lineups, settle(match.game, occasion_of(match), lineups, entries, table))


def _waiting_report(match: Match, by: User | None) -> Report:
    if match.status not in (Match.Status.SUBMITTED, Match.Status.DISPUTED):
        raise Stale(f"{match} has no report waiting for an answer.")
    if not can_answer(by, match):
        raise NotAllowed("This report is waiting for the other coach or a commissioner.")
    versions.require_open_season(match)
    return match.reports.get(version=match.version)


def _refer(match: Match, by: User | None, comment: str) -> Report:
    report = match.reports.get(version=match.version)
    report.status, report.disputed_by, report.comment = Report.Status.DISPUTED, by, comment
    report.save(update_fields=["status", "disputed_by", "comment"])
    match.status, match.awaits = Match.Status.DISPUTED, ""
    match.save(update_fields=["status", "awaits"])
    report_waiting.send(Match, match=match, report=report)
    return report

"""What every service on a report shares: locking, adding a version, and putting it in effect."""

from collections.abc import Iterable, Sequence

from django.utils import timezone

from engine.errors import Refusal, Stale
from engine.report import SIDES, Outcome, other
from matches.lineups import source_of
from matches.models import Draft, Match, Report
from matches.signals import result_changed
from teams import ledger
from teams.review import Review
from teams.services.postings import Posting, post

LIVE = (Report.Status.SUBMITTED, Report.Status.DISPUTED, Report.Status.CONFIRMED)
SHOWN = (
    *("status", "version", "played_at", "home_total", "away_total", "home_score", "away_score"),
    *("parts", "winner", "note", "forfeited", "simulated", "awaits", "rolls"),
)


class Incomplete(Refusal):
    """A report that cannot be true, or is not finished. Its outcome says where."""

    def __init__(self, outcome: Outcome) -> None:
        faults = list(outcome.errors.items())
        faults += [(s.key, f"{s.label}: {s.error}") for s in outcome.steps if s.error]
        faults += [(s.key, f"{s.label} is still to do.") for s in outcome.steps if s.waiting][:1]
        super().__init__(" ".join(text for _, text in faults[:5]), field=faults[0][0])
        self.outcome = outcome


def lock_matches(matches: Sequence[Match]) -> list[Match]:
    """Fresh copies in the same order, with their one rulebook and their teams, all locked."""
    (rulebook_id,) = {match.rulebook_id for match in matches}
    rulebook = ledger.lock_rulebook(rulebook_id)
    locked = Match.objects.select_for_update(no_key=True).in_bulk([m.pk for m in matches])
    if len(locked) < len({match.pk for match in matches}):
        raise Stale("That match has been taken off the fixture list.")
    teams = ledger.lock_teams({id for m in locked.values() for id in (m.home_id, m.away_id)})
    for match in locked.values():
        match.rulebook, match.home, match.away = (
            rulebook,
            teams[match.home_id],
            teams[match.away_id],
        )
    return [locked[match.pk] for match in matches]


def lock_match(match: Match) -> Match:
    return lock_matches([match])[0]


def require_version(match: Match, version: int | None) -> None:
    if version is not None and version != match.version:
        raise Stale(f"Somebody has saved another version of the report of {match} since.")


def require_open_season(match: Match) -> None:
    if match.rulebook.closed:
        raise Refusal("This season is closed. Only a commissioner’s correction can change it.")


def act_of(report: Report) -> str:
    return f"report:{report.match_id}:{report.version}"


def add_versions(reports: Sequence[Report]) -> None:
    """Saves each as the latest of its match, which it replaces on the match's row."""
    matches = [report.match for report in reports]
    if any(match.version for match in matches):
        earlier = Report.objects.filter(match__in=matches, status__in=LIVE)
        earlier.update(status=Report.Status.REPLACED)
    for report in reports:
        report.version = report.match.version + 1
        _show(report)
    Report.objects.bulk_create(reports)
    if len(matches) == 1:
        matches[0].save(update_fields=SHOWN)
    else:  # many times quicker than bulk_update
        Match.objects.bulk_create(
            matches, update_conflicts=True, update_fields=SHOWN, unique_fields=["pk"]
        )


def mark_confirmed(report: Report, review: Review) -> None:
    report.status = Report.Status.VOID if report.void else Report.Status.CONFIRMED
    report.confirmed_by, report.confirmed_at = review.by, timezone.now()


def take_effect(reports: Iterable[Report], review: Review, *, had_effects: set[int]) -> None:
    """Posts saved reports to the ledgers. `had_effects` names the matches that had a result."""
    matches = []
    for report in reports:
        match = report.match
        matches.append(match)
        review.act = act_of(report)
        why = f"{'Voided' if report.void else 'Corrected'}: {report.reason}".strip(": ")
        for side, team in match.teams.items():
            changes = report.outcome.changes.get(side) if match.counts else None
            if changes:
                posting = Posting(_headline(match, side), changes, report.played_at, report.made_at)
                post(team, source_of(match), posting, review, why=why)
            elif match.pk in had_effects:
                post(team, source_of(match), None, review, why=why)
    Draft.objects.filter(match__in=matches, user=review.by).delete()
    result_changed.send(Match, matches=matches, review=review)


def result_in_words(match: Match) -> str:
    if match.status == Match.Status.OPEN:
        return "no result"
    return f"{match.home_score} to {match.away_score}" + (f", {match.note}" if match.note else "")


def _headline(match: Match, side: str) -> str:
    scores = {"home": match.home_score, "away": match.away_score}
    result = "drew" if not match.winner else "won" if match.winner == side else "lost"
    against = f"{match.title or 'Match'} v {match.teams[other(side)]}"
    how = f". {match.note}" if match.note else ""
    return f"{against}: {result} {scores[side]} to {scores[other(side)]}{how}"


def _show(report: Report) -> None:
    match, outcome = report.match, report.outcome
    match.status = Match.Status.OPEN if report.void else report.status
    match.version, match.simulated = report.version, report.simulated
    match.played_at = None if report.void else report.played_at
    match.parts = {side: score.parts for side, score in outcome.scores.items()}
    for side in SIDES:
        score = outcome.scores.get(side)
        setattr(match, f"{side}_total", score.total if score else 0)
        setattr(match, f"{side}_score", score.text if score else "")
    match.winner, match.note, match.forfeited = (
        outcome.winner,
        outcome.note,
        report.entries.forfeited,
    )
    if report.status != Report.Status.SUBMITTED:
        match.awaits = ""

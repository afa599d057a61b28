"""Reporting a match, and the opponent's answer."""

from datetime import datetime

from django.shortcuts import get_object_or_404

from accounts.models import User
from api.operations import Routes
from api.resources.matches import ReportInFull, report_in_full
from api.shapes.base import Instant, Shape
from api.shapes.matches import MatchSummary, match_now
from engine.report import Entries, Outcome
from matches import typed
from matches.models import Match
from matches.services import corrections, drafts, reports

routes = Routes("Reporting")
MATCH = "matches/<int:match_id>/"


class Seen(Shape, kw_only=True):
    """With the match's `version`, it is refused if another report has been saved since."""

    version: int | None = None


class Played(Shape):
    entries: Entries
    played_at: Instant | None = None


class Rolls(Played):
    """The site makes the rolls named in `roll`, or with `roll_rest` all that are still needed."""

    roll: list[str] = []
    roll_rest: bool = False


class NewReport(Played):
    """The site makes every roll that is not typed in, unless `roll_rest` is false.

    With the match's `version`, it is refused if another report has been saved since.
    """

    roll_rest: bool = True
    version: int | None = None


class Dispute(Seen):
    comment: str


class SavedDraft(Shape):
    entries: Entries
    played_at: datetime | None


def roll_what_is_left(match: Match, entries: Entries, played_at: datetime | None, by: User) -> None:
    """Apart from saving the report, so that a refused report cannot get itself fresh dice."""
    if not reports.work_out(match, entries, played_at).outcome.complete:
        reports.roll_dice(match=match, entries=entries, played_at=played_at, roll_rest=True, by=by)


@routes.post(MATCH + "rolls/")
def work_out_report(by: User, match: Match, body: Rolls) -> Outcome:
    """What the entries come to: the score, the steps after the match, and any errors.

    No report is saved. What the site rolls is kept with the match, and never rolled again.
    """
    return reports.roll_dice(match=match, by=by, **body.given()).outcome


@routes.post(MATCH + "reports/", status=201)
def submit_report(by: User, match: Match, body: NewReport) -> ReportInFull:
    """It counts once the other coach or a commissioner confirms it."""
    given = body.given()
    if given.pop("roll_rest") and match.status != Match.Status.CONFIRMED:
        roll_what_is_left(match, body.entries, body.played_at, by)
    return report_in_full(reports.submit_report(match=match, by=by, **given))


@routes.post(MATCH + "dispute/")
def dispute_report(by: User, match: Match, body: Dispute) -> MatchSummary:
    """Sends the waiting report to a commissioner."""
    reports.dispute_report(match=match, by=by, **body.given())
    return match_now(match)


@routes.post(MATCH + "withdraw/")
def withdraw_report(by: User, match: Match, body: Seen) -> MatchSummary:
    """Its author takes back a report that is not confirmed."""
    corrections.withdraw_report(match=match, version=body.version, by=by)
    return match_now(match)


@routes.get(MATCH + "draft/")
def get_draft(by: User, match: Match) -> SavedDraft:
    """Your report form for this match, as it was last saved."""
    draft = get_object_or_404(match.drafts, user=by)
    return SavedDraft.of(typed.read(match, {k: v for k, v in draft.typed.items() if v}))


@routes.put(MATCH + "draft/")
def save_draft(by: User, match: Match, body: Played) -> SavedDraft:
    """Fills your report form, to finish in the browser."""
    drafts.hand_over(match=match, by=by, **body.given())
    return get_draft(by, match)


@routes.delete(MATCH + "draft/")
def discard_draft(by: User, match: Match) -> None:
    drafts.discard_draft(match=match, by=by)

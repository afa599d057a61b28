"""Putting a result in effect, and a commissioner's ways to change one."""

from accounts.models import User
from api.operations import Routes
from api.resources.reports import MATCH, roll_what_is_left
from api.shapes.base import Instant
from api.shapes.matches import MatchSummary, match_now
from api.shapes.reviews import Reviewed, Reviewing, perform
from engine.report import Entries
from matches.models import Match
from matches.services import corrections, reports
from teams.permissions import commissions, require_commissioner

routes = Routes("Results and corrections")


class Confirmation(Reviewing, kw_only=True):
    """With the match's `version`, it is refused if another report has been saved since.

    `preview`, `token` and `rulings` are as for a correction.
    """

    version: int | None = None


class Reasoned(Confirmation, kw_only=True):
    """Changing a confirmed result needs a `reason`, which everyone can read.

    With `preview`, nothing is kept. With a preview's `token`, it is done only if that preview
    still holds. `rulings` gives a choice for each problem, by its key.
    """

    reason: str = ""


class Filing(Reasoned):
    """The site makes every roll that is not typed in, unless `roll_rest` is false."""

    entries: Entries
    played_at: Instant | None = None
    roll_rest: bool = True


class MatchReviewed(Reviewed):
    """What an act changed or would change, and the match as it now stands."""

    match: MatchSummary


def _with_match(review: Reviewed, match: Match) -> MatchReviewed:
    return MatchReviewed.of(review, match=match_now(match))


@routes.post(MATCH + "confirm/")
def confirm_report(by: User, match: Match, body: Confirmation) -> MatchReviewed:
    """For the other coach or a commissioner.

    If a coach confirms a report that needs a ruling, `done` is false and it goes to a commissioner.
    """
    if body.preview or body.rulings or body.token or commissions(by, match):
        act = reports.confirming(match=match, version=body.version, by=by)
        return _with_match(perform(act, body), match)
    done = reports.confirm_report(match=match, version=body.version, by=by)
    return MatchReviewed(done, "", {}, [], match_now(match))


@routes.put(MATCH + "result/")
def file_result(by: User, match: Match, body: Filing) -> MatchReviewed:
    """A commissioner's report, confirmed at once. Over a confirmed one, it is a correction.

    What the site rolls is kept even by a preview, so that the preview holds.
    """
    require_commissioner(by, match, "confirm their own report, or correct one")
    if body.roll_rest:
        roll_what_is_left(match, body.entries, body.played_at, by)
    act = corrections.filing(
        match=match,
        entries=body.entries,
        version=body.version,
        played_at=body.played_at,
        reason=body.reason,
        by=by,
    )
    return _with_match(perform(act, body), match)


@routes.post(MATCH + "void/")
def void_result(by: User, match: Match, body: Reasoned) -> MatchReviewed:
    """Undoes every effect of the report, and opens the match again."""
    act = corrections.voiding(matches=[match], version=body.version, reason=body.reason, by=by)
    return _with_match(perform(act, body), match)


@routes.post(MATCH + "reports/<int:version>/restore/")
def restore_report(by: User, match: Match, version: int, body: Reasoned) -> MatchReviewed:
    """Puts an earlier version back. Undoing the latest change takes back its rulings too."""
    act = corrections.restoring(
        match=match, to_version=version, version=body.version, reason=body.reason, by=by
    )
    return _with_match(perform(act, body), match)

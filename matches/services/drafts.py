"""A report form that saves itself."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction

from accounts.models import User
from engine.report import Entries
from matches.models import Draft, Match
from matches.permissions import require_reporter
from matches.services.versions import lock_match
from matches.typed import as_typed


def save_draft(*, match: Match, typed: Mapping[str, str], by: User) -> None:
    require_reporter(by, match)
    Draft.objects.bulk_create(
        [Draft(match=match, user=by, typed=dict(typed))],
        update_conflicts=True,
        update_fields=["typed", "saved_at"],
        unique_fields=["match", "user"],
    )


def discard_draft(*, match: Match, by: User) -> None:
    Draft.objects.filter(match=match, user=by).delete()


@transaction.atomic
def hand_over(
    *,
    match: Match,
    entries: Entries,
    rolled: Mapping[str, list[int]] | None = None,
    played_at: datetime | None = None,
    by: User,
) -> None:
    """Fills this person's report form. `rolled` is what the app has already rolled, by step."""
    match = lock_match(match)
    save_draft(match=match, typed=as_typed(match, entries, played_at), by=by)
    if rolled and match.status != Match.Status.CONFIRMED:
        match.rolls |= rolled
        match.save(update_fields=["rolls"])

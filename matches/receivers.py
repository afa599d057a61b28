from django.db.models import Q
from django.dispatch import receiver

from engine.errors import Refusal
from matches.models import Report
from teams.models import LedgerEntry
from teams.signals import undoing


@receiver(undoing)
def keep_what_has_been_played_with(entry: LedgerEntry, **_: object) -> None:
    """A match that is reported but not yet confirmed is in no ledger, and still counts."""
    waiting = Report.objects.filter(
        Q(match__home=entry.team_id) | Q(match__away=entry.team_id),
        status__in=(Report.Status.SUBMITTED, Report.Status.DISPUTED),
        made_at__gt=entry.made_at,
    )
    if waiting.exists():
        raise Refusal(f"{entry.team} has played since, in a match that is waiting to be confirmed.")

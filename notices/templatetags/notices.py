"""What this app adds to the pages of others."""

from typing import Any

from django.template import Library

from leagues.models import League
from matches.models import Match
from notices import wording
from notices.selectors import troubles, webhook_of

register = Library()


@register.simple_tag
def link_preview(match: Match) -> dict[str, str]:
    details = wording.particulars(match)
    if when := match.played_at or match.starts_at:
        details.append(wording.moment(when, match))
    if match.status != Match.Status.CONFIRMED:
        details.append(match.get_status_display())
    return {"title": wording.summary(match), "description": " · ".join(details)}


@register.simple_tag
def message_health(league: League) -> dict[str, Any]:
    return {"webhook": webhook_of(league), "troubles": troubles(league).count()}

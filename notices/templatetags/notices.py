"""What this app adds to the pages of others."""

from typing import Any

from django.template import Context, Library
from django.urls import reverse

from leagues.models import League
from leagues.permissions import access_to
from matches.models import Match
from notices import wording
from notices.selectors import troubles, webhook_of
from teams.models import Team

register = Library()


@register.simple_tag
def link_preview(match: Match) -> dict[str, str]:
    details = wording.particulars(match)
    if when := match.played_at or match.starts_at:
        details.append(wording.moment(when, match))
    if match.status != Match.Status.CONFIRMED:
        details.append(match.get_status_display())
    return {"title": wording.summary(match), "description": " · ".join(details)}


@register.simple_tag(takes_context=True)
def team_calendar(context: Context, team: Team) -> str:
    """Empty for a team in no league."""
    access = access_to(context["request"].user, team.rulebook_id)
    if access is None or not access.follow:
        return ""
    return f"{reverse('league-calendars', args=[access.season.league.slug])}?team={team.pk}"


@register.simple_tag
def message_health(league: League) -> dict[str, Any]:
    return {"webhook": webhook_of(league), "troubles": troubles(league).count()}

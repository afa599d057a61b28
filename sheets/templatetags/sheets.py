from typing import Any

from django.template import Context, Library

from matches.models import Match
from matches.permissions import can_report
from sheets.panel import panel
from sheets.selectors import sheet_of, why_closed

register = Library()


@register.inclusion_tag("sheets/_panel.html")
def sheet_panel(match: Match) -> dict[str, Any]:
    return panel(sheet_of(match))


@register.simple_tag(takes_context=True)
def may_keep_sheet(context: Context, match: Match) -> bool:
    rostered = not (match.home.score_only or match.away.score_only)
    return rostered and not why_closed(match) and can_report(context["user"], match)

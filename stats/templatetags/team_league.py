from django.template import Context, Library

from leagues.models import League
from leagues.permissions import access_to
from teams.models import Team

register = Library()


@register.simple_tag(takes_context=True)
def league_of(context: Context, team: Team) -> League | None:
    """None for a team in no league. The page's bar has looked it up, so it costs no query."""
    access = access_to(context["request"].user, team.rulebook_id)
    return access.season.league if access and access.follow else None

"""What a league adds to the pages of its teams and matches, and to its own."""

from functools import cache
from typing import Any

from django.template import Context, Library
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from leagues.models import NO_FINALS, Fixture
from leagues.permissions import access_to
from leagues.selectors.fixtures import REPORTED, due
from leagues.selectors.honours import trophy_holder
from matches.models import Match
from matches.permissions import sides_of
from teams.models import Team

register = Library()

RESULTS = {"W": "won", "D": "drew", "L": "lost"}


@register.inclusion_tag("leagues/_bar.html", takes_context=True)
def league_bar(context: Context, rulebook_id: int) -> dict[str, Any]:
    """The league's tabs. A page lights one by putting its URL name in the context as `tab`."""
    request = context["request"]
    access = access_to(request.user, rulebook_id)
    if access is None or not access.follow:
        return {}
    season = access.season
    pages = {
        "league": "Home" if season.finals_only else "Ladder",
        "league-fixtures": "Fixtures",
        "league-finals": "Finals" if season.finals != NO_FINALS or season.premier_id else "",
        "league-teams": season.game.words.teams.capitalize(),
        "league-stats": "Stats",
        "league-forecast": "Forecast",
        "league-honours": "Honours",
        "league-manage": "Manage" if access.commission else "",
    }
    tabs = [(page, label, season.url(page)) for page, label in pages.items() if label]
    tab = context.get("tab") or request.resolver_match.url_name
    return {"season": season, "tabs": tabs, "tab": tab}


@register.inclusion_tag("leagues/_match_extras.html", takes_context=True)
def match_extras(context: Context, match: Match) -> dict[str, Any]:
    """Its deadline, any ruling on it, the trophy if its host holds it, and a way to arrange it."""
    user = context["request"].user
    access = access_to(user, match.rulebook_id)
    fixture = Fixture.objects.filter(match=match).select_related("round").first()
    if access is None or fixture is None:
        return {}
    season, reported = access.season, match.status in REPORTED
    deadline = None if reported else due(fixture)
    arranges = access.commission or (not reported and sides_of(user, match))
    at_home = match.stage != "final" or not season.game.words.final_venue
    return {
        "fixture": fixture,
        "match": match,
        "words": season.game.words,
        "zone": season.rulebook.time_zone,
        "flying": at_home and trophy_holder(season) == match.home_id,
        "due": deadline,
        "late": deadline and deadline < timezone.now(),
        "commissioner": access.commission,
        "arranges": arranges
        and not season.rulebook.closed
        and season.url("league-arrange", fixture.pk),
    }


@register.inclusion_tag("leagues/_team_status.html", takes_context=True)
def team_status(context: Context, team: Team) -> dict[str, Any]:
    """Says that it has withdrawn, or that it is in no league."""
    access = access_to(context["request"].user, team.rulebook_id)
    if access is None:
        return {"practice": team}
    gone = access.season.entries.filter(team=team).exclude(withdrawn="").exists()
    return {"left": gone and access.season}


@register.filter
@cache
def form_marks(letters: str, place: str = "") -> SafeString:
    if not letters:
        return SafeString()
    return format_html(
        '<span class="form {}" role="img" aria-label="Form: {}">{}</span>',
        place,
        ", ".join(RESULTS[letter] for letter in letters),
        format_html_join("", '<b class="{0}">{0}</b>', ((letter,) for letter in letters)),
    )

"""Template tags that every template has without loading them."""

from functools import lru_cache
from typing import Protocol

from django.template import Library
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

register = Library()


class Dressed(Protocol):
    colour: str
    trim: str
    pattern: str


@register.simple_tag
def guernsey(team: Dressed | None) -> SafeString:
    """A team's guernsey, as tall as the text around it. A place with no team yet has none."""
    return _drawing(team.colour, team.trim, team.pattern) if team else SafeString()


@lru_cache(maxsize=4096)
def _drawing(colour: str, trim: str, pattern: str) -> SafeString:
    team = {"colour": colour, "trim": trim, "pattern": pattern}
    return mark_safe(render_to_string("parts/guernsey.html", {"team": team}).strip())

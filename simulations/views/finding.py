"""A match or a team that this visitor may see. A private one and a missing one look the same."""

from typing import NoReturn

from django.http import Http404, HttpRequest

from engine.errors import NotAllowed
from matches.models import Match
from matches.permissions import can_see_match
from teams.models import Team
from teams.permissions import can_see_team


def visible_match(request: HttpRequest, pk: int) -> Match:
    match = Match.objects.select_related("rulebook", "home", "away").filter(pk=pk).first()
    return match if match and can_see_match(request.user, match) else _hide(request)


def visible_team(request: HttpRequest, pk: int) -> Team:
    team = Team.objects.select_related("rulebook").filter(pk=pk).first()
    return team if team and can_see_team(request.user, team) else _hide(request)


def _hide(request: HttpRequest) -> NoReturn:
    if request.user.is_authenticated:
        raise Http404
    raise NotAllowed("Sign in to see this.")

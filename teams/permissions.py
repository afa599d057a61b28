"""Who may see and run a team. A league adds its rights through an authentication backend."""

from typing import Protocol

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from engine.errors import NotAllowed
from teams.models import Team

Visitor = User | AnonymousUser | None  # None is the site itself


class UnderRulebook(Protocol):
    @property
    def rulebook_id(self) -> int: ...


def follows(user: Visitor, thing: UnderRulebook) -> bool:
    return user is None or user.has_perm("teams.follow", thing)  # type: ignore[arg-type]


def commissions(user: Visitor, thing: UnderRulebook) -> bool:
    return user is None or user.has_perm("teams.commission", thing)  # type: ignore[arg-type]


def coaches(user: Visitor, team: Team) -> bool:
    return user is not None and team.coach_id is not None and team.coach_id == user.pk


def can_see_team(user: Visitor, team: Team) -> bool:
    return coaches(user, team) or follows(user, team)


def can_manage_team(user: Visitor, team: Team) -> bool:
    return coaches(user, team) or commissions(user, team)


def require_manager(user: Visitor, team: Team, action: str) -> None:
    if not can_manage_team(user, team):
        raise NotAllowed(f"Only the coach of {team} or a commissioner can {action}.")


def require_commissioner(user: Visitor, thing: UnderRulebook, action: str) -> None:
    if not commissions(user, thing):
        raise NotAllowed(f"Only a commissioner of this league can {action}.")

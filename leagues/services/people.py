"""Invitations, members and commissioners."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from engine.errors import Refusal
from engine.fields import Field
from leagues.models import Entry, Invitation, League, Member
from leagues.permissions import forget_access, require_commissioner
from leagues.services.locks import lock_league

DAYS = Field("days", "Days until it expires", default=14, least=1, most=90)


@transaction.atomic
def invite(*, league: League, days: int = 14, by: User | None) -> Invitation:
    require_commissioner(by, league, "invite coaches")
    DAYS.read(days)
    now = timezone.now()
    league.invitations.filter(expires_at__lte=now).delete()
    return league.invitations.create(expires_at=now + timedelta(days=days))


def revoke_invitation(*, invitation: Invitation, by: User | None) -> None:
    require_commissioner(by, invitation.league, "revoke an invitation")
    invitation.delete()


def open_invitation(token: str) -> Invitation:
    live = Invitation.objects.filter(token=token, expires_at__gt=timezone.now())
    invitation = live.select_related("league").first()
    if invitation is None:
        raise Refusal("This invitation has expired or was revoked. Ask for a new link.")
    return invitation


def accept_invitation(*, token: str, by: User) -> League:
    league = open_invitation(token).league
    admit(league, by)
    return league


def admit(league: League, user: User) -> None:
    Member.objects.get_or_create(league=league, user=user)
    forget_access(user)


@transaction.atomic
def set_commissioner(*, league: League, user: User, commissioner: bool, by: User | None) -> None:
    require_commissioner(by, league, "appoint commissioners")
    if not commissioner:
        _keep_a_commissioner(league, user)
    league.members.update_or_create(user=user, defaults={"commissioner": commissioner})
    forget_access(user)


@transaction.atomic
def remove_member(*, league: League, user: User, by: User | None) -> None:
    if by != user:
        require_commissioner(by, league, "remove a member")
    _keep_a_commissioner(league, user)
    entries = Entry.objects.filter(season__league=league, season__rulebook__closed=False)
    if entry := entries.filter(team__coach=user).select_related("team").first():
        raise Refusal(f"{user} still coaches {entry.team}. Give it another coach first.")
    league.members.filter(user=user).delete()
    forget_access(user)


def _keep_a_commissioner(league: League, leaving: User) -> None:
    lock_league(league.pk)
    commissioners = league.members.filter(commissioner=True, user__is_active=True)
    if list(commissioners.values_list("user", flat=True)) == [leaving.pk]:
        raise Refusal(f"{leaving} is the only commissioner. Appoint another first.")

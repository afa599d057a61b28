"""A league's members, and the invitations that make them."""

from datetime import datetime

from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework.request import Request

from accounts.models import User
from api.operations import Routes
from api.paging import Page, paged
from api.resources.leagues import LeagueSummary, league_summary
from api.shapes.base import Shape
from leagues.models import Invitation, League, Member
from leagues.permissions import require_commissioner
from leagues.services import people

routes = Routes("Members")


class Membership(Shape):
    user_id: int
    name: str
    commissioner: bool


class Role(Shape):
    commissioner: bool


class InvitationLink(Shape):
    id: int
    token: str
    address: str
    expires_at: datetime


class NewInvitation(Shape):
    days: int = int(people.DAYS.default)


class Acceptance(Shape):
    token: str


def find_member(league: League, user_id: int, by: User) -> Member:
    """Who belongs is for a commissioner to know, so anyone else finds only themselves."""
    if user_id != by.pk:
        require_commissioner(by, league, "name another member")
    return get_object_or_404(league.members.select_related("user"), user=user_id)


def _membership(member: Member) -> Membership:
    return Membership.of(member, name=str(member.user))


def _link(request: Request, invitation: Invitation) -> InvitationLink:
    address = request.build_absolute_uri(invitation.get_absolute_url())
    return InvitationLink.of(invitation, address=address)


@routes.get("leagues/<slug:slug>/members/")
def list_members(request: Request, by: User, league: League) -> Page[Membership]:
    """For a commissioner."""
    require_commissioner(by, league, "list its members")
    members = league.members.filter(user__deleted_at=None).select_related("user")
    return paged(request, members.order_by("-commissioner", "user__username"), _membership)


@routes.put("leagues/<slug:slug>/members/<int:user_id>/")
def set_role(by: User, league: League, user_id: int, body: Role) -> Membership:
    """Appoints a member as a commissioner, or stands one down."""
    member = find_member(league, user_id, by)
    people.set_commissioner(league=league, user=member.user, commissioner=body.commissioner, by=by)
    member.commissioner = body.commissioner
    return _membership(member)


@routes.delete("leagues/<slug:slug>/members/<int:user_id>/")
def remove_member(by: User, league: League, user_id: int) -> None:
    """A commissioner removes anyone, and a member may leave."""
    people.remove_member(league=league, user=find_member(league, user_id, by).user, by=by)


@routes.get("leagues/<slug:slug>/invitations/")
def list_invitations(request: Request, by: User, league: League) -> Page[InvitationLink]:
    """Those that still work, for a commissioner."""
    require_commissioner(by, league, "see its invitations")
    live = league.invitations.filter(expires_at__gt=timezone.now()).order_by("-pk")
    return paged(request, live, lambda one: _link(request, one))


@routes.post("leagues/<slug:slug>/invitations/", status=201)
def invite_coaches(
    request: Request, by: User, league: League, body: NewInvitation
) -> InvitationLink:
    return _link(request, people.invite(league=league, days=body.days, by=by))


@routes.delete("leagues/<slug:slug>/invitations/<int:invitation_id>/")
def revoke_invitation(by: User, league: League, invitation_id: int) -> None:
    invitation = get_object_or_404(league.invitations, pk=invitation_id)
    people.revoke_invitation(invitation=invitation, by=by)


@routes.post("me/memberships/", status=201)
def accept_invitation(by: User, body: Acceptance) -> LeagueSummary:
    """The token is the last part of an invitation's link."""
    return league_summary(people.accept_invitation(token=body.token, by=by))

"""Your own account, and the owner's care of everyone's.

Passwords, email addresses and new tokens stay in the browser, so a token cannot take an account.
"""

from datetime import datetime
from typing import Annotated

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from django.utils import timezone
from msgspec import UNSET, Meta, UnsetType
from rest_framework.request import Request

from accounts import services
from accounts.models import Link, User
from api import tokens
from api.operations import Routes
from api.paging import Page, paged
from api.shapes.base import Shape
from leagues.selectors import waiting

routes = Routes("Accounts")


class Account(Shape):
    id: int
    username: str
    display_name: str
    email: str
    is_owner: bool
    may_start_leagues: bool
    is_active: bool
    joined_at: datetime


class Profile(Shape):
    display_name: str


class Waiting(Shape):
    """`address` is the page on which to do it."""

    kind: str
    title: str
    facts: list[str]
    address: str
    late: bool


class PersonalToken(Shape):
    id: int
    name: str
    ending: str
    read_only: bool
    made_at: datetime
    expires_at: datetime | None
    used_at: datetime | None


class PersonFilter(Shape):
    name: str = ""


class Rights(Shape):
    may_start_leagues: bool | UnsetType = UNSET
    is_active: bool | UnsetType = UNSET


class Invitee(Shape):
    invitee: Annotated[str, Meta(min_length=1, max_length=60)]
    may_start_leagues: bool = True


class NewLink(Shape):
    """It works once, and cannot be shown again."""

    address: str


class UnusedLink(Shape):
    id: int
    purpose: str
    invitee: str
    user_id: int | None
    expires_at: datetime


def _account(user: User) -> Account:
    return Account.of(user, is_owner=user.is_superuser)


def _person(by: User, user_id: int) -> User:
    services.require_owner(by)
    return get_object_or_404(User, pk=user_id, deleted_at=None)


@routes.get("me/")
def get_my_account(by: User) -> Account:
    return _account(by)


@routes.patch("me/")
def change_my_name(by: User, body: Profile) -> Account:
    services.update_profile(user=by, display_name=body.display_name, email=by.email, by=by)
    by.refresh_from_db()
    return _account(by)


@routes.get("me/tasks/")
def list_my_tasks(request: Request, by: User) -> Page[Waiting]:
    """What is waiting for you across your leagues, the most pressing first."""
    members = waiting.memberships(by)
    tasks = waiting.tasks_for(by, members, waiting.coached(by, members))
    return paged(request, tasks, Waiting.of)


@routes.get("me/tokens/")
def list_my_tokens(request: Request, by: User) -> Page[PersonalToken]:
    return paged(request, by.tokens.all(), PersonalToken.of)


@routes.delete("me/tokens/<int:token_id>/")
def revoke_token(by: User, token_id: int) -> None:
    tokens.revoke_token(token=get_object_or_404(by.tokens, pk=token_id), by=by)


@routes.get("people/")
def list_people(request: Request, by: User, query: PersonFilter) -> Page[Account]:
    """For the site's owner."""
    services.require_owner(by)
    named = Q(username__icontains=query.name) | Q(display_name__icontains=query.name)
    everyone = User.objects.filter(named, deleted_at=None).order_by(Lower("username"))
    return paged(request, everyone, _account)


@routes.patch("people/<int:user_id>/")
@transaction.atomic
def set_rights(by: User, user_id: int, body: Rights) -> Account:
    """For the site's owner. Deactivating a person also stops their tokens."""
    user = _person(by, user_id)
    if body.may_start_leagues is not UNSET:
        services.allow_starting_leagues(user=user, allowed=body.may_start_leagues, by=by)
    if body.is_active is not UNSET:
        services.set_active(user=user, active=body.is_active, by=by)
    user.refresh_from_db()
    return _account(user)


@routes.delete("people/<int:user_id>/")
def delete_account(by: User, user_id: int) -> None:
    """For the site's owner. It erases the person for good. Their teams and matches remain."""
    services.delete_account(user=_person(by, user_id), by=by)


@routes.get("people/links/")
def list_unused_links(request: Request, by: User) -> Page[UnusedLink]:
    """Invitations to the site and password resets, for its owner."""
    services.require_owner(by)
    live = Link.objects.filter(expires_at__gt=timezone.now()).exclude(purpose=Link.Purpose.OWNER)
    return paged(request, live.order_by("expires_at", "pk"), UnusedLink.of)


@routes.post("people/links/", status=201, secret=True)
def invite_to_site(request: Request, by: User, body: Invitee) -> NewLink:
    """For the site's owner, to invite someone who will run a league."""
    return NewLink(request.build_absolute_uri(services.invite(by=by, **body.given())))


@routes.delete("people/links/<int:link_id>/")
def withdraw_link(by: User, link_id: int) -> None:
    services.require_owner(by)
    services.withdraw_link(link=get_object_or_404(Link, pk=link_id), by=by)

"""Everything that can be done to an account."""

import secrets
from datetime import timedelta
from hashlib import sha256

from axes.utils import reset as lift_lockouts
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Link, User
from accounts.signals import renamed
from engine.errors import NotAllowed, Refusal

LIFETIMES = {
    Link.Purpose.OWNER: timedelta(days=1),
    Link.Purpose.INVITATION: timedelta(days=14),
    Link.Purpose.RESET: timedelta(days=2),
}


def sign_up(*, username: str, password: str, display_name: str = "", email: str = "") -> User:
    """Create an account. There is no open sign-up: the caller has checked an invitation."""
    user = User(username=username, display_name=display_name, email=email)
    _set_password(user, password)
    _save(user)
    return user


@transaction.atomic
def update_profile(*, user: User, display_name: str, email: str, by: User | None) -> None:
    if by != user:
        require_owner(by)
    user = _lock(user)
    user.display_name, user.email = display_name, email
    _save(user)
    renamed.send(User, user=user)


@transaction.atomic
def allow_starting_leagues(*, user: User, allowed: bool, by: User | None) -> None:
    require_owner(by)
    user = _lock(user)
    user.may_start_leagues = allowed
    user.save()


@transaction.atomic
def set_active(*, user: User, active: bool, by: User | None) -> None:
    """Deactivating signs a person out everywhere, and changes nothing of theirs."""
    require_owner(by)
    user = _lock(user)
    if user.is_superuser and not active:
        raise Refusal("The owner's account cannot be deactivated.")
    user.is_active = active
    user.save()
    user.links.all().delete()


@transaction.atomic
def delete_account(*, user: User, by: User | None) -> None:
    """Erase the person and keep the row, so that their teams and matches stay whole."""
    if by != user:
        require_owner(by)
    user = _lock(user)
    if user.is_superuser:
        raise Refusal("The owner's account cannot be deleted.")
    lift_lockouts(username=user.username.lower())
    user.username = f"deleted-{secrets.token_hex(8)}"
    # Numbered, so that history still tells one former coach from another.
    user.display_name, user.email, user.last_login = f"Former coach {user.pk}", "", None
    user.is_active = user.may_start_leagues = False
    user.deleted_at = timezone.now()
    user.set_unusable_password()
    user.save()
    user.links.all().delete()
    renamed.send(User, user=user)


def invite(*, invitee: str, may_start_leagues: bool, by: User | None) -> str:
    """Like the other link makers, this returns the link's path, which cannot be shown again."""
    require_owner(by)
    return _make_link(Link.Purpose.INVITATION, invitee=invitee, may_start_leagues=may_start_leagues)


def withdraw_link(*, link: Link, by: User | None) -> None:
    require_owner(by)
    link.delete()


@transaction.atomic
def make_reset_link(*, user: User, by: User | None) -> str:
    require_owner(by)
    user = _lock(user)
    if not user.is_active:
        raise Refusal(f"{user}'s account is deactivated. Reactivate it first.")
    user.links.all().delete()
    return _make_link(Link.Purpose.RESET, user=user)


def make_owner_link() -> str:
    """A link that creates the owner or, once there is one, sets the owner's password."""
    if owner := find_owner():
        return make_reset_link(user=owner, by=None)
    return _make_link(Link.Purpose.OWNER)


def find_owner() -> User | None:
    return User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first()


def open_link(token: str) -> Link:
    link = Link.objects.filter(digest=_digest(token), expires_at__gt=timezone.now()).first()
    if link is None or (link.purpose == Link.Purpose.OWNER and find_owner()):
        raise Refusal("This link has been used or has expired. Ask for a new one.")
    return link


@transaction.atomic
def join(
    *, token: str, username: str, password: str, display_name: str = "", email: str = ""
) -> User:
    """Use up an invitation, or the first owner's link, to create an account."""
    link = _use_link(token)
    if link.user:
        raise Refusal("This link resets a password. It cannot create an account.")
    user = sign_up(username=username, password=password, display_name=display_name, email=email)
    user.is_superuser = link.purpose == Link.Purpose.OWNER
    user.may_start_leagues = link.may_start_leagues or user.is_superuser
    user.save()
    return user


@transaction.atomic
def reset_password(*, token: str, password: str) -> User:
    link = _use_link(token)
    if link.user is None:
        raise Refusal("This link is an invitation. It cannot reset a password.")
    user = _lock(link.user)
    _set_password(user, password)
    user.save()
    lift_lockouts(username=user.username.lower())
    return user


@transaction.atomic
def change_password(*, user: User, password: str, by: User | None) -> User:
    """Signs the person out of every other browser, and ends any reset link."""
    if by != user:
        require_owner(by)
    user = _lock(user)
    _set_password(user, password)
    user.save()
    user.links.all().delete()
    return user


def require_owner(by: object) -> None:
    if by is not None and not (isinstance(by, User) and by.is_superuser):
        raise NotAllowed("Only the site's owner may do this.")


def _lock(user: User) -> User:
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.deleted_at:
        raise Refusal("That account has been deleted.")
    return user


def _save(user: User) -> None:
    try:
        user.full_clean()
        with transaction.atomic():
            user.save()
    except ValidationError as error:
        field, reasons = next(iter(error.message_dict.items()))
        raise Refusal(reasons[0], field="username" if field == "__all__" else field) from error
    except IntegrityError as error:
        raise Refusal("That username is taken.", field="username") from error


def _set_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), field="password") from error
    user.set_password(password)


def _make_link(purpose: Link.Purpose, **details: object) -> str:
    token = secrets.token_urlsafe(24)
    expires_at = timezone.now() + LIFETIMES[purpose]
    Link.objects.create(digest=_digest(token), purpose=purpose, expires_at=expires_at, **details)
    return reverse("welcome", args=[token])


def _use_link(token: str) -> Link:
    """Of two people who send the same link at once, only one deletes its row."""
    link = open_link(token)
    spent = Link.objects.filter(pk=link.pk)
    if link.purpose == Link.Purpose.OWNER:
        spent = Link.objects.filter(purpose=link.purpose)
    if not spent.delete()[0]:
        raise Refusal("This link has just been used.")
    return link


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()

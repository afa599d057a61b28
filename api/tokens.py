"""Making, recognising and revoking personal tokens."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import require_owner
from api.models import Token
from engine.errors import Refusal
from engine.fields import Field
from leagues.services.seasons import read_name

NAME = Field("name", "Name", "text", "", most=60, help="What will use it, such as “Club bot”.")
DAYS = Field("days", "Days until it expires", most=3650, help="With 0, it lasts until revoked.")
MOST_TOKENS = 20
# So that reading does not write on every request.
USE_NOTED_EVERY = timedelta(hours=1)


@transaction.atomic
def make_token(*, name: str, read_only: bool = False, days: int = 0, by: User) -> str:
    """The secret, which cannot be shown again."""
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    if by.tokens.count() >= MOST_TOKENS:
        raise Refusal(f"You can have {MOST_TOKENS} tokens. Revoke one first.")
    secret = f"br_{secrets.token_hex(24)}"
    by.tokens.create(
        name=read_name(NAME, name),
        digest=_digest(secret),
        ending=secret[-4:],
        read_only=read_only,
        expires_at=timezone.now() + timedelta(days=days) if DAYS.read(days) else None,
    )
    return secret


def revoke_token(*, token: Token, by: User | None) -> None:
    if by != token.user:
        require_owner(by)
    token.delete()


def use_token(secret: str) -> Token | None:
    """The token with this secret, if it still works."""
    found = Token.objects.filter(digest=_digest(secret), user__is_active=True)
    token = found.select_related("user").first()
    if token is None or token.expired:
        return None
    now = timezone.now()
    if token.used_at is None or token.used_at < now - USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()

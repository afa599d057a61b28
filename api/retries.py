"""A write that carries an Idempotency-Key is done once, however often it is sent."""

import re
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction

from accounts.models import User
from api.models import KeptAnswer
from engine.errors import Refusal

HEADER = "Idempotency-Key"
KEY = "^[!-~]{1,200}$"
KEPT_FOR = timedelta(days=1)


class KeyReused(Refusal):
    """The key has been used, and there is no answer to this request to give again."""


def once(
    do: Callable[[], bytes], *, key: str, asked: str, secret: bool, by: User
) -> tuple[bytes, bool]:
    """The answer, and whether it is an earlier one. `asked` is a digest of the request.

    The key is saved in the write's own transaction, so a twin waits for it and a crash loses both.
    """
    if not re.match(KEY, key):
        raise Refusal(f"An {HEADER} is 1 to 200 ASCII characters, with no spaces.", field=HEADER)
    with transaction.atomic():
        kept, new = KeptAnswer.objects.get_or_create(user=by, key=key, defaults={"asked": asked})
        if not new:
            return _again(kept, asked), True
        try:
            body = do()
        except Refusal as error:
            # Not rolled back: dice that were rolled on the way to a refusal must stand.
            refusal = error
            kept.delete()
        else:
            kept.body = None if secret else body
            kept.save(update_fields=["body"])
            return body, False
    raise refusal


def _again(kept: KeptAnswer, asked: str) -> bytes:
    if kept.asked != asked:
        raise KeyReused(f"That {HEADER} was used for a different request.", field=HEADER)
    if kept.body is None:
        raise KeyReused("That was done. Its answer held a secret, so was not kept.", field=HEADER)
    return bytes(kept.body)

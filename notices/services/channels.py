"""Choosing where messages go, and dealing with those that did not arrive."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import require_owner
from engine.errors import Refusal
from leagues.models import League
from leagues.permissions import require_commissioner
from leagues.services.locks import lock_league
from notices.audience import write
from notices.delivery import dispatch, waiting_posts, wake_webhook
from notices.discord import read_address
from notices.models import Kind, Message, OptOut, Webhook
from notices.selectors import troubles
from notices.wording import Notice


@transaction.atomic
def set_webhook(
    *, league: League, address: str = "", kinds: Collection[str] = Kind.values, by: User | None
) -> Webhook:
    """With no `address`, the webhook stays and only its `kinds` change."""
    webhook = _lock_webhook(league, by, "connect Discord") or Webhook(league=league)
    webhook.muted = _muted(kinds)
    if address or not webhook.pk:
        for name, value in read_address(address).items():
            setattr(webhook, name, value)
        webhook.gone, webhook.quiet_until = False, timezone.now()
    webhook.save()
    if waiting_posts(league.pk).exists():
        wake_webhook(league.pk)
    return webhook


@transaction.atomic
def remove_webhook(*, league: League, by: User | None) -> None:
    if webhook := _lock_webhook(league, by, "disconnect Discord"):
        webhook.delete()
    Message.objects.filter(league=league, to=None).exclude(status=Message.Status.SENT).delete()


@transaction.atomic
def send_test(*, league: League, by: User | None) -> None:
    _require_working(_lock_webhook(league, by, "send a test"))
    if not waiting_posts(league.pk).filter(key="test").exists():
        lines = [f"News of {league} will appear here."]
        notice = Notice("", "test", "Blood Rules is connected", lines, league.get_absolute_url())
        dispatch(write(league, notice))


@transaction.atomic
def retry_failed(*, league: League, by: User | None) -> int:
    """Queues each message that was given up on, and says how many."""
    webhook = _lock_webhook(league, by, "send messages again")
    failed = list(troubles(league).filter(status=Message.Status.FAILED).select_for_update())
    if any(message.to_id is None for message in failed):
        _require_working(webhook)
    Message.objects.filter(pk__in=[message.pk for message in failed]).update(
        status=Message.Status.WAITING, failures=0, error=""
    )
    for message in failed:
        dispatch(message)
    return len(failed)


def dismiss_failed(*, league: League, by: User | None) -> int:
    """Gives up on those that are still to be tried again, too."""
    require_commissioner(by, league, "dismiss messages")
    return troubles(league).update(status=Message.Status.DROPPED)


def choose_emails(*, user: User, kinds: Collection[str], by: User | None) -> None:
    if by != user:
        require_owner(by)
    OptOut.objects.update_or_create(user=user, defaults={"muted": _muted(kinds)})


def _muted(kinds: Collection[str]) -> list[str]:
    if not set(kinds) <= set(Kind.values):
        raise Refusal(f"The kinds of message are {', '.join(Kind.values)}.", field="kinds")
    return [kind for kind in Kind.values if kind not in kinds]


def _lock_webhook(league: League, by: User | None, action: str) -> Webhook | None:
    require_commissioner(by, league, action)
    lock_league(league.pk)
    return Webhook.objects.select_for_update().filter(league=league).first()


def _require_working(webhook: Webhook | None) -> None:
    if webhook is None or webhook.gone:
        raise Refusal("Save the address of a working Discord webhook first.")

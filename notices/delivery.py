"""The jobs that send stored messages. A worker that dies while sending may send one twice."""

import logging
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from jobs.models import Job
from jobs.queue import enqueue, task
from notices import discord, mail
from notices.failures import Rejected, Undelivered
from notices.models import Message, Webhook
from notices.selectors import readers

logger = logging.getLogger(__name__)

Status = Message.Status
RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240)]
TURN = timedelta(minutes=1)  # far longer than a request may take


def waiting_posts(league: int) -> QuerySet[Message]:
    return Message.objects.filter(league=league, to=None, status=Status.WAITING).order_by("pk")


def dispatch(message: Message, delay: timedelta = timedelta()) -> None:
    if message.to_id:
        enqueue(send_email, {"message": message.pk}, key=str(message.pk), delay=delay)
    else:
        wake_webhook(message.league_id, delay)


def wake_webhook(league: int, delay: timedelta = timedelta()) -> None:
    enqueue(post_to_discord, {"league": league}, key=str(league), delay=delay)


@task()
def send_email(job: Job, *, message: int) -> None:
    waiting = Message.objects.filter(pk=message, status=Status.WAITING)
    if (found := waiting.select_related("league").first()) is None:
        return
    # Since it was written, the person may have left the league or turned it off.
    to = readers(found.league, found.kind).get(found.to_id or 0)
    if to is None:
        waiting.update(status=Status.DROPPED)
        return
    try:
        mail.send_message(found, to)
    except Undelivered as failure:
        if wait := _note_failure(found, failure):
            dispatch(found, wait)
    else:
        waiting.update(status=Status.SENT)


@task()
def post_to_discord(job: Job, *, league: int) -> None:
    """Posts the league's oldest message. Workers take turns, so messages keep their order."""
    webhooks = Webhook.objects.filter(league=league, gone=False)
    now = timezone.now()
    if webhooks.filter(quiet_until__lte=now).update(quiet_until=now + TURN):
        wait = _post_oldest(league)
        webhooks.update(quiet_until=timezone.now() + wait)
    if (webhook := webhooks.first()) and waiting_posts(league).exists():
        wake_webhook(league, max(webhook.quiet_until - timezone.now(), timedelta()))


def _post_oldest(league: int) -> timedelta:
    """Says how long the webhook must then be left alone."""
    webhook = Webhook.objects.filter(league=league).first()
    message = waiting_posts(league).select_related("league").first()
    if webhook is None or message is None:
        return timedelta()
    try:
        answer = discord.post(webhook, message)
    except discord.Gone as failure:
        if Webhook.objects.filter(league=league, token=webhook.token).update(gone=True):
            waiting_posts(league).update(status=Status.FAILED, error=str(failure))
        return timedelta()
    except Undelivered as failure:
        return _note_failure(message, failure)
    if answer.posted:
        Message.objects.filter(pk=message.pk).update(status=Status.SENT)
    return answer.wait


def _note_failure(message: Message, failure: Undelivered) -> timedelta:
    """The wait before the next try, which is nothing if there is to be none."""
    logger.warning("Message %d was not delivered: %s", message.pk, failure)
    given_up = isinstance(failure, Rejected) or message.failures >= len(RETRY_AFTER)
    Message.objects.filter(pk=message.pk, status=Status.WAITING).update(
        status=Status.FAILED if given_up else Status.WAITING,
        failures=message.failures + 1,
        error=str(failure),
    )
    return timedelta() if given_up else RETRY_AFTER[message.failures]

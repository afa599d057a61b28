"""A password reset by email. With no mail server, the site's owner makes the link instead."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Link, User
from accounts.services import LIFETIMES, make_reset_link
from engine.errors import Refusal
from jobs.models import Job
from jobs.queue import enqueue, task
from notices import mail
from notices.failures import Rejected

BETWEEN_LINKS = timedelta(minutes=15)


@transaction.atomic
def ask_for_reset(*, name: str) -> None:
    """Anyone may ask, by username or address, and learns nothing of who has an account."""
    if not mail.mail_is_on():
        raise Refusal("This site sends no email. Ask its owner for a reset link.")
    named = User.objects.filter(Q(username__iexact=name) | Q(email__iexact=name), is_active=True)
    lately = Job.objects.filter(
        task=send_reset_link.name, created_at__gt=timezone.now() - BETWEEN_LINKS
    )
    for user in named.exclude(email="").select_for_update(no_key=True).order_by("pk"):
        if not lately.filter(key=str(user.pk)).exists():
            enqueue(send_reset_link, {"user": user.pk}, key=str(user.pk))


@task(retries=4)
def send_reset_link(job: Job, *, user: int) -> None:
    """The link is made here, so that no job's row holds it."""
    person = User.objects.get(pk=user)
    paragraphs = [
        f"Somebody asked to reset the password of {person.username}. If it was you, open this "
        f"link. It works once, within {LIFETIMES[Link.Purpose.RESET].days} days.",
        settings.SITE_URL + make_reset_link(user=person, by=None),
        "If it was not you, do nothing: your password stays as it is.",
    ]
    try:
        mail.send(person, "Reset your Blood Rules password", paragraphs)
    except Rejected as failure:
        raise Refusal(str(failure)) from None

"""Every job of this app, gathered where the job runner looks for them."""

from datetime import timedelta

from django.utils import timezone

from jobs.models import Job
from jobs.queue import task
from notices.announcing import announce_deadlines, announce_results
from notices.delivery import post_to_discord, send_email
from notices.models import Message
from notices.services.passwords import send_reset_link

__all__ = [
    "announce_deadlines",
    "announce_results",
    "forget_old_messages",
    "post_to_discord",
    "send_email",
    "send_reset_link",
]

KEPT_FOR = timedelta(days=60)


@task(every=timedelta(days=1))
def forget_old_messages(job: Job) -> None:
    Message.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()

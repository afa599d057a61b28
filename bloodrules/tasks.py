from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from accounts.models import Link
from bloodrules.backups import automatic_backup
from jobs.models import Job
from jobs.queue import task


@task(every=timedelta(days=1))
def daily_backup(job: Job) -> None:
    automatic_backup("daily")


@task(every=timedelta(days=1))
def forget_expired_sign_ins(job: Job) -> None:
    call_command("clearsessions")
    Link.objects.filter(expires_at__lt=timezone.now()).delete()

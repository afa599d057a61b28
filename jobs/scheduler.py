"""Starts scheduled tasks and rescues lost jobs. Any number of processes may do so at once."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from jobs import broker
from jobs.models import Job, Schedule, Status
from jobs.queue import all_tasks, enqueue
from jobs.runner import due_jobs, retry_or_fail, settle_group

# Longer than a heartbeat can be kept waiting by SQLite's write lock.
PRESUMED_DEAD = timedelta(seconds=40)
SEND_AGAIN = timedelta(seconds=60)
STALLED = timedelta(minutes=2)


def start_scheduled() -> None:
    """Queue each task that is due. Runs missed while the site was off count as one."""
    now = timezone.now()
    next_times = dict(Schedule.objects.values_list("task", "next_at"))
    for name, task in all_tasks().items():
        if task.every is None or next_times.get(name, now) > now:
            continue
        with transaction.atomic():
            Schedule.objects.get_or_create(task=name, defaults={"next_at": now})
            if Schedule.objects.filter(task=name, next_at__lte=now).update(
                next_at=now + task.every
            ):
                enqueue(task, key="scheduled")


def sweep() -> None:
    now = timezone.now()
    for job in Job.objects.filter(status=Status.RUNNING, alive_at__lt=now - PRESUMED_DEAD):
        retry_or_fail(job, "The worker stopped in the middle of the job.", at_once=True)
    for job_id in Job.objects.filter(status=Status.GATHERING).values_list("pk", flat=True):
        settle_group(job_id)
    unsent = due_jobs().filter(Q(sent_at=None) | Q(sent_at__lt=now - SEND_AGAIN))
    broker.send(list(unsent.order_by("run_at").values_list("pk", flat=True)[:500]))


def is_stalled() -> bool:
    """True when work has been due for a while and nothing is working on any of it."""
    long_ago = timezone.now() - STALLED
    scheduled = [name for name, task in all_tasks().items() if task.every]
    if Schedule.objects.filter(task__in=scheduled, next_at__lt=long_ago).exists():
        return True
    return (
        Job.objects.filter(status=Status.QUEUED, run_at__lt=long_ago).exists()
        and not Job.objects.filter(alive_at__gte=long_ago).exists()
    )

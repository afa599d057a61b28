"""Runs jobs. A Celery worker and the child of `serve` both come through `run_job`."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from engine.errors import Refusal
from jobs import broker
from jobs.models import UNFINISHED, Interrupted, Job, Status
from jobs.queue import all_tasks

logger = logging.getLogger(__name__)

HEARTBEAT = timedelta(seconds=5)


def due_jobs() -> QuerySet[Job]:
    return Job.objects.filter(status=Status.QUEUED, run_at__lte=timezone.now())


def run_due() -> int:
    """Run every due job here, and say how many. A long group does not hold up single jobs."""
    count = 0
    in_turn = (F("whole").asc(nulls_first=True), "run_at", "pk")
    while job_id := due_jobs().order_by(*in_turn).values_list("pk", flat=True).first():
        count += run_job(job_id)
    return count


def run_job(job_id: int) -> bool:
    """Run the job unless another worker has claimed it."""
    job = due_jobs().filter(pk=job_id).first()
    if job is None:
        return False
    unclaimed = due_jobs().filter(pk=job_id, attempts=job.attempts)
    job.attempts += 1
    if not unclaimed.update(status=Status.RUNNING, attempts=job.attempts, alive_at=timezone.now()):
        return False
    job.refresh_from_db()
    try:
        if job.task not in all_tasks():
            raise Refusal("This version of Blood Rules has no such task.")
        with heartbeat(job):
            result = all_tasks()[job.task].function(job, **job.arguments)
        job.this_run().update(
            status=Status.DONE, result=result, progress=1, error="", finished_at=timezone.now()
        )
    except Interrupted:
        pass
    except Refusal as refusal:
        fail(job, refusal.message)
    except Exception as error:
        logger.exception("Job %d (%s) failed", job.pk, job.task)
        retry_or_fail(job, f"An unexpected {type(error).__name__}. The site's log has the details.")
    if job.whole_id:
        settle_group(job.whole_id)
    return True


def retry_or_fail(job: Job, reason: str, *, at_once: bool = False) -> None:
    task = all_tasks().get(job.task)
    if task is None or job.attempts > task.retries:
        fail(job, reason)
        return
    delay = timedelta() if at_once else task.retry_delay * 2 ** (job.attempts - 1)
    job.this_run().update(
        status=Status.QUEUED, error=reason, progress=0, run_at=timezone.now() + delay, sent_at=None
    )


def fail(job: Job, reason: str) -> None:
    job.this_run().update(status=Status.FAILED, error=reason, finished_at=timezone.now())


def settle_group(job_id: int) -> None:
    """Queue a group's last step once every part is done, or fail it once one never will be."""
    whole = Job.objects.filter(pk=job_id, status=Status.GATHERING)
    parts = Job.objects.filter(whole=job_id)
    now = timezone.now()
    if lost := parts.filter(Q(status=Status.FAILED) | Q(status=Status.CANCELLED)).first():
        whole.update(status=Status.FAILED, error=lost.error, finished_at=now)
        parts.filter(status__in=UNFINISHED).update(status=Status.CANCELLED, finished_at=now)
    elif not parts.exclude(status=Status.DONE).exists() and whole.update(
        status=Status.QUEUED, run_at=now, progress=1
    ):
        broker.send([job_id])


@contextmanager
def heartbeat(job: Job) -> Iterator[None]:
    """Show the sweep that a job's worker is alive, however long the task stays silent."""
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT.total_seconds()):
            try:
                job.this_run().update(alive_at=timezone.now())
            except DatabaseError as error:
                logger.warning("Job %d missed a heartbeat: %s", job.pk, error)
            finally:
                connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()

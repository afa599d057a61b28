"""Background work: declare it in an app's tasks.py, then queue it from a service.

    @task(retries=2)
    def play_matches(job: Job, *, seed: int, count: int) -> int:
        job.report(done, count)              # progress; also stops a cancelled job
        return wins                          # any JSON, kept as job.result

    @task()
    def add_up(job: Job) -> int:
        return sum(job.part_results())       # in the order given

    @task(every=timedelta(minutes=10))       # scheduled, with or without Redis
    def confirm_overdue(job: Job) -> None: ...

    job = enqueue(play_matches, {"seed": 1, "count": 50}, by=user, key="league-7")
    job = enqueue_group(play_matches, [{"seed": 1, "count": 50}, ...], then=add_up, by=user)
    cancel(job=job, by=user)

A job is a row, written in the caller's transaction: it runs only if that commits, and Redis
being down only delays it. A task may run twice, so it must be safe to. A Refusal fails the job
with its sentence; any other error is retried first, after a delay that doubles.

A `key` merges a request into the same task's job with that key if it has not started (for a
group, if its parts have not finished). `{% include "jobs/progress.html" %}` shows a `job` to the
person who asked for it, and reloads the page when it ends. Tests call `jobs.runner.run_due()`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from accounts.models import User
from engine.errors import NotAllowed
from jobs import broker
from jobs.models import UNFINISHED, WAITING, Job, Status

Arguments = Mapping[str, Any]


@dataclass(frozen=True)
class Task:
    name: str
    function: Callable[..., Any]
    retries: int
    retry_delay: timedelta
    every: timedelta | None


_tasks: dict[str, Task] = {}


def task(
    *,
    retries: int = 2,
    retry_delay: timedelta = timedelta(seconds=30),
    every: timedelta | None = None,
) -> Callable[[Callable[..., Any]], Task]:
    def register(function: Callable[..., Any]) -> Task:
        name = f"{function.__module__}.{function.__name__}"
        _tasks[name] = Task(name, function, retries, retry_delay, every)
        return _tasks[name]

    return register


@cache
def all_tasks() -> Mapping[str, Task]:
    autodiscover_modules("tasks")
    return _tasks


@transaction.atomic
def enqueue(
    task: Task,
    arguments: Arguments | None = None,
    *,
    by: User | None = None,
    key: str = "",
    delay: timedelta = timedelta(),
) -> Job:
    run_at = timezone.now() + delay
    job, _ = _add(task, key, arguments=dict(arguments or {}), by=by, run_at=run_at)
    if run_at < job.run_at:
        job.run_at = run_at
        job.save(update_fields=["run_at"])
    if not delay:
        transaction.on_commit(lambda: broker.send([job.pk]))
    return job


@transaction.atomic
def enqueue_group(
    task: Task,
    parts: Sequence[Arguments],
    *,
    then: Task,
    arguments: Arguments | None = None,
    by: User | None = None,
    key: str = "",
) -> Job:
    """Run `task` for each part, on any free workers, and then `then` with `arguments`."""
    if not parts:
        return enqueue(then, arguments, by=by, key=key)
    job, is_new = _add(then, key, arguments=dict(arguments or {}), by=by, status=Status.GATHERING)
    if is_new:
        rows = Job.objects.bulk_create(
            Job(task=task.name, arguments=dict(part), by=by, whole=job) for part in parts
        )
        transaction.on_commit(lambda: broker.send([row.pk for row in rows]))
    return job


def cancel(*, job: Job, by: User | None) -> None:
    if by is not None and not may_watch(job, by):
        raise NotAllowed("Only the person who started this job, or the owner, may cancel it.")
    Job.objects.filter(Q(pk=job.pk) | Q(whole=job), status__in=UNFINISHED).update(
        status=Status.CANCELLED, finished_at=timezone.now()
    )


def may_watch(job: Job, user: User) -> bool:
    return user.is_superuser or job.by_id == user.pk


def _add(task: Task, key: str, **fields: Any) -> tuple[Job, bool]:
    if not key:
        return Job.objects.create(task=task.name, **fields), True
    # The lock holds a merged job back until the caller's changes are there for it to read.
    waiting = Job.objects.select_for_update().filter(status__in=WAITING, attempts=0)
    return waiting.get_or_create(task=task.name, key=key, defaults=fields)

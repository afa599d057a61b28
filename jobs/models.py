"""The database is the record of what must run. Redis only wakes the workers."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone


class Status(models.TextChoices):
    QUEUED = "queued"
    GATHERING = "gathering", "Running"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


WAITING = [Status.QUEUED, Status.GATHERING]
UNFINISHED = [*WAITING, Status.RUNNING]


class Interrupted(Exception):
    """The job was cancelled, or given to another worker, so this run should stop."""


class Job(models.Model):
    task = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    key = models.CharField(max_length=200, blank=True, db_index=True)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="jobs"
    )
    whole = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="parts")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0)
    result = models.JSONField(null=True, blank=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    run_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)
    alive_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["status", "run_at"], name="jobs_due")]
        constraints = [
            models.UniqueConstraint(
                fields=["task", "key"],
                condition=models.Q(status__in=WAITING, attempts=0) & ~models.Q(key=""),
                name="one_waiting_job_for_a_key",
            )
        ]

    def __str__(self) -> str:
        return self.task.rpartition(".")[2].replace("_", " ").capitalize()

    @property
    def is_finished(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def percent(self) -> int:
        if self.status == Status.GATHERING:
            return int(100 * self.parts.aggregate(mean=models.Avg("progress"))["mean"])
        return int(100 * self.progress)

    def this_run(self) -> models.QuerySet["Job"]:
        """The job's row, for as long as this attempt still owns it."""
        return Job.objects.filter(pk=self.pk, status=Status.RUNNING, attempts=self.attempts)

    def report(self, done: int, total: int) -> None:
        """Record progress. This is also where a cancelled job stops."""
        if not self.this_run().update(progress=done / max(total, 1), alive_at=timezone.now()):
            raise Interrupted

    def part_results(self) -> list[Any]:
        return list(self.parts.order_by("pk").values_list("result", flat=True))


class Schedule(models.Model):
    task = models.CharField(max_length=200, primary_key=True)
    next_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.task

"""Work that goes on in the background."""

from datetime import datetime
from typing import Any

from api.shapes.base import Shape
from jobs.models import Job


class JobState(Shape):
    """Ask for it again until `is_finished`."""

    id: int
    name: str
    status: str
    is_finished: bool
    error: str
    created_at: datetime
    finished_at: datetime | None


class JobInFull(JobState):
    percent: int
    result: Any


def job_in_full(job: Job) -> JobInFull:
    return JobInFull.of(job, name=str(job))

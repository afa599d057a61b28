"""Watching and cancelling background work."""

from rest_framework.request import Request

from accounts.models import User
from api.operations import Routes
from api.paging import Page, paged
from api.shapes.base import Shape
from api.shapes.jobs import JobInFull, JobState, job_in_full
from jobs import queue
from jobs.models import Job

routes = Routes("Jobs")


class JobFilter(Shape):
    status: str = ""


@routes.get("jobs/")
def list_jobs(request: Request, by: User, query: JobFilter) -> Page[JobState]:
    """Those that you started, the latest first. The site's owner sees them all."""
    jobs = (Job.objects if by.is_superuser else by.jobs).filter(whole=None)
    if query.status:
        jobs = jobs.filter(status=query.status)
    jobs = jobs.defer("arguments", "result").order_by("-pk")
    return paged(request, jobs, lambda job: JobState.of(job, name=str(job)))


@routes.get("jobs/<int:job_id>/")
def get_job(by: User, job: Job) -> JobInFull:
    return job_in_full(job)


@routes.post("jobs/<int:job_id>/cancel/")
def cancel_job(by: User, job: Job) -> JobInFull:
    queue.cancel(job=job, by=by)
    job.refresh_from_db()
    return job_in_full(job)

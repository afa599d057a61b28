from datetime import timedelta

from jobs.models import Job
from jobs.queue import task
from matches.services.reports import confirm_unanswered


@task(every=timedelta(minutes=10))
def confirm_unanswered_reports(job: Job) -> int:
    return confirm_unanswered()

from datetime import timedelta

from django.utils import timezone

from jobs.models import Job
from jobs.queue import task

KEPT_FOR = timedelta(days=30)


@task(every=timedelta(days=1))
def forget_old_jobs(job: Job) -> None:
    """A result that must last belongs in its app's own tables."""
    Job.objects.filter(whole=None, finished_at__lt=timezone.now() - KEPT_FOR).delete()

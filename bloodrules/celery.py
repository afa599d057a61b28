"""The Celery app of a site with REDIS_URL set. A message holds only the id of a job's row."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bloodrules.settings")

app = Celery("bloodrules", broker=settings.REDIS_URL)
app.conf.update(
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_connect_timeout": 1, "socket_timeout": 5},
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    # A worker that is busy must not sit on parts that an idle one could run.
    worker_prefetch_multiplier=1,
    task_acks_late=True,
    worker_cancel_long_running_tasks_on_connection_loss=False,
)


@app.task(name="jobs.run")
def run(job_id: int) -> None:
    # The models cannot be imported until Celery has set Django up.
    from jobs.runner import run_job

    run_job(job_id)

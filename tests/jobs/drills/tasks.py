"""Tasks that exist to be run, broken and killed by the tests."""

import os
import time
from datetime import timedelta
from pathlib import Path

from filelock import FileLock

from engine.errors import Refusal
from jobs.queue import cancel, task


@task()
def square(job, *, number):
    if number < 0:
        raise Refusal("No negatives.")
    return number * number


@task()
def collect(job):
    return job.part_results()


@task(retries=2, retry_delay=timedelta(seconds=10))
def crash(job):
    raise KeyError("something private")


@task()
def cancelled_half_way(job):
    job.report(1, 2)
    cancel(job=job, by=None)
    job.report(2, 2)
    return "finished"


@task()
def hang_the_first_time(job, *, pid_file):
    if job.attempts == 1:
        Path(pid_file).write_text(str(os.getpid()))
        time.sleep(120)
    return "finished"


@task()
def meet(job, *, folder, party):
    """Finishes only if `party` of these are running at the same moment."""
    Path(folder, str(os.getpid())).touch()
    for _ in range(600):
        if len(os.listdir(folder)) >= party:
            return os.getpid()
        time.sleep(0.05)
    raise Refusal("Nobody came.")


@task()
def hold_a_lock(job, *, path):
    """The lock comes free only when this process ends."""
    with FileLock(path):
        Path(f"{path}.held").touch()
        time.sleep(120)

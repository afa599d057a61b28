"""The child process of `serve`. A process, because a busy thread would slow every page.

It keeps the schedule and sweeps up lost jobs. With no Redis it also runs the jobs.
"""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.db import connection

logger = logging.getLogger(__name__)

LOOK_FOR_JOBS_SECONDS = 0.5
SWEEP_SECONDS = 3
RESTART_SECONDS = 2


@contextmanager
def job_process() -> Iterator[None]:
    """Keep the child running, and start another if it dies."""
    spawn = multiprocessing.get_context("spawn")
    stopping = threading.Event()

    def supervise() -> None:
        while not stopping.is_set():
            child = spawn.Process(target=main, name="jobs")
            child.start()
            while child.is_alive() and not stopping.wait(0.5):
                pass
            child.terminate()
            child.join()
            if not stopping.wait(RESTART_SECONDS):
                logger.error("The job process stopped (%s). Starting another.", child.exitcode)

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_parent, daemon=True).start()
    django.setup()
    from jobs import runner, scheduler
    from jobs.queue import all_tasks

    all_tasks()
    if not settings.REDIS_URL:
        work = (LOOK_FOR_JOBS_SECONDS, runner.run_due)
        threading.Thread(target=repeat, args=work, daemon=True).start()
    repeat(SWEEP_SECONDS, scheduler.start_scheduled, scheduler.sweep)


def die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def repeat(seconds: float, *steps: Callable[[], object]) -> None:
    while True:
        for step in steps:
            try:
                step()
            except Exception:
                logger.exception("%s failed, and will be tried again", step.__name__)
                connection.close()
        time.sleep(seconds)

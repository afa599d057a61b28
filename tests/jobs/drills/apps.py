"""Hooks that let a test kill a process at an exact moment, and see which worker ran a job."""

import os
import signal

from django.apps import AppConfig
from django.conf import settings


def die_when_the_fuse_runs_out(**sent):
    """It is the last to hear of a result, so everything is written and nothing is committed."""
    fuse = settings.DATA_DIR / "fuse"
    if fuse.exists():
        if left := int(fuse.read_text()):
            fuse.write_text(str(left - 1))
        else:
            fuse.unlink()
            os.kill(os.getpid(), signal.SIGKILL)


def sign_the_job(args, **sent):
    (settings.DATA_DIR / f"job-{args[0]}-by-{os.getpid()}").touch()


class DrillsConfig(AppConfig):
    name = "tests.jobs.drills"

    def ready(self):
        from matches.signals import result_changed

        result_changed.connect(die_when_the_fuse_runs_out)
        if settings.REDIS_URL:
            from celery.signals import task_prerun

            task_prerun.connect(sign_the_job)

from argparse import ArgumentParser
from typing import Any

from celery.signals import setup_logging
from django.conf import settings
from django.db import connection

from bloodrules import commands
from bloodrules.celery import app
from engine.errors import Refusal


@setup_logging.connect
def keep_the_sites_logging(**details: Any) -> None:
    """A receiver's presence stops Celery from replacing the formatter that hides secrets."""


class Command(commands.Command):
    help = "Run a Celery worker, for a site that has REDIS_URL set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--processes", type=int, default=0, help="jobs at a time (default: one for each core)"
        )

    def handle(self, *args: Any, processes: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise Refusal("REDIS_URL is not set. Without it, `serve` runs the jobs itself.")
        if processes < 0:
            raise Refusal("--processes cannot be negative.")
        connection.close()
        solitary = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.worker_main(["--quiet", "worker", f"--concurrency={processes}", *solitary])

"""The base of every management command."""

import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from engine.errors import Refusal


class Command(BaseCommand):
    """Ends a refusal with its one sentence on standard error and exit status 1.

    Under `call_command` the refusal arrives as a CommandError with the same sentence.
    """

    # The checks import every view, which would double the start-up time.
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }
    _in_a_terminal = False

    def run_from_argv(self, argv: list[str]) -> None:
        self._in_a_terminal = True
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            if not self._in_a_terminal:
                raise CommandError(refusal.message) from refusal
            self.stderr.write(refusal.message)
            sys.exit(1)

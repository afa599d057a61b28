from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from bloodrules import backups, commands
from bloodrules.database import migrate_if_needed, schema_lock


class Command(commands.Command):
    help = "Bring the whole site back from a backup."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace",
            action="store_true",
            help="overwrite a site that holds data, after backing it up",
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with schema_lock():
            replaced = backups.restore(file, replace=replace)
        migrate_if_needed()
        self.stdout.write(f"Restored the site from {file}. Restart it if it is running.")
        if replaced:
            self.stdout.write(f"What it held before is in {replaced}.")

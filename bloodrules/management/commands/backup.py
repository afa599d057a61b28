from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from bloodrules import backups, commands
from bloodrules.database import schema_lock


class Command(commands.Command):
    help = "Save the whole site to one zip file. Safe while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with schema_lock():
            backups.backup(file, replace=replace)
        self.stdout.write(f"Saved the site to {file}.")

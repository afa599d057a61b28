from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from archives.exporting import export_league
from bloodrules import commands
from engine.errors import Refusal
from leagues.selectors.seasons import find_season


class Command(commands.Command):
    help = "Write a whole league, with its history and no secrets, to one file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the league, as in its address")
        parser.add_argument("file", type=Path, help="JSON, gzipped if the name ends in .gz")

    def handle(self, *args: Any, **options: Any) -> None:
        path, league = options["file"], find_season(options["slug"]).league
        data = export_league(league=league, packed=path.suffix == ".gz", by=None)
        try:
            path.write_bytes(data)
        except OSError as error:
            raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
        self.stdout.write(f"{league} is in {path}.")

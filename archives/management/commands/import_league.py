from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from archives.importing import MOST_BYTES, import_league
from bloodrules import commands
from engine.errors import Refusal
from spreadsheets.files import read_start


class Command(commands.Command):
    help = "Load a league from a file that export_league wrote. It is private until it is opened."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--slug", default="", help="its address here, in place of the file's")

    def handle(self, *args: Any, **options: Any) -> None:
        data = read_start(options["file"], MOST_BYTES)
        try:
            league = import_league(data=data, slug=options["slug"], by=None)
        except Refusal as refusal:
            hint = " Use --slug." if refusal.field == "slug" else ""
            raise Refusal(refusal.message + hint) from refusal
        self.stdout.write(f"{league} is at {league.get_absolute_url()}")

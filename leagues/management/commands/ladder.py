import csv
import json
from argparse import ArgumentParser
from typing import Any

from bloodrules import commands
from leagues.selectors.ladder import LADDER_COLUMNS, ladder_table
from leagues.selectors.seasons import find_season

HEADINGS = ("", "Team", "Played", "Won", "Drawn", "Lost", "For", "Against", "%", "Points")


class Command(commands.Command):
    help = "Print a league's ladder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the league, as in its address")
        parser.add_argument("--season", default="", help="its name; the current one by default")
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def handle(self, *args: Any, **options: Any) -> None:
        rows = ladder_table(find_season(options["slug"], options["season"]))
        if options["format"] == "json":
            for row in rows:
                # JSON has no infinity, which is the percentage of a team that never conceded.
                row["percentage"] = None if row["percentage"] == "inf" else float(row["percentage"])
            self.stdout.write(json.dumps(rows, indent=2, ensure_ascii=False))
        elif options["format"] == "csv":
            writer = csv.DictWriter(self.stdout, LADDER_COLUMNS, lineterminator="\n")
            writer.writeheader()
            writer.writerows(row | {"team": as_text(row["team"])} for row in rows)
        else:
            self.table([HEADINGS, *([str(cell) for cell in row.values()] for row in rows)])

    def table(self, lines: list[Any]) -> None:
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for line in lines:
            cells = [cell.rjust(width) for cell, width in zip(line, widths, strict=True)]
            cells[1] = line[1].ljust(widths[1])
            self.stdout.write("  ".join(cells))


def as_text(name: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name

import csv
import json
from argparse import ArgumentParser
from typing import Any

from tqdm import tqdm

from bloodrules import commands
from leagues.management.commands.ladder import as_text
from leagues.selectors.ladder import entries_of
from leagues.selectors.seasons import find_season
from simulations.outlook import basis_of, percent


class Command(commands.Command):
    help = "Print each team's chance of the finals, of the premiership and of each ladder place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the league, as in its address")
        parser.add_argument("--season", default="", help="its name; the current one by default")
        parser.add_argument("--runs", type=int, default=100_000, help="seasons to play out")
        parser.add_argument("--seed", type=int, default=0, help="the same gives the same forecast")
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def handle(self, *args: Any, **options: Any) -> None:
        season = find_season(options["slug"], options["season"])
        entries = entries_of(season)
        basis = basis_of(season, entries)
        runs = options["runs"]
        with tqdm(total=runs, unit=" seasons", disable=None, leave=False, delay=0.1) as bar:
            outlooks = basis.work_out(runs, options["seed"], lambda done: bar.update(done - bar.n))
        if basis.caveat:
            self.stderr.write(basis.caveat, style_func=str)
        rows: list[dict[str, Any]] = [
            {
                "team": entries[outlook.team].team.name,
                "finals": outlook.finals,
                "premiers": outlook.premiers,
                **{f"place_{place}": chance for place, chance in enumerate(outlook.places, 1)},
                "finals_proof": outlook.finals_proof,
                "premiers_proof": outlook.premiers_proof,
            }
            for outlook in outlooks
        ]
        if options["format"] == "json":
            self.stdout.write(json.dumps(rows, indent=2, ensure_ascii=False))
        elif options["format"] == "csv":
            writer = csv.writer(self.stdout, lineterminator="\n")
            writer.writerow(rows[0])
            for row in rows:
                writer.writerow(
                    as_text(c) if isinstance(c, str) else f"{c:.4f}" for c in row.values()
                )
        else:
            lines = [["Team", "Finals", "Premiers"]]
            for row in rows:
                chances = (percent(row[key], row[f"{key}_proof"]) for key in ("finals", "premiers"))
                lines.append([row["team"], *chances])
            width = max(len(line[0]) for line in lines)
            for team, finals, premiers in lines:
                self.stdout.write(f"{team:{width}}  {finals:>8}  {premiers:>8}")

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.db import transaction

from bloodrules import commands
from engine.errors import Refusal
from engine.registry import DEFAULT, GAMES
from leagues.models import League
from leagues.selectors.seasons import find_season
from leagues.services.leagues import start_league
from spreadsheets.decoding import ENCODINGS, WrongEncoding
from spreadsheets.files import read_start
from spreadsheets.grids import MOST_BYTES
from spreadsheets.reading import BadFile, Choices
from spreadsheets.results import take_new_results
from spreadsheets.services import import_sheet
from teams.review import NeedsRuling, Review


def pair(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(f"“{text}” needs an equals sign")
    return name.strip(), value.strip()


class Command(commands.Command):
    help = "Read results and fixtures from CSV or xlsx, making any league, season or team needed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--league", required=True, metavar="SLUG", help="the league, as in its address")
        add("--season", default="", metavar="NAME", help="the current one by default")
        add("--correct", action="store_true", help="file changed scores as corrections")
        add("--dry-run", action="store_true", help="show what would change, and save nothing")
        add("--reason", default="", help="for the history of each correction")
        add("--game", choices=list(GAMES), default=DEFAULT.key, help="of a new league")
        add("--time-zone", default="UTC", help="of a new league, such as Australia/Melbourne")
        add("--sheet", default="", help="the workbook's sheet to read")
        add("--dates", choices=["day", "month"], default="", help="which comes first in 01/02/05")
        add("--encoding", choices=list(ENCODINGS), default="utf-8", help="of a CSV file")
        for name, shape, meaning in (
            ("--column", "HEADING=MEANING", "what a column holds, such as Heim=home"),
            ("--spell", "TYPED=MEANT", "the team that a name means; the same twice adds it"),
            ("--ruling", "KEY=CHOICE", "a ruling that a correction needs"),
        ):
            add(name, type=pair, action="append", default=[], metavar=shape, help=meaning)

    def handle(self, *args: Any, **options: Any) -> None:
        data = read_start(options["file"], MOST_BYTES)
        try:
            self.bring_in(data, options)
        except BadFile as bad:
            reading = bad.reading
            hints = []
            if "correct" in reading.asks:
                hints.append("--correct files the changed scores as corrections.")
            if reading.doubts:
                hints.append('--spell "TYPED=MEANT" settles a name. The same name twice adds it.')
            if any(text.startswith("No column") for _, text in reading.faults):
                hints.append('--column "C=home" says what a column holds, and "C=" leaves it out.')
            raise Refusal("\n".join([bad.message, *hints])) from bad
        except WrongEncoding as wrong:
            hint = "Excel’s plain CSV from Western Windows needs --encoding windows-1252."
            raise Refusal(f"{wrong.message}\n{hint}") from wrong
        except NeedsRuling as needs:
            lines = ["Nothing was saved. Rule on this first.", *rulings_in_words(needs.review)]
            raise Refusal("\n".join(lines)) from needs

    def bring_in(self, data: bytes, options: dict[str, Any]) -> None:
        slug, dry_run = options["league"], options["dry_run"]
        with transaction.atomic():
            if not League.objects.filter(slug=slug).exists():
                start_league(
                    name=slug.replace("-", " ").replace("_", " ").strip().title() or slug,
                    slug=slug,
                    game=options["game"],
                    season_name=options["season"] or "Season 1",
                    time_zone=options["time_zone"],
                    by=None,
                )
            season, reading, review = import_sheet(
                season=find_season(slug),
                kind="results",
                data=data,
                choices=Choices(
                    options["sheet"],
                    dict(options["column"]),
                    dict(options["spell"]),
                    options["dates"],
                    options["encoding"],
                ),
                into=options["season"],
                correct=options["correct"],
                reason=options["reason"],
                rulings=dict(options["ruling"]),
                dry_run=dry_run,
                by=None,
            )
            transaction.set_rollback(dry_run)
        lines = [f"{slug}, {season}" + (": a dry run, so nothing was saved" if dry_run else "")]
        take_new_results(review)
        for heading, changes in review.changes.items():
            lines += [heading, *(f"  {change}" for change in changes)]
        self.stdout.write("\n".join([*lines, *reading.notes, *rulings_in_words(review)]))


def rulings_in_words(review: Review) -> list[str]:
    lines = []
    for problem in review.unruled:
        lines.append(problem.text)
        lines += [f'  --ruling "{problem.key}={key}"  {t}' for key, t in problem.rulings.items()]
    return lines

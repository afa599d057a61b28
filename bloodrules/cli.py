"""The `bloodrules` command. Imports are late so that each command loads only what it uses."""

import os
import sys
from importlib import import_module

from engine.errors import Refusal

# These need no database, and start several times faster without Django.
STANDALONE = {"odds": "bloodrules.odds_command", "simulate": "bloodrules.simulate_command"}

# These must see the database as it is, or do not use it.
UNMIGRATED = {"backup", "check", "dbshell", "makemigrations", "restore", "showmigrations"}

HELP = """\
usage: bloodrules COMMAND [options]

Run the site
  serve           Serve the pages and run the jobs
  worker          Run jobs for a site that has REDIS_URL set
  recover_owner   Print a link that sets the owner's password
  backup          Save the whole site to one file
  restore         Bring the site back from a backup

Leagues
  import_results  Read a season of results from CSV or xlsx
  ladder          Print a league's ladder
  forecast        Print each team's chance of the finals and the Rag
  export_league   Save one league to a file
  import_league   Load a league from such a file
  check_ledger    Rebuild every team from its ledger and report differences

Rules
  odds            Work out the exact chance of a roll
  simulate        Play matches between two stock teams

`bloodrules COMMAND --help` explains one. `bloodrules help` adds Django's own commands."""


def main(argv: list[str] | None = None) -> int:
    name, *rest = (sys.argv[1:] if argv is None else argv) or ["--help"]
    try:
        if name in ("-h", "--help"):
            print(HELP)
        elif name == "--version":
            print(import_module("importlib.metadata").version("bloodrules"))
        elif name in STANDALONE:
            return int(import_module(STANDALONE[name]).main(rest))
        else:
            run_in_django(name, rest)
    except Refusal as refusal:
        print(refusal.message, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def run_in_django(name: str, rest: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "bloodrules.settings"
    import django
    from django.core.management import execute_from_command_line, get_commands

    from bloodrules.database import migrate_if_needed

    django.setup()
    asks_for_help = "-h" in rest or "--help" in rest
    if name in get_commands() and name not in UNMIGRATED and not asks_for_help:
        migrate_if_needed()
    execute_from_command_line(["bloodrules", name, *rest])

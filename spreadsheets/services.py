"""Importing a spreadsheet. Pages, commands and the API all come through here."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from engine.errors import Refusal
from leagues.models import League, Season
from leagues.permissions import require_commissioner
from leagues.services.locks import lock_open, lock_season
from leagues.services.seasons import add_season
from spreadsheets.columns import Column
from spreadsheets.reading import Choices, Reading
from spreadsheets.result_rows import result_columns
from spreadsheets.results import bring_results
from spreadsheets.roster_columns import RosterSheet
from spreadsheets.rosters import bring_rosters
from teams.review import Review, carry_out, preview

KINDS = ("results", "fixtures", "rosters")  # fixtures are results that have no score yet
USUAL_REASON = "Imported from a spreadsheet"


class Imported(NamedTuple):
    season: Season
    reading: Reading  # how each column was understood, and its `notes`
    review: Review  # what changes, what needs a ruling, and a preview's `token`


def import_sheet(
    *,
    season: Season,
    kind: str,
    data: bytes,
    choices: Choices | None = None,
    into: str = "",
    correct: bool = False,
    reason: str = "",
    rulings: Mapping[str, str] | None = None,
    token: str | None = None,
    dry_run: bool = False,
    by: User | None,
) -> Imported:
    """Reads CSV, xlsx or pasted text, and saves all of it or none. Faults raise `BadFile`.

    `into` names another season of the league, which is made if it is missing. A score that differs
    from a stored one is a fault, unless `correct`. With a dry run's `token`, it is saved only if
    that preview still holds.
    """
    require_commissioner(by, season.league, "import a spreadsheet")
    reading = Reading(data, columns_for(season, kind), choices or Choices())
    target = season

    def act(review: Review) -> None:
        nonlocal target
        wanted = _season_named(season.league, into, by) if into.strip() else season
        if kind == "rosters":
            target = lock_open(wanted.pk)
            bring_rosters(reading, target, review, by=by)
        else:
            target = lock_season(wanted.pk)
            why = reason.strip() or USUAL_REASON
            bring_results(reading, target, review, correct=correct, reason=why, by=by)

    review = preview(act, rulings) if dry_run else carry_out(act, rulings, token)
    return Imported(target, reading, review)


def columns_for(season: Season, kind: str) -> list[Column]:
    if kind not in KINDS:
        raise Refusal(f"A spreadsheet holds {', '.join(KINDS)}, not “{kind[:40]}”.", field="kind")
    return (
        RosterSheet(season.rulebook).columns if kind == "rosters" else result_columns(season.game)
    )


@transaction.atomic
def _season_named(league: League, name: str, by: User | None) -> Season:
    name = " ".join(name.split())
    seasons = list(league.seasons.select_related("rulebook").order_by("order"))
    for season in seasons:
        if season.name.casefold() == name.casefold():
            return season
    current = seasons[-1]
    if name.isdecimal() and current.name.isdecimal() and len(name) < 10:
        past = int(name) < int(current.name)
    else:  # an old spreadsheet never pushes aside a season that is being played
        past = (
            not current.rulebook.closed and current.entries.filter(team__score_only=False).exists()
        )
    return add_season(league=league, name=name, past=past, by=by)

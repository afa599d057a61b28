"""The ladder, from the results and from the copy that a season keeps."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.season import brackets
from engine.season.ladder import Result, Row, decimal, why_above
from leagues.models import NO_FINALS, Entry, Season
from leagues.selectors.fixtures import PLAYED
from teams.models import Team, bulk_of

LadderResults = tuple[list[tuple[int, Result]], list[tuple[int, int]]]


class Scored(NamedTuple):
    """A fixture's round, and the columns of its match that standings go by."""

    round: int
    finals: bool
    number: int
    status: str
    winner: str
    forfeited: str
    home: int
    away: int
    home_total: int
    away_total: int


class Line(NamedTuple):
    row: Row
    team: Team
    percentage: str
    why: str
    in_finals: bool
    withdrawn: bool


def entries_of(season: Season) -> dict[int, Entry]:
    """By team, in the order of their names. The rosters are left unread."""
    entries = season.entries.select_related("team").defer(*bulk_of("team"))
    ordered = sorted(entries, key=lambda entry: entry.team.name.casefold())
    return {entry.team_id: entry for entry in ordered}


def scores_of(season: Season) -> list[Scored]:
    """Every fixture that counts, finals included, in the order of the rounds."""
    struck = season.entries.filter(withdrawn=Entry.Withdrawal.STRIKE).values_list("team")
    out = {team for (team,) in struck}
    fixtures = season.fixtures.filter(round__isnull=False, set_aside=False)
    rows = fixtures.order_by("round__finals", "round__number", "pk").values_list(
        "round", "round__finals", "round__number", *(f"match__{n}" for n in Scored._fields[3:])
    )
    return [one for one in map(Scored._make, rows) if one.home not in out and one.away not in out]


def split_results(scores: Iterable[Scored]) -> LadderResults:
    played, to_play = [], []
    for one in scores:
        if one.finals:
            continue
        if one.status == PLAYED:
            winner = {"home": one.home, "away": one.away}.get(one.winner)
            result = Result(one.home, one.away, one.home_total, one.away_total, winner)
            played.append((one.number, result))
        else:
            to_play.append((one.home, one.away))
    return played, to_play


def ladder_results(season: Season) -> LadderResults:
    """The results that count, each with its round's number, and the pairs still to play."""
    return split_results(scores_of(season))


def finals_system(season: Season, teams: int) -> brackets.System | None:
    if season.finals == NO_FINALS:
        return None
    if season.finals_only:
        return brackets.knock_out(max(teams, 2))
    return brackets.SYSTEMS[season.finals]


def largest_finals(teams: int) -> str:
    """The biggest plain format that so many teams can fill."""
    return f"top{max(2, min(8, teams - teams % 2))}"


def ladder_lines(season: Season, entries: Mapping[int, Entry] | None = None) -> list[Line]:
    entries = entries_of(season) if entries is None else entries
    rows = [Row(**row) for row in season.ladder if row["team"] in entries]
    eligible = [row.team for row in rows if not entries[row.team].withdrawn]
    system = finals_system(season, len(eligible))
    finalists = eligible[: system.size] if system and len(eligible) >= system.size else []
    lines = []
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        entry = entries[row.team]
        why = ""
        if below and (row.played or below.played):
            why = why_above(row, entry.team.name, entries[below.team].team.name)
        percentage = decimal(row.percentage, 1)
        lines.append(
            Line(row, entry.team, percentage, why, row.team in finalists, bool(entry.withdrawn))
        )
    return lines


LADDER_COLUMNS = (
    "position",
    "team",
    "played",
    "won",
    "drawn",
    "lost",
    "points_for",
    "points_against",
    "percentage",
    "points",
)


def ladder_table(season: Season) -> list[dict[str, Any]]:
    """For files and scripts. The percentage is text with two decimals, or "inf"."""
    return [
        {column: getattr(line.row, column) for column in LADDER_COLUMNS}
        | {
            "team": line.team.name,
            "percentage": decimal(line.row.percentage, 2).replace("∞", "inf"),
        }
        for line in ladder_lines(season)
    ]

"""The templates: each kind of sheet in a league's own game, with example rows to type over."""

from datetime import date

from engine.building import cost_plan
from engine.dice import SeededDice
from leagues.models import Season
from spreadsheets.roster_columns import RosterSheet
from spreadsheets.tables import FIXTURE_HEADINGS, result_headings
from spreadsheets.writing import Table

EXAMPLES = ("Example Rovers", "Sample United")


def template(season: Season, kind: str) -> Table:
    game, rules = season.game, season.rulebook.rules
    if kind == "rosters":
        sheet = RosterSheet(season.rulebook)
        roster = cost_plan(game, rules, game.suggest(rules, game.races[0], SeededDice(1))).roster
        rows = list(sheet.rows(EXAMPLES[0], "", roster))
        return Table(kind, [column.key for column in sheet.columns], rows)
    first: list[object] = [1, date(2025, 3, 15), "The clubhouse", *EXAMPLES]
    second: list[object] = [2, date(2025, 3, 22), "", *reversed(EXAMPLES)]
    if kind == "fixtures":
        return Table(kind, FIXTURE_HEADINGS, [first, second])
    scores = [count for count in (3, 2) for _ in game.scoring]
    return Table(kind, result_headings(season), [[*first, *scores], second + [None] * len(scores)])

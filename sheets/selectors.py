"""Reading a match's sheet. The caller has checked that the match may be seen."""

from functools import cached_property
from typing import Any

from engine.errors import Refusal
from engine.report import Score
from engine.sheet import keeping
from engine.sheet.entries import Line
from engine.sheet.registry import sheet_for
from engine.sheet.sheet import Sheet
from engine.sheet.state import State
from matches.lineups import occasion_of
from matches.models import Match
from sheets.models import MatchSheet


def teams_of(match: Match) -> str:
    return f"{match.home_id}v{match.away_id}"


def why_closed(match: Match) -> str:
    if match.status != Match.Status.OPEN:
        return "This match has a report, so its sheet is closed."
    return "This season is closed." if match.rulebook.closed else ""


class Kept:
    """A sheet as it stands. Its entries are loaded and folded only when they are asked for."""

    def __init__(self, match: Match, row: MatchSheet) -> None:
        self.match, self.row = match, row

    @cached_property
    def rules(self) -> Sheet[Any]:
        game = self.match.game
        return sheet_for(game)(game, occasion_of(self.match), self.row.lineups)

    @cached_property
    def lines(self) -> list[Line]:
        entries = self.row.entries.filter(number__lte=self.row.version)
        return list(entries.values_list("line", flat=True))

    @cached_property
    def state(self) -> State:
        return keeping.fold(self.rules, self.lines)

    @property
    def clock(self) -> str:
        return keeping.clock(self.rules, self.state)

    @property
    def scores(self) -> dict[str, Score]:
        return self.rules.scores(self.state)

    @property
    def goes_to_shootout(self) -> bool:
        level = self.rules.level(self.state) and not self.state.entries.conceded
        return level and self.match.needs_winner and self.rules.game.shootouts

    @property
    def stamp(self) -> str:
        """It differs whenever a page that shows the sheet would."""
        return f"{self.row.pk}-{self.row.version}-{self.match.version}-{self.match.status}"


def sheet_of(match: Match) -> Kept | None:
    row = MatchSheet.objects.filter(match=match, teams=teams_of(match)).first()
    return Kept(match, row) if row else None


def require_sheet(match: Match) -> Kept:
    if kept := sheet_of(match):
        return kept
    raise Refusal("This match has no sheet. Open one from the match’s page.")

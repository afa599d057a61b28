"""Reading a match's sheet. The caller has checked that the match may be seen."""

from functools import cached_property
from typing import Any

from accounts.models import User
from engine.errors import Refusal
from engine.report import Score, other
from engine.sheet import keeping
from engine.sheet.entries import UNDO, Line, standing
from engine.sheet.registry import sheet_for
from engine.sheet.sheet import Sheet
from engine.sheet.state import State
from matches.lineups import occasion_of
from matches.models import Match
from matches.permissions import sides_of
from sheets.models import MatchSheet


def teams_of(match: Match) -> str:
    return f"{match.home_id}v{match.away_id}"


def why_closed(match: Match) -> str:
    if match.status != Match.Status.OPEN:
        return "This match has a report, so its sheet is closed."
    return "This season is closed." if match.rulebook.closed else ""


class Kept:
    """A sheet as it stands. Its entries are loaded and folded only when they are asked for.

    With a `reader` it is the sheet as that person may know it, which is for showing only.
    """

    def __init__(self, match: Match, row: MatchSheet, reader: User | None = None) -> None:
        self.match, self.row, self.reader = match, row, reader

    @cached_property
    def rules(self) -> Sheet[Any]:
        game = self.match.game
        return sheet_for(game)(game, occasion_of(self.match), self.row.lineups)

    @cached_property
    def _stored(self) -> list[tuple[Line, int | None]]:
        entries = self.row.entries.filter(number__lte=self.row.version)
        return list(entries.values_list("line", "by"))

    @cached_property
    def _hidden_side(self) -> str | None:
        """A coach's opponent, unless the coach entered all its secrets, as on a shared phone."""
        own = sides_of(self.reader, self.match)
        if self.reader is None or len(own) != 1:
            return None
        side, reader = other(own[0]), self.reader.pk
        theirs = (line for line, by in self._stored if line.entry.side == side and by != reader)
        return side if any(self.rules.shown_to_opponent(line) != line for line in theirs) else None

    def shown(self, line: Line) -> Line:
        return self.rules.shown_to_opponent(line) if line.entry.side == self._hidden_side else line

    @cached_property
    def lines(self) -> list[Line]:
        return [self.shown(line) for line, _ in self._stored]

    @cached_property
    def counted(self) -> set[str]:
        """The ids of the entries that are neither undone nor replaced."""
        undos = (line for line in self.lines if line.entry.action == UNDO)
        return {line.entry.id for line in (*standing(self.lines), *undos)}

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


def sheet_of(match: Match, reader: User | None = None) -> Kept | None:
    row = MatchSheet.objects.filter(match=match, teams=teams_of(match)).first()
    return Kept(match, row, reader) if row else None


def started_at_a_table(match: Match) -> bool:
    return bool((kept := sheet_of(match)) and kept.state.period)


def require_sheet(match: Match, reader: User | None = None) -> Kept:
    if kept := sheet_of(match, reader):
        return kept
    raise Refusal("This match has no sheet. Open one from the match’s page.")

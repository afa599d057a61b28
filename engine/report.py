"""A match report in any game: what the coaches enter, and what follows from it. Both are stored."""

from typing import Any

from msgspec import Struct, field

from engine.changes import Change
from engine.roster import Player, Roster
from engine.table import Step

SIDES = ("home", "away")


def other(side: str) -> str:
    return "away" if side == "home" else "home"


class Rules(Struct, frozen=True):
    """A league's settings for its game, with every default filled in, and its roster edits."""

    settings: dict[str, Any]
    edits: dict[str, dict[str, Any]] = {}  # by race


class Occasion(Struct, frozen=True, kw_only=True):
    rules: Rules
    season: int = 0
    title: str = ""
    stage: str = ""  # "semi" and "final" draw bigger crowds
    needs_winner: bool = False


class Lineup(Struct, omit_defaults=True):
    """A team on the day of a match. A score-only team has no players."""

    name: str
    roster: Roster = field(default_factory=Roster)
    rating: int = 0

    @property
    def fit(self) -> list[Player]:
        return [player for player in self.roster.active if player.fit]


class SideEntries(Struct, omit_defaults=True):
    tallies: dict[int, dict[str, int]] = {}  # by player: goals, marks and so on
    ticks: dict[int, list[str]] = {}  # by player: sat out, sent off and so on
    uncredited: dict[str, int] = {}  # scored by nobody in particular
    stated: dict[str, int] = {}  # the score as the coach has it, to check the events against

    def total(self, tally: str) -> int:
        credited = sum(counts.get(tally, 0) for counts in self.tallies.values())
        return credited + self.uncredited.get(tally, 0)

    def ticked(self, tick: str) -> list[int]:
        return [player for player, ticks in self.ticks.items() if tick in ticks]


class Casualty(Struct, omit_defaults=True):
    row: int  # names its rolls, so that they stay with it when its players are corrected
    side: str  # the victim's
    victim: int
    cause: str
    by: int = 0  # a player of the other side


class Entries(Struct, omit_defaults=True):
    home: SideEntries = field(default_factory=SideEntries)
    away: SideEntries = field(default_factory=SideEntries)
    casualties: list[Casualty] = []
    answers: dict[str, str] = {}  # dice typed and choices made, by step
    conceded: str = ""  # the side that gave up during the match
    forfeited: str = ""  # the side that never started it
    score_only: bool = False  # just a score: nothing happens to the teams
    shootout: tuple[int, int] | None = None  # its result, where no kicks can be recorded

    def side(self, side: str) -> SideEntries:
        return self.home if side == "home" else self.away


class Score(Struct, omit_defaults=True):
    parts: dict[str, int] = {}
    total: int = 0
    text: str = ""


class Outcome(Struct, omit_defaults=True):
    scores: dict[str, Score] = {}  # by side
    winner: str = ""
    note: str = ""  # how it was won, where the score does not say
    steps: list[Step] = []
    changes: dict[str, list[Change]] = {}  # by side, for the teams' ledgers
    errors: dict[str, str] = {}  # by field: see `player_field` and `casualty_field`
    complete: bool = False


def player_field(side: str, player: int) -> str:
    return f"{side}-{player}"


def casualty_field(row: int) -> str:
    return f"casualty-{row}"

"""What a forecast is given and gives back. It needs no NumPy, which is slow to import."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engine.season.brackets import Slot, System
from engine.season.ladder import Result, Rules

CERTAIN, OUT = "certain", "out"


class Position(NamedTuple):
    """A season as it stands."""

    lots: Mapping[int, int]
    results: Sequence[Result]
    to_play: Sequence[tuple[int, int]]  # (home, away), the soonest first
    system: System | None  # with no finals, the top of the ladder takes the prize
    rules: Rules = Rules()
    draws: bool = True
    goal: int = 6  # its worth in the score
    withdrawn: Collection[int] = ()
    evidence: Sequence[Result] | None = None  # of strength, where that differs from `results`
    seeds: Sequence[int] = ()  # once the finals have started
    slots: Sequence[Slot] = ()


class NextMatch(NamedTuple):
    """Each pair is (if it wins, if it loses), with None for a result that almost never came."""

    opponent: int
    at_home: bool
    win: float
    finals: tuple[float | None, float | None]
    premiers: tuple[float | None, float | None]


class Outlook(NamedTuple):
    team: int
    finals: float
    premiers: float
    places: list[float]
    points: float  # on the final ladder, on average
    # What is proven: CERTAIN, OUT or nothing, and the best and worst places still open.
    finals_proof: str
    premiers_proof: str
    best: int
    worst: int
    next_match: NextMatch | None

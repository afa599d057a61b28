"""One warband on its way through a report."""

from collections import Counter

from engine.backyard_bowl import sides
from engine.backyard_bowl.warriors import is_hero
from engine.changes import Change
from engine.report import Lineup, SideEntries
from engine.roster import Player

GOALS, PASSES, CATCHES, TAKEN_OUT = "goals", "passes", "catches", "casualties"
MVP = "mvp"


class Band:
    def __init__(
        self, key: str, lineup: Lineup, entered: SideEntries, changes: list[Change]
    ) -> None:
        self.key, self.name, self.rating = key, lineup.name, lineup.rating
        self.roster, self.entered, self.changes = lineup.roster, entered, changes
        self.pool = sides.pool(lineup.fit)
        self.playing: dict[int, int] = {}  # how many of each hero or group took the field
        self.out: Counter[int] = Counter()  # those put out of action
        self.taken_out: Counter[int] = Counter()  # the enemies that each put out of action
        self.dead: Counter[int] = Counter()
        self.retired: set[int] = set()

    def tally(self, warrior: int, key: str) -> int:
        return self.entered.tallies.get(warrior, {}).get(key, 0)

    def on_field(self, warrior: int) -> int:
        gone = self.out[warrior] + self.tally(warrior, sides.EJECTED)
        return max(0, self.playing.get(warrior, 0) - gone)

    def showing(self) -> sides.Showing:
        on_field = sum(map(self.on_field, self.playing))
        return sides.Showing(self.entered.total(GOALS), on_field, sum(self.playing.values()))

    @property
    def survivors(self) -> list[Player]:
        return [w for w in self.roster.active if self.dead[w.id] < w.count]

    @property
    def heroes(self) -> list[Player]:
        """Those who stay with the warband."""
        return [w for w in self.survivors if is_hero(w) and w.id not in self.retired]

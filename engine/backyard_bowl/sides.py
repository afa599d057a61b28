"""Picking the side, and who wins."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from engine.backyard_bowl.warriors import counts_as_large, is_beast, is_hero
from engine.game import SAT_OUT
from engine.report import SideEntries
from engine.roster import Player

FULL_SIDE, SNOTLING_SIDE = 11, 16
BENCHED, EJECTED = "benched", "ejected"


class Pool(NamedTuple):
    """The warriors that a side is picked from."""

    warriors: list[Player]

    @property
    def available(self) -> int:
        """Only one Large warrior counts."""
        large = sum(w.count for w in self.warriors if counts_as_large(w))
        return sum(w.count for w in self.warriors) - max(0, large - 1)

    @property
    def snotlings(self) -> bool:
        small = sum(w.count for w in self.warriors if w.details.get("kind") == "snotling")
        return 2 * small > self.available


def pool(fit: Iterable[Player]) -> Pool:
    return Pool([warrior for warrior in fit if not is_beast(warrior)])


def side_size(ours: Pool, theirs: Pool) -> int:
    """How many a side must field. An opponent with no roster is taken as a full side."""
    most, times = (SNOTLING_SIDE, 3) if ours.snotlings else (FULL_SIDE, 2)
    if 0 < theirs.available < FULL_SIDE:
        most = min(most, times * theirs.available)
    return min(most, ours.available)


def fielded(ours: Pool, entered: SideEntries) -> dict[int, int]:
    """How many of each hero or group took the field."""
    sat_out = entered.ticked(SAT_OUT)
    counts = {
        warrior.id: warrior.count - entered.tallies.get(warrior.id, {}).get(BENCHED, 0)
        for warrior in ours.warriors
        if warrior.id not in sat_out
    }
    return {id: count for id, count in counts.items() if count > 0}


def side_fault(ours: Pool, playing: Mapping[int, int], size: int) -> str:
    large = [w for w in ours.warriors if counts_as_large(w) and w.id in playing]
    if sum(playing[warrior.id] for warrior in large) > 1:
        return (
            f"Only one Large warrior may play, counting Centigors and Possessed: "
            f"{', '.join(map(str, large))}."
        )
    count = sum(playing.values())
    if count == size:
        return ""
    mend = f"Bench {count - size} more" if count > size else f"Bring {size - count} off the bench"
    return f"This side must field exactly {size}, but has {count}. {mend}."


def first_choice(ours: Pool, size: int) -> SideEntries:
    """A legal side: heroes first, then the most experienced."""
    entered, large_in = SideEntries(), False
    for warrior in sorted(ours.warriors, key=lambda w: (not is_hero(w), -w.experience)):
        playing = min(size, warrior.count)
        if counts_as_large(warrior):
            playing, large_in = min(playing, int(not large_in)), True
        size -= playing
        if not playing:
            entered.ticks[warrior.id] = [SAT_OUT]
        elif playing < warrior.count:
            entered.tallies[warrior.id] = {BENCHED: warrior.count - playing}
    return entered


class Showing(NamedTuple):
    goals: int
    on_field: int
    fielded: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.on_field, self.fielded or 1)

    def __str__(self) -> str:
        return f"{self.on_field} of {self.fielded}"


def winner(home: Showing, away: Showing) -> str:
    """Empty for a draw."""
    ours, theirs = (home.goals, home.share), (away.goals, away.share)
    return "home" if ours > theirs else "away" if theirs > ours else ""

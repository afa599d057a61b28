"""Finals systems as data, and the bracket that follows from the seeds and the results."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

Stage = Literal["", "semi", "final"]  # what the gate and fan factor rolls go by
Pair = frozenset[int]


class Winner(NamedTuple):
    of: str


class Loser(NamedTuple):
    of: str


Source = int | Winner | Loser  # a number is a place on the ladder


class Tie(NamedTuple):
    key: str
    name: str
    week: int
    stage: Stage
    first: Source
    second: Source
    first_hosts: bool = False  # otherwise the team higher on the ladder does


class System(NamedTuple):
    name: str
    size: int
    weeks: tuple[str, ...]
    ties: tuple[Tie, ...]  # each after those that feed it, and the grand final last

    def describe(self, source: Source) -> str:
        if isinstance(source, int):
            return f"Place {source}"
        name = next(tie.name for tie in self.ties if tie.key == source.of)
        return f"{'Winner' if isinstance(source, Winner) else 'Loser'} of {name.lower()}"


class Slot(NamedTuple):
    """A tie with its teams, as far as they are known. When both are, the host comes first."""

    tie: Tie
    home: int | None
    away: int | None
    winner: int | None


@cache
def knock_out(size: int) -> System:
    """The best seeds meet last, and rest in the first week if the field is not a power of two."""
    order = [1]
    while len(order) < size:
        order = [seed for high in order for seed in (high, 2 * len(order) + 1 - high)]
    left: list[Source | None] = [seed if seed <= size else None for seed in order]
    ties: list[Tie] = []
    weeks: list[str] = []
    while len(left) > 1:
        name, stage = _ROUNDS.get(len(left), (f"Round of {len(left)} match", ""))
        weeks.append(_WEEKS.get(len(left), f"Round of {len(left)}"))
        through: list[Source | None] = []
        number = 0
        for first, second in zip(left[::2], left[1::2], strict=True):
            if first is None or second is None:
                through.append(first or second)
                continue
            number += 1
            key = f"{len(left)}-{number}"
            title = name if len(left) == 2 else f"{name} {number}"
            ties.append(Tie(key, title, len(weeks), stage, first, second))
            through.append(Winner(key))
        left = through
    return System(f"Top {size}", size, tuple(weeks), tuple(ties))


_ROUNDS: dict[int, tuple[str, Stage]] = {
    2: ("Grand final", "final"),
    4: ("Semi-final", "semi"),
    8: ("Quarter-final", ""),
}
_WEEKS = {2: "Grand final", 4: "Semi-finals", 8: "Quarter-finals"}

# The preliminary finals are the last four, so they are what the rules call semi-finals.
FINAL_EIGHT = System(
    "AFL final eight, with the double chance",
    8,
    ("Qualifying and elimination finals", "Semi-finals", "Preliminary finals", "Grand final"),
    (
        Tie("qf1", "Qualifying final 1", 1, "", 1, 4),
        Tie("ef1", "Elimination final 1", 1, "", 5, 8),
        Tie("ef2", "Elimination final 2", 1, "", 6, 7),
        Tie("qf2", "Qualifying final 2", 1, "", 2, 3),
        Tie("sf1", "Semi-final 1", 2, "", Loser("qf1"), Winner("ef1"), first_hosts=True),
        Tie("sf2", "Semi-final 2", 2, "", Loser("qf2"), Winner("ef2"), first_hosts=True),
        Tie("pf1", "Preliminary final 1", 3, "semi", Winner("qf1"), Winner("sf2"), True),
        Tie("pf2", "Preliminary final 2", 3, "semi", Winner("qf2"), Winner("sf1"), True),
        Tie("gf", "Grand final", 4, "final", Winner("pf1"), Winner("pf2")),
    ),
)

SYSTEMS = {f"top{size}": knock_out(size) for size in (2, 4, 6, 8)} | {"afl8": FINAL_EIGHT}


def fill(
    system: System, seeds: Sequence[int], winners: Mapping[tuple[str, Pair], int]
) -> list[Slot]:
    """The bracket. `winners` holds results by tie and pair, so a result counts only while those
    two teams belong there.
    """
    slots: dict[str, Slot] = {}
    place = {team: index for index, team in enumerate(seeds)}

    def team(source: Source) -> int | None:
        if isinstance(source, int):
            return seeds[source - 1] if source <= len(seeds) else None
        earlier = slots[source.of]
        if earlier.winner is None or isinstance(source, Winner):
            return earlier.winner
        return earlier.away if earlier.winner == earlier.home else earlier.home

    for tie in system.ties:
        home, away = team(tie.first), team(tie.second)
        if home is not None and away is not None and not tie.first_hosts:
            home, away = sorted((home, away), key=lambda team: place.get(team, len(seeds)))
        winner = None
        if home is not None and away is not None:
            winner = winners.get((tie.key, frozenset((home, away))))
        slots[tie.key] = Slot(tie, home, away, winner)
    return list(slots.values())

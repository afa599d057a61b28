"""The count for a medal that teams vote on, such as the Liber Tor'em."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

VOTES = (3, 2, 1)

Player = TypeVar("Player", bound=Hashable)


class Standing(NamedTuple, Generic[Player]):
    player: Player
    votes: int
    tally: int
    wins: bool


def count(
    tallies: Mapping[Player, int], ballots: Iterable[Sequence[Player]]
) -> list[Standing[Player]]:
    """Each ballot names its 3, 2 and 1 in order. Only a player with a tally is eligible.

    The tally breaks a tie, and decides alone if nobody votes. A tie after that is shared.
    """
    votes: Counter[Player] = Counter()
    for ballot in ballots:
        for player, worth in zip(ballot, VOTES, strict=False):
            votes[player] += worth
    scores = {player: (votes[player], tally) for player, tally in tallies.items() if tally > 0}
    best = max(scores.values(), default=None)
    return [
        Standing(player, *scores[player], scores[player] == best)
        for player in sorted(scores, key=scores.__getitem__, reverse=True)
    ]

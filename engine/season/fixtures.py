"""Who plays whom, in which round, and who is at home."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.errors import Refusal


class Pairing(NamedTuple):
    round: int
    home: int
    away: int


def draw(teams: Sequence[int], *, home_and_away: bool) -> list[Pairing]:
    """Every team against every other. With an odd number, one team a round has the bye."""
    if len(teams) < 2:
        raise Refusal("Fixtures need at least two teams.")
    # One team stays put while the others turn round it. In an odd field that place is the bye.
    turning = len(teams) - 1 if len(teams) % 2 == 0 else len(teams)
    pairings = []
    for turn in range(turning):
        if turning < len(teams):
            pair = (teams[turn], teams[-1]) if turn % 2 == 0 else (teams[-1], teams[turn])
            pairings.append(Pairing(turn + 1, *pair))
        for step in range(1, turning // 2 + 1):
            ahead, behind = teams[(turn + step) % turning], teams[(turn - step) % turning]
            # Hosting by the step's parity makes each team alternate home and away.
            pair = (ahead, behind) if step % 2 else (behind, ahead)
            pairings.append(Pairing(turn + 1, *pair))
    if home_and_away:
        pairings += [Pairing(p.round + turning, p.away, p.home) for p in pairings]
    return pairings


def fit_in(
    newcomer: int,
    opponents: Sequence[int],
    open_rounds: Mapping[int, set[int]],
    *,
    home_and_away: bool,
) -> list[Pairing]:
    """A late joiner's matches. `open_rounds` gives the teams that already play in each round.

    It takes the place of the bye where it can. Its other matches are spread evenly over the
    rounds, so some teams play twice in one.
    """
    wanted = [(other, index % 2 == 0) for index, other in enumerate(opponents)]
    if home_and_away:
        wanted += [(other, not hosts) for other, hosts in wanted]
    met: dict[int, list[int]] = {number: [] for number in sorted(open_rounds)}
    pairings = []

    def place(number: int, other: int, hosts: bool) -> None:
        met[number].append(other)
        home, away = (newcomer, other) if hosts else (other, newcomer)
        pairings.append(Pairing(number, home, away))

    left = []
    for other, hosts in wanted:
        byes = [n for n in met if other not in open_rounds[n] and not met[n]]
        if byes:
            place(byes[0], other, hosts)
        else:
            left.append((other, hosts))
    for other, hosts in left:
        place(min((len(met[n]), other in met[n], n) for n in met)[-1], other, hosts)
    return sorted(pairings)

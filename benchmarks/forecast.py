"""How long a forecast takes: `python -m benchmarks.forecast`. It should be under a second."""

import random
import time

from engine.season.brackets import SYSTEMS
from engine.season.fixtures import draw
from engine.season.forecast import forecast
from engine.season.forecast_terms import Position
from engine.season.ladder import Result, Rules

RUNS = 100_000


def half_played(teams: int) -> Position:
    chance = random.Random(1)
    pairs = [(match.home, match.away) for match in draw(range(teams), home_and_away=True)]
    results = []
    for home, away in pairs[: len(pairs) // 2]:
        ours, theirs = (chance.randrange(10, 50) + team for team in (home, away))
        winner = None if ours == theirs else home if ours > theirs else away
        results.append(Result(home, away, ours, theirs, winner))
    lots = {team: team for team in range(teams)}
    return Position(lots, results, pairs[len(results) :], SYSTEMS["top8"])


def main() -> None:
    usual = half_played(16)
    head_to_head = Rules(tie_breaks=("head_to_head", "percentage", "points_for"))
    for name, position in {
        "the published rules": usual,
        "head-to-head first": usual._replace(rules=head_to_head),
        "the AFL final eight": usual._replace(system=SYSTEMS["afl8"]),
    }.items():
        start = time.process_time()
        forecast(position, RUNS, seed=1)
        print(f"{RUNS:,} seasons of 16 teams, {name}: {time.process_time() - start:.2f} s of CPU")


if __name__ == "__main__":
    main()

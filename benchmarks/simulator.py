"""The simulator's speed, scaling and memory: `python -m benchmarks.simulator`.

With `--races N` it prints the table of every race against every other, from N matches each, and
with `--random N` how often the automatic coach beats a random one in N matches for each race.
"""

import argparse
import random
import resource
import time
import timeit
from collections import Counter
from itertools import combinations_with_replacement

from bloodrules.simulate_command import batches
from engine.blood_rules.field.tables import points
from engine.blood_rules.races import RACES
from engine.blood_rules.simulator.automatic.coach import AutomaticCoach
from engine.blood_rules.simulator.match import play
from engine.blood_rules.simulator.random_coach import RandomCoach
from engine.blood_rules.simulator.series import stock_team, totals

TARGET, TARGET_RANDINTS = 28_000, 3_500_000  # a second, on the machine that the target is for
PAIRINGS = list(combinations_with_replacement(RACES, 2))


def randints_a_second() -> float:
    timer = timeit.Timer("randint(1, 6)", timer=time.process_time, globals=vars(random))
    return 200_000 / min(timer.repeat(5, 200_000))


def megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def speed() -> None:
    """Every pairing, from a cold start, so the coach's tables are worked out on the clock."""
    randints = randints_a_second()
    found: Counter[str] = Counter()
    start = time.process_time()
    for lap in range(3):
        for number, (home, away) in enumerate(PAIRINGS, lap * len(PAIRINGS)):
            found += totals(home, away, number, range(2))
        print(f"peak memory      {megabytes():8.1f} MB after {found['matches']} matches")
    seconds = time.process_time() - start
    target = TARGET * randints / TARGET_RANDINTS
    print(f"randint(1, 6)    {randints / 1e6:8.2f} million a second")
    print(f"activations      {found['activations'] / seconds:8,.0f} a second, for {target:,.0f}")
    print(f"matches          {found['matches'] / seconds:8.1f} a second")


def replays() -> None:
    start = time.process_time()
    for number, (home, away) in enumerate(PAIRINGS):
        play(stock_team(home), stock_team(away), number, replay=True)
    print(f"with replays     {len(PAIRINGS) / (time.process_time() - start):8.1f} a second")


def scaling() -> None:
    seconds = []
    for workers in (1, 2):
        start = time.perf_counter()
        for _ in batches("Human", "Orc", 1, 600, workers):
            pass
        seconds.append(time.perf_counter() - start)
    print(f"two workers      {seconds[0] / seconds[1]:8.2f} times one, by the wall clock")


def race_table(matches: int) -> None:
    wins: dict[tuple[str, str], float] = {}
    scores: dict[str, Counter[str]] = {race: Counter() for race in RACES}
    level: Counter[str] = Counter()
    for seed, (home, away) in enumerate(PAIRINGS):
        found = totals(home, away, seed, range(matches))
        wins[away, home] = (found["away_wins"] + found["draws"] / 2) / matches
        wins[home, away] = (found["home_wins"] + found["draws"] / 2) / matches
        if home == away:
            level += found
            continue
        for race, side, foe in ((home, "home", "away"), (away, "away", "home")):
            against = points(found[f"{foe}_goals"], found[f"{foe}_behinds"])
            scores[race].update(goals=found[f"{side}_goals"], behinds=found[f"{side}_behinds"])
            scores[race].update(against=against)
    others = len(RACES) - 1
    overall = {race: sum(wins[race, foe] for foe in RACES if foe != race) for race in RACES}
    order = sorted(RACES, key=overall.__getitem__, reverse=True)
    print("| |", *(f"{place} |" for place in range(1, len(order) + 1)))
    print("|---|" + "--:|" * len(order))
    for place, race in enumerate(order, 1):
        cells = ("-" if foe == race else f"{100 * wins[race, foe]:.0f}" for foe in order)
        print(f"| {place} {race} |", *(f"{cell} |" for cell in cells))
    print("\n| Race | Wins | Goals | Behinds | Points for | Points against |\n|---|" + "--:|" * 5)
    for race in order:
        goals, behinds, against = (scores[race][key] for key in ("goals", "behinds", "against"))
        means = (n / matches / others for n in (goals, behinds, points(goals, behinds), against))
        print(f"| {race} | {overall[race] / others:.0%} |", *(f"{mean:.1f} |" for mean in means))
    print("\nWith the same race on both sides, in a match:")
    print(", ".join(f"{key} {count / level['matches']:.3f}" for key, count in level.items()))


def against_random(matches: int) -> None:
    for race in RACES:
        team, wins = stock_team(race), 0
        for number in range(matches):
            side = number % 2
            coaches = (RandomCoach, AutomaticCoach) if side else (AutomaticCoach, RandomCoach)
            wins += play(team, team, f"{race} {number}", coaches=coaches).winner == side
        print(f"{race:16}{wins:5} of {matches}")


def main() -> None:
    speed()
    replays()
    scaling()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, metavar="N")
    parser.add_argument("--random", type=int, metavar="N")
    args = parser.parse_args()
    if args.races:
        race_table(args.races)
    elif args.random:
        against_random(args.random)
    else:
        main()

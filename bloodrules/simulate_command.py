"""`bloodrules simulate`: matches between two stock teams, with automatic coaches."""

import argparse
import json
import signal
from collections import Counter
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool

from tqdm import tqdm

from engine.blood_rules.field.tables import points
from engine.blood_rules.races import RACES
from engine.blood_rules.simulator.series import totals
from engine.errors import Refusal

MOST_MATCHES, MOST_WORKERS = 10_000_000, 64
BATCH = 5  # matches that a worker takes at a time
RESULTS = ("matches", "home_wins", "draws", "away_wins", "activations")
PER_MATCH = ("goals", "behinds", "marks", "passes", "long_kicks", "blocks", "fouls", "casualties")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bloodrules simulate",
        description="Play Blood Rules matches between two stock teams. The same seed gives the "
        "same matches, with any number of workers.",
        epilog=f'Races: {", ".join(RACES)}. Example: bloodrules simulate "Wood Elf" Orc --seed 7',
    )
    parser.add_argument("home", metavar="RACE", help="the home side")
    parser.add_argument("away", metavar="RACE", help="the away side")
    parser.add_argument("--matches", type=int, default=100, metavar="N", help="default 100")
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="default 1")
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="processes, default 1")
    parser.add_argument("--format", choices=("table", "json"), default="table")
    return parser


def _race(typed: str) -> str:
    """Case, spaces, hyphens and underscores do not matter."""
    races = {race.casefold().replace(" ", ""): race for race in RACES}
    if race := races.get(typed.casefold().translate(dict.fromkeys(b" -_"))):
        return race
    raise Refusal(f"There is no race “{typed[:40]}”. The races are {', '.join(RACES)}.")


def batches(home: str, away: str, seed: int, matches: int, workers: int) -> Iterator[Counter[str]]:
    play = partial(totals, home, away, seed)
    starts = range(0, matches, BATCH)
    numbers = (range(start, min(start + BATCH, matches)) for start in starts)
    if workers == 1:
        yield from map(play, numbers)
        return
    # Ctrl-C is the parent's to handle: it ends the pool on its way out.
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with Pool(min(workers, len(starts)), ignore_ctrl_c) as pool:
        yield from pool.imap_unordered(play, numbers)


def _table(home: str, away: str, found: Counter[str]) -> str:
    matches = found["matches"]
    lines = [f"{home} v {away}, {matches:,} match{'es' * (matches > 1)}", ""]
    for label, key in ((f"{home} wins", "home"), ("Draws", ""), (f"{away} wins", "away")):
        count = found[f"{key}_wins" if key else "draws"]
        line = f"{label:18}{count:>8,}{count / matches:>8.1%}"
        if key:
            goals, behinds = found[f"{key}_goals"], found[f"{key}_behinds"]
            line += f"   mean score {points(goals, behinds) / matches:.1f}, from "
            line += f"{goals / matches:.1f} goals and {behinds / matches:.1f} behinds"
        lines.append(line)
    lines += ["", "In a match, both sides together"]
    for key in (*PER_MATCH, "activations"):
        lines.append(f"{key.replace('_', ' ').capitalize():18}{found[key] / matches:>8.1f}")
    return "\n".join(lines)


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    home, away = _race(args.home), _race(args.away)
    for name, most in (("matches", MOST_MATCHES), ("workers", MOST_WORKERS)):
        if not 1 <= getattr(args, name) <= most:
            raise Refusal(f"--{name} must be from 1 to {most:,}.")
    found: Counter[str] = Counter()
    with tqdm(total=args.matches, unit="match", disable=None, leave=False) as bar:
        for batch in batches(home, away, args.seed, args.matches, args.workers):
            found.update(batch)
            bar.update(batch["matches"])
    if args.format == "json":
        means = {key: found[key] / args.matches for key in PER_MATCH}
        print(json.dumps({key: found[key] for key in RESULTS} | {"per_match": means}))
    else:
        print(_table(home, away, found))
    return 0

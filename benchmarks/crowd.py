"""A site with 200 leagues, and fifty people at once: `python -m benchmarks.crowd`."""

import random
import statistics
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.pages import LEAGUE, MAIN, TEAM, address, heading, read_times, row
from benchmarks.site import Site, serving

GAME = "blood_rules"
PEOPLE, SECONDS, PAUSE = 50, 60, 2.0  # each waits up to PAUSE between pages
BROWSED = [LEAGUE, LEAGUE, TEAM, TEAM, LEAGUE + "fixtures/", LEAGUE + "stats/", "/"]
BROWSED += ["/matches/{played}/", TEAM + "history/", LEAGUE + "finals/"]


def person(site: Site, to_report: deque[list[str]], number: int) -> list[float]:
    """Browses. Every fifth person also reports matches, which the opponent then confirms."""
    chance, end = random.Random(number), time.monotonic() + SECONDS
    visitor = site.visitor(f"coach{number % 16}")
    while time.monotonic() < end:
        time.sleep(chance.uniform(0, PAUSE))
        if number % 5 == 0 and to_report and chance.random() < 0.05:
            match, home, away = to_report.popleft()
            sender, answerer = site.visitor(home), site.visitor(away)
            form = sender.fill_report(int(match)).form | {"send": ""}
            sender.post(f"/matches/{match}/report/summary/", form)
            answerer.post(f"/matches/{match}/confirm/", {})
            visitor.times += sender.times + answerer.times
        else:
            visitor.get(address(site, GAME, chance.choice(BROWSED)))
    return visitor.times


def main() -> None:
    with serving() as alone, serving(others=199) as crowded:
        heading("alone", "of 200")
        for pattern in dict.fromkeys([*(pattern for pattern, _ in MAIN.values()), *BROWSED]):
            row(pattern, read_times((alone, crowded), GAME, pattern), 1.2)
        to_report = deque(crowded.known["leagues"][GAME]["open"])
        waiting = len(to_report)
        with ThreadPoolExecutor(PEOPLE) as pool:  # any error ends the run
            each = pool.map(partial(person, crowded, to_report), range(PEOPLE))
            times = [ms for person_times in each for ms in person_times]
        print(
            f"{PEOPLE} people for {SECONDS} s: {len(times)} replies and "
            f"{waiting - len(to_report)} reports, with no error. Median "
            f"{statistics.median(times):.0f} ms, and 95% under "
            f"{statistics.quantiles(times, n=20)[-1]:.0f} ms, for a target of 200."
        )


if __name__ == "__main__":
    main()

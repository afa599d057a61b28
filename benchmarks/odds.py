"""How long exact odds take: `python -m benchmarks.odds`. Every event should be under 5 ms."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from engine.blood_rules.field.catalogue import EVENTS, Step, chain_odds, goal_chances
from engine.blood_rules.field.oval import oval
from engine.blood_rules.field.player import Profile
from engine.blood_rules.skills import SKILLS

# The longest rolls come from every skill at once, and from none that would replace Pro.
REROLLS = {"Dodge", "Catch", "Pass", "Sure Hands", "Sure Feet", "Shot", "Block"}
PLAYERS = [
    Profile(2, st, ag, av, skills)
    for st, ag, av in ((1, 1, 5), (3, 3, 8), (7, 4, 10))
    for skills in ((), tuple(SKILLS), tuple(SKILLS.keys() - REROLLS))
]
OPPONENTS = [Profile(6, 3, 3, 7, skills) for skills in ((), tuple(SKILLS))]
NEEDS_A_SKILL = ("leap", "shadowing")


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def slowest(name: str) -> float:
    facts = {"pile_on": True, "greedy": True, "bad_kick": True}
    return max(
        milliseconds(partial(EVENTS[name].odds, [player, opponent], facts | {"team_reroll": team}))
        for player in PLAYERS
        if player.skills or name not in NEEDS_A_SKILL
        for opponent in OPPONENTS
        for team in (False, True)
    )


def main() -> None:
    times = {name: slowest(name) for name in EVENTS}
    for name in sorted(times, key=times.__getitem__, reverse=True):
        print(f"{name:16}{times[name]:6.2f} ms at worst")
    steps = [Step("dodge"), Step("pick_up"), Step("shot")]
    print(f"chain of three  {milliseconds(lambda: chain_odds(Profile(), steps, True)):6.2f} ms")
    print(f"goal chances    {milliseconds(lambda: goal_chances(oval(), Profile())):6.2f} ms")
    start = time.perf_counter()
    command = "from bloodrules.cli import main; main(['odds', 'dodge', 'ag=3'])"
    subprocess.run([sys.executable, "-c", command], check=True, capture_output=True)
    print(f"the command     {time.perf_counter() - start:6.2f} s from start to end")


if __name__ == "__main__":
    main()

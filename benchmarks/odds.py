"""How long exact odds take: `python -m benchmarks.odds`. Every event should be under 5 ms."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from engine.backyard_bowl import questions as backyard_bowl
from engine.blood_rules.field.catalogue import EVENTS, Step, chain_odds, goal_chances
from engine.blood_rules.field.oval import oval
from engine.blood_rules.field.player import Profile
from engine.blood_rules.skills import SKILLS
from engine.fields import read_all
from engine.malifaux_football import questions as malifaux_football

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


def measured_games() -> dict[str, Callable[[], object]]:
    """The heaviest input that a match is likely to have, for each kind of roll or flip."""
    victim = {"enemy_ws": 3, "toughness": 3, "wounds": 3, "armour": "heavy", "helmet": True}
    blows = {"ws": 4, "bs": 4, "strength": 4, **victim}
    kick = {"focus": True, "meets": "goal", "after": "6", "severe": "1-3"}
    asked: dict[str, dict[str, object]] = {
        "backyard_pass": {"bs": 4},
        "backyard_fumble": {"initiative": 3},
        "backyard_unfriendly_pass": blows,
        "backyard_break_away": {"test": "leadership", "leadership": 7, "opponents": 4},
        "backyard_fight": {"attacks": 4, **blows},
        "backyard_foul_attack": {"attacks": 3, **blows},
        "backyard_casting": {"difficulty": 8, "reroll": True},
        "damage_flip": {"twists": 3},
        "malifaux_strike": {"melee": "2/3/5", **kick},
        "beanball": {"ricochet": True},
        "ricochet_flip": {},
        "duel_flip": {"stat": 5, "target": 12, "twists": 3},
        "fire_into_melee": {"heights": "3 3 3 2 2 2 2 2 2 2 1 1"},
    }
    questions = {q.name: q for q in (*backyard_bowl.QUESTIONS, *malifaux_football.QUESTIONS)}
    return {
        name: partial(questions[name].answer, read_all(questions[name].facts, facts))
        for name, facts in asked.items()
    }


def main() -> None:
    times = {name: slowest(name) for name in EVENTS}
    for name in sorted(times, key=times.__getitem__, reverse=True):
        print(f"{name:16}{times[name]:6.2f} ms at worst")
    steps = [Step("dodge"), Step("pick_up"), Step("shot")]
    print(f"chain of three  {milliseconds(lambda: chain_odds(Profile(), steps, True)):6.2f} ms")
    print(f"goal chances    {milliseconds(lambda: goal_chances(oval(), Profile())):6.2f} ms")
    for name, work in measured_games().items():
        print(f"{name:26}{milliseconds(work):6.2f} ms")
    start = time.perf_counter()
    command = "from bloodrules.cli import main; main(['odds', 'dodge', 'ag=3'])"
    subprocess.run([sys.executable, "-c", command], check=True, capture_output=True)
    print(f"the command     {time.perf_counter() - start:6.2f} s from start to end")


if __name__ == "__main__":
    main()

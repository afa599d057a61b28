"""Many matches between two stock teams, added up."""

from collections import Counter
from functools import cache

from engine.blood_rules.game import GAME
from engine.blood_rules.simulator.match import play
from engine.blood_rules.simulator.teams import Team, team_of
from engine.building import cost_plan
from engine.dice import SeededDice

WINS = {0: "home_wins", 1: "away_wins", None: "draws"}


@cache
def stock_team(race: str) -> Team:
    rules = GAME.rules()
    plan = GAME.suggest(rules, race, SeededDice(race))
    return team_of(race, cost_plan(GAME, rules, plan).roster)


def totals(home: str, away: str, seed: int, numbers: range) -> Counter[str]:
    """A match's dice come from the seed and its number, so a series can be split up in any way."""
    found: Counter[str] = Counter()
    for number in numbers:
        result = play(stock_team(home), stock_team(away), f"{seed} {number}")
        found[WINS[result.winner]] += 1
        found.update(result.counts)
        found.update(matches=1, activations=result.activations, casualties=len(result.casualties))
        for name, side in (("home", result.home), ("away", result.away)):
            found.update({f"{name}_goals": side.goals, f"{name}_behinds": side.behinds})
            found.update(goals=side.goals, behinds=side.behinds)
    return found

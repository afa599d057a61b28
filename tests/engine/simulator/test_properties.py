import random
from collections import Counter
from itertools import product

import pytest

from engine.blood_rules.races import RACES
from engine.blood_rules.simulator.automatic.coach import AutomaticCoach
from engine.blood_rules.simulator.match import play
from engine.blood_rules.simulator.random_coach import RandomCoach
from engine.blood_rules.simulator.series import stock_team
from engine.blood_rules.skills import SKILLS
from tests.engine.simulator.umpire import umpired, watch

SIZES = list(product((18, 20, 22, 24), (30, 32, 34, 36)))
NAMES = list(RACES)


def veterans(team, chooser):
    """With any skills, and with figures that advances and injuries have moved."""
    players = []
    for player in chooser.sample(team.players, chooser.randint(8, len(team.players))):
        ma, st, ag, av = (max(1, stat + chooser.randint(-2, 2)) for stat in player.profile[:4])
        skills = (*player.profile.skills, *chooser.sample(sorted(SKILLS), chooser.randint(0, 8)))
        profile = player.profile._replace(ma=ma, st=st, ag=ag, av=av, skills=skills)
        players.append(player._replace(profile=profile))
    return team._replace(players=players)


def check_match(number, coaches, skilled):
    chooser = random.Random(number)
    teams = [stock_team(NAMES[number % 16]), stock_team(chooser.choice(NAMES))._replace(name="B")]
    if skilled:
        teams = [veterans(team, chooser) for team in teams]
    width, length = SIZES[(number + number // 16) % 16]
    kinds = Counter()
    coaches = [umpired(coach, kinds) for coach in coaches]
    result = play(*teams, number, width=width, length=length, coaches=coaches, replay=True)
    score = [count for side in result[:2] for count in (side.goals, side.behinds)]
    assert watch(result.replay) == (score, score)
    for side in (result.home, result.away):
        assert side.goals == sum(player.goals for player in side.players.values())
        assert side.behinds == side.rushed_behinds + sum(p.behinds for p in side.players.values())
        assert side.points == 6 * side.goals + side.behinds
        assert side.quarters[3:] == ((side.goals, side.behinds),)
    assert result.activations == kinds.total()


@pytest.mark.parametrize("number", range(16))
def test_every_race_and_oval_keeps_to_the_rules(number):
    check_match(number, (AutomaticCoach, AutomaticCoach), skilled=False)


@pytest.mark.parametrize("number", range(16, 32))
def test_so_do_veterans_with_any_skills(number):
    check_match(number, (AutomaticCoach, AutomaticCoach), skilled=True)


@pytest.mark.parametrize("number", range(32, 40))
def test_so_does_a_coach_who_tries_anything(number):
    check_match(number, (RandomCoach, (AutomaticCoach, RandomCoach)[number % 2]), skilled=True)

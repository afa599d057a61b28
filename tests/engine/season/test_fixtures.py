from collections import Counter
from itertools import combinations, permutations

import pytest

from engine.errors import Refusal
from engine.season.fixtures import draw, fit_in


@pytest.mark.parametrize("size", range(2, 25))
def test_any_number_of_teams_meet_once_with_home_games_spread_evenly(size):
    teams = list(range(1, size + 1))
    pairings = draw(teams, home_and_away=False)
    assert sorted(tuple(sorted(p[1:])) for p in pairings) == list(combinations(teams, 2))
    assert set(Counter((p.round, team) for p in pairings for team in p[1:]).values()) == {1}
    for team in teams:
        venues = "".join("HA"[p.away == team] for p in pairings if team in p[1:])
        assert abs(venues.count("H") - venues.count("A")) <= 1
        assert "HHH" not in venues
        assert "AAA" not in venues


def test_sixteen_teams_play_each_other_home_and_away():
    pairings = draw(range(16), home_and_away=True)
    assert sorted(p[1:] for p in pairings) == list(permutations(range(16), 2))
    assert Counter(p.round for p in pairings) == dict.fromkeys(range(1, 31), 8)


def test_one_team_cannot_be_drawn():
    with pytest.raises(Refusal, match="at least two"):
        draw([1], home_and_away=True)


def open_rounds(size):
    rounds = {}
    for pairing in draw(range(size), home_and_away=False):
        rounds.setdefault(pairing.round, set()).update(pairing[1:])
    return rounds


def test_a_late_joiner_takes_the_place_of_the_bye():
    rounds = open_rounds(5)
    added = fit_in(9, range(5), rounds, home_and_away=False)
    assert [p.round for p in added] == [1, 2, 3, 4, 5]
    assert all(not rounds[p.round] & set(p[1:]) for p in added)


def test_with_no_byes_a_late_joiners_matches_are_spread_over_the_rounds():
    added = fit_in(9, range(4), open_rounds(4), home_and_away=True)
    assert sorted(Counter(p.round for p in added).values()) == [2, 3, 3]
    assert {p[1:] for p in added} == {(9, n) for n in range(4)} | {(n, 9) for n in range(4)}

import csv
import random
from itertools import product

import numpy as np
import pytest

from engine.season.brackets import SYSTEMS, fill
from engine.season.fixtures import draw
from engine.season.forecast import forecast
from engine.season.forecast_ladders import Ladders
from engine.season.forecast_proofs import reach
from engine.season.forecast_terms import CERTAIN, OUT, Position
from engine.season.ladder import TIE_BREAKS, Result, Row, Rules, ladder


def result(home, away, ours, theirs):
    return Result(home, away, ours, theirs, None if ours == theirs else (away, home)[ours > theirs])


def pairs(teams):
    return [(match.home, match.away) for match in draw(range(teams), home_and_away=True)]


def lots(teams):
    return {team: team for team in range(teams)}


def pecking_order(teams, left, system="top4", **more):
    """The lower number has won every match so far, by a little."""
    matches = pairs(teams)
    played = matches[: len(matches) - left]
    results = [result(home, away, 30 + (home < away), 30 + (away < home)) for home, away in played]
    return Position(lots(teams), results, matches[len(played) :], SYSTEMS.get(system), **more)


def random_rules(chance):
    points = chance.choice([(2, 1, 0), (3, 1, 0), (4, 2, 1), (1, 1, 0)])
    return Rules(*points, tuple(chance.sample(list(TIE_BREAKS), chance.randrange(6))))


@pytest.mark.parametrize("seed", range(30))
def test_many_ladders_at_once_are_the_ladders_of_the_seasons_own_rules(seed):
    chance, runs = random.Random(seed), 30
    teams, rules = chance.randint(2, 6), random_rules(chance)
    matches = pairs(teams)
    cut = chance.randrange(len(matches))
    # Tiny scores make every kind of tie common, and teams that never concede.
    played = [result(*pair, chance.randrange(2), chance.randrange(2)) for pair in matches[:cut]]
    scores = np.random.default_rng(seed).integers(0, 2, (len(matches) - cut, 2, runs), np.int32)
    rows = sorted(ladder(lots(teams), played, rules), key=lambda row: row.team)
    ladders = Ladders(rows, played, rules, runs)
    for (home, away), (ours, theirs) in zip(matches[cut:], scores, strict=True):
        ladders.add(home, away, ours, theirs, np.sign(ours - theirs))
        ladders.add(away, home, theirs, ours, np.sign(theirs - ours))
    for run, places in enumerate(ladders.places().T):
        rest = zip(matches[cut:], scores[:, :, run].tolist(), strict=True)
        expected = ladder(lots(teams), played + [result(*p, *s) for p, s in rest], rules)
        assert places.argsort().tolist() == [row.team for row in expected]


@pytest.mark.parametrize("seed", range(40))
def test_no_result_ever_takes_a_team_outside_its_proven_places(seed):
    chance = random.Random(seed)
    teams, rules = chance.randint(4, 7), random_rules(chance)
    matches = pairs(teams)
    cut = len(matches) - chance.choice([0, 1, 1, 2, 4, 11])
    played = [result(*pair, chance.randrange(3), chance.randrange(3)) for pair in matches[:cut]]
    proven = reach(ladder(lots(teams), played, rules), matches[cut:], rules, True, range(teams))
    for _ in range(40):
        rest = [result(*pair, *chance.choices((0, 1, 500), k=2)) for pair in matches[cut:]]
        for row in ladder(lots(teams), played + rest, rules):
            assert row.position in proven[row.team]


def test_a_proof_sees_that_two_chasers_cannot_both_win_when_they_meet():
    rows = [Row(1, points=10), Row(2, points=8), Row(3, points=8), Row(4, points=0)]
    proven = reach(rows, [(2, 3)], Rules(), True, [1, 2, 3, 4])
    assert (proven[1], proven[4]) == (range(1, 3), range(4, 5))


@pytest.mark.parametrize(("system", "draws"), list(product(SYSTEMS, (True, False))))
def test_chances_add_up(system, draws):
    outlooks = forecast(pecking_order(9, 30, system, draws=draws), 500, 1)
    places = np.array([outlook.places for outlook in outlooks])
    assert np.allclose([places.sum(axis=0), places.sum(axis=1)], 1)
    assert sum(outlook.premiers for outlook in outlooks) == pytest.approx(1)
    assert sum(outlook.points for outlook in outlooks) == pytest.approx(2 * 72)
    for outlook in outlooks:
        assert outlook.finals == pytest.approx(sum(outlook.places[: SYSTEMS[system].size]))
        assert outlook.premiers <= outlook.finals


def test_before_a_ball_is_kicked_all_are_equal_and_a_win_is_worth_something():
    for outlook in forecast(pecking_order(8, 56), 20_000, 1):
        assert (outlook.finals, outlook.premiers) == pytest.approx((1 / 2, 1 / 8), abs=0.02)
        assert (outlook.finals_proof, outlook.best, outlook.worst) == ("", 1, 8)
        won, lost = outlook.next_match.finals
        assert won > 0.55 > 0.45 > lost


def test_the_seed_decides_the_forecast():
    position = pecking_order(6, 10)
    assert forecast(position, 300, -5) == forecast(position, 300, -5) != forecast(position, 300, 5)


def test_winning_every_simulated_season_is_not_proof():
    routs = [result(0, rival, 300, 0) for rival in (1, 2, 3)] * 4
    top, *_ = forecast(Position(lots(4), routs, pairs(4) * 3, SYSTEMS["top2"]), 200, 1)
    assert (top.team, top.finals, top.finals_proof) == (0, 1, "")


def test_a_finished_ladder_is_proven_and_a_withdrawn_team_gives_up_its_place():
    outlooks = forecast(pecking_order(6, 0, withdrawn=[1]), 200, 1)
    assert [o.finals_proof for o in outlooks] == [CERTAIN, OUT, CERTAIN, CERTAIN, CERTAIN, OUT]
    assert [o.finals for o in outlooks] == [1, 0, 1, 1, 1, 0]
    assert [(o.best, o.worst) for o in outlooks] == [(place, place) for place in range(1, 7)]


def test_with_no_finals_the_top_of_the_ladder_takes_the_prize():
    first, second, *_ = forecast(pecking_order(4, 0, system=None), 50, 1)
    assert (first.premiers, first.premiers_proof, second.premiers_proof) == (1, CERTAIN, OUT)


def test_the_double_chance_is_worth_what_it_should_be_between_equal_teams():
    draws = [result(*pair, 30, 30) for pair in pairs(8)] * 20
    outlooks = forecast(Position(lots(8), draws, [], SYSTEMS["afl8"]), 20_000, 1)
    assert [o.premiers for o in outlooks] == pytest.approx([3 / 16] * 4 + [1 / 16] * 4, abs=0.01)


@pytest.mark.parametrize("name", SYSTEMS)
def test_finals_already_played_stand(name):
    system, seeds, winners = SYSTEMS[name], list(range(8)), {}
    for number, _ in enumerate(system.ties):
        tie, home, away, _ = fill(system, seeds, winners)[number]
        winners[tie.key, frozenset((home, away))] = away
        slots = fill(system, seeds, winners)
        position = pecking_order(8, 0, name, seeds=seeds[: system.size], slots=slots)
        outlooks = {outlook.team: outlook for outlook in forecast(position, 2000, 1)}
        second_chance = tie.key.startswith("qf")
        assert (outlooks[home].premiers_proof == OUT) != second_chance
        for outlook in outlooks.values():
            assert (outlook.premiers_proof == OUT) == (outlook.premiers == 0)
    assert (outlooks[away].premiers, outlooks[away].premiers_proof) == (1, CERTAIN)


def test_it_beats_the_guess_that_the_top_eight_will_not_change(afl):
    with (afl / "2005-results.csv").open() as file:
        rows = list(csv.DictReader(file))
    ids = {name: number for number, name in enumerate(sorted({row["home"] for row in rows}))}
    sides = ("home", "away")
    season = [
        result(
            *(ids[row[side]] for side in sides),
            *(6 * int(row[f"{side}_goals"]) + int(row[f"{side}_behinds"]) for side in sides),
        )
        for row in rows
    ]
    finalists = {row.team for row in ladder(lots(16), season, Rules())[:8]}
    ours, guess = [], []
    for cut in range(8, len(season), 8):
        to_play = [match[:2] for match in season[cut:]]
        position = Position(lots(16), season[:cut], to_play, SYSTEMS["afl8"])
        for place, outlook in enumerate(forecast(position, 2000, 1), 1):
            made_it = outlook.team in finalists
            assert outlook.finals_proof != (OUT if made_it else CERTAIN)
            ours.append((outlook.finals - made_it) ** 2)
            guess.append((place <= 8) != made_it)
    print(f"Brier score {np.mean(ours):.3f}, against {np.mean(guess):.3f} for the guess")
    assert np.mean(ours) < np.mean(guess)

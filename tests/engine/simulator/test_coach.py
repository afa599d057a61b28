from collections import Counter

from engine.blood_rules.races import RACES
from engine.blood_rules.simulator.automatic.coach import AutomaticCoach
from engine.blood_rules.simulator.match import play
from engine.blood_rules.simulator.random_coach import RandomCoach
from engine.blood_rules.simulator.series import stock_team, totals


def test_he_beats_a_random_coach_with_every_race():
    wins = 0
    for number, race in enumerate(RACES):
        side = number % 2
        coaches = (RandomCoach, AutomaticCoach) if side else (AutomaticCoach, RandomCoach)
        wins += play(stock_team(race), stock_team(race), number, coaches=coaches).winner == side
    assert wins >= 0.95 * len(RACES)


def test_level_sides_play_even_football_with_goals_and_few_draws():
    found = sum(
        (totals(race, race, 1, range(at * 5, at * 5 + 5)) for at, race in enumerate(RACES)),
        Counter(),
    )
    assert abs(found["home_wins"] - found["away_wins"]) < 3 * 80**0.5
    assert found["draws"] <= 8
    assert found["goals"] >= 4 * 80
    for deed in ("behinds", "marks", "passes", "hand_offs", "long_kicks", "blocks", "fouls"):
        assert found[deed] >= 80, deed


def test_elves_beat_halflings():
    assert totals("High Elf", "Halfling", 1, range(20))["home_wins"] >= 17


def test_the_style_suits_the_roster():
    elves, dwarfs = (totals(race, race, 1, range(8)) for race in ("Wood Elf", "Dwarf"))
    assert elves["passes"] + elves["hand_offs"] > 2 * (dwarfs["passes"] + dwarfs["hand_offs"])
    assert dwarfs["blocks"] > elves["blocks"]
    assert dwarfs["long_kicks"] > elves["long_kicks"]

import json
from collections import Counter

import pytest

from engine.blood_rules.game import GAME
from engine.blood_rules.injuries import NIGGLE
from engine.building import cost_plan
from engine.changes import Leave, Miss
from engine.dice import SeededDice
from engine.errors import Refusal
from engine.report import SIDES, Lineup, Occasion
from engine.settle import settle
from engine.simulation import simulator_for
from engine.table import Table

SIMULATOR = simulator_for(GAME)
OCCASION = Occasion(rules=GAME.rules(), needs_winner=True)


def lineup(race, fit=None):
    rules = GAME.rules()
    roster = cost_plan(GAME, rules, GAME.suggest(rules, race, SeededDice(1))).roster
    for player in [] if fit is None else roster.active[: len(roster.active) - fit]:
        player.misses = 1  # the ruckman is the first to go
    return Lineup(race, roster, 150)


def settled(lineups, played):
    table = Table(played.entries.answers, played.rolled, dice=SeededDice(1), roll_rest=True)
    return settle(GAME, OCCASION, lineups, played.entries, table)


def said(replay):
    return [line for frame in replay["frames"] for line in frame.get("say", ())]


@pytest.mark.parametrize("number", range(16))
def test_a_match_makes_a_complete_report_that_agrees_with_its_replay(number):
    races = GAME.races[number], GAME.races[(number * 7 + 2) % 16]
    lineups = dict(zip(SIDES, map(lineup, races), strict=True))
    for player in lineups["home"].roster.active[::3]:
        player.injuries = [NIGGLE, NIGGLE]
    played = SIMULATOR.play(OCCASION, lineups, number, replay=True)
    outcome = settled(lineups, played)
    assert outcome.errors == {}
    assert outcome.complete
    assert outcome.winner
    assert not any(step.typed for step in outcome.steps)
    assert set(played.entries.answers) <= {step.key for step in outcome.steps}
    assert {side: played.periods[side][3] for side in SIDES} == outcome.scores

    replay = json.loads(json.dumps(played.replay))
    states = {move[0]: move[1] for frame in replay["frames"] for move in frame.get("moves", ())}
    fates = {line[1]: line[2] for line in said(replay) if line[0] == "casualty"}
    on_the_field = Counter(
        (SIDES[replay["players"][index]["side"]], replay["players"][index]["id"], fate == "dead")
        for index, fate in fates.items()
        if replay["states"][states[index]] == "casualty" and fate != "badly hurt"
    )
    in_the_report = Counter(
        (side, change.player, isinstance(change, Leave))
        for side in SIDES
        for change in outcome.changes[side]
        if isinstance(change, Leave | Miss)
    )
    assert in_the_report == on_the_field


@pytest.mark.parametrize("fit", [1, 2, 5, 11, 17])
def test_a_short_side_with_no_ruckman_plays(fit):
    lineups = {"home": lineup("Goblin", fit), "away": lineup("Orc")}
    outcome = settled(lineups, SIMULATOR.play(OCCASION, lineups, fit))
    assert outcome.errors == {}
    assert outcome.complete


def test_a_side_with_nobody_concedes():
    lineups = {"home": lineup("Human", 0), "away": lineup("Orc")}
    played = SIMULATOR.play(OCCASION, lineups, 1, replay=True)
    assert played.entries.conceded == "home"
    assert ["concedes", "Human"] in said(played.replay)
    outcome = settled(lineups, played)
    assert (outcome.winner, outcome.complete) == ("away", True)


def test_two_sides_with_nobody_are_refused():
    with pytest.raises(Refusal, match="Neither Human nor Orc has a fit player"):
        SIMULATOR.play(OCCASION, {"home": lineup("Human", 0), "away": lineup("Orc", 0)}, 1)


def test_trials_and_replays_are_the_same_matches_and_leave_the_teams_alone():
    lineups = {"home": lineup("Skaven"), "away": lineup("Norse")}
    for seed, trial in enumerate(SIMULATOR.trials(OCCASION, lineups, range(3))):
        played = SIMULATOR.play(OCCASION, lineups, seed, replay=True)
        assert (trial.home, trial.away) == (played.periods["home"][3], played.periods["away"][3])
        assert played.entries == SIMULATOR.play(OCCASION, lineups, seed).entries
    assert lineups == {"home": lineup("Skaven"), "away": lineup("Norse")}

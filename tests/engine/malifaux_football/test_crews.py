"""Hiring a crew, and what a match leaves behind."""

import pytest

from engine.building import cost_plan
from engine.errors import Refusal
from engine.malifaux_football.game import GAME
from engine.report import Entries, SideEntries
from tests.engine.playing import build, changed, plan, play, suggested

CARD = {"price": 7, "base": "50", "ht": 3, "df": 3, "wp": 6, "wd": 12, "melee_range": 3}
CARD |= {"melee": "3 4 6", "ranged": "1/2B/4", "use_soulstone": "on"}


def minions(*prices):
    return plan("Guild", ("Master", {"cache": 3}), *(("Minion", {"price": p}) for p in prices))


def test_a_model_is_typed_in_from_its_card():
    model = build(GAME, plan("Outcasts", ("Minion", CARD))).players[1]
    assert (model.price, model.profile) == (7, {"ht": 3, "df": 3, "wp": 6, "wd": 12})
    assert GAME.describe(model) == [
        "cost 7",
        "50 mm base",
        'melee 3/4/6 at 3"',
        "ranged 1/2/4",
        "Use Soulstone",
    ]
    costing = cost_plan(GAME, GAME.rules(), plan("Outcasts", ("Minion", {"melee": "3/4"})))
    assert costing.errors[0].field == "melee"


def test_a_crew_is_hired_within_the_agreed_soulstones():
    assert cost_plan(GAME, GAME.rules(), minions(15, 15)).faults == []
    over = cost_plan(GAME, GAME.rules({"budget": 25}), minions(15, 11))
    assert over.faults[0] == "That is 1 soulstones over the budget."
    assert GAME.refund(over.roster.players[2]) == 15


@pytest.mark.parametrize(("spent", "pool"), [(30, "3"), (28, "5"), (10, "8")])
def test_the_pool_is_the_cache_and_what_is_unspent_up_to_eight(spent, pool):
    crew = build(GAME, minions(spent))
    table, home, _ = play(GAME, crew, crew).outcome.steps
    assert home.working == pool
    assert table.working.startswith(
        '24" square, with the ball in the middle. Crews deploy within 6"'
    )


def test_a_card_can_be_corrected():
    crew = build(GAME, minions(5))
    after = changed(crew, GAME.act(crew, crew.players[2], "retype", {"df": 6, "ranged": "2-3-4"}))
    assert (after.players[2].stat("df"), after.players[2].details["ranged"]) == (6, "2/3/4")
    with pytest.raises(Refusal, match="weak/moderate/severe"):
        GAME.act(crew, crew.players[2], "retype", {"melee": "lots"})


def test_most_points_wins_and_nothing_carries_over_but_the_record():
    crew = suggested(GAME)
    entries = Entries(SideEntries({2: {"goals": 1, "killed": 2}}), SideEntries({1: {"kills": 2}}))
    match = play(GAME, crew, crew, entries, seed=None)
    assert (match.outcome.complete, match.outcome.winner) == (True, "home")
    assert (match.home.players, match.home.treasury) == (crew.players, crew.treasury)
    assert match.home.career(2) == {"matches": 1, "goals": 1, "killed": 2}


def test_a_level_final_plays_on():
    crew = suggested(GAME)
    assert play(GAME, crew, crew).outcome.complete
    assert "plays on until a side leads" in play(GAME, crew, crew, needs_winner=True).faults

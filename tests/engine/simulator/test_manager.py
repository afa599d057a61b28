import random

import pytest

from engine.blood_rules.game import GAME
from engine.blood_rules.injuries import NIGGLE
from engine.building import limits, recruit, worsened
from engine.dice import SeededDice
from engine.game import Pick
from engine.simulation import Amend, Buy, Release
from engine.table import Table
from tests.engine.simulator.test_in_league import SIMULATOR, lineup

RULES = GAME.rules()


def shop(roster):
    """Runs the errands, and checks the treasury and the limits after each."""
    catalogue = GAME.catalogue(RULES, roster.race)
    errands = SIMULATOR.shopping(RULES, roster, SeededDice(1))
    for errand in errands:
        before = limits(GAME, RULES, roster)
        match errand:
            case Pick():
                id = max(roster.players) + 1
                player, cost = recruit(GAME, RULES, catalogue, errand, id=id, founding=False)
                roster.players[id] = player
                roster.treasury -= cost
            case Buy(item):
                roster.stock[item] = roster.stock.get(item, 0) + 1
                roster.treasury -= catalogue.item(item).later_price
            case Amend(player, values):
                roster.players[player].role = values["role"]
            case Release(player):
                roster.players[player].gone = "retired"
        assert roster.treasury >= 0
        assert worsened(before, limits(GAME, RULES, roster)) == []
    return errands


def cut_down(race, size, gold):
    roster = lineup(race).roster
    roster.treasury = gold
    for player in roster.active[: len(roster.active) - size]:
        player.gone = "dead"
    return roster


@pytest.mark.parametrize("race", GAME.races)
def test_shopping_keeps_to_the_treasury_and_the_limits(race):
    chooser = random.Random(race)
    for _ in range(12):
        roster = cut_down(
            race, chooser.randint(0, 18), chooser.choice((0, 6, 15, 40, 300)) * 10_000
        )
        for player in roster.active:
            player.injuries = [NIGGLE] * chooser.choice((0, 0, 0, 2))
        shop(roster)
        assert not roster.active or "Ruckman" in {player.role for player in roster.active}
        assert shop(roster) == []


def test_the_dead_are_replaced_before_anything_else_is_bought():
    roster = cut_down("Human", 15, 150_000)
    stock = dict(roster.stock)
    shop(roster)
    assert (len(roster.active), roster.treasury, roster.stock) == (18, 0, stock)


def test_a_short_side_saves_for_a_player():
    roster = cut_down("Wood Elf", 17, 60_000)
    roster.stock["apothecary"] = 0
    shop(roster)
    assert roster.treasury == 60_000


def test_a_worn_out_player_is_replaced():
    roster = cut_down("Human", 18, 200_000)
    crock = roster.active[5]
    crock.losses = {"ag": 1}
    assert Release(crock.id) in shop(roster)
    assert len(roster.active) >= 18


@pytest.mark.parametrize(
    ("race", "role", "dice", "taken"),
    [
        ("High Elf", "Forward", "5 6", "ag"),
        ("High Elf", "Forward", "2 2", "Shot"),
        ("Chaos", "Defender", "1 2", "Block"),
        ("Chaos", "Defender", "6 6", "st"),
    ],
)
def test_an_advance_suits_the_players_role(race, role, dice, taken):
    roster = lineup(race).roster
    player = next(player for player in roster.active if player.role == role)
    table = Table({"advance": dice})
    GAME.advance(roster, player, table)
    assert SIMULATOR.choose_advance(player, table.steps[-1].options) == taken

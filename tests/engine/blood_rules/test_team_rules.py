"""Building a Blood Rules team, its rating, and its players' advances."""

import json

import pytest

from engine.blood_rules.game import GAME
from engine.building import cost_plan, limits, worsened
from engine.changes import Edit, Experience, Gain, Leave, Lose, Stock
from engine.dice import SeededDice
from engine.errors import Refusal
from tests.conftest import published
from tests.engine.playing import advance, build, changed, plan

RUCK = ("Line", {"role": "Ruckman"})
EIGHTEEN = (RUCK, *["Line"] * 15, "Catcher", "Thrower")  # 940,000 as Humans


def costed(*picks, race="Human", settings=None, **stock):
    return cost_plan(GAME, GAME.rules(settings), plan(race, *picks, **{"fan_factor": 1} | stock))


@pytest.fixture
def team():
    return costed(*EIGHTEEN).roster


def test_the_roster_table_is_the_published_one():
    table = json.loads(published("rules/rosters.json").read_text())
    assert list(GAME.races) == [race["name"] for race in table["races"]]
    for race in table["races"]:
        catalogue = GAME.catalogue(GAME.rules(), race["name"])
        hired = [row | {"max": 2} for row in table["big_guys"] if race["name"] in row["races"]]
        columns = ("name", "max", "cost", "ma", "st", "ag", "av", "skills", "categories")
        assert [
            (p.name, p.most, p.price, *p.profile.values(), list(p.skills), list(p.categories))
            for p in catalogue.positions
        ] == [tuple(row[column] for column in columns) for row in race["positions"] + hired]
        assert catalogue.item("rerolls").price == race["reroll_cost"]


def test_what_is_left_of_a_million_and_a_half_goes_to_the_treasury():
    costing = costed(*EIGHTEEN, rerolls=2, fan_factor=4, apothecary=1, coaches=1, cheerleaders=2)
    assert costing.spent == 940_000 + 100_000 + 40_000 + 50_000 + 10_000 + 20_000
    assert (costing.roster.treasury, costing.faults) == (340_000, [])
    assert GAME.rating(GAME.rules(), costing.roster)[0] == 150


@pytest.mark.parametrize(
    ("picks", "stock", "fault"),
    [
        (EIGHTEEN[:17], {}, "Players: 17, but there must be at least 18."),
        ((*EIGHTEEN, *["Catcher"] * 4), {}, "Players: 22, but the most allowed is 21."),
        ((*EIGHTEEN, "Line"), {}, "Line: 17, but the most allowed is 16."),
        ((*EIGHTEEN, *["Ogre"] * 3), {}, "Big Guys: 3, but the most allowed is 2."),
        ((*EIGHTEEN, "Catcher", "Catcher", "Ogre", "Ogre"), {}, "Players: 22, but the most"),
        ((*EIGHTEEN[1:], "Line"), {}, "Ruckmen: 0, but there must be at least 1."),
        ((*EIGHTEEN, ("Catcher", {"number": 3})), {}, "Only one can wear No. 3"),
        (EIGHTEEN, {"fan_factor": 0}, "Fan factor: 0, but there must be at least 1."),
        (EIGHTEEN, {"fan_factor": 10}, "Fan factor: 10, but the most allowed is 9."),
        (EIGHTEEN, {"apothecary": 2}, "Apothecary: 2, but the most allowed is 1."),
        (EIGHTEEN, {"rerolls": 12}, "That is 50,000 gold over the budget."),
    ],
)
def test_a_team_outside_a_limit_is_told_which(picks, stock, fault):
    assert fault in " ".join(costed(*picks, **stock).faults)


def test_only_the_races_own_players_and_big_guys_can_be_hired():
    for stranger in ("Gutter Runner", "Troll"):
        with pytest.raises(Refusal, match=f"Human team cannot hire a “{stranger}”"):
            costed(*EIGHTEEN, stranger)


def test_the_cap_is_21_for_goblins_too_unless_the_league_raises_it():
    assert GAME.catalogue(GAME.rules(), "Goblin").most == 21
    assert costed(*EIGHTEEN, *["Catcher"] * 4, settings={"roster_cap": 22}).faults == []


def test_the_undead_have_no_apothecary_and_later_prices_differ():
    with pytest.raises(Refusal, match="cannot buy “apothecary”"):
        GAME.catalogue(GAME.rules(), "Undead").item("apothecary")
    human = GAME.catalogue(GAME.rules(), "Human")
    assert (human.item("rerolls").later_price, human.item("fan_factor").later_price) == (
        100_000,
        None,
    )


def test_a_role_can_change_but_the_last_ruckman_stays_and_a_team_may_fall_below_18(team):
    def broken(*changes):
        after = limits(GAME, GAME.rules(), changed(team, list(changes)))
        return [limit.label for limit in worsened(limits(GAME, GAME.rules(), team), after)]

    assert broken(Edit(2, {"role": "Forward"})) == []
    assert broken(Edit(1, {"role": "Forward"})) == broken(Leave(1, "retired")) == ["Ruckmen"]
    assert broken(Leave(2, "retired"), Stock("fan_factor", 12)) == []
    assert changed(team, [Edit(2, {"role": "Forward"})]).players[2].categories == ["General"]


def test_a_finalist_team_buys_skills_and_a_third_big_guy():
    extras = ("Catcher", {"extra_skills": 1}), ("Ogre", {"extra_skills": 2}), "Ogre", "Ogre"
    costing = costed(*EIGHTEEN[:17], *extras, settings={"finalists": True})
    spent = 870_000 + 80_000 + 160_000 + 240_000 + 10_000
    assert (costing.faults, costing.roster.treasury) == ([], 2_000_000 - spent)
    catcher, ogre = costing.roster.players[18], costing.roster.players[19]
    assert [(p.experience, GAME.advances_due(p)) for p in (catcher, ogre)] == [(6, 1), (11, 2)]
    # The 50,000 spent on skills counts only as their 17 experience.
    assert GAME.rating(GAME.rules({"finalists": True}), costing.roster)[0] == 195 + 3
    three = costed(("Line", {"extra_skills": 3}), settings={"finalists": True})
    assert three.errors[0].field == "extra_skills"


@pytest.mark.parametrize("settings", [{"finalists": True}, {"roster_cap": 30, "budget": 4_000_000}])
def test_suggestions_follow_the_leagues_settings(settings):
    for race in GAME.races:
        planned = GAME.suggest(GAME.rules(settings), race, SeededDice(race))
        assert len(build(GAME, planned, **settings).active) >= 18


def test_a_suggested_finalist_spends_its_budget_and_has_skills_to_roll():
    for race in GAME.races:
        planned = GAME.suggest(GAME.rules({"finalists": True}), race, SeededDice(race))
        team = build(GAME, planned, finalists=True)
        due = [GAME.advances_due(player) for player in team.active]
        assert sum(due) >= 5
        assert team.treasury < 20_000 or set(due) == {2}


def test_a_commissioners_edits_change_prices_limits_and_profiles():
    edits = {"Line.price": 40_000, "Line.most": 12, "Line.ma": 7, "rerolls.price": 30_000}
    human = GAME.catalogue(GAME.rules({}, {"Human": edits}), "Human")
    line = human.position("Line")
    assert (line.price, line.most, line.profile["ma"]) == (40_000, 12, 7)
    assert human.item("rerolls").later_price == 60_000


@pytest.mark.parametrize(
    ("experience", "title", "due"),
    [
        (5, "Rookie", 0),
        (6, "Experienced", 1),
        (11, "Veteran", 2),
        (25, "Veteran", 2),
        (26, "Emerging Star", 3),
        (51, "Star Player", 4),
        (101, "Super-Star", 5),
        (151, "Mega-Star", 6),
        (251, "Legend", 7),
    ],
)
def test_each_level_earns_one_roll(team, experience, title, due):
    player = changed(team, [Experience(1, experience)]).players[1]
    assert (GAME.level(player).title, GAME.advances_due(player)) == (title, due)


def offered(roster, dice, id=17):
    _, table = advance(GAME, changed(roster, [Experience(id, 6)]), id, {"advance": dice})
    return set(dict(table.steps[-1].options))


@pytest.mark.parametrize(
    ("dice", "stats", "any_category"),
    [
        ("4 5", set(), False),
        ("1 1", set(), True),
        ("4 6", {"ma"}, False),
        ("5 5", {"ma"}, True),
        ("5 6", {"ag"}, False),
        ("6 6", {"st"}, True),
    ],
)
def test_what_a_catcher_may_take_for_each_roll(team, dice, stats, any_category):
    options = offered(team, dice)
    assert options & {"ma", "st", "ag", "av"} == stats
    assert {"Block", "Leap"} <= options
    assert ({"Strong Mark", "Shot"} <= options) == any_category
    assert not {"Catch", "Hail Mary Pass", "Regenerate"} & options


def test_no_stat_rises_more_than_two_or_above_ten(team):
    assert "ma" in offered(changed(team, [Gain(17, "ma")]), "4 6")
    assert "ag" not in offered(changed(team, [Gain(17, "ag", 2)]), "5 6")
    team.players[17].base["ma"] = 10
    assert "ma" not in offered(team, "4 6")


def test_an_advance_is_used_up_and_leaves_the_price(team):
    team = changed(team, [Experience(17, 6)])
    after, _ = advance(GAME, team, 17, {"advance": "2 3", "take": "Block"})
    catcher = after.players[17]
    assert (catcher.learned, catcher.price, GAME.advances_due(catcher)) == (["Block"], 70_000, 0)
    _, table = advance(GAME, team, 17, {"advance": "2 3", "take": "st"})
    assert not table.complete


def test_no_stat_loses_more_than_two_or_falls_below_one(team):
    team.players[1].base["ag"] = 1
    player = changed(team, [Lose(1, "ma", 2)] * 3 + [Lose(1, "ag", 2)]).players[1]
    assert (player.stat("ma"), player.stat("ag")) == (4, 1)

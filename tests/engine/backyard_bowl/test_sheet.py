"""Keeping a Backyard Bowl match on the sheet."""

from fractions import Fraction

import pytest

from engine.backyard_bowl.game import GAME
from engine.errors import Refusal
from tests.engine.backyard_bowl.bands import HERO, LEADER, band, group, usual
from tests.engine.playing import Keeper


def started(home=None, away=None, **more):
    keeper = Keeper(GAME, home or usual(), away or usual(), **more)
    keeper.follow("1 2")
    keeper.follow("2 1")
    keeper.do("start")
    return keeper


def test_the_side_is_picked_for_the_coach_who_may_change_it_within_the_limits():
    home = band(LEADER, group(5), group(5), group(2, large=True), group(1, kind="animal"))
    keeper = Keeper(GAME, home, usual())
    assert [keeper.place(f"home-{key}") for key in ("3-5", "4-1", "5")] == [
        "field",
        "bench",
        "missing",
    ]
    keeper.do("swap", "home-4-1", "home-3-5")
    with pytest.raises(Refusal, match="Only one Large warrior"):
        keeper.do("swap", "home-4-2", "home-1")
    assert keeper.state.entries.home.tallies == {3: {"benched": 1}, 4: {"benched": 1}}
    assert keeper.report().outcome.complete


def test_an_old_wound_and_both_roll_offs_come_before_the_start():
    home = band(LEADER, (HERO, {"injuries": "Old battle wound"}), group(5), group(5))
    keeper = Keeper(GAME, home, usual())
    with pytest.raises(Refusal, match=r"Old battle wound.*who sets up first.*who starts"):
        keeper.do("start")
    assert keeper.place("home-4-5") == "bench"
    keeper.do("step", dice="1", key="old-wound-home-2")
    assert (keeper.place("home-2"), keeper.place("home-4-5")) == ("missing", "field")
    assert keeper.report().outcome.complete


def test_eight_turns_for_each_side_and_equal_shares_are_a_draw():
    keeper = started()
    for turn in range(1, 9):
        for side in ("Home", "Away"):
            assert keeper.sheet.clock(keeper.state) == f"Turn {turn} of 8, {side}"
            keeper.do("end_turn")
    assert (keeper.state.phase, keeper.counter("Result")) == ("over", "A draw")


def test_a_goal_ends_the_turn_and_everyone_sets_up_again_unless_it_is_the_last():
    keeper = started()
    keeper.do("stunned", "home-3")
    keeper.do("add_goal", "home-2")
    assert (keeper.sheet.clock(keeper.state), keeper.place("home-3")) == (
        "Turn 2 of 8, Away",
        "field",
    )
    assert [prompt.action for prompt in keeper.prompts] == ["set_up_first", "starts"]
    keeper.do("set_turn", "home", turn=8)
    keeper.do("add_goal", "home-4-2")
    assert (keeper.state.phase, keeper.counter("Result")) == ("over", "Home win")
    assert keeper.state.entries.home.tallies == {2: {"goals": 1}, 4: {"goals": 1}}


def test_level_goals_go_to_the_side_with_more_of_its_warriors_left():
    keeper = started()
    keeper.do("leave_field", "home-4-1")
    keeper.do("full_time")
    assert keeper.counter("On the field", "home") == "8 of 9 (89%)"
    assert (keeper.counter("Result"), keeper.report().outcome.winner) == ("Away win", "away")
    assert not keeper.sheet.level(keeper.state)


def test_a_pass_is_followed_through_its_scatter_and_fumbles_to_the_catch():
    keeper = started(usual(bs=5))
    assert keeper.odds("pass", "home-2", "home-3")["An accurate pass."] == Fraction(5, 6)
    keeper.do("pass", "home-1", "home-3", "3")
    keeper.follow("5")
    assert keeper.follow("3").outcome == "fumble"
    keeper.follow("5 6 6 1")
    assert (keeper.counter("Ball"), keeper.prompts) == ("P3", [])
    keeper.do("hand_off", "home-2", dice="1")
    keeper.do("pass", "home-2", "home-1", "2")
    keeper.follow("4")
    tallies = {1: {"passes": 1, "catches": 1}, 2: {"passes": 1}, 3: {"catches": 1}}
    assert keeper.state.entries.home.tallies == tallies


def test_a_pass_caught_by_another_or_thrown_in_anger_earns_nothing():
    keeper = started()
    keeper.do("pass", "home-1", "home-3", "3")
    keeper.follow("1 2")
    keeper.do("catch", "home-2", dice="1")
    keeper.do("unfriendly_pass", "home-2", "away-2", "3")
    keeper.follow("5")
    keeper.follow("1")
    entries = keeper.state.entries
    assert (keeper.state.carrier, entries.home.tallies, entries.away.tallies) == ("away-2", {}, {})


@pytest.mark.parametrize("injury", "135")
def test_a_carrier_who_is_knocked_down_stunned_or_put_out_fumbles(injury):
    keeper = started()
    keeper.do("pick_up", "away-2", dice="1")
    keeper.do("fight", "home-2", "away-2", f"4 4 {injury}")
    assert keeper.counter("Ball") == "Loose"
    assert keeper.follow("5 1 2").outcome == "loose"


def test_a_stunned_warrior_gets_up_over_his_own_turns():
    keeper = started()
    keeper.do("fight", "home-2", "away-2", "4 4 3")
    places = []
    for _ in range(3):
        keeper.do("end_turn")
        places.append(keeper.place("away-2"))
    assert places == ["knocked_down", "knocked_down", "field"]
    with pytest.raises(Refusal, match="turn that he stands up"):
        keeper.do("break_away", "away-2", dice="1")


def test_wounds_stay_lost():
    keeper = started(away=usual(w=2))
    keeper.do("fight", "home-2", "away-2", "4 4")
    assert keeper.state.figures["away-2"].note == "1 of 2 Wounds"
    assert keeper.do("fight", "home-2", "away-2", "4 4 5").outcome == "out_of_action"


def test_a_foul_puts_the_victim_out_and_may_eject_the_attacker():
    keeper = started()
    keeper.do("fight", "home-2", "away-4-1", "4 4 1 1")
    with pytest.raises(Refusal, match="downed this phase"):
        keeper.do("foul", "home-2", "away-4-1", "5 1 5")
    keeper.do("foul", "home-3", "away-4-1", "5 1 5")
    assert (keeper.place("home-3"), keeper.place("away-4-1")) == ("ejected", "out_of_action")
    match = keeper.report({"casualty-1": "6"})
    assert match.home.career(3) == {"matches": 1, "ejected": 1, "casualties": 1}


def test_a_failed_break_away_gives_each_opponent_a_free_hit_before_the_stumble():
    keeper = started(band((LEADER, {"ld": 9}), HERO, group(5)))
    passing = keeper.odds("break_away", "home-2", test="leadership", near_leader="on")
    assert Fraction(5, 6) in passing.values()
    keeper.do("break_away", "home-2", dice="6 5", opponents=2, to_edge=2)
    assert [prompt.action for prompt in keeper.prompts] == ["free_hit"] * 2
    keeper.do("free_hit", "away-2", "home-2", "4 1")
    keeper.do("free_hit", "away-3", "home-2", "4 5")
    [casualty] = keeper.state.entries.casualties
    assert (casualty.cause, casualty.by, keeper.place("home-2")) == ("fight", 3, "out_of_action")


def test_a_spell_does_not_work_just_because_its_difficulty_was_left_out():
    with pytest.raises(Refusal, match="Give the spell’s difficulty"):
        started(usual(caster="wizard")).do("spell", "home-2", dice="1 1 6")


def test_a_caster_tries_once_a_turn_and_cannot_score_on_his_own_haste():
    keeper = started(usual(caster="wizard"))
    keeper.do("spell", "home-2", dice="4 4 1", difficulty=7, hastens="on")
    for action, why in (("spell", "one try a turn"), ("add_goal", "raised his movement")):
        with pytest.raises(Refusal, match=why):
            keeper.do(action, "home-2", roll=True)
    keeper.do("end_turn")
    keeper.do("end_turn")
    keeper.do("spell", "home-2", dice="1 2 2", difficulty=7)
    assert keeper.place("home-2") == "ejected"


def test_a_drug_changes_one_warrior_for_this_match_only():
    keeper = started()
    keeper.do("adjust", "home-4-1", stat="i", by=2)
    chances = [keeper.odds("pick_up", f"home-4-{n}")["He has the ball."] for n in (1, 2)]
    assert chances == [Fraction(5, 6), Fraction(1, 2)]
    assert keeper.report().home.players[4].stat("i") == 3

from fractions import Fraction

import pytest

from engine.changes import Injure, Leave
from engine.errors import Refusal
from engine.sheet import keeping, story
from engine.sheet.entries import Entry
from engine.sheet.steps import open_steps
from tests.engine.sheet.pad import Pad, side

REROLL = "Use a team re-roll"


@pytest.fixture
def pad():
    return Pad().start()


def test_the_steps_before_the_match_come_first():
    pad = Pad(side({"injuries": ["Niggling injury"]}, {"skills": ["Take Root"]}, {"misses": 1}))
    with pytest.raises(Refusal, match="has not started"):
        pad.do("add_goal", "home-4")
    with pytest.raises(
        Refusal, match=r"Gate, Niggling injury of No\. 1 P1, Weather, The toss, Take"
    ):
        pad.do("start")
    pad.do("step", key="niggle-home-1", dice="1")
    pad.do("take_root", "home-2", dice="3")
    pad.start()
    assert [pad.place(f"home-{n}") for n in (1, 2, 3, 19)] == [
        "missing",
        "resting",
        "missing",
        "field",
    ]
    pad.do("end_quarter")
    assert pad.place("home-2") == "resting"
    pad.do("end_quarter")
    assert pad.place("home-2") == "field"


def test_a_match_is_four_quarters_of_eight_turns_each_and_the_receiver_alternates(pad):
    for quarter, receiver in enumerate(("Home", "Away", "Home", "Away"), 1):
        assert pad.clock == f"Quarter {quarter}, {receiver} turn 1"
        for _ in range(16):
            pad.do("end_turn")
        with pytest.raises(Refusal, match="Every turn"):
            pad.do("end_turn")
        pad.do("end_quarter")
    assert pad.clock == "Full time"


def test_a_goal_ends_the_turn_and_the_side_that_conceded_receives(pad):
    pad.do("add_knock_out", "away-1")
    pad.do("add_goal", "home-2")
    assert (pad.score, pad.clock) == (("1.0 (6)", "0.0 (0)"), "Quarter 1, Away turn 1")
    assert pad.due == [("recovery", "away-1"), ("kick_off", "")]
    assert pad.place("away-19") == "field"
    pad.do("recovery", "away-1", dice="4")
    assert (pad.place("away-1"), pad.state.entries.away.ticks) == ("reserve", {})


def test_a_reroll_is_offered_after_the_dice_once_a_turn_and_comes_back_at_half_time(pad):
    assert pad.do("pick_up", "home-1", dice="2").outcome == "failed"
    second = pad.amend(REROLL, "3")
    assert (second.outcome, second.dice, second.offers) == ("passed", "2 3", [])
    assert pad.do("dodge", "home-1", dice="1").offers == []
    with pytest.raises(Refusal, match="already used"):
        pad.do("use_reroll", side="home")
    pad.do("end_quarter")
    assert pad.counter("home", "Re-rolls") == "1"
    pad.do("end_quarter")
    assert pad.counter("home", "Re-rolls") == "2"


def test_undoing_a_reroll_brings_back_the_first_roll_and_the_reroll(pad):
    pad.do("shot", "home-1", dice="2")
    pad.amend(REROLL, "6")
    assert pad.score[0] == "1.0 (6)"
    pad.undo()
    assert (pad.score[0], pad.counter("home", "Re-rolls")) == ("0.0 (0)", "2")
    assert pad.due[0] == ("missed_shot", "home-1")


def test_only_the_moving_side_has_a_reroll_and_a_leader_adds_one():
    pad = Pad(side({"skills": ["Leader"]})).start()
    assert pad.do("catch", "away-1", dice="1").offers == []
    assert pad.counter("home", "Re-rolls") == "3"
    pad.do("send_off", "home-1")
    assert pad.counter("home", "Re-rolls") == "2"


def test_odds_use_the_real_profile_the_weather_and_what_the_turn_has_spent():
    pad = Pad(side({"skills": ["Dodge"]})).start(weather="5 6")

    def chance(action):
        return keeping.preview(pad.sheet, pad.lines, Entry(action=action, actor="home-1"))[0][0][1]

    assert chance("pick_up") == Fraction(1, 2)  # 4+, +1, and -1 for the rain
    assert chance("dodge") == Fraction(8, 9)
    pad.do("dodge", "home-1", dice="1 5")
    assert chance("dodge") == Fraction(2, 3)
    pad.do("end_turn")
    assert chance("dodge") == Fraction(8, 9)


def test_typed_dice_are_asked_for_one_by_one_and_must_come_out_even(pad):
    entry = Entry(action="knockdown", actor="home-1", dice="6 6 3")
    needed = keeping.preview(pad.sheet, pad.lines, entry)[1].needed
    assert needed.sentence == "Injury: roll a D6 (die 2 of 2)."
    for dice, why in (
        ("6", "More dice"),
        ("1 1 1", "1 more"),
        ("7 1", "cannot show 7"),
        ("x", "number"),
    ):
        with pytest.raises(Refusal, match=why):
            pad.do("knockdown", "home-1", dice=dice)


def test_a_block_leads_through_armour_to_a_casualty_that_the_report_does_not_roll_again(pad):
    pad.do("block", "home-1", "away-2", dice="6")
    assert pad.due[0] == ("knockdown", "away-2")
    pad.do("knockdown", "away-2", "home-1", dice="5 4 5 5")
    pad.do("step", key="casualty-1", dice="5")
    pad.do("step", key="casualty-1-serious", dice="5 3")
    assert (pad.place("away-2"), pad.state.figures["away-2"].note) == ("hurt", "seriously injured")
    assert Injure(2, "Niggling injury") in pad.report().changes["away"]
    with pytest.raises(Refusal, match="Hurt"):
        pad.do("add_goal", "away-2")


def test_a_roll_by_the_app_is_the_reports_roll_too(pad):
    pad.do("add_casualty", "away-2", "home-1")
    face = int(pad.do("step", key="casualty-1", roll=True).dice)
    step = next(step for step in pad.report().steps if step.key == "casualty-1")
    assert (step.faces, step.typed) == ((face,), False)
    with pytest.raises(Refusal, match="already rolled"):
        pad.do("step", key="casualty-1", roll=True)


def test_mighty_blow_does_not_help_the_player_who_was_blocked():
    pad = Pad(away=side({"skills": ["Mighty Blow"]})).start()
    assert pad.do("knockdown", "home-1", "away-1", dice="4 4", own_block="on").outcome == "unhurt"
    assert pad.do("knockdown", "home-1", "away-1", dice="4 4 1 1").outcome == "stunned"


def test_the_stronger_side_may_keep_another_block_die(pad):
    assert pad.do("block", "home-1", "away-1", dice="6 3", assists=1).outcome == "defender_down"
    (offer,) = pad.lines[-1].result.offers
    assert pad.amend(offer.label).outcome == "pushed"


def test_the_apothecary_treats_one_player_a_match():
    pad = Pad(side(apothecary=1)).start()
    pad.do("add_casualty", "home-1")
    pad.do("step", key="casualty-1", dice="6")
    assert [step.label for step in open_steps(pad.sheet, pad.state)] == ["Apothecary for No. 1 P1"]
    pad.do("step", key="casualty-1-apothecary", dice="treat")
    pad.do("step", key="casualty-1-apothecary-roll", dice="2")
    assert pad.place("home-1") == "reserve"
    assert not any(isinstance(change, Leave) for change in pad.report().changes["home"])
    pad.do("add_knock_out", "home-2")
    with pytest.raises(Refusal, match="already treated"):
        pad.do("treat", "home-2", dice="6")


def test_a_fouling_side_is_watched_and_has_one_foul_a_turn(pad):
    assert pad.do("foul", "home-1", "away-1", dice="1 1 4").outcome == "unhurt"
    with pytest.raises(Refusal, match="one foul"):
        pad.do("foul", "home-2", "away-1", dice="1 1 4")
    pad.do("end_turn")
    pad.do("end_turn")
    pad.do("foul", "home-2", "away-1", dice="1 1 4")
    assert pad.state.entries.home.ticks == {2: ["sent_off"]}


def test_only_contested_marks_count_and_a_rushed_behind_is_nobodys(pad):
    pad.do("mark", "home-1", dice="6")
    pad.do("mark", "home-2", dice="6", tackle_zones=1)
    pad.do("interception", "home-3", dice="6")
    pad.do("behind", "home-4")
    entered = pad.state.entries.home
    assert (entered.tallies, entered.uncredited) == (
        {2: {"marks": 1}, 3: {"marks": 1}},
        {"behinds": 1},
    )


def test_a_riot_takes_turns_from_both_sides(pad):
    pad.do("kick_off", dice="1 1")
    pad.do("riot", dice="3")
    assert (pad.clock, pad.counter("away", "Turn")) == ("Quarter 1, Home turn 4", "3 of 8")


def test_cheering_fans_win_a_reroll_and_a_blitz_costs_no_turn(pad):
    pad.do("kick_off", dice="1 4")
    pad.do("contest", dice="1 6")
    assert pad.counter("away", "Re-rolls") == "3"
    pad.do("kick_off", dice="5 5")
    pad.do("end_turn")
    assert (pad.clock, pad.counter("away", "Turn")) == ("Quarter 1, Home turn 1", "0 of 8")


def test_invaders_hit_different_players_of_the_side_that_lost(pad):
    pad.do("kick_off", dice="6 6")
    pad.do("contest", dice="6 6 1 1")
    pad.do("invasion", dice="2")
    pad.do("strike", side="away", dice="1")
    pad.do("strike", side="away", dice="1")
    assert pad.due == [("injury", "away-1"), ("injury", "away-2")]


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        (("block", "home-1", "home-2"), "must be an opponent"),
        (("block", "home-1"), "Choose: defender"),
        (("add_goal", "home-99"), "no part"),
        (("add_goal",), "which side"),
        (("dance",), "nothing called"),
        (("riot",), "not due"),
        (("leap", "home-1"), "Leap"),
    ],
)
def test_an_illegal_entry_is_refused_with_the_reason(pad, entry, why):
    with pytest.raises(Refusal, match=why):
        pad.do(*entry, roll=True)


def test_an_earlier_entry_can_be_taken_back_unless_a_later_one_needs_it(pad):
    pad.do("add_goal", "home-1")
    goal = pad.last
    pad.do("add_casualty", "away-1")
    first_casualty = pad.last
    pad.do("step", key="casualty-1", dice="6")
    pad.do("add_casualty", "away-2")
    pad.undo(goal)
    assert pad.score[0] == "0.0 (0)"
    for needed in (first_casualty, "1"):
        with pytest.raises(Refusal, match="later entry depends"):
            pad.undo(needed)
    with pytest.raises(Refusal, match="already undone"):
        pad.undo(goal)


def test_the_story_has_running_scores_and_each_swing(pad):
    pad.do("add_goal", "home-1")
    pad.do("end_quarter")
    pad.do("end_quarter")
    pad.do("add_behind", "away-1")
    assert [(s["home"].total, s["away"].total) for s in story.period_scores(pad.state)] == [
        (6, 0),
        (6, 0),
        (6, 1),
    ]
    assert [swing[:2] for swing in story.swings(pad.state)] == [(0.5, 6), (2.5, 5)]


def test_a_level_final_goes_to_the_shootout_without_the_sent_off():
    pad = Pad(needs_winner=True).start()
    pad.do("send_off", "home-1")
    for _ in range(4):
        pad.do("end_quarter")
    outcome = pad.report()
    kickers = next(step for step in outcome.steps if step.label.startswith("Who may kick"))
    assert "shootout" in outcome.note
    assert len(kickers.lines) == 18


def test_an_apothecary_who_treated_a_knock_out_is_not_offered_in_the_report():
    pad = Pad(side(apothecary=1)).start()
    pad.do("add_knock_out", "home-2")
    assert ("treat", "home-2") in pad.due
    pad.do("treat", "home-2", dice="2")
    pad.do("add_knock_out", "home-3")
    assert ("treat", "home-3") not in pad.due
    pad.do("add_casualty", "home-1")
    pad.do("step", key="casualty-1", dice="6")
    report = pad.report()
    assert report.complete
    assert "casualty-1-apothecary" not in [step.key for step in report.steps]
    assert any(isinstance(change, Leave) for change in report.changes["home"])


def test_the_apothecary_is_still_offered_just_after_the_turn_ends():
    pad = Pad(side(apothecary=1)).start()
    pad.do("add_casualty", "home-1")
    pad.do("step", key="casualty-1", dice="6")
    pad.do("end_turn")
    assert [step.key for step in open_steps(pad.sheet, pad.state)] == ["casualty-1-apothecary"]
    for _ in range(5):
        pad.do("end_turn")
    assert open_steps(pad.sheet, pad.state) == []


def test_the_toss_names_the_team():
    assert Pad().do("toss", dice="4").text == "The toss: Away receives first."


def test_a_rushed_behind_says_whose_point_it_is(pad):
    assert pad.do("behind", side="away").text.startswith("Ball over the goal line, for Away: ")


def test_a_block_says_which_number_each_picture_is(pad):
    block = Entry(action="block", actor="home-1", opponent="away-1")
    asked = keeping.preview(pad.sheet, pad.lines, block)[1].working[-1]
    assert "1 attacker down, 2 both down, 3 pushed" in asked

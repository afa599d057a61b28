"""What happens on the field."""

from fractions import Fraction

import pytest

from engine.backyard_bowl import fighting
from engine.backyard_bowl.catalogue import EVENTS
from engine.dice import ScriptedDice, SeededDice
from engine.errors import Refusal
from engine.odds_book import BY_GAME
from engine.roster import Player
from tests.engine.playing import asked

PLAIN = dict.fromkeys(("ws", "enemy_ws", "bs", "strength", "toughness", "initiative"), 3)
PLAIN |= {"attacks": 1, "wounds": 1, "leadership": 7}
ARROW, HIT = 1, 5


def roll(name, *faces, **facts):
    """Fails unless the event takes exactly these dice."""
    resolution = EVENTS[name].resolve((), PLAIN | facts, ScriptedDice(*faces))
    assert resolution.needed is None
    return resolution


@pytest.mark.parametrize(
    ("question", "odds"),
    [
        ("pass bs=3", {"accurate": "1/2", "fumble": "1/6", "scatter": "1/3"}),
        (
            "pass bs=4 long_range=true enemies_near=1",
            {"accurate": "1/3", "fumble": "1/2", "scatter": "1/6"},
        ),
        ("catch initiative=3 accurate=true", {"caught": "2/3"}),
        ("catch initiative=4 enemies_near=2 enemies_in_contact=1", {"caught": "1/6"}),
        ("spell difficulty_dice=2", {"ejected": "11/36"}),
        ("foul wound_dice=1", {"ejected": "1/6"}),
        ("spell difficulty_dice=4", {"ejected": "671/1296"}),
        # Each link is a hit on 1/3, and then caught on 1/3 or fumbled on: (1/9) / (1 - 2/9).
        ("fumble initiative=3", {"caught": "1/7"}),
        ("break_away leadership=7 test=leadership opponents=2", {"passed": "49/144"}),
    ],
)
def test_the_odds_command(capsys, question, odds):
    assert odds.items() <= asked(capsys, f"backyard_{question}").items()


@pytest.mark.parametrize("question", BY_GAME["Backyard Bowl"], ids=lambda question: question.name)
def test_odds_add_up_to_one_with_no_facts_and_with_ordinary_ones(question):
    for typed in ({}, PLAIN):
        facts = {fact.name: fact.read(typed.get(fact.name)) for fact in question.facts}
        assert sum(question.answer(facts).values()) == 1


def test_the_odds_of_a_fight_agree_with_rolling_it():
    facts, dice = PLAIN | {"attacks": 2, "armour": "light", "helmet": True}, SeededDice(1)
    rolled = [EVENTS["fight"].resolve((), facts, dice).outcome for _ in range(2000)]
    for outcome, chance in EVENTS["fight"].odds((), facts).items():
        assert rolled.count(outcome) / 2000 == pytest.approx(float(chance), abs=0.03)


def test_a_tied_roll_off_is_rolled_again():
    assert roll("roll_off", 3, 3, 2, 5).outcome == "away"
    assert EVENTS["roll_off"].odds((), {})["home"] == Fraction(1, 2)


def test_a_free_enemy_within_two_inches_intercepts_and_the_mover_counts_as_charging():
    assert "mover strikes first as charger" in roll("intercept", inches="2").text
    for facts in ({"inches": "2.1"}, {"down": True}, {"engaged": True}):
        with pytest.raises(Refusal):
            roll("intercept", **facts)


def test_breaking_away_takes_a_test_for_each_opponent():
    assert "not charge" in roll("break_away", 3, 3, opponents=2).text
    failed = roll("break_away", 3, 4, 5, opponents=2)
    assert (failed.outcome, failed.then, failed.carry["inches"]) == ("failed", "free_hit", 5)
    assert roll("break_away", 6, 1, initiative=7).outcome == "failed"
    assert roll("break_away", 4, 4, 1, test="leadership").outcome == "failed"
    assert roll("break_away", 4, 4, test="leadership", leader=8).outcome == "passed"
    assert roll("free_hit", 4, 1).outcome == "knocked_down"


def test_a_warrior_who_leaves_the_field_is_out_of_action():
    assert (
        roll("leave_field").marks == roll("break_away", 6, 4, to_edge="3").marks == ("actor_out",)
    )


@pytest.mark.parametrize(
    ("initiative", "face", "outcome"),
    [(3, 3, "picked_up"), (3, 4, "fumble"), (0, 1, "picked_up"), (9, 6, "fumble")],
)
def test_picking_up(initiative, face, outcome):
    assert roll("pick_up", face, initiative=initiative).outcome == outcome


def test_a_fumble_goes_on_until_the_ball_is_caught_or_lies_still():
    assert roll("fumble", HIT, 3, HIT, 2).outcome == "caught"
    assert roll("fumble", HIT, 6, ARROW, 4).carry == {"inches": "4"}
    assert roll("fumble", HIT, HIT, ARROW, 2, down=True).outcome == "loose"
    assert roll("fumble", ARROW, 6, to_edge="2.5").carry == {"inches": "2.5"}
    assert roll("catch", down=True).then == "fumble"


@pytest.mark.parametrize(
    ("facts", "least"),
    [
        ({"inches": "8"}, 3),
        ({"inches": "8.5"}, 4),
        ({"inches": "16"}, 4),
        ({"inches": "11", "eagle_eyes": True}, 3),
        ({"inches": "22", "eagle_eyes": True}, 4),
        ({"enemies_near": 3}, 6),
        ({"enemies_near": 3, "enemies_in_contact": 1}, 5),
    ],
)
def test_the_least_roll_for_an_accurate_pass(facts, least):
    outcomes = [roll("pass", face, bs=4, **facts).outcome for face in range(1, 7)]
    assert outcomes.index("accurate") + 1 == least


def test_a_seated_thrower_brings_his_own_figures():
    thrower = Player(id=1, name="Al", number=1, position="", base={"bs": 4}, skills=["Eagle Eyes"])
    assert EVENTS["pass"].odds((thrower,), {"inches": "11"})["accurate"] == Fraction(2, 3)


@pytest.mark.parametrize("fact", ["ran", "target_down"])
def test_no_throw_after_running_or_to_a_warrior_who_is_down(fact):
    with pytest.raises(Refusal) as refused:
        roll("pass", 6, **{fact: True})
    assert refused.value.field == fact


def test_a_pass_of_one_or_less_is_a_fumble_and_another_miss_scatters():
    assert roll("pass", 1, bs=9).outcome == roll("pass", 2, enemies_near=1).outcome == "fumble"
    assert roll("pass", 3).then == "scatter"
    wobbled = roll("scatter", HIT)
    assert (wobbled.then, wobbled.carry["accurate"]) == ("catch", False)
    assert "may try a catch" in roll("scatter", ARROW, 3).text


def test_a_pass_beyond_range_is_never_accurate():
    long = roll("pass", 6, bs=9, inches="16.5")
    assert roll(long.then, HIT, **long.carry).outcome == "loose"
    assert roll("pass", 2, inches="17").outcome == "fumble"


def test_an_unfriendly_pass_strikes_with_an_easier_save_and_then_fumbles():
    saved, felled = roll("unfriendly_pass", 4, 4, 6), roll("unfriendly_pass", 4, 4, 5, 3)
    assert [(r.outcome, r.then) for r in (saved, felled)] == [
        ("unhurt", "fumble"),
        ("stunned", "fumble"),
    ]
    assert roll("unfriendly_pass", 4, 4, 4, armour="heavy").outcome == "unhurt"
    with pytest.raises(Refusal, match="half range at most"):
        roll("unfriendly_pass", 4, inches="9")


def test_a_hand_off_needs_no_throw_and_counts_as_accurate_but_not_as_a_pass():
    taken = roll("hand_off", 4)
    assert (taken.outcome, taken.carry["intended"]) == ("caught", False)
    assert roll("hand_off", 5).outcome == "fumble"


@pytest.mark.parametrize(
    ("facts", "most"),
    [
        ({"accurate": True}, 4),
        ({}, 2),
        ({"accurate": True, "enemies_near": 2}, 2),
        ({"accurate": True, "enemies_near": 1, "enemies_in_contact": 1}, 2),
        ({"enemies_in_contact": 3}, 1),
        ({"accurate": True, "initiative": 9}, 5),
    ],
)
def test_the_highest_roll_that_catches(facts, most):
    caught = [face for face in range(1, 7) if roll("catch", face, **facts).outcome == "caught"]
    assert caught == list(range(1, most + 1))


def test_a_caster_is_ejected_on_a_match_with_any_die_whether_or_not_the_spell_works():
    assert roll("spell", 3, 2, 2, difficulty=7).outcome == "failed_and_ejected"
    assert roll("spell", 3, 2, 4, difficulty=5).outcome == "cast"
    rerolled = roll("spell", 3, 2, 6, 5, 3, difficulty=7, reroll=True)
    assert (rerolled.outcome, rerolled.marks) == ("cast_and_ejected", ("actor_ejected",))


def test_a_wizard_in_armour_cannot_cast_but_a_priest_can():
    assert roll("spell", 3, 3, 1, caster="priest", armour="heavy").outcome == "cast"
    with pytest.raises(Refusal, match="wizard in armour"):
        roll("spell", armour="light")


def test_a_goal_ends_the_turn_unless_the_scorer_hastened_himself():
    assert "set up again" in roll("goal", turn=7).text
    assert "set up again" not in roll("goal", turn=8).text
    with pytest.raises(Refusal, match="raised his movement"):
        roll("goal", hastened=True)


def test_the_charts_to_hit_wound_and_save():
    assert [fighting.to_hit(3, theirs) for theirs in (0, 2, 3, 6, 7)] == [0, 3, 4, 4, 5]
    assert [fighting.to_wound(3, toughness) for toughness in range(8)] == [2, 2, 3, 4, 5, 6, 6, 8]
    saves = [fighting.to_save(fighting.Blows(s, 3, armour="gromril")) for s in (2, 3, 4, 6)]
    assert saves == [4, 4, 5, 7]


@pytest.mark.parametrize(
    ("faces", "facts", "outcome"),
    [
        ((3,), {}, "unhurt"),
        ((4, 4, 6), {"armour": "light"}, "unhurt"),
        ((4, 4), {"wounds": 2}, "wounded"),
        ((4, 4, 3, 4), {"helmet": True}, "knocked_down"),
        ((4, 4, 5, 4, 4, 1), {"attacks": 2}, "out_of_action"),
        ((4, 6, 1, 1, 4, 6, 3), {}, "stunned"),  # an extra attack, which cannot be critical too
        ((4, 6, 3, 4), {}, "out_of_action"),  # +1 to injury
        ((4, 6, 5, 1), {"armour": "gromril"}, "stunned"),  # no save, +2 to injury
        ((4, 6, 1), {"toughness": 5}, "knocked_down"),  # a 6 was needed, so no critical
    ],
)
def test_taped_fists_use_the_unarmed_critical_table(faces, facts, outcome):
    assert roll("fight", *faces, **facts).outcome == outcome


@pytest.mark.parametrize(("die", "ejected"), [(3, True), (5, True), (4, False)])
def test_a_foul_die_that_matches_any_wound_roll_ejects(die, ejected):
    foul = roll("foul", 3, 5, die, attacks=2)
    assert foul.marks == ("opponent_out", "actor_ejected")[: 1 + ejected]


def test_a_stunned_victim_is_out_at_once_and_matching_dice_eject_the_attacker():
    assert roll("foul", 2, 3, stunned=True).marks == ("opponent_out",)
    assert roll("foul", 2, 2, stunned=True).marks == ("opponent_out", "actor_ejected")


def test_typed_dice_are_asked_for_one_at_a_time_and_none_may_be_spare():
    short = EVENTS["fight"].resolve((), PLAIN, ScriptedDice(4))
    assert short.text == "To wound: roll a D6."
    with pytest.raises(Refusal, match="1 more than the dice"):
        roll("pick_up", 1, 1)

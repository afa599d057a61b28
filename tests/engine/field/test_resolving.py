"""Rolled and typed dice, and the working that a coach reads."""

import random
from collections import Counter

import pytest

from engine.blood_rules.field import flight, movement, tables
from engine.blood_rules.field.catalogue import EVENTS
from engine.blood_rules.field.player import Player, Profile
from engine.blood_rules.skills import SKILLS
from engine.dice import ScriptedDice, SeededDice
from engine.errors import Refusal


def typed(event, *faces, skills=(), against=(), **facts):
    players = [Profile(skills=skills), Profile(skills=against)]
    return EVENTS[event].resolve(players, facts, ScriptedDice(*faces))


def test_a_result_has_its_dice_its_named_modifiers_and_a_sentence():
    shot = typed("shot", 5, range="long", tackle_zones=1, in_front=True)
    assert (shot.outcome, shot.faces) == ("goal", (5,))
    assert dict(shot.rolls[0].modifiers) == {
        "long range": -1,
        "tackle zones": -1,
        "being directly in front": 1,
    }
    assert "which makes 4. AG 3 needs 4: success. A goal: 6 points." in shot.sentence


def test_typed_dice_are_asked_for_one_at_a_time():
    assert typed("knockdown", 6).needed.sentence == "Armour: roll a D6 (die 2 of 2)."
    assert typed("knockdown", 6, 3).needed.what == "Injury"
    done = typed("knockdown", 6, 3, 5, 5)
    assert (done.outcome, done.needed, done.then) == ("casualty", None, "casualty")


@pytest.mark.parametrize(("faces", "reason"), [((7,), "cannot show 7"), ((4, 4), "1 more")])
def test_impossible_dice_are_refused(faces, reason):
    with pytest.raises(Refusal, match=reason):
        typed("dodge", *faces)


def test_a_team_reroll_is_offered_for_a_failure_that_has_had_no_reroll():
    assert typed("dodge", 1).team_reroll_offered
    assert not typed("dodge", 6).team_reroll_offered
    assert not typed("dodge", 1, 1, skills=["Dodge"]).team_reroll_offered
    assert not typed("knockdown", 1, 1).team_reroll_offered
    again = typed("dodge", 1, 2, team_reroll=True)
    assert (again.outcome, again.team_reroll_used) == ("failed", True)


def test_a_tied_contest_is_rolled_again():
    assert typed("contest", 3, 3, 2, 5).outcome == "away"


@pytest.mark.parametrize(
    ("skills", "against", "said", "applies"),
    [
        (["Strip Ball"], [], "Strip Ball", True),
        (["Strip Ball"], ["Sure Hands"], "Strip Ball", False),
        (["Strip Ball"], ["Stand Firm"], "Strip Ball", False),
        (["Frenzy"], [], "block once more", True),
        ([], ["Side Step"], "any empty square", True),
        ([], [], "45 degrees", True),
    ],
)
def test_a_push_says_what_is_left_to_do_on_the_board(skills, against, said, applies):
    assert (said in typed("block", 3, skills=skills, against=against).sentence) == applies


def test_the_tables_by_their_totals():
    rolls = [(max(1, total - 6), min(6, total - 1)) for total in range(2, 13)]
    assert " ".join(typed("kick_off", *faces).outcome for faces in rolls) == (
        "riot get_the_ref perfect_defence cheering_fans bad_kick weather quick_snap "
        "brilliant_coaching blitz rock invasion"
    )
    weather = [typed("weather", *faces).outcome for faces in rolls]
    assert weather == ["heat", "sun", *["fine"] * 7, "rain", "blizzard"]
    throws = [flight.throw_in(ScriptedDice(face, 2, 3)) for face in range(1, 7)]
    assert throws == [(-1, 5), (-1, 5), (0, 5), (0, 5), (1, 5), (1, 5)]


def test_a_match_is_four_quarters_of_eight_turns_and_a_goal_is_six_behinds():
    assert (tables.QUARTERS, tables.TURNS, tables.points(5, 3)) == (4, 8, 33)


def test_what_standing_up_costs_and_how_far_he_can_go_for_it():
    plain, slow = Player(Profile()), Player(Profile(ma=2))
    skilled = Player(Profile(skills=["Jump Up", "Sprint"]))
    assert [movement.standing_cost(player) for player in (plain, slow, skilled)] == [3, 2, 0]
    assert [movement.extra_squares(player) for player in (plain, skilled)] == [2, 3]


def legal_scenes(event, count):
    """Random players and facts, with their odds."""
    chance = random.Random(event.name)

    def fact(field):
        if field.kind == "choice":
            return chance.choice(field.choices)[0]
        return chance.random() < 0.4 if field.kind == "switch" else chance.choice((0, 0, 1, 2, 4))

    while count:
        players = [
            Profile(
                *(chance.randint(1, most) for most in (9, 7, 6, 10)),
                chance.sample(list(SKILLS), chance.choice((0, 8, 25))),
                chance.random() < 0.2,
            )
            for _ in range(2)
        ]
        facts = {field.name: fact(field) for field in event.facts}
        try:
            yield players, facts, event.odds(players, facts)
        except Refusal:
            continue
        count -= 1


@pytest.mark.parametrize("name", EVENTS)
def test_odds_sum_to_one(name):
    for _, _, odds in legal_scenes(EVENTS[name], 25):
        assert sum(odds.values()) == 1
        assert min(odds.values()) > 0


@pytest.mark.parametrize("name", EVENTS)
def test_odds_agree_with_seeded_rolling(name):
    event, dice, rolls = EVENTS[name], SeededDice(name), 600
    for players, facts, odds in legal_scenes(event, 2):
        seen = Counter(event.resolve(players, facts, dice).outcome for _ in range(rolls))
        assert seen.keys() <= odds.keys()
        for outcome, chance in odds.items():
            deviation = (rolls * chance * (1 - chance)) ** 0.5
            assert abs(seen[outcome] - rolls * chance) <= 4 * deviation + 1

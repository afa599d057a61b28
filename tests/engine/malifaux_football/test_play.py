"""The Fate deck, and what happens on the table."""

from fractions import Fraction

import pytest

from engine.dice import SeededDice
from engine.errors import Refusal
from engine.malifaux_football.cards import FULL, Card, Deck, read_cards, read_deck
from engine.malifaux_football.catalogue import EVENTS
from engine.malifaux_football.fate import Fate
from engine.malifaux_football.flips import damage_twists
from tests.engine.playing import asked

ATTACKS = {"melee": "2/3/5", "ranged": "1/4/6", "damage": "2/3/5"}


def flip(name, cards="", deck=None, **facts):
    """Fails unless the event takes exactly these cards."""
    resolution = EVENTS[name].resolve((), ATTACKS | facts, deck or Deck(), kept=read_cards(cards))
    assert resolution.needed is None
    return resolution


@pytest.mark.parametrize(
    ("question", "odds"),
    [
        ("fire_into_melee heights=3,2,2,2", {"target": "535627/1216350"}),
        ("fire_into_melee heights=2,3,2,2", {"target": "276569/1216350"}),
        (
            "damage_flip",
            {"black_joker": "1/54", "weak": "10/27", "moderate": "10/27", "severe": "2/9"}
            | {"red_joker": "1/54"},
        ),
        (
            "damage_flip twists=1",
            {"black_joker": "1/27", "weak": "190/1431", "moderate": "590/1431"}
            | {"severe": "182/477", "red_joker": "52/1431"},
        ),
        ("return_flip", {"returns": "13/54"}),
        ("return_flip seen=13,12R hand=RJ,2", {"returns": "1/5"}),
        ("damage_flip twists=-1", {"severe": "22/477", "red_joker": "52/1431"}),
        ("duel_flip stat=5 target=15", {"won": "17/54"}),
        ("end_flip", {"plays_on": "17/54"}),
    ],
)
def test_the_odds_command(capsys, question, odds):
    assert odds.items() <= asked(capsys, question).items()


def test_cards_are_read_as_people_type_them():
    typed = "7, 12r; 3 of Masks the black joker RJ"
    assert read_cards(typed) == (Card(7), Card(12, "Rams"), Card(3, "Masks"), Card(0), Card(14))
    for wrong, why in (
        ("15", "not a card"),
        ("7X", "not a card"),
        ("BJ BJ", "no black joker left"),
    ):
        with pytest.raises(Refusal, match=why):
            read_deck(wrong)


def test_a_deck_is_drawn_without_replacement_and_reshuffled_without_the_hand():
    fate = Fate(Deck(), SeededDice(1))
    assert sorted(fate.flip("All", 54)) == sorted(FULL)
    hand = read_cards("RJ 13R")
    fate = Fate(Deck(tuple(card for card in FULL if card not in hand), hand), SeededDice(1))
    assert not set(fate.flip("All", 52)) & set(hand)
    with pytest.raises(Refusal, match="no 13 of Rams left"):
        flip("return", "13R", Deck(hand=hand))


def test_a_hand_is_discarded_from_and_drawn_up_to_six():
    deck = flip("draw", "9 10", read_deck(hand="1 2 3 4 5"), discard="2").deck
    assert deck.codes == ("2", "1 3 4 5 9 10")


@pytest.mark.parametrize(
    ("cards", "twists", "wounds"),
    [
        ("5", 0, 2),
        ("6", 0, 3),
        ("10", 0, 3),
        ("11", 0, 5),
        ("BJ", 0, 0),
        ("RJ 6", 0, 8),
        ("2 12", 1, 5),
        ("2 12", -1, 2),
        ("RJ BJ", 1, 0),
        ("RJ 2 1", -1, 7),
        ("1 2 3 11", 5, 5),
    ],
)
def test_damage_flips_twists_and_jokers(cards, twists, wounds):
    assert flip("damage", cards, twists=twists).carry["wounds"] == wounds


def test_cheating_fate_takes_a_card_from_the_hand():
    deck = read_deck(hand="12R 3")
    cheated = flip("strike", "2", deck, cheat="12")
    assert (cheated.carry["moved"], cheated.deck.codes) == ("5", ("2 12R", "3"))
    for cards, facts in (("BJ", {}), ("2 4", {"twists": -1}), ("2", {"cheat": "13"})):
        with pytest.raises(Refusal) as refused:
            flip("damage", cards, deck, **{"cheat": "12"} | facts)
        assert refused.value.field == "cheat"


def test_duels():
    def duel(cards, **facts):
        return flip("duel", cards, stat=5, target=12, **facts).outcome

    assert (duel("7"), duel("7", defending=True), duel("6")) == ("won", "lost", "lost")
    assert [duel(card, suit="Rams") for card in ("9R", "9C", "RJ")] == ["won", "lost", "won"]
    assert duel("3 4", soulstone=True, use_soulstone=True) == "won"
    assert [damage_twists(total) for total in (0, 1, 5, 6, 10, 11)] == [-2, -1, -1, 0, 0, 1]


def test_the_higher_card_starts():
    assert [flip("initiative", card, against="7").outcome for card in "678"] == [
        "lost",
        "tied",
        "won",
    ]


def test_a_shot_or_a_strike_moves_the_ball_its_damage_and_blasts_add_nothing():
    assert (flip("shot", "7").carry["moved"], flip("strike", "7").carry["moved"]) == ("4", "3")
    assert flip("shot", "12", ranged="1/2B/3BB").carry["moved"] == "3"
    assert flip("strike", "BJ").outcome == "still"
    with pytest.raises(Refusal, match="needs a ranged attack"):
        flip("shot", ranged="")


def test_focus_keeps_the_better_of_two_cards():
    assert flip("strike", "2 12", focus=True).carry["moved"] == "5"


@pytest.mark.parametrize(
    ("severe", "moved"), [("0-9", "2.5"), ("1-2", "4"), ("2-9", "3.5"), ("0-1; 2-2.5", "3.5")]
)
def test_each_inch_of_severe_terrain_costs_two(severe, moved):
    assert flip("strike", "12", severe=severe).carry["moved"] == moved


@pytest.mark.parametrize(
    ("meets", "after", "outcome", "marks"),
    [
        ("goal", "5", "goal", ("goal",)),
        ("goal", "5.5", "rolls", ()),
        ("edge", "2", "edge", ()),
        ("terrain", "2", "blocked", ()),
        ("model", "2", "beanball", ()),
    ],
)
def test_only_the_opponents_edge_scores_and_anything_else_stops_the_ball(
    meets, after, outcome, marks
):
    kick = flip("strike", "12", meets=meets, after=after)
    assert (kick.outcome, kick.marks, kick.carry["moved"]) == (outcome, marks, min(after, "5"))


def test_the_odds_of_a_goal_count_the_red_jokers_extra_card():
    odds = EVENTS["strike"].odds((), ATTACKS | {"meets": "goal", "after": "8"}, Deck())
    # Only the red joker and then a 6 or more reach 5 + 3.
    assert odds["goal"] == Fraction(1, 54) * Fraction(32, 53)


def test_a_beanball_deals_none_one_or_two_and_stops_the_ball():
    hits = [flip("beanball", card, left="3") for card in ("5", "6", "11")]
    assert [(hit.carry["wounds"], hit.then) for hit in hits] == [(0, ""), (1, ""), (2, "")]


@pytest.mark.parametrize(
    ("cards", "outcome", "wounds", "left"),
    [
        ("4", "stops", 1, "0"),
        ("5", "left", 1, "3"),
        ("8", "left", 1, "3"),
        ("9", "right", 1, "3"),
        ("12", "right", 1, "3"),
        ("13", "straight", 1, "3"),
        ("BJ 11", "headshot", 3, "0"),
        ("RJ 11", "pop_fly", 1, "8"),
    ],
)
def test_ricochets(cards, outcome, wounds, left):
    hit = flip("beanball", f"7 {cards}", left="3", ricochet=True)
    assert (hit.outcome, hit.carry["wounds"], hit.carry["left"]) == (outcome, wounds, left)


def test_one_kick_can_hit_several_models_and_then_score():
    step = flip("strike", "12", meets="model", after="1")
    for meets in ("model", "goal"):
        step = flip(step.then, "7 13", step.deck, ricochet=True, **step.carry)
        step = flip(step.then, "", step.deck, meets=meets, after="2", **step.carry)
    assert (step.outcome, step.carry["left"], len(step.deck.discards)) == ("goal", "0", 5)


def test_a_killed_model_returns_on_eleven_or_for_a_soulstone_and_nobody_cheats():
    outcomes = [flip("return", card, cheat="13").outcome for card in ("10", "11", "BJ", "RJ")]
    assert outcomes == ["waits", "returns", "waits", "returns"]
    assert flip("return", soulstone=True, use_soulstone=True).carry == {"soulstones": 1}
    with pytest.raises(Refusal, match="Only a model with Use Soulstone"):
        flip("return", soulstone=True)


def test_a_soulstone_heals():
    healed = [flip("heal", c, use_soulstone=True).carry["healed"] for c in ("BJ", "1", "13", "RJ")]
    assert healed == [0, 1, 3, "all"]


@pytest.mark.parametrize(
    ("card", "facts", "outcome"),
    [
        ("", {"turn": 5}, "plays_on"),
        ("9", {}, "ends"),
        ("10", {}, "plays_on"),
        ("10", {"turn": 7}, "ends"),
        ("11", {"turn": 7}, "plays_on"),
        ("9", {"turn": 4, "turns": 4}, "ends"),
        ("9", {"level": True}, "ends"),
        ("9", {"level": True, "final": True}, "sudden_death"),
        ("", {"turn": 7, "level": True, "sudden_death": True}, "sudden_death"),
        ("", {"turn": 7, "sudden_death": True}, "ends"),
    ],
)
def test_the_end_of_the_game(card, facts, outcome):
    assert flip("end_turn", card, **facts).outcome == outcome

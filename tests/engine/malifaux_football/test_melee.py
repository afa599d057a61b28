"""Firing into melee, with the two worked examples of the tutorial."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from engine.errors import Refusal
from engine.malifaux_football.cards import FULL, Deck, read_cards
from engine.malifaux_football.fate import Fate
from engine.malifaux_football.melee import Brawl, Model, chances, shoot

IZAMU = Model("Izamu", 3, Fraction(3), "Resurrectionists")
B, C, D = (Model(f"Marshal {letter}", 2, Fraction(2), "Guild") for letter in "BCD")
E, F = (Model(f"Belle {letter}", 2, Fraction(3), "Resurrectionists") for letter in "EF")
SIMPLE = Brawl([IZAMU, B, C, D], {(0, 1): 3, (0, 2): 1, (0, 3): 2})
TRICKIER = Brawl(
    [D, IZAMU, B, C, E, F],
    {(0, 1): 2, (0, 2): 6, (0, 3): 4, (0, 4): 3, (0, 5): 3, (1, 2): 3, (1, 3): 1},
)


def fire(brawl, cards, **more):
    fate = Fate(Deck(), typed=read_cards(cards))
    shot = shoot(fate, brawl, **more)
    assert fate.typed == []
    return shot


def test_lady_justice_fires_at_izamu():
    assert SIMPLE.at_risk == [0, 1, 2, 3]
    assert fire(SIMPLE, "1 13  5 3 10").sentence == "Izamu is hit, and has +3 Df."


def test_seamus_fires_at_a_death_marshal():
    assert TRICKIER.at_risk == [0, 1, 4, 5]
    tie = fire(TRICKIER, "2  2 11  8 12")
    assert (tie.tied, tie.hit) == ((0, 1), None)
    assert fire(TRICKIER, "2  2 11  8 12", chosen=0).sentence == "Marshal D is hit, and has +3 Df."
    with pytest.raises(Refusal, match="chooses between Marshal D and Izamu"):
        fire(TRICKIER, "2  2 11  8 12", chosen=4)


def test_the_bonus_is_that_of_the_model_hit_and_goes_to_the_value_attacked():
    assert fire(SIMPLE, "9 13 5 3 10", against="Wp").sentence == "Marshal C is hit, and has +1 Wp."


def test_the_black_joker_is_lowest_and_the_red_highest():
    assert fire(SIMPLE, "1 1 BJ 1 1").hit == 1
    assert fire(Brawl([B, E], {(0, 1): 1}), "RJ 13").hit == 1


def test_a_friend_in_range_is_at_risk_only_once_the_target_is_engaged():
    assert fire(Brawl([B, C], {(0, 1): 1}), "").hit == 0
    assert Brawl([B, C, E], {(0, 1): 1, (0, 2): 3}).at_risk == [0, 1, 2]


def test_the_chances_are_those_of_dealing_the_cards_that_are_left_every_way():
    left = read_cards("BJ 2R 2C 2T 9R 9M RJ")
    deals = list(permutations([card.value for card in left], 4))
    hits = Counter((0, 1, 1, 2)[deal.index(min(deal))] for deal in deals)
    found = chances(Deck(tuple(card for card in FULL if card not in left)), [2, 3, 1])
    assert [chance.hit for chance in found] == [Fraction(hits[n], len(deals)) for n in range(3)]
    assert found[0].hit == found[0].alone + found[0].tied

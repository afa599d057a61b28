"""Keeping a Malifaux Football match on the sheet."""

from fractions import Fraction

import pytest

from engine.errors import Refusal
from engine.malifaux_football.game import GAME
from tests.engine.playing import Keeper, build, plan

MINION = "Minion", {"price": 14, "wd": 2, "melee": "2/3/5"}
CREW = build(GAME, plan("Guild", ("Master", {"ht": 3, "wd": 3}), MINION, MINION))


def started(**more):
    """Each crew has 2 soulstones, and has flipped one weak card."""
    keeper = Keeper(GAME, CREW, CREW, **more)
    keeper.follow("2")
    keeper.follow("1")
    keeper.do("start")
    return keeper


def test_the_higher_card_starts_a_tie_is_flipped_again_and_a_soulstone_buys_another():
    keeper = Keeper(GAME, CREW, CREW)
    keeper.follow("7")
    keeper.follow("7")
    with pytest.raises(Refusal, match="Initiative: Home, Initiative: Away"):
        keeper.do("start")
    keeper.follow("BJ")
    keeper.follow("3")
    assert keeper.counter("Goes first") == "Away"
    with pytest.raises(Refusal, match="costs a soulstone"):
        keeper.do("initiative", "home", dice="9")
    keeper.do("initiative", "home", dice="9", again="on")
    assert (keeper.counter("Goes first"), keeper.counter("Soulstones", "home")) == ("Home", "1")


def test_each_deck_is_its_own_and_the_odds_follow_the_cards_left_until_the_turn_ends():
    keeper = started()
    keeper.do("flip", "home", dice="RJ 13 13", cards=3)
    assert keeper.odds("strike", "home-2")['The ball moves 5"'] == Fraction(10, 50)
    assert keeper.counter("11 or more", "home") == "20%"
    assert (keeper.counter("Jokers unseen", "home"), keeper.counter("Cards left", "away")) == (
        "black",
        "53",
    )
    with pytest.raises(Refusal, match="no red joker left"):
        keeper.do("strike", "home-2", dice="RJ 4")
    keeper.do("end_turn")
    assert keeper.counter("Cards left", "home") == "54"


def test_the_app_flips_every_card_once_and_an_undo_puts_them_back():
    keeper = Keeper(GAME, CREW, CREW)
    cards = [keeper.do("initiative", side, roll=True).dice for side in ("home", "away")][:1]
    keeper.do("start")
    for _ in range(5):
        cards += keeper.do("flip", "home", cards=10, roll=True).dice.split()
    assert (len(set(cards)), keeper.counter("Cards left", "home")) == (51, "3")
    keeper.do("undo", target="3")
    assert keeper.counter("Cards left", "home") == "13"


def test_the_hand_is_offered_after_the_flip_and_stays_out_of_the_reshuffle():
    keeper = started()
    keeper.do("draw", "home", dice="12R 3 4 5 6 7")
    kick = keeper.do("strike", "home-2", dice="1", meets="goal", after="4")
    assert (kick.outcome, kick.offers[0].label) == ("rolls", "Cheat with 12 of Rams")
    keeper.do("amend", target=keeper.lines[-1].entry.id, offer=kick.offers[0].label)
    assert keeper.state.entries.home.tallies == {2: {"goals": 1}}
    assert keeper.do("strike", "home-2", dice="BJ").offers == []
    keeper.do("end_turn")
    assert keeper.counter("Cards left", "home") == "49"


def test_a_ricochet_chain_wounds_kills_and_scores():
    keeper = started(settings={"ricochet": True})
    keeper.do("strike", "home-2", dice="12", meets="model", after="1")
    assert keeper.follow("11 5", "away-2").text.endswith("P2 takes 2 and is killed.")
    keeper.follow(meets="model", after="1")
    keeper.follow("6 13", "home-1")
    keeper.follow(meets="goal", after="3")
    assert keeper.state.figures["home-1"].note == "2 of 3 wounds left"
    keeper.do("full_time")
    match = keeper.report()
    assert match.home.career(2) == {"matches": 1, "goals": 1, "beanballs": 2, "kills": 1}
    assert (match.away.career(2)["killed"], keeper.counter("Result")) == (1, "Home win")


def test_a_killed_model_has_one_try_in_each_draw_phase():
    keeper = started()
    keeper.do("damage", "home-2", "away-2", "1")
    keeper.do("add_kill", "away-1")
    with pytest.raises(Refusal, match="one try in each draw phase"):
        keeper.do("return", "away-2", dice="13")
    keeper.do("end_turn")
    assert [prompt.label for prompt in keeper.prompts][:3] == [
        "Return: P1",
        "Return: P1, for a soulstone",
        "Return: P2",
    ]
    keeper.do("return", "away-1", soulstone="on")
    keeper.follow("10")
    assert [keeper.place(f"away-{n}") for n in (1, 2)] == ["field", "killed"]
    keeper.do("end_turn")
    keeper.follow("11")
    assert (keeper.place("away-2"), keeper.counter("Soulstones", "away")) == ("field", "1")


def test_a_soulstone_prevents_a_kill_only_as_it_happens_and_while_any_are_left():
    keeper = started()
    keeper.do("damage", "home-2", "away-1", "6")
    keeper.do("heal", "away-1", dice="6")
    assert keeper.state.figures["away-1"].note == "2 of 3 wounds left"
    assert keeper.report().home.career(2) == {"matches": 1}
    keeper.do("add_kill", "away-1")
    keeper.do("end_turn")
    with pytest.raises(Refusal, match="only as it takes them"):
        keeper.do("heal", "away-1", dice="6")
    keeper.do("set_pool", "away", soulstones=0)
    with pytest.raises(Refusal, match="no soulstones left"):
        keeper.do("return", "away-1", soulstone="on")


def test_the_game_flips_for_its_end_after_the_agreed_turns():
    keeper = started(settings={"turns": 2})
    for card in ("", "10", "10"):
        assert keeper.state.phase == "playing"
        keeper.do("end_turn", dice=card)
    assert (keeper.state.period, keeper.counter("Result")) == (3, "A draw")


def test_a_level_final_goes_on_until_a_side_leads_at_the_end_of_a_turn():
    keeper = started(settings={"turns": 1}, needs_winner=True)
    keeper.do("end_turn", dice="2")
    with pytest.raises(Refusal, match="level final plays on"):
        keeper.do("full_time")
    keeper.do("end_turn")
    keeper.do("add_goal", "away")
    assert keeper.state.phase == "playing"
    keeper.do("end_turn")
    assert (keeper.state.phase, keeper.report().outcome.winner) == ("over", "away")


def test_firing_into_melee_uses_the_shooters_deck_and_offers_the_choice_on_a_tie():
    keeper, near = started(), {"near-home-2": "on", "near-home-3": "on"}
    tie = keeper.do("fire_into_melee", "home-1", "away-1", "4 9 4 12", **near)
    assert [offer.label for offer in tie.offers] == ["Hit No. 1 P1", "Hit No. 2 P2"]
    hit = keeper.do("amend", target=keeper.lines[-1].entry.id, offer="Hit No. 1 P1")
    assert hit.text.endswith("P1 is hit, and has +2 Df, which makes 7.")
    assert keeper.counter("Cards left", "home") == "49"


def test_a_model_that_is_not_the_target_is_asked_for_its_own_enemies():
    keeper = started()
    keeper.do("fire_into_melee", "home-1", "away-2", "9 4", against="Wp", **{"near-home-2": "on"})
    assert keeper.prompts[0].label == "Defence bonus: P2"
    assert keeper.follow(**{"near-away-3": "on"}).text == "P2 has +2 Wp, which makes 6."
    assert not keeper.prompts


def test_any_card_of_a_positive_flip_may_be_kept_unless_the_black_joker_shows():
    keeper = started()
    kick = keeper.do("strike", "home-2", dice="12 3", focus="on")
    assert (kick.carry["moved"], [o.label for o in kick.offers]) == ("5", ["Keep 3 instead"])
    kept = keeper.do("amend", target=keeper.lines[-1].entry.id, offer="Keep 3 instead")
    assert (kept.carry["moved"], kept.offers) == ("2", [])
    assert keeper.do("strike", "home-2", dice="BJ 3", focus="on").offers == []
    assert keeper.do("damage", "home-2", "away-1", "9 3", twists=-1).offers == []


def test_the_opponent_learns_nothing_from_a_hand_until_its_cards_are_played():
    def opponents_view(hand):
        keeper = started()
        keeper.do("draw", "home", dice=hand)
        keeper.do("strike", "home-2", dice="1")
        keeper.do("amend", target=keeper.lines[-1].entry.id, offer="Cheat with 12")
        keeper.do("draw", "home", dice=hand[-1])
        keeper.lines = [keeper.sheet.shown_to_opponent(line) for line in keeper.lines]
        return keeper

    strong, weak = opponents_view("RJ 13 13 13 12 9"), opponents_view("BJ 3 4 5 12 6")
    assert strong.lines == weak.lines
    shown = [strong.counter(label, "home") for label in ("Hand", "Cards left", "Jokers unseen")]
    assert shown == ["6 face down", "45", "both"]


@pytest.mark.parametrize("seed", range(3))
def test_the_opponents_view_keeps_count_through_reshuffles(seed):
    keeper = started(seed=seed)
    for _ in range(12):
        discard = " ".join(keeper.state.decks["home"].codes[1].split()[:4])
        keeper.do("draw", "home", discard=discard, roll=True)
        keeper.do("flip", "home", cards=5 + seed, roll=True)
    left = keeper.counter("Cards left", "home")
    keeper.lines = [keeper.sheet.shown_to_opponent(line) for line in keeper.lines]
    assert keeper.counter("Cards left", "home") == left

"""These pages use no database, so none of these tests is given one."""

from fractions import Fraction

import pytest

from engine.odds_guide import GUIDES, stock_players
from odds.templatetags.chances import percent

MELEE = "/odds/firing-into-melee/"
# Izamu, of Ht 3, is engaged with three Death Marshals.
BRAWL = {"models": 4, "0-name": "Izamu", "0-height": 3, "0-reach": 3}
BRAWL |= {f"{n}-{k}": v for n in (1, 2, 3) for k, v in (("name", "BCD"[n - 1]), ("gap", 2))}


def chances(page):
    return [chance for *_, chance in page.context["chances"]]


@pytest.mark.parametrize("guide", GUIDES.values(), ids=list(GUIDES))
def test_every_question_is_listed_and_opens_with_whole_odds(client, guide):
    assert not guide.usual or guide.usual in stock_players(guide.game)
    listing = client.get(f"/odds/{guide.game.key}/").text
    for name in guide.topics:
        address = f"/odds/{guide.game.key}/{name}/"
        assert address in listing
        page = client.get(address)
        assert page.status_code == 200
        assert sum(chances(page)) == 1
        assert max(chances(page)) < 1 or name in ("behind", "out_of_bounds", "stand_up")


def test_a_stock_player_brings_his_figures_and_typed_ones_win(client):
    dodge = "/odds/blood_rules/dodge/"
    assert chances(client.get(dodge, {"player": "Human: Catcher"}))[0] == Fraction(8, 9)
    typed = {"player": "Human: Catcher", "sent": 1, "ag": 4}
    assert chances(client.get(dodge, typed))[0] == Fraction(5, 6)


def test_a_bad_fact_is_named_and_kept(client):
    page = client.get("/odds/blood_rules/dodge/", {"sent": 1, "ag": 3, "skills": "Doge<"})
    assert page.status_code == 400
    assert "Did you mean Dodge?" in page.text
    assert 'value="Doge&lt;"' in page.text


def test_a_chain_shares_one_reroll(client):
    steps = {"1-event": "go_for_it", "2-event": "go_for_it", "team_reroll": "on"}
    # Both first time, or one of the two fails once: 25/36 * (1 + 2/6).
    assert chances(client.get("/odds/chain/", steps)) == [Fraction(35, 36), Fraction(25, 27)]


def test_another_player_can_take_over_a_chain(client):
    steps = {"1-event": "pass", "2-event": "mark", "2-accurate": "on", "2-by": "Human: Catcher"}
    assert chances(client.get("/odds/chain/", steps))[-1] == Fraction(1, 2) * Fraction(8, 9)


def test_the_oval_has_every_square_and_the_best_is_in_front(client):
    page = client.get("/odds/oval/")
    assert len(page.context["squares"]) == 20 * 32 - 2 * (14 + 12 + 10 + 8 + 6 + 4 + 2)
    assert page.context["key"][0][1] == Fraction(5, 6)  # 4+, +1 for quick and +1 for in front


def test_the_oval_counts_a_long_kick_from_the_centre_and_the_wings(client):
    # Two of the eight directions leave a goal square through the goal, at any distance.
    counts = {chance: count for _, chance, count in client.get("/odds/oval/").context["key"]}
    assert counts[Fraction(2, 8)] == 10 * 20
    marked = client.get("/odds/oval/", {"tackle_zones": 1}).context["key"]
    assert Fraction(2, 8) not in [chance for _, chance, _ in marked]


def test_firing_into_melee_hits_the_lowest_card(client):
    page = client.get(MELEE, BRAWL | {"cards": "1 13 5 3 10"})
    assert "Izamu is hit, and has +3 Df." in page.text
    assert sum(chance.hit for _, _, chance, _ in page.context["risks"]) == 1


def test_the_attacker_chooses_in_a_tie(client):
    page = client.get(MELEE, BRAWL | {"cards": "9 13 3 3 10"})
    (_, (name, address)) = page.context["choices"]
    assert name == "C"
    assert "C is hit, and has +1 Df." in client.get(MELEE + address).text


def test_flips_by_the_app_are_kept_in_the_address(client):
    address = client.get(MELEE, BRAWL | {"flip": 1}).url
    first, second = (client.get(address).context["flips"] for _ in range(2))
    assert first == second
    assert sum(len(flip.cards) for flip in first) == 5


@pytest.mark.parametrize(
    ("address", "query", "why"),
    [
        (MELEE, {"models": 13}, "from 1 to 12"),
        (MELEE, {"cards": "RJ RJ"}, "no red joker"),
        (MELEE, {"1-gap": "near"}, "Type inches"),
        ("/odds/chain/", {f"{n}-event": "dodge" for n in range(21)}, "1 to 20 steps"),
        ("/odds/chain/", {"1-event": "dance"}, "must be one of"),
        ("/odds/oval/", {"width": 19}, "must be one of"),
        ("/odds/oval/", {"skills": "x" * 6001}, "at most 6,000"),
    ],
)
def test_a_question_past_a_limit_is_refused(client, address, query, why):
    page = client.get(address, query)
    assert (page.status_code, why in page.text) == (400, True)


def test_rounding_keeps_a_long_shot_apart_from_no_chance():
    shown = [percent(Fraction(n, 10_000)) for n in (0, 1, 5000, 9999, 10_000)]
    assert shown == ["0%", "under 0.1%", "50%", "over 99.9%", "100%"]

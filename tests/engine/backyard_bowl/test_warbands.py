"""Building a warband, picking its side, and what its coach records between matches."""

import pytest

from engine.backyard_bowl.game import GAME
from engine.building import cost_plan
from engine.changes import Away, Leave, Miss, Muster, Return, Stock
from engine.errors import Refusal
from engine.game import SAT_OUT
from engine.report import Entries, Lineup, SideEntries
from tests.engine.backyard_bowl.bands import HERO, LEADER, band, group, match_of, usual
from tests.engine.playing import build, changed, plan


def of(size, **values):
    """A warband of this many."""
    fives, rest = divmod(size - 1, 5)
    return band(
        (LEADER, values), *[group(5, **values)] * fives, *[group(rest, **values)] * bool(rest)
    )


def picked(home, away):
    """The match as it opens, and how many each side fields."""
    lineups = {"home": Lineup("Home", home), "away": Lineup("Away", away)}
    match = match_of(GAME.opening_entries(GAME.rules(), lineups), home=home, away=away)
    assert match.outcome.complete
    notes = [step.working for step in match.outcome.steps if step.label == "The side"]
    return match, tuple(int(note.split()[4]) for note in notes)


def act(roster, id, key, **typed):
    return changed(roster, GAME.act(roster, roster.players.get(id), key, typed))


def test_stock_types_fill_the_form_in():
    picks = "Skaven Assassin Adept", "Eshin Sorcerer", ("Giant Rat", {"count": 2}), "Rat Ogre"
    roster = build(GAME, plan("Skaven", *picks))
    adept, sorcerer, rats, ogre = roster.active
    assert list(adept.profile.values()) == [6, 4, 4, 4, 3, 1, 5, 1, 7]
    assert (adept.role, adept.experience, GAME.advances_due(adept)) == ("Leader", 20, 0)
    assert GAME.describe(sorcerer) == ["wizard"]
    assert GAME.describe(rats) == ["group of 2", "animal", "gains no experience"]
    assert "Large" in GAME.describe(ogre)
    assert roster.treasury == 500 - 60 - 45 - 30 - 210
    assert GAME.rating(GAME.rules(), roster)[0] == 4 * 5 + 20 + 28


def test_any_warrior_can_be_typed_in():
    typed = {"type": "Troll Slayer", "m": 3, "t": 4, "experience": 9, "people": "Dwarf"}
    typed |= {"skills": "Dodge, Ferocious Charge", "injuries": "old battle wound", "price": 50}
    roster = band(LEADER, (HERO, typed | {"armour": "gromril", "helmet": "on"}), group(1))
    slayer = roster.players[2]
    assert (slayer.stat("m"), slayer.stat("t"), roster.treasury) == (3, 4, 450)
    assert (slayer.skills, slayer.injuries) == (["Dodge", "Ferocious Charge"], ["Old battle wound"])
    assert GAME.describe(slayer) == ["Troll Slayer", "gromril armour", "helmet"]
    assert (GAME.level(slayer).next, GAME.advances_due(slayer)) == (11, 0)


@pytest.mark.parametrize(
    ("picks", "fault"),
    [
        (("Mercenary Captain", "Champion"), "Warriors: 2, but there must be at least 3."),
        (("Champion", "Champion", "Warrior"), "Leaders: 0, but there must be at least 1."),
        (("Mercenary Captain", LEADER, "Warrior"), "Leaders: 2, but the most allowed is 1."),
        ((LEADER, *["Champion"] * 3), "Champion: 3, but the most allowed is 2."),
        ((LEADER, *[HERO] * 6), "Heroes, with the leader: 7, but the most allowed is 6."),
        ((LEADER, *[("Marksman", {"count": 4})] * 2), "Marksman: 8, but the most allowed is 7."),
        ((LEADER, *[group(5)] * 3), "Warriors: 16, but the most allowed is 15."),
    ],
)
def test_a_warband_outside_a_limit_is_told_which(picks, fault):
    assert cost_plan(GAME, GAME.rules(), plan("Mercenaries", *picks)).faults == [fault]


@pytest.mark.parametrize(
    ("pick", "field"), [(group(6), "count"), ((HERO, {"people": "Other"}), "maximum")]
)
def test_a_group_is_five_at_most_and_another_race_needs_its_maximum(pick, field):
    assert cost_plan(GAME, GAME.rules(), plan("Skaven", pick)).errors[0].field == field


@pytest.mark.parametrize(
    ("sizes", "fielded"),
    [((15, 12), (11, 11)), ((4, 15), (4, 8)), ((10, 15), (10, 11)), ((7, 3), (6, 3))],
)
def test_how_many_take_the_field(sizes, fielded):
    assert picked(*map(of, sizes))[1] == fielded


@pytest.mark.parametrize(
    ("snotlings", "others", "fielded"),
    [(20, 12, (16, 11)), (13, 12, (13, 11)), (20, 4, (12, 4)), (20, 6, (16, 6))],
)
def test_snotlings_field_more(snotlings, others, fielded):
    assert picked(of(snotlings, kind="snotling"), of(others))[1] == fielded


def test_beasts_the_injured_and_all_but_one_large_warrior_are_not_available():
    large = group(2, large=True), (HERO, {"kind": "centigor"}), (HERO, {"kind": "possessed"})
    beasts = group(2, kind="animal"), group(1, kind="mount")
    home = changed(band(LEADER, HERO, HERO, *large, *beasts), [Miss(2)])
    match, fielded = picked(home, of(15))
    assert fielded == (3, 6)
    assert [id for id in home.players if match.home.career(id)["matches"]] == [1, 3, 5]
    two = Entries(SideEntries(ticks={3: [SAT_OUT], 4: [SAT_OUT]}))
    assert "Only one Large warrior may play" in match_of(two, home=home).faults
    assert (
        "did not take the field"
        in match_of(Entries(SideEntries({7: {"goals": 1}})), home=home).faults
    )


def test_a_side_fields_as_many_as_it_is_allowed_and_no_more():
    assert "exactly 11, but has 13. Bench 2 more." in match_of(home=of(13)).faults
    short = Entries(SideEntries({4: {"benched": 1}}))
    assert "exactly 9, but has 8. Bring 1 off the bench." in match_of(short).faults


@pytest.mark.parametrize(("face", "matches"), [("1", 0), ("2", 1)])
def test_an_old_battle_wound_keeps_a_hero_out_on_a_one(face, matches):
    match = match_of(answers={"old-wound-home-2": face}, home=usual(injuries="Old battle wound"))
    assert (match.outcome.complete, match.home.career(2)["matches"]) == (True, matches)


@pytest.mark.parametrize(("settings", "side"), [({}, 36), ({"field_size": 48}, 48)])
def test_the_field_is_36_inches_square_unless_the_league_says_otherwise(settings, side):
    working = match_of(settings=settings).outcome.steps[0].working
    assert working.startswith(f'{side}" square, with end zones 2" deep')
    assert '6" or more behind' in working


def test_trading_is_recorded_with_a_note():
    roster = changed(usual(), [Stock("wyrdstone", 3)])
    sold = act(roster, None, "trade", gold=75, shards=-3, note="Sold wyrdstone")
    assert (sold.treasury, sold.stock["wyrdstone"]) == (575, 0)
    with pytest.raises(Refusal, match="Say in the note"):
        act(roster, None, "trade", gold=75)
    with pytest.raises(Refusal, match="only 3 wyrdstone"):
        act(roster, None, "trade", shards=-4, note="Sold")
    armed = act(roster, 2, "equip", armour="heavy", gold=-50, note="From the smith")
    assert (armed.players[2].details["armour"], armed.treasury) == ("heavy", 450)


def test_a_captive_is_unavailable_until_he_is_returned_or_lost():
    roster = changed(usual(), [Away(2, "captured")])
    assert "is captured" in match_of(Entries(SideEntries({2: {"goals": 1}})), home=roster).faults
    back = act(roster, 2, "returned", ransom=30)
    assert (back.players[2].fit, back.treasury) == (True, 470)
    assert act(roster, 2, "lost").players[2].gone == "left"


def test_a_group_takes_on_and_dismisses_members_and_a_profile_can_be_corrected():
    assert act(usual(), 4, "enlist", price=25).players[4].count == 4
    assert act(usual(), 4, "dismiss").players[4].count == 2
    assert act(usual(), 2, "retype", ws=5).players[2].stat("ws") == 5
    with pytest.raises(Refusal):
        act(of(6), 2, "enlist")


def test_a_correction_can_bring_back_a_lost_group_and_shows_one_that_it_overfills():
    assert changed(usual(), [Muster(4, -3, "dead"), Return(4)]).players[4].count == 1
    overfull = GAME.limits(GAME.rules(), changed(usual(), [Muster(4, 3)]))
    assert overfull[-1][:3] == ("Members of No. 4 P4", 6, 5)


def test_when_the_leader_retires_only_the_next_in_line_can_take_over():
    roster = changed(usual(ld=8), [Leave(1, "retired")])
    assert act(roster, 2, "lead").players[2].role == "Leader"
    with pytest.raises(Refusal):
        act(roster, 3, "lead")

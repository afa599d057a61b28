"""Who wins, and what a match leaves behind: experience, injuries, exploration and advances."""

import pytest

from engine.backyard_bowl import campaign
from engine.backyard_bowl.game import GAME
from engine.changes import Experience, Gain, Injure, Muster
from engine.game import SAT_OUT
from engine.report import Casualty, Entries, SideEntries
from tests.engine.backyard_bowl.bands import HERO, LEADER, band, group, match_of, usual
from tests.engine.playing import advance, changed

D66 = "casualty-1-d66"


def out(victim, row=1, side="home", by=0, cause="fight"):
    return Casualty(row, side, victim, cause, by)


def injured(victim, answers, home=None):
    match = match_of(Entries(casualties=[out(victim, by=3)]), answers, home)
    assert match.outcome.complete
    return match.home


def gains(roster):
    return [warrior.experience for warrior in roster.players.values()]


def test_goals_decide_and_then_the_share_still_on_the_field():
    small = band(LEADER, group(5))

    def result(*casualties, goals=0):
        entries = Entries(SideEntries({1: {"goals": goals}}), casualties=list(casualties))
        return match_of(entries, away=small).outcome

    assert result(out(4), goals=1).winner == "home"
    by_share = result(out(4), out(2, 2, "away"))
    assert by_share.note == "Home won with more still on the field, 8 of 9 against 5 of 6"
    thirds = [out(4, row) for row in (1, 2, 3)] + [out(2, row, "away") for row in (4, 5)]
    assert (result(*thirds).winner, result(*thirds).complete) == ("", True)
    assert match_of(Entries(SideEntries({2: {"ejected": 1}}))).outcome.winner == "away"


def test_a_level_final_goes_to_a_shootout_on_strength_and_initiative():
    entries = Entries(casualties=[out(4), out(4, 2, "away")])
    match = match_of(entries, home=usual(s=5, i=2), needs_winner=True)
    kickers = [label for _, label in match.step("kicker-home-1").options]
    assert (len(kickers), kickers[-1]) == (8, "No. 2 P2 (42%)")
    assert match.outcome.complete
    assert "won the shootout" in match.outcome.note


def test_experience():
    tallies = {2: {"passes": 2, "goals": 1}, 3: {"catches": 1}, 4: {"goals": 1, "catches": 1}}
    casualties = [out(4, 1, "away", 3, "foul"), out(4, 2, "away", 5), out(5, 3, "away", 3, "field")]
    answers = dict.fromkeys(("casualty-1", "casualty-2", "casualty-3"), "6")
    match = match_of(Entries(SideEntries(tallies, {5: ["mvp"]}), casualties=casualties), answers)
    assert gains(match.home) == [1 + 1, 1 + 2 + 2, 1 + 1 + 1, 1 + 2, 1 + 1]
    assert gains(match.away) in ([1, 1, 1, 2, 1], [1, 1, 1, 1, 2])


def test_the_benched_gain_for_surviving_but_are_not_in_the_draw_and_animals_gain_nothing():
    home = band(LEADER, group(5), group(5), group(2), group(2, kind="animal"))
    for seed in range(8):
        match = match_of(Entries(SideEntries(ticks={4: [SAT_OUT]})), home=home, seed=seed)
        assert gains(match.home) in ([1, 2, 1, 1, 0], [1, 1, 2, 1, 0])
    assert "one group that played" in match_of(Entries(SideEntries(ticks={2: ["mvp"]}))).faults


def test_the_underdog_gains_more():
    gaps = (50, 51, 75, 76, 100, 101, 150, 151, 300, 301)
    assert [campaign.underdog(gap) for gap in gaps] == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]
    match = match_of(Entries(SideEntries(ticks={5: ["mvp"]})), away=usual(experience=76))
    assert (gains(match.home), match.away.players[1].experience) == ([3, 3, 3, 3, 4], 1)


def test_a_group_of_three_loses_one_member_and_gains_experience():
    entries = Entries(SideEntries(ticks={5: ["mvp"]}), casualties=[out(4, by=2)])
    match = match_of(entries, {"casualty-1": "2", "casualty-1-second": "1"}, title="Round 3")
    left = match.home.players[4]
    assert (left.count, left.details["armour"], left.experience, left.gone) == (2, "light", 1, "")
    assert GAME.rating(GAME.rules(), match.home)[0] == 8 * 5 + 3 + 2 * 1 + 3 * 2
    [death] = [change for change in match.outcome.changes["home"] if isinstance(change, Muster)]
    assert death.words({}) == "loses 1 (Killed by P2 against Away, Round 3)"


def test_a_death_may_be_rolled_again_once_and_the_second_result_stands():
    assert injured(4, {"casualty-1": "3"}).players[4].count == 3
    assert injured(4, {"casualty-1": "1", "casualty-1-second": "3"}).players[4].count == 3
    assert injured(4, {"casualty-1": "1", "casualty-1-death": "accept"}).players[4].count == 2
    assert injured(2, {D66: "15", "casualty-1-second-d66": "41"}).players[2].gone == ""
    dead = injured(2, {D66: "15", "casualty-1-second-d66": "11"}).players[2]
    assert (dead.gone, dead.experience) == ("dead", 0)


@pytest.mark.parametrize(
    ("d66", "die", "expected"),
    [
        (22, 0, {"losses": {"m": 1}, "injuries": ["Leg wound"]}),
        (23, 1, {"injuries": ["Arm lost"]}),
        (23, 2, {"misses": 1}),
        (24, 3, {"injuries": ["Stupidity"]}),
        (24, 4, {"injuries": ["Frenzy"]}),
        (25, 1, {"injuries": ["Smashed leg"]}),
        (25, 6, {"misses": 1}),
        (26, 0, {"losses": {"t": 1}, "injuries": ["Chest wound"]}),
        (31, 0, {"losses": {"bs": 1}, "injuries": ["Blinded in one eye"]}),
        (32, 0, {"injuries": ["Old battle wound"]}),
        (33, 0, {"losses": {"i": 1}, "injuries": ["Nervous condition"]}),
        (34, 0, {"losses": {"ws": 1}, "injuries": ["Hand injury"]}),
        (35, 5, {"misses": 3}),
        (41, 0, {}),
        (55, 0, {}),
        (56, 3, {"injuries": ["Hates P3"]}),
        (56, 4, {"injuries": ["Hates P1"]}),
        (56, 5, {"injuries": ["Hates Away"]}),
        (56, 6, {"injuries": ["Hates all warbands like Away"]}),
        (61, 0, {"away": "captured"}),
        (62, 0, {"injuries": ["Hardened"]}),
        (64, 0, {"injuries": ["Horrible scars"]}),
        (66, 0, {"experience": 2}),
    ],
)
def test_a_heros_injury_chart(d66, die, expected):
    hero = injured(2, {D66: str(d66), f"{D66}-{d66}": str(die)}).players[2]
    unharmed = {"losses": {}, "injuries": [], "misses": 0, "away": "", "experience": 1}
    assert {name: getattr(hero, name) for name in unharmed} == unharmed | expected


def test_multiple_injuries_stack_and_skip_death_capture_and_themselves():
    first = f"{D66}-16-1"
    answers = {D66: "16", f"{D66}-16": "2", f"{first}-d66": "11", f"{first}-try2": "61"}
    answers |= {f"{first}-try3": "21", f"{first}-try4": "22", f"{D66}-16-2-d66": "22"}
    hero = injured(2, answers, usual(m=2)).players[2]
    assert (hero.injuries, hero.stat("m"), hero.fit) == (["Leg wound"] * 2, 1, True)


def test_robbery_a_second_lost_eye_and_the_pits():
    armed = usual(armour="heavy", helmet=True, gear="Lucky charm")
    assert GAME.describe(injured(2, {D66: "36"}, armed).players[2]) == []
    one_eyed = changed(armed, [Injure(2, "Blinded in one eye")])
    assert injured(2, {D66: "31"}, one_eyed).players[2].gone == "retired"
    won = injured(2, {D66: "65", f"{D66}-65": "won"}, armed)
    assert (won.treasury, won.players[2].experience) == (550, 3)
    pit = f"{D66}-65-lost"
    answers = {D66: "65", f"{D66}-65": "lost", f"{pit}-d66": "36", f"{pit}-try2": "12"}
    lost = injured(2, answers | {f"{pit}-second-d66": "34"}, armed).players[2]
    assert (lost.injuries, lost.details["armour"], lost.gone) == (["Hand injury"], "none", "")


def test_an_injury_carries_into_the_next_match():
    after = injured(2, {D66: "35", f"{D66}-35": "3"})
    for misses in (1, 0):
        after = match_of(home=after).home
        assert (after.players[2].misses, after.career(2)["matches"]) == (misses, 1)
    assert match_of(home=after).home.career(2)["matches"] == 2


def test_a_dead_leader_is_succeeded_by_leadership_then_experience_then_a_roll_off():
    def heirs(**hero):
        killed = {D66: "11", "casualty-1-d66-death": "accept"}
        entries = Entries(casualties=[out(1)])
        rosters = [match_of(entries, killed, usual(**hero), seed=seed).home for seed in range(8)]
        return {w.id for roster in rosters for w in roster.active if w.role == "Leader"}

    assert (heirs(ld=6, experience=30), heirs(experience=1), heirs()) == ({3}, {2}, {2, 3})


def test_the_ejected_the_benched_and_the_fallen_give_no_exploration_die():
    home = band(LEADER, HERO, HERO, HERO, HERO, group(5), group(2))
    entered = SideEntries({1: {"goals": 1}, 2: {"ejected": 1}}, {3: [SAT_OUT]})
    answers = {D66: "41", "explore-home": "6 6 5"}
    match = match_of(Entries(entered, casualties=[out(4)]), answers, home)
    assert (match.outcome.complete, match.home.stock["wyrdstone"]) == (True, 3)
    note = next(step for step in match.outcome.steps if step.label == "Heroes who do not explore")
    assert note.lines[:2] == [
        "No. 2 P2 was ejected: no die, and he may not look for items.",
        "No. 3 P3 did not play: no die, but he may look for items.",
    ]
    assert (
        "makes no injury roll" in match_of(Entries(entered, casualties=[out(2)]), {}, home).faults
    )


def test_six_exploration_dice_are_kept_at_most():
    totals = (0, 1, 5, 6, 11, 12, 17, 18, 24, 25, 30, 31, 35, 36)
    assert [campaign.shards(total) for total in totals] == [
        0,
        1,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
        5,
        6,
        6,
        7,
    ]

    def found(**choice):
        answers = {"explore-home": "6 6 6 6 6 6 1"} | choice
        won = Entries(SideEntries({1: {"goals": 1}}))
        return match_of(won, answers, band(LEADER, *[HERO] * 5)).home.stock["wyrdstone"]

    assert (found(), found(**{"explore-home-drop-7": "6"})) == (7, 6)


def due(roster, id, experience=2):
    return changed(roster, [Experience(id, experience)])


def test_each_threshold_past_the_starting_experience_earns_a_roll():
    roster = due(due(usual(experience=8), 2, 9), 4, 9)
    assert [GAME.advances_due(roster.players[id]) for id in (2, 4)] == [3, 3]


@pytest.mark.parametrize(
    ("hero", "answers", "stat"),
    [
        ({}, {"advance": "3 4", "advance-stat": "bs"}, "bs"),
        ({}, {"advance": "3 3", "which": "3"}, "s"),
        ({}, {"advance": "3 3", "which": "4"}, "a"),
        ({}, {"advance": "4 4", "which": "1"}, "i"),
        ({}, {"advance": "4 4", "which": "6"}, "ld"),
        ({}, {"advance": "4 5", "which": "1"}, "w"),
        ({}, {"advance": "4 5", "which": "6"}, "t"),
        ({"s": 4}, {"advance": "3 3"}, "a"),
        ({"s": 4, "people": "Vampire"}, {"advance": "3 3", "which": "1"}, "s"),
        ({"s": 4, "a": 4}, {"advance": "3 3", "advance-stat": "ld"}, "ld"),
        ({"maximum": "4 3 4 3 3 1 3 1 7"}, {"advance": "3 4"}, "bs"),
    ],
)
def test_a_heros_advance_stops_at_his_races_maximum(hero, answers, stat):
    after, _ = advance(GAME, due(usual(**hero), 2), 2, answers)
    assert (after.players[2].gains, GAME.advances_due(after.players[2])) == ({stat: 1}, 0)


@pytest.mark.parametrize("dice", ["1 1", "2 3", "5 5", "6 6"])
def test_a_hero_takes_a_skill_that_he_lacks(dice):
    roster = due(usual(skills="Dodge"), 2)
    after, table = advance(GAME, roster, 2, {"advance": dice, "skill": "Eagle Eyes"})
    assert after.players[2].learned == ["Eagle Eyes"]
    assert "Dodge" not in dict(table.steps[-1].options)


def test_a_spell_is_typed_in_afterwards():
    roster = due(usual(caster="wizard"), 2)
    roster, _ = advance(GAME, roster, 2, {"advance": "1 1", "skill": "skills_to_name"})
    roster = changed(roster, GAME.act(roster, roster.players[2], "learn", {"skill": "Fireball"}))
    assert roster.players[2].learned == ["Fireball"]
    assert not any(action.urgent for action in GAME.actions(roster, roster.players[2]))


@pytest.mark.parametrize(
    ("dice", "stat"), [("1 1", "i"), ("2 2", "i"), ("2 3", "s"), ("3 3", "ws"), ("4 4", "a")]
)
def test_a_groups_advance_raises_each_value_once_at_most(dice, stat):
    answers = {"advance-1": dice, "advance-1-stat": "ws", "advance-2": "4 5"}
    once, _ = advance(GAME, due(usual(), 4, 5), 4, answers)
    assert once.players[4].gains == {stat: 1}
    twice, _ = advance(GAME, once, 4, answers)
    assert twice.players[4].gains == {stat: 1, "bs" if stat == "ws" else "ld": 1}


TALENT = {"advance-1": "5 5", "list-1": "Speed", "list-2": "Combat"}


def test_the_lads_got_talent():
    answers = TALENT | {"advance-2": "6 6", "advance-3": "2 3"}
    after, _ = advance(GAME, due(usual(), 4), 4, answers)
    rest, hero = after.players[4], after.active[-1]
    assert (rest.count, rest.gains, GAME.advances_due(rest)) == (2, {"s": 1}, 0)
    assert (hero.role, hero.count, hero.position, hero.experience) == ("Hero", 1, rest.position, 2)
    assert (hero.profile, hero.categories) == (rest.base, ["Speed", "Combat"])
    assert GAME.advances_due(hero) == 1


def test_a_new_hero_does_not_take_a_name_that_the_warband_has():
    def promoted(roster):
        return advance(GAME, roster, 4, TALENT | {"advance-2": "2 3"})[0].active[-1].name

    roster = due(usual(), 4)
    roster.players[1].name = promoted(roster)
    assert promoted(roster) != roster.players[1].name


def test_with_six_heroes_nobody_is_promoted_and_a_group_may_lose_its_advance():
    full = due(band(LEADER, *[HERO] * 5, group(2)), 7)
    after, _ = advance(GAME, full, 7, TALENT | {"advance-2": "2 3"})
    assert (after.players[7].count, after.players[7].gains) == (2, {"s": 1})
    spent = changed(full, [Gain(7, stat) for stat in ("ws", "bs", "s", "i", "a", "ld")])
    after, table = advance(GAME, spent, 7, {})
    assert (table.steps[0].label, GAME.advances_due(after.players[7])) == ("No advance", 0)

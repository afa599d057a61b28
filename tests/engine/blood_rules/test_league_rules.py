"""The steps around a Blood Rules match, from the gate to the fan factor."""

import pytest

from engine.blood_rules import economy
from engine.blood_rules.game import GAME
from engine.blood_rules.injuries import NIGGLE
from engine.building import recruit
from engine.changes import Experience, Gold, Injure, Join, Learn, Miss, Stock
from engine.game import SAT_OUT, Pick
from engine.report import Casualty, Entries, SideEntries
from tests.engine.playing import advance, build, changed, plan, play

SCALED = {"scaled_economy": True}
RUCK = ("Line", {"role": "Ruckman"})


def humans(fan_factor=5):
    """Players 1,200,000, three re-rolls and an apothecary. Nos. 1 to 3 are Catchers."""
    picks = *["Catcher"] * 3, *["Blitzer"] * 6, RUCK, *["Line"] * 8
    return build(GAME, plan("Human", *picks, rerolls=3, fan_factor=fan_factor, apothecary=1))


def rating(roster, settings=None):
    return GAME.rating(GAME.rules(settings), roster)[0]


def experience(roster):
    return sum(player.experience for player in roster.active)


def hurt(victim=12, cause="block", by=4, row=1):
    return Casualty(row, "away", victim, cause, by)


def match_of(entries=None, answers=None, home=None, away=None, **more):
    return play(GAME, home or humans(), away or humans(), entries, answers, **more)


@pytest.mark.parametrize(
    ("settings", "winnings", "fans"),
    [(SCALED, [70_000, 40_000], [6, 3]), ({}, [60_000, 30_000], [6, 4])],
)
def test_hawthorns_first_match(settings, winnings, fans):
    hawthorn, geelong = humans(5), humans(4)
    assert (hawthorn.treasury, rating(hawthorn), rating(geelong)) == (50_000, 150, 150)
    entries = Entries(
        SideEntries(
            {1: {"goals": 2}, 5: {"goals": 3, "behinds": 3}, 6: {"marks": 3}}, {7: ["mvp"]}
        ),
        SideEntries({1: {"goals": 3, "behinds": 4}}),
        [hurt(2, row=1), hurt(3, row=2), Casualty(3, "home", 12, "block", 4)],
    )
    answers = {
        "gate": "3, 5, 2, 6, 4, 4, 1, 6, 3",
        **{"casualty-1": "1", "casualty-2": "2", "casualty-3": "5", "casualty-3-serious": "53"},
        **{"casualty-3-apothecary": "treat", "casualty-3-apothecary-roll": "1"},
        **{"winnings-home": "4", "winnings-away": "2", "fans-home": "4", "fans-away": "2"},
    }
    match = play(GAME, hawthorn, geelong, entries, answers, settings=settings)
    assert match.outcome.complete
    assert [score.text for score in match.outcome.scores.values()] == ["5.3 (33)", "3.4 (22)"]
    assert "a crowd of 34,000" in match.step("gate").working
    assert [match.home.treasury - 50_000, match.away.treasury - 60_000] == winnings
    assert [team.stock["fan_factor"] for team in (match.home, match.away)] == fans
    lineman = match.home.players[12]
    assert (lineman.injuries, lineman.misses, experience(match.home)) == ([NIGGLE], 1, 27)
    after, _ = advance(GAME, match.home, 1, {"advance": "4 6", "take": "ma"})
    assert after.players[1].stat("ma") == hawthorn.players[1].stat("ma") + 1
    rules, pick = GAME.rules(), Pick("Line", {"name": "New", "number": 19})
    hired, cost = recruit(GAME, rules, GAME.catalogue(rules, "Human"), pick, id=19, founding=False)
    assert rating(changed(after, [Join(hired), Gold(-cost)])) == (163 if settings else 162)


@pytest.mark.parametrize(("settings", "gold", "fans"), [(SCALED, 40_000, 10), ({}, 10_000, 11)])
def test_sydneys_semi_final(settings, gold, fans):
    picks = *["Thrower"] * 3, *["Gutter Runner"] * 3, "Storm Vermin", "Rat Ogre", "Rat Ogre"
    planned = plan("Skaven", *picks, *["Line"] * 10, rerolls=3, fan_factor=9, apothecary=1)
    sydney = changed(
        build(GAME, planned, budget=1_640_000),
        [Stock("fan_factor", 1), Experience(4, 12), Experience(7, 105), *[Injure(1, NIGGLE)] * 2],
    )
    brisbane = changed(humans(3), [Gold(650_000)])
    assert (sydney.treasury, rating(sydney), rating(brisbane)) == (20_000, 188, 215)
    entries = Entries(
        SideEntries({5: {"goals": 4, "behinds": 2}}),
        SideEntries({1: {"goals": 6, "behinds": 1}}),
        [hurt(by=7), Casualty(2, "home", 4, "block", 4)],
    )
    answers = {"gate": "2 6 3 3 5 1 4 6 2 5 4 1 3", "niggle-home-1": "4 1", "casualty-2": "6"}
    answers |= {"winnings-home": "1", "fans-home": "5"}
    match = play(GAME, sydney, brisbane, entries, answers, settings=settings, stage="semi")
    after = match.home
    assert match.outcome.complete
    assert "a crowd of 58,000" in match.step("gate").working
    assert (after.career(1)["matches"], after.players[4].gone) == (0, "dead")
    assert (after.treasury - 20_000, after.stock["fan_factor"]) == (gold, fans)
    assert (experience(after), rating(after)) == (129, 186 if settings else 184)


def test_the_steps_come_in_order():
    home = changed(humans(), [Injure(1, NIGGLE)])
    outcome = match_of(Entries(casualties=[hurt()]), home=home, needs_winner=True).outcome
    assert [step.label for step in outcome.steps[:3]] == [
        "Gate",
        "Handicap",
        "Niggling injury of No. 1 P1",
    ]
    assert list(dict.fromkeys(step.section for step in outcome.steps)) == [
        "Before the match",
        "Injuries",
        "Shootout",
        "Winnings",
        "Players of the match",
        "Experience",
        "Fan factor",
    ]


def test_a_report_typed_afterwards_takes_the_gate_but_only_ticks_who_missed_the_match():
    home = changed(humans(), [Injure(1, NIGGLE)])
    assert match_of(home=home, seed=None).step("gate").waiting
    match = match_of(Entries(SideEntries(ticks={1: [SAT_OUT]})), home=home)
    assert (match.outcome.complete, match.step("niggle-home-1").faces) == (True, ())
    assert [match.home.career(id)["matches"] for id in (1, 2)] == [0, 1]


def test_a_player_kept_out_by_a_niggle_cannot_score():
    home, entries = changed(humans(), [Injure(1, NIGGLE)]), Entries(SideEntries({1: {"goals": 1}}))
    assert "kept out by a niggling" in match_of(entries, {"niggle-home-1": "1"}, home).faults


def test_a_short_team_plays_and_the_injured_serve_their_match():
    home = changed(humans(), [Miss(id) for id in range(1, 6)])
    match = match_of(home=home)
    assert match.outcome.complete
    assert sum(match.home.career(player.id)["matches"] for player in home.active) == 13
    assert all(player.fit for player in match.home.active)
    assert (
        "missing this match" in match_of(Entries(SideEntries({1: {"goals": 1}})), {}, home).faults
    )


@pytest.mark.parametrize(
    ("stage", "crowd"), [("", 30), ("quarter", 30), ("semi", 40), ("final", 50)]
)
def test_finals_draw_bigger_crowds(stage, crowd):
    gate = match_of(answers={"gate": "30"}, stage=stage).step("gate")
    assert f"a crowd of {crowd},000" in gate.working


@pytest.mark.parametrize(("gap", "mvps"), [(20, 1), (21, 2), (50, 2), (51, 3), (100, 3), (101, 4)])
def test_the_lower_rated_team_gets_extra_players_of_the_match_and_nobody_gets_two(gap, mvps):
    match = match_of(away=changed(humans(), [Gold(gap * 10_000)]))
    assert [p.experience for p in match.home.active if p.experience] == [5] * mvps
    assert experience(match.away) == 5


def test_the_winnings_table():
    table = {
        (2_000, 15_000): [1, 0, 0, 0, 0, 0, 0],
        (16_000, 30_000): [2, 1, 0, 0, 0, 0, 0],
        (31_000, 45_000): [3, 2, 1, 0, 0, 0, 0],
        (46_000, 60_000): [4, 3, 2, 1, 0, 0, 0],
        (61_000, 75_000): [5, 4, 3, 2, 1, 0, 0],
        (76_000, 200_000): [6, 5, 4, 3, 2, 1, 0],
    }
    for crowds, row in table.items():
        for ratings in ((0, 100, 126, 151, 176, 201, 251), (99, 125, 150, 175, 200, 250, 900)):
            for crowd in crowds:
                assert [economy.winnings_bonus(crowd, rating) for rating in ratings] == row


@pytest.mark.parametrize(
    ("dice", "misses", "injuries", "losses", "gone"),
    [
        (("3", ""), 0, [], {}, ""),
        (("4", "46"), 1, [], {}, ""),
        (("5", "51"), 1, [NIGGLE], {}, ""),
        (("5", "56"), 1, [NIGGLE], {}, ""),
        (("4", "62"), 1, [], {"ma": 1}, ""),
        (("4", "63"), 1, [], {"st": 1}, ""),
        (("4", "64"), 1, [], {"ag": 1}, ""),
        (("4", "65"), 1, [], {"av": 1}, ""),
        (("6", ""), 0, [], {}, "dead"),
    ],
)
def test_the_casualty_tables(dice, misses, injuries, losses, gone):
    answers = dict(zip(("casualty-1", "casualty-1-serious"), dice, strict=True))
    victim = match_of(Entries(casualties=[hurt()]), answers).away.players[12]
    assert (victim.misses, victim.injuries, victim.losses) == (misses, injuries, losses)
    assert victim.gone == gone


@pytest.mark.parametrize(
    ("apothecary", "regenerate", "gone"), [("2", "1", ""), ("1", "4", ""), ("1", "3", "dead")]
)
def test_the_apothecary_then_regenerate_may_cure_and_the_casualty_still_counts(
    apothecary, regenerate, gone
):
    answers = {"casualty-1": "6", "casualty-1-apothecary": "treat"}
    answers |= {"casualty-1-apothecary-roll": apothecary, "casualty-1-regenerate": regenerate}
    away = changed(humans(), [Learn(12, "Regenerate")])
    match = match_of(Entries(casualties=[hurt()]), answers, away=away)
    assert (match.away.players[12].gone, match.home.career(4)["casualties"]) == (gone, 1)
    assert (match.step("casualty-1-regenerate") is None) == (apothecary == "2")


def test_the_apothecary_works_once_and_only_for_a_team_that_has_one():
    entries = Entries(casualties=[hurt(), hurt(13, row=2)])
    answers = {"casualty-1-apothecary": "treat", "casualty-2-apothecary": "treat"}
    assert "only one player a match" in match_of(entries, answers).faults
    away = changed(humans(), [Stock("apothecary", -1)])
    assert "has no apothecary" in match_of(entries, answers, away=away).faults


def test_the_dead_are_not_in_the_draw_and_nobody_falls_twice():
    entries = Entries(away=SideEntries(ticks={12: ["mvp"]}), casualties=[hurt(), hurt(row=2)])
    faults = match_of(entries, {"casualty-1": "6"}).faults
    assert "died, so is not in the draw" in faults
    assert "already out of the match" in faults


def test_experience_is_for_goals_marks_blocks_and_the_player_of_the_match():
    tallies = {1: {"goals": 1}, 2: {"behinds": 4}, 3: {"marks": 1}}
    entries = Entries(
        SideEntries(tallies, {6: ["mvp"]}, uncredited={"behinds": 1}),
        casualties=[hurt(), hurt(13, "foul", 5, row=2), hurt(14, "crowd", 0, row=3)],
    )
    match = match_of(entries)
    assert [player.experience for player in match.home.active[:6]] == [3, 0, 1, 2, 0, 5]
    assert (experience(match.home), match.outcome.scores["home"].text) == (11, "1.5 (11)")


@pytest.mark.parametrize(
    ("face", "facts", "change"),
    [
        (6, {}, 1),
        (5, {}, 0),
        (1, {}, -1),
        (1, {"current": 1}, 0),
        (5, {"result": 1}, 1),
        (2, {"result": -1}, -1),
        (5, {"goals": 1, "casualties": 1}, 0),
        (4, {"goals": 2, "casualties": 2}, 1),
        (5, {"stage": "semi"}, 1),
        (4, {"stage": "final"}, 1),
        (5, {"goals": 3, "casualties": 3, "scaled": True}, 0),
        (4, {"goals": 4, "casualties": 4, "scaled": True}, 1),
        (3, {"current": 20, "scaled": True}, -1),
    ],
)
def test_the_fan_factor_roll(face, facts, change):
    plain = {"current": 5, "result": 0, "goals": 0, "casualties": 0, "stage": "", "scaled": False}
    assert economy.fan_factor(face, **plain | facts)[0] == change


def test_fans_count_goals_and_not_points():
    entries = Entries(SideEntries({1: {"behinds": 12}}), SideEntries({1: {"goals": 2}}))
    match = match_of(entries, {"fans-home": "5", "fans-away": "5"})
    assert [team.stock["fan_factor"] for team in (match.home, match.away)] == [5, 6]


def test_a_side_that_concedes_pays_for_it():
    home = changed(humans(), [Experience(1, 51), Experience(2, 51), Experience(3, 50)])
    answers = {"gate": "10", "winnings-home": "3", "winnings-away": "2", "fans-away": "4"}
    answers |= {"loyalty-home-1": "3", "loyalty-home-2": "4"}
    entries = Entries(SideEntries({5: {"goals": 2, "behinds": 1}}), conceded="home")
    match = match_of(entries, answers, home, changed(humans(), [Gold(600_000)]))
    assert [score.text for score in match.outcome.scores.values()] == ["2.1 (13)", "3.0 (18)"]
    assert (match.home.treasury, match.away.treasury) == (50_000, 650_000 + 30_000 + 30_000)
    assert (experience(match.home), experience(match.away)) == (101 + 6, 10)
    assert [team.stock["fan_factor"] for team in (match.home, match.away)] == [4, 5]
    assert [player.gone for player in match.home.players.values()][:3] == ["left", "", ""]


def test_a_side_down_to_two_concedes_with_no_penalty():
    entries = Entries(SideEntries(ticks={id: ["sent_off"] for id in range(3, 19)}), conceded="home")
    match = match_of(entries, {"gate": "10", "winnings-home": "3", "fans-home": "4"})
    assert (match.home.treasury, match.home.stock["fan_factor"]) == (80_000, 5)
    assert (match.outcome.winner, experience(match.home), experience(match.away)) == ("away", 5, 5)


def test_a_forfeit_is_not_a_missed_match():
    match = match_of(Entries(forfeited="away"), home=changed(humans(), [Miss(1)]))
    assert (match.outcome.scores["home"].text, match.home.players[1].misses) == ("1.0 (6)", 1)


def test_the_seasons_prizes_and_who_decides_the_medal():
    assert (GAME.words.trophy, GAME.words.medal) == ("the Rag", "Liber Tor’em Medal")
    assert GAME.words.final_venue == "Middleheim Cauldron of Grimness (MCG)"
    assert (GAME.medal_tally, GAME.medal_voter) == ("casualties", "apothecary")

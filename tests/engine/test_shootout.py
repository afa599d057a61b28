"""The penalty shootout, kick by kick and as exact odds."""

from fractions import Fraction

import pytest

from engine.blood_rules.game import GAME
from engine.changes import Miss
from engine.dice import ScriptedDice
from engine.kicks import Kicker, take_shootout
from engine.report import SIDES, Casualty, Entries, Lineup, Outcome, SideEntries
from engine.shootout import Boot, chance, penalty
from engine.table import Table
from tests.engine.playing import asked, changed, play, suggested

LINEUPS = {side: Lineup(side.title()) for side in SIDES}


def kicks(home, away):
    """The dice of each side's kicks, from a string of x for scored and - for missed."""
    return {"toss": "1"} | {
        f"kick-{side}-{number}": "6 6" if kick == "x" else "1 1"
        for side, taken in zip(SIDES, (home, away), strict=True)
        for number, kick in enumerate(taken, 1)
    }


def shootout(answers, home=6, away=6):
    kickers = {
        side: [Kicker(id, f"K{id}", Boot(3, 3)) for id in range(1, size + 1)]
        for side, size in zip(SIDES, (home, away), strict=True)
    }
    table, outcome = Table(answers), Outcome()
    take_shootout(LINEUPS, kickers, table, outcome)
    return outcome, {step.key: step for step in table.steps}


@pytest.mark.parametrize(
    ("boot", "faces", "scored"),
    [
        (Boot(3, 3), (3, 3), True),
        (Boot(3, 3), (2, 6), False),
        (Boot(3, 3), (6, 2), False),
        (Boot(3, 3, kick=True), (2, 2), True),
        (Boot(9, 9), (1, 6), False),
        (Boot(-1, -1), (6, 6), True),
    ],
)
def test_a_kick_needs_both_distance_and_accuracy(boot, faces, scored):
    assert penalty(ScriptedDice(*faces), boot).scored == scored


def test_the_odds_of_a_kick_and_of_a_shootout(capsys):
    assert [chance(Boot(3, 3)), chance(Boot(6, 1, True))] == [Fraction(4, 9), Fraction(5, 12)]
    assert asked(capsys, "shootout home=3/4 away=5/2,3/3")["home"] == "5395461250/7925379633"


def test_all_ten_kicks_are_taken_in_turn_from_the_toss():
    outcome, steps = shootout(kicks("xxxx", "----") | {"toss": "4"})
    assert (outcome.winner, steps["kick-away-5"].waiting) == ("", True)
    assert [key for key in steps if key.startswith("kick-")][:2] == ["kick-away-1", "kick-home-1"]
    assert shootout(kicks("xxxx-", "----x"))[0].note == "Home won the shootout 4–1"


def test_sudden_death_ends_when_only_one_of_a_pair_scores():
    assert shootout(kicks("xxxxx-x", "xxxxx-x"))[0].winner == ""
    assert shootout(kicks("xxxxx-x-", "xxxxx-xx"))[0].note == "Away won the shootout 7–6"


def test_nobody_kicks_twice_until_his_own_side_has_all_kicked():
    _, steps = shootout(kicks("xxxxx", "xxxx-"), home=2)
    assert [steps[f"kicker-home-{n}"].choice for n in range(1, 6)] == list("12121")
    assert [steps[f"kicker-away-{n}"].choice for n in range(1, 6)] == list("12345")
    _, steps = shootout(kicks("xx", "xx") | {"kicker-home-2": "1"})
    assert "Nobody kicks twice" in steps["kicker-home-2"].error
    _, steps = shootout(kicks("xx", "xx") | {"kicker-home-2": "99"})
    assert "cannot take part" in steps["kicker-home-2"].error


def test_a_side_with_nobody_loses_and_a_toss_decides_if_neither_has_anybody():
    assert shootout({}, home=0)[0].winner == "away"
    assert [shootout({"toss": face}, 0, 0)[0].winner for face in "34"] == ["home", "away"]


def test_a_shootout_decides_a_level_final_and_leaves_the_score_and_experience():
    teams = suggested(GAME), suggested(GAME)

    def final(needs_winner):
        entries = Entries(
            SideEntries({1: {"goals": 3, "behinds": 2}}),
            SideEntries({1: {"goals": 2, "behinds": 8}}),
        )
        answers = kicks("xxxx-", "xxx--") | {"gate": "10", "winnings-home": "3"}
        return play(GAME, *teams, entries, answers, needs_winner=needs_winner)

    drawn, won = final(False), final(True)
    assert (drawn.outcome.winner, won.outcome.winner) == ("", "home")
    assert (won.outcome.scores, won.home.players) == (drawn.outcome.scores, drawn.home.players)
    assert won.home.treasury == drawn.home.treasury + 10_000


def test_who_may_kick():
    ticks = {2: ["sent_off"], 3: ["sat_out"], 4: ["knocked_out"], 5: ["knocked_out"]}
    entries = Entries(SideEntries(ticks=ticks), casualties=[Casualty(1, "home", 6, "crowd")])
    home, answers = suggested(GAME), {"recovery-home-4": "3", "recovery-home-5": "4"}
    match = play(GAME, changed(home, [Miss(1)]), home, entries, answers, needs_winner=True)
    able = {int(id) for id, _ in match.step("kicker-home-1").options}
    assert set(home.players) - able == {1, 2, 3, 4, 6}

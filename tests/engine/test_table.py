"""Rolls that are typed in or made by the app."""

import pytest

from engine.dice import ScriptedDice
from engine.table import Table


@pytest.mark.parametrize("typed", ["4 6", "4,6", "4+6", "46", " 4, 6 "])
def test_dice_are_read_however_they_are_parted(typed):
    assert Table({"roll": typed}).roll("roll", "Roll", 2).faces == (4, 6)


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("7", "cannot show 7. Type each die"),
        ("10", "cannot show 0"),
        ("4", "but 1 typed"),
        ("4 4 4", "but 3 typed"),
        ("four", "as digits"),
    ],
)
def test_dice_that_cannot_be_are_refused(typed, error):
    table = Table({"roll": typed})
    assert error in table.roll("roll", "Roll", 2).error
    assert not table.complete


def test_a_total_may_stand_for_many_dice_within_their_range():
    def gate(typed):
        return Table({"gate": typed}).roll("gate", "Gate", 9, summed=True)

    assert gate("34").total == gate("352644163").total == 34
    assert "between 9 and 54" in gate("55").error


def test_the_app_never_rolls_the_same_roll_twice_and_typing_over_it_shows():
    rolled = {}
    Table({}, rolled, dice=ScriptedDice(2), roll={"roll"}).roll("roll", "Roll")
    assert Table({}, rolled, dice=ScriptedDice(5), roll_rest=True).roll("roll", "Roll").faces == (
        2,
    )
    step = Table({"roll": "6"}, rolled).roll("roll", "Roll")
    assert (step.faces, step.typed, step.set_aside) == ((6,), True, (2,))


def test_a_draw_stands_while_its_player_is_still_in_the_hat():
    rolled = {"mvp": [7]}
    assert Table({}, rolled).draw("mvp", "Draw", {3: "Al", 7: "Bo"}).choice == "7"
    assert Table({}, rolled).draw("mvp", "Draw", {3: "Al"}).waiting

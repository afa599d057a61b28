from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from engine.blood_rules.field.ball import range_of
from engine.blood_rules.field.catalogue import goal_chances
from engine.blood_rules.field.oval import DIRECTIONS, SECTORS, Oval, oval, sectors_touch, under_pass
from engine.blood_rules.field.player import Profile
from engine.blood_rules.field.set_up import check_set_up
from engine.errors import Refusal

FIELD = oval()
at = FIELD.square


def places(squares):
    return {FIELD.place(square) for square in squares}


@pytest.mark.parametrize(("width", "length"), list(product((18, 20, 22, 24), (30, 32, 34, 36))))
def test_every_size_has_the_same_shape_and_markings(width, length):
    field = Oval(width, length)
    spots = {field.place(square) for square in field.squares}
    rows = Counter(row for _, row in spots)
    rising = list(range(6, width, 2))
    middle = [width] * (length - 2 * len(rising))
    assert [rows[row] for row in range(length)] == rising + middle + rising[::-1]
    assert spots == {(width - 1 - column, length - 1 - row) for column, row in spots}
    sizes = Counter(field.sector.values())
    assert (sizes["centre"], sizes["top_end"]) == (100, sizes["bottom_end"])
    assert sizes["left_wing"] == sizes["right_wing"] > 0
    edges = {
        frozenset((sector, field.sector.get(square + step, sector)))
        for square, sector in field.sector.items()
        for step in (1, field.stride)
    }
    for pair in combinations(SECTORS, 2):
        assert sectors_touch(*pair) == (frozenset(pair) in edges)


@pytest.mark.parametrize("size", [(16, 32), (19, 32), (26, 32), (20, 28), (20, 33), (20, 38)])
def test_other_sizes_are_refused(size):
    with pytest.raises(Refusal, match="even number from"):
        Oval(*size)


def test_the_markings_of_the_usual_oval():
    assert (FIELD.width, FIELD.length) == (20, 32)
    assert places(FIELD.goals[0]) == {(9, 0), (10, 0)}
    assert places(FIELD.scoring[1]) == {(column, 31) for column in range(7, 13)}
    assert places(FIELD.goal_squares[0]) == set(product((9, 10), (1, 2)))
    assert places(FIELD.goal_squares[1]) == set(product((9, 10), (29, 30)))
    assert places(FIELD.circle) == set(product((9, 10), (15, 16)))
    corner = [FIELD.sector[at(*place)] for place in ((5, 11), (4, 11), (5, 10))]
    assert corner == ["centre", "left_wing", "top_end"]


def test_a_ball_scores_only_past_the_goal_line_in_one_of_its_six_columns():
    crossed = [FIELD.crossing(at(column, -1)) for column in range(6, 14)]
    behind, goal = (0, False), (0, True)
    assert crossed == [None, behind, behind, goal, goal, behind, behind, None]
    assert FIELD.crossing(at(9, 32)) == (1, True)
    assert FIELD.crossing(at(6, 0)) is None


def test_ranges():
    straight = [range_of(0, rows) for rows in (3, 4, 6, 7, 10, 11)]
    assert straight == ["quick", "short", "short", "long", "long", "beyond"]
    edges = [range_of(*offset) for offset in ((1, 3), (2, 3), (3, 6), (5, 5), (2, 10), (5, 9))]
    assert edges == ["quick", "short", "short", "long", "long", "beyond"]
    assert FIELD.last_in_range(at(9, 20), at(9, 2)) == at(9, 10)


def test_shots_by_where_they_are_taken():
    def shot(column, row):
        line = FIELD.best_shot(at(column, row), 0)
        return line and line[1:]

    assert shot(9, 3) == ("quick", True, False)
    assert shot(8, 3) == ("quick", False, False)
    assert shot(5, 4) == ("short", False, False)
    assert shot(4, 4) == ("short", False, True)
    assert shot(10, 10) == ("long", True, False)
    assert shot(10, 11) is None
    assert shot(0, 10) is None
    chances = goal_chances(FIELD, Profile(ag=3))
    assert [chances[9, row] for row in (3, 6, 10, 11)] == [Fraction(n, 6) for n in (5, 4, 3, 0)]


def test_who_can_intercept():
    spots = [(0, 3), (1, 3), (2, 3), (1, 0), (1, 6), (0, 7)]
    assert [under_pass((0, 6), spot) for spot in spots] == [True, True, False, False, False, False]


def test_pushes_go_straight_on_or_45_degrees_aside():
    assert places(FIELD.push_squares(at(9, 9), at(9, 8))) == {(8, 7), (9, 7), (10, 7)}
    assert places(FIELD.push_squares(at(9, 9), at(10, 8))) == {(11, 7), (10, 7), (11, 8)}


def test_a_throw_in_runs_along_the_row_or_from_a_goal_line_down_the_column():
    starts = [(0, 15), (19, 15), (7, 0), (7, 31)]
    ways = [DIRECTIONS[FIELD.straight_in(at(*start))] for start in starts]
    assert ways == [(1, 0), (-1, 0), (0, 1), (0, -1)]


# As many as are allowed in the circle, the centre square, the wings and the goal squares.
AT_THE_LIMITS = [(9, 15), (5, 11), (6, 11), (7, 20), (1, 15), (2, 15), (18, 15), (9, 1), (9, 30)]
LEGAL = [*AT_THE_LIMITS, *((column, 8) for column in range(5, 14))]


def test_a_legal_set_up_may_use_both_halves_and_be_short_handed():
    assert check_set_up(FIELD, [at(*place) for place in LEGAL], fit=21) is None
    assert check_set_up(FIELD, [at(9, 15)], fit=1) is None


@pytest.mark.parametrize(
    ("last", "reason"),
    [
        ((10, 15), "Exactly one"),
        ((8, 14), "touch the centre circle"),
        ((14, 20), "centre square"),
        ((17, 15), "wings together"),
        ((10, 2), "goal square"),
        ((0, 0), "on the field"),
        ((5, 8), "share a square"),
        ((5, 25), "share a square"),
    ],
)
def test_an_illegal_set_up(last, reason):
    with pytest.raises(Refusal, match=reason):
        check_set_up(FIELD, [at(*place) for place in (*LEGAL[:-1], last)], 18, [at(5, 25)])


@pytest.mark.parametrize(("fit", "reason"), [(0, "concedes"), (20, "18 players"), (1, "circle")])
def test_who_must_be_set_up(fit, reason):
    with pytest.raises(Refusal, match=reason):
        check_set_up(FIELD, [at(5, 8)], fit)

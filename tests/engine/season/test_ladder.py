from engine.season.ladder import Result, Rules, decimal, ladder, why_above

LOTS = {1: 40, 2: 30, 3: 20, 4: 10}


def result(home, away, home_total, away_total):
    winner = None if home_total == away_total else home if home_total > away_total else away
    return Result(home, away, home_total, away_total, winner)


def order(rows):
    return [row.team for row in rows]


def test_a_win_is_two_points_and_a_draw_one():
    rows = ladder(LOTS, [result(1, 2, 20, 10), result(3, 4, 7, 7), result(1, 3, 0, 6)], Rules())
    assert [(r.team, r.points, r.form) for r in rows] == [
        (3, 3, "DW"),
        (1, 2, "WL"),
        (4, 1, "D"),
        (2, 0, "L"),
    ]


def test_percentage_is_compared_exactly_and_shown_with_enough_decimals():
    rows = ladder(LOTS, [result(1, 3, 1001, 1000), result(2, 4, 1002, 1001)], Rules())
    assert order(rows)[:2] == [1, 2]
    assert why_above(rows[0], "Hawthorn", "Geelong") == (
        "Hawthorn is above Geelong because it has the better percentage: 100.1000 to 100.0999."
    )
    assert why_above(rows[1], "Geelong", "Sydney") == ""


def test_never_conceding_beats_any_percentage_and_no_score_at_all_is_a_hundred():
    rows = ladder(LOTS | {5: 0}, [result(1, 3, 1, 0), result(2, 4, 900, 1)], Rules())
    assert order(rows) == [1, 2, 5, 4, 3]
    assert [decimal(row.percentage, 1) for row in rows[:3]] == ["∞", "90000.0", "100.0"]


def test_head_to_head_follows_percentage():
    results = [result(1, 2, 20, 10), result(3, 1, 20, 10), result(2, 4, 20, 10)]
    rows = ladder(LOTS, results, Rules())
    assert order(rows) == [3, 1, 2, 4]
    assert (rows[1].split_by, rows[1].split) == ("head_to_head", ["2", "0"])


def test_points_for_follow_head_to_head_and_lots_come_last():
    rows = ladder(LOTS, [result(1, 2, 12, 12), result(3, 4, 6, 6)], Rules())
    assert order(rows) == [2, 1, 4, 3]
    assert [row.split_by for row in rows] == ["lots", "points_for", "lots", ""]


def test_three_teams_that_beat_each_other_in_a_ring_are_split_by_percentage():
    results = [result(1, 2, 30, 10), result(2, 3, 12, 10), result(3, 1, 11, 10)]
    rows = ladder({1: 3, 2: 2, 3: 1}, results, Rules(tie_breaks=("head_to_head", "percentage")))
    assert order(rows) == [1, 3, 2]
    assert rows[0].split_by == rows[1].split_by == "percentage"


def test_a_shootout_gives_the_win_and_leaves_the_percentage():
    winner, loser = ladder({1: 1, 2: 2}, [Result(1, 2, 20, 20, 2)], Rules(win=4, loss=1))
    assert (winner.team, winner.points, winner.percentage, loser.points) == (2, 4, 100, 1)

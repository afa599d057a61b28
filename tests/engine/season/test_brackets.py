import pytest

from engine.season.brackets import SYSTEMS, fill, knock_out
from engine.season.medal import count


def play(system, pick):
    """Plays a bracket out, with teams numbered by their place on the ladder."""
    winners = {}
    while True:
        slots = fill(system, range(1, system.size + 1), winners)
        if slots[-1].winner:
            return slots
        for slot in slots:
            if slot.home and slot.away:
                winners[slot.tie.key, frozenset(slot[1:3])] = pick(slot.home, slot.away)


def pairs(slots):
    return [(slot.home, slot.away) for slot in slots]


def test_the_top_eight_knock_out_with_the_higher_team_at_home():
    slots = play(SYSTEMS["top8"], max)
    assert pairs(slots) == [(1, 8), (4, 5), (2, 7), (3, 6), (5, 8), (6, 7), (7, 8)]
    assert [slot.tie.stage for slot in slots] == ["", "", "", "", "semi", "semi", "final"]


def test_in_a_top_six_the_first_two_rest_and_can_meet_only_in_the_final():
    assert pairs(play(SYSTEMS["top6"], min)) == [(4, 5), (3, 6), (1, 4), (2, 3), (1, 2)]


def test_the_final_eight_replays_the_2005_finals():
    # Adelaide, West Coast, Sydney, St Kilda, Kangaroos, Geelong, Melbourne, Port Adelaide.
    won = iter([4, 8, 6, 2, 1, 3, 3, 2, 3])
    system, winners = SYSTEMS["afl8"], {}
    for index in range(9):
        slot = fill(system, range(1, 9), winners)[index]
        winners[slot.tie.key, frozenset(slot[1:3])] = next(won)
    slots = fill(system, range(1, 9), winners)
    assert pairs(slots) == [(1, 4), (5, 8), (6, 7), (2, 3), (1, 8), (3, 6), (4, 3), (2, 1), (2, 3)]
    assert slots[-1].winner == 3


@pytest.mark.parametrize("size", range(2, 20))
def test_a_knock_out_of_any_size_puts_out_all_but_one(size):
    slots = play(knock_out(size), min)
    assert sorted(slot.away for slot in slots) == list(range(2, size + 1))


def test_a_result_counts_only_while_its_teams_belong_there():
    system = SYSTEMS["top2"]
    winners = {("2-1", frozenset((1, 2))): 2}
    assert fill(system, [1, 3], winners)[0][1:] == (1, 3, None)
    assert fill(system, [1, 2], winners)[0][1:] == (1, 2, 2)


def medallists(tallies, ballots):
    return [standing.player for standing in count(tallies, ballots) if standing.wins]


def test_the_medal_goes_by_votes_of_three_two_and_one():
    standings = count({"a": 1, "b": 9, "c": 2}, [["a", "b", "c"], ["a", "c", "b"], ["c"]])
    assert [s[:2] for s in standings] == [("c", 6), ("a", 6), ("b", 3)]
    assert [s.wins for s in standings] == [True, False, False]


def test_casualties_decide_the_medal_if_nobody_votes_and_a_tie_is_shared():
    assert medallists({"a": 4, "b": 4, "c": 3}, []) == ["a", "b"]


def test_a_player_who_caused_no_casualty_cannot_win_the_medal():
    assert medallists({"a": 0, "b": 1}, [["a", "b"]]) == ["b"]

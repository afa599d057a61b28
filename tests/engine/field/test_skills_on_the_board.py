"""The skills and rules that move players about, which no single roll shows."""

import pytest

from engine.blood_rules.field import tables
from engine.blood_rules.simulator import match, state
from engine.blood_rules.simulator.actions import Action
from engine.blood_rules.simulator.series import stock_team
from engine.errors import Refusal
from tests.engine.simulator.test_board import FORWARD, LEFT, RIGHT, Board, at

HOLDS = (1, 1)  # an armour roll


def teach(piece, *skills):
    piece.skills = frozenset(skills)
    return piece


def block(piece, *target):
    return Action("block", piece, (), at(*target))


@pytest.mark.parametrize(("skills", "block_dice"), [((), [3]), (["Guard"], [1, 3])])
def test_guard_assists_from_a_tackle_zone(skills, block_dice):
    board = Board([(9, 16), (10, 14)], [(9, 15), (11, 13)], ball=3)
    teach(board.home[1], *skills)
    board.turn([block(board.home[0], 9, 15)], *block_dice)
    assert board.away[0].square != at(9, 15)


def test_frenzy_follows_up_and_blocks_a_second_time_only():
    board = Board([(9, 16)], [(9, 15), (6, 19)], ball=2)
    game = board.turn([block(teach(board.home[0], "Frenzy"), 9, 15)], 3, 3)
    assert game.counts["blocks"] == 2
    assert game.oval.distance(board.home[0].square, board.away[0].square) == 1


def test_frenzy_stops_at_the_edge_of_the_balls_sector():
    board = Board([(9, 12)], [(9, 11), (6, 19)], ball=2)
    game = board.turn([block(teach(board.home[0], "Frenzy"), 9, 11)], 3)
    assert (game.counts["blocks"], board.home[0].square) == (1, at(9, 11))


def test_side_step_picks_any_empty_square():
    board = Board([(9, 16)], [(9, 15), (6, 19)], ball=2)
    teach(board.away[0], "Side Step").side.coach.push_to = lambda piece, squares: max(squares)
    board.turn([block(board.home[0], 9, 15)], 3)
    assert board.away[0].square == at(10, 16)


def test_strip_ball_frees_the_ball_after_the_push():
    board = Board([(9, 16)], [(9, 15)], ball=1)
    game = board.turn([block(teach(board.home[0], "Strip Ball"), 9, 15)], 3, FORWARD)
    assert (game.carrier, game.oval.offset(board.away[0].square, game.loose)) == (None, (0, -1))


def test_a_multiple_block_has_one_result_for_both():
    board = Board([(9, 16)], [(9, 15), (10, 15), (6, 19)], ball=3)
    teach(board.home[0], "Multiple Block")
    board.turn([Action("block", board.home[0], (), at(9, 15), at(10, 15))], 6, 6, *HOLDS, *HOLDS)
    assert [piece.state for piece in board.away[:2]] == [state.PRONE] * 2


def test_piling_on_is_no_turnover():
    board = Board([(9, 16)], [(9, 15), (6, 19)], ball=2)
    teach(board.home[0], "Piling On").side.coach.piles_on = lambda piece: True
    game = board.turn([block(board.home[0], 9, 15)], 6, *HOLDS, 6, 6, 1, 1)
    assert (board.home[0].state, board.away[0].state) == (state.PRONE, state.STUNNED)
    assert not game.over


def test_only_jump_up_blocks_from_the_ground():
    board = Board([(9, 16)], [(9, 15), (6, 19)], ball=2)
    board.game.set_state(board.home[0], state.PRONE)
    with pytest.raises(Refusal, match="standing player"):
        board.turn([block(board.home[0], 9, 15)])
    board.turn([block(teach(board.home[0], "Jump Up"), 9, 15)], 3)
    assert board.home[0].state == state.STANDING


@pytest.mark.parametrize(
    ("skill", "faces", "left_as"),
    [("Shadowing", [4, 3, 4], state.STANDING), ("Diving Tackle", [3, *HOLDS], state.PRONE)],
)
def test_a_marker_takes_the_square_that_a_dodger_left(skill, faces, left_as):
    board = Board([(9, 16)], [(9, 15), (6, 19)], ball=2)
    marker = teach(board.away[0], skill)
    board.turn([Action("move", board.home[0], [at(9, 17)])], *faces)
    assert (marker.square, marker.state) == (at(9, 16), left_as)


def test_stand_firm_stays_where_he_was_after_a_failed_dodge():
    board = Board([(9, 16)], [(9, 15)], ball=1)
    game = board.turn([Action("move", teach(board.home[0], "Stand Firm"), [at(9, 17)])], 1)
    assert (board.home[0].square, game.over) == (at(9, 16), False)


def test_leap_clears_a_player_with_no_dodge():
    board = Board([(9, 16)], [(9, 15)], ball=1)
    board.turn([Action("move", teach(board.home[0], "Leap"), [at(9, 14)])], 4)
    assert (board.home[0].square, board.home[0].left) == (at(9, 14), 4)


def test_bone_head_loses_his_tackle_zone_and_it_is_no_turnover():
    board = Board([(9, 16)], [(9, 15)], ball=1)
    teach(board.home[0], "Bone Head").unreliable = True
    game = board.turn([block(board.home[0], 9, 15)], 1)
    assert (game.zones_on(board.away[0]), game.over) == (0, False)


def test_a_leader_gives_one_reroll_while_he_is_on_the_field():
    board = Board([(9, 18), (3, 18)], [(9, 3)])
    side = board.game.sides[0]
    side.leaders, side.coach.rerolls = [board.home[1]], lambda player, what: True
    board.game.set_state(board.home[1], state.RESERVE)
    assert not side.leads()
    board.game.field(side, {board.home[0]: at(9, 18), board.home[1]: at(3, 18)})
    assert board.turn([], 1, 6).carrier
    assert not board.turn([], 1, RIGHT).carrier


def test_pass_block_steps_in_to_intercept():
    board = Board([(9, 20), (9, 14)], [(12, 17)])
    blocker = teach(board.away[0], "Pass Block")
    blocker.side.coach.pass_block = lambda piece, useful: [at(11, 17), at(10, 17)]
    game = board.turn([Action("pass", board.home[0], (), at(9, 14))], 6)
    assert (game.carrier, blocker.contested_marks, game.over) == (blocker, 1, True)


def test_diving_catch_reaches_a_pass_that_missed_by_a_square():
    board = Board([(9, 20), (9, 14)], [(9, 3)])
    catcher = teach(board.home[1], "Diving Catch")
    game = board.turn([Action("pass", board.home[0], (), at(9, 14))], 2, LEFT, LEFT, RIGHT, 4)
    assert (game.carrier, catcher.square, game.over) == (catcher, at(8, 14), False)


def test_dump_off_gets_the_ball_away_before_the_block():
    board = Board([(9, 16)], [(9, 15), (9, 12)], ball=1)
    teach(board.away[0], "Dump-Off").side.coach.dump_off = lambda piece, mates: mates[0]
    game = board.turn([block(board.home[0], 9, 15)], 4, 3, 3)
    assert (game.carrier, game.counts["blocks"], game.over) == (board.away[1], 1, False)


def test_a_side_passes_as_often_as_it_likes_but_each_player_once():
    board = Board([(9, 20), (9, 17), (9, 14)], [(9, 3)])
    first, second, third = board.home
    there = [Action("pass", first, (), at(9, 17)), Action("pass", second, (), at(9, 14))]
    back = [Action("pass", third, (), at(9, 17)), Action("pass", second, (), at(9, 14))]
    with pytest.raises(Refusal, match="already acted"):
        board.turn(there + back, *[6] * 6)
    assert board.game.counts["passes"] == 3


def frames(race, seed):
    """Each frame of a match, with the keys that did not change filled in."""
    replay = match.play(stock_team(race), stock_team("Human"), seed, replay=True).replay
    now = {}
    for frame in replay["frames"]:
        now |= {"say": [], "moves": []} | frame
        yield now, replay["players"]


@pytest.mark.parametrize("seed", range(3))
def test_ends_change_each_quarter_and_the_bash_goes_to_the_side_that_is_due(seed):
    ends, openers, due = {}, {}, None
    for frame, players in frames("Orc", seed):
        quarter, turn, _ = frame["clock"]
        assert turn <= 8
        assert ends.setdefault(quarter, frame["attacks"]) == frame["attacks"]
        for phrase, *about in frame["say"]:
            if phrase == "quarter":
                due = None
            elif phrase == "goal":
                due = 1 - players[about[0]]["side"]
                openers.setdefault(quarter, None)
            elif phrase == "bash":
                receiver = players[about[0]]["side"]
                assert due in (None, receiver)
                openers.setdefault(quarter, receiver)
    assert list(ends.values()) in ([0, 1, 0, 1], [1, 0, 1, 0])
    assert len({(q + side) % 2 for q, side in openers.items() if side is not None}) == 1


def test_a_treeman_who_takes_root_is_first_seen_after_half_time(monkeypatch):
    monkeypatch.setattr(tables, "arrives_on_time", lambda dice: False)
    late, seen = set(), set()
    for frame, _ in frames("Halfling", 1):
        late |= {about[0] for phrase, *about in frame["say"] if phrase == "late"}
        seen |= {frame["clock"][0] for player, *_ in frame["moves"] if player in late}
    assert min(seen) == 3

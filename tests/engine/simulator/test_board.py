"""Set pieces with scripted dice. The home side attacks row 0, and the goal is columns 9 and 10."""

import pytest

from engine.blood_rules.field.oval import oval
from engine.blood_rules.field.player import Profile
from engine.blood_rules.simulator import state
from engine.blood_rules.simulator.actions import Action
from engine.blood_rules.simulator.automatic.coach import AutomaticCoach
from engine.blood_rules.simulator.match import take_turn
from engine.blood_rules.simulator.state import Game
from engine.blood_rules.simulator.teams import Entrant, Team
from engine.dice import ScriptedDice
from engine.errors import Refusal

at = oval().square
FORWARD, LEFT, RIGHT = 2, 4, 5  # faces of the scatter die


class Board:
    def __init__(self, home, away, ball=0):
        """Each player is (column, row). `ball` is the index of its carrier."""
        teams = [
            Team("", [Entrant(n, "", n, "", Profile()) for n in range(len(side))])
            for side in (home, away)
        ]
        self.game = game = Game(*teams, oval(), ScriptedDice())
        for side, places in zip(game.sides, (home, away), strict=True):
            side.coach, side.turns = AutomaticCoach(game, side), 8
            game.field(side, {p: at(*on) for p, on in zip(side.pieces, places, strict=True)})
        self.home, self.away = (side.pieces for side in game.sides)
        game.give([*self.home, *self.away][ball])

    def turn(self, actions, *faces):
        game = self.game
        game.dice = ScriptedDice(*faces)
        game.sides[0].coach.turn = lambda: iter(actions)
        take_turn(game, game.sides[0])
        assert game.dice.left == 0
        return game


def test_a_goal_ends_the_turn():
    board = Board([(9, 6), (5, 15)], [(9, 30)])
    later = Action("move", board.home[1], [at(5, 14)])
    game = board.turn([Action("shot", board.home[0], (), at(9, 0)), later], 3)
    assert (board.home[0].goals, game.scorer, game.activations) == (1, game.sides[0], 1)


@pytest.mark.parametrize(("drift", "behinds"), [(FORWARD, 1), (LEFT, 0)])
def test_after_a_miss_the_nearest_defender_restarts_from_the_goal_square(drift, behinds):
    board = Board([(9, 6)], [(9, 30), (4, 8)])
    game = board.turn([Action("shot", board.home[0], (), at(9, 0))], 2, drift, drift, drift)
    assert (game.sides[0].behinds, game.carrier) == (behinds, board.away[1])
    assert game.ball() in oval().goal_squares[0]


@pytest.mark.parametrize(("defender", "score"), [((9, 30), (1, 0)), ((10, 1), (0, 1))])
def test_a_long_kick_through_the_goal_is_a_behind_if_it_is_covered(defender, score):
    board = Board([(9, 14)], [defender])
    board.turn([Action("long kick", board.home[0], (), at(9, 2))], FORWARD, 3)
    assert (board.home[0].goals, board.home[0].behinds) == score


def test_a_kick_out_of_bounds_goes_to_the_nearest_opponent_where_it_left():
    board = Board([(9, 14)], [(15, 15), (3, 20)])
    game = board.turn([Action("long kick", board.home[0], (), at(1, 15))], LEFT, 4)
    assert (game.carrier, game.ball()) == (board.away[1], at(0, 15))


def test_a_contested_mark_moves_the_opponent_back():
    board = Board([(9, 20), (9, 17)], [(9, 16)])
    game = board.turn([Action("pass", board.home[0], (), at(9, 17))], 3, 4)
    assert (game.carrier, board.home[1].contested_marks) == (board.home[1], 1)
    assert (board.away[0].square, game.over) == (at(9, 15), False)


def test_a_hand_off_is_no_mark_and_spares_the_bounce():
    board = Board([(9, 18), (9, 17)], [(9, 16)])
    game = board.turn([Action("hand-off", board.home[0], (), at(9, 17))], 4)
    assert (game.carrier, game.counts["marks"]) == (board.home[1], 0)
    assert board.away[0].square == at(9, 16)


def test_a_player_who_holds_the_ball_all_turn_must_bounce_it():
    assert Board([(9, 18)], [(9, 3)]).turn([], 4).carrier
    game = Board([(9, 18)], [(9, 3)]).turn([], 3, RIGHT)
    assert (game.loose, game.over) == (at(10, 18), True)


def test_a_carrier_pushed_over_his_own_line_gives_away_a_rushed_behind():
    board = Board([(9, 1)], [(9, 0), (9, 20)], ball=1)
    game = board.turn([Action("block", board.home[0], (), at(9, 0))], 3, 1, 1)
    assert (game.sides[0].rushed_behinds, board.home[0].behinds) == (1, 0)
    assert (board.away[0].state, game.carrier) == (state.RESERVE, board.away[1])


def test_a_push_into_a_full_row_moves_the_player_behind():
    board = Board([(9, 16)], [(9, 15), (8, 14), (9, 14), (10, 14), (6, 19)], ball=5)
    board.turn([Action("block", board.home[0], (), at(9, 15))], 4)
    assert sorted(oval().place(piece.square)[1] for piece in board.away) == [13, 14, 14, 14, 19]
    assert {piece.state for piece in board.away} == {state.STANDING}


def test_the_stunned_miss_a_turn_and_are_prone_at_its_end():
    board = Board([(9, 16), (9, 17)], [(9, 15)], ball=2)
    game = board.turn([Action("move", board.home[0], [at(8, 17)])], 2, 6, 6, 1, 1)
    assert (board.home[0].state, game.over) == (state.STUNNED, True)
    assert board.turn([]).at[at(8, 17)].state == state.PRONE


@pytest.mark.parametrize(
    ("kind", "who", "path", "target", "reason"),
    [
        ("block", 1, [], (9, 4), "only while he is in the ball's sector"),
        ("move", 0, [(9, row) for row in range(17, 26)], None, "takes 9 squares"),
        ("move", 0, [(9, 18)], None, "Only a player with Leap"),
        ("move", 0, [(9, 15)], None, "only move into an empty square"),
        ("move", 0, [], None, "not an action"),
        ("long kick", 0, [], (9, 5), "in a tackle zone cannot kick long"),
        ("shot", 0, [], (9, 0), "from the end that he attacks"),
        ("pass", 1, [], (9, 16), "must have the ball"),
        ("foul", 0, [], (9, 15), "only one who is down"),
    ],
)
def test_an_illegal_action_is_refused(kind, who, path, target, reason):
    board = Board([(9, 16), (9, 5)], [(9, 15), (9, 4)])
    action = Action(kind, board.home[who], [at(*step) for step in path], at(*target or (-1, -1)))
    with pytest.raises(Refusal, match=reason):
        board.turn([action])

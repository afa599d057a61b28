"""Moves away from the ball: closing in on it, picking up loose opponents, leading into space."""

from collections.abc import Iterator, Sequence

from engine.blood_rules.field.oval import ENDS
from engine.blood_rules.simulator.actions import MOVE, Action, movement_of
from engine.blood_rules.simulator.automatic.shape import FULL_BACK, POSTS, stations
from engine.blood_rules.simulator.automatic.view import View
from engine.blood_rules.simulator.routes import route, spread
from engine.blood_rules.simulator.state import PRONE, STANDING, Piece
from engine.blood_rules.stock import DEFENDER, FORWARD

AT_THE_BALL = 5  # how many go to the contest
SAFE_DODGE = 0.8
FULL_BACK_COMES_OUT = 3  # squares from the ball
SLACK = 2  # squares from his place at which a player does not bother to move
FRAY = 4  # squares from the ball within which a bruiser looks for a fight


def take_up_places(
    view: View, picked: Sequence[Piece], focus: int, spare: tuple[Piece, ...], keep_off: int
) -> Iterator[Action]:
    """The moves that take no dodge. `focus` is where the ball is or is going. The players in
    `spare` have other work, which needs the squares `keep_off`."""
    game, masks, side, clear = view.game, view.masks, view.side, view.clear
    bit, around, within, distances = game.bit, game.around, masks.within, masks.distances
    attacking = not game.carrier or game.carrier.side is side
    places = stations(game.oval, side.attacks, focus, attacking)
    contest, to_the_ball = around[focus], distances[focus]
    wanted = AT_THE_BALL - (contest & side.marking).bit_count()
    if focus in game.oval.goals[side.attacks]:
        wanted = 0
    # Opponents who could be given the ball within reach of the goal, and have nobody on them.
    loose = view.foe.marking & masks.sector[ENDS[1 - side.attacks]] & ~masks.grow(side.marking)
    beside_loose = masks.grow(loose)
    fray = masks.grow(view.foe.marking & within[focus][FRAY])
    crossable = ~bit[game.loose]
    for piece, post, place in zip(picked, POSTS, places, strict=False):
        if piece.acted or piece.state > PRONE or piece in spare or piece is game.carrier:
            continue
        square = piece.square
        path: Sequence[int] = ()
        if bit[square] & clear:
            moves = piece.ma if piece.state == STANDING else movement_of(piece)
            goal = 0
            if post is FULL_BACK:
                if wanted > 0 and to_the_ball[square] <= FULL_BACK_COMES_OUT:
                    goal = contest
            elif wanted > 0 and to_the_ball[square] <= moves + 1:
                goal = contest
            else:
                if loose and post.role == DEFENDER:
                    goal = beside_loose & within[square][moves]
                if not goal and piece in view.bruisers:
                    goal = fray & within[square][moves]
            if goal or distances[place][square] > SLACK * (post is not FULL_BACK):
                room = game.free & crossable
                goal &= ~keep_off
                layers = spread(game, square, moves, room, clear, goal or bit[place])
                if ends := layers[-1] & goal:
                    end = masks.nearest(ends, view.outlook.own_goal)
                    if goal & contest:
                        wanted -= 1
                    loose &= ~around[end]
                    beside_loose = masks.grow(loose)
                else:
                    ends = layers[-1] & clear & ~keep_off | bit[square]
                    end = masks.nearest(ends, place)
                    if distances[place][end] == distances[place][square]:
                        end = square
                path = route(game, layers, end, clear)
        if path or not piece.has_zone:
            yield Action(MOVE, piece, path)


def break_away(view: View, picked: Sequence[Piece]) -> Iterator[Action]:
    """At the end of a turn, nimble forwards lose their markers and lead into space."""
    game, masks, clear = view.game, view.masks, view.clear
    ball = game.ball()
    places = stations(game.oval, view.side.attacks, ball, True)
    for piece, post, place in zip(picked, POSTS, places, strict=False):
        if post.role != FORWARD or piece.acted or not piece.has_zone or piece is game.carrier:
            continue
        here = game.bit[piece.square]
        if here & (clear | game.around[ball]) or view.knacks[piece].dodge[0] < SAFE_DODGE:
            continue
        layers = spread(game, piece.square, piece.ma, view.room() & clear, clear, game.bit[place])
        if ends := layers[-1] ^ here:
            yield Action(MOVE, piece, route(game, layers, masks.nearest(ends, place), clear))
            clear = view.clear

"""Getting rid of the ball: the hand-off, the pass, the long kick and the shot."""

from engine.blood_rules.field import ball, flight
from engine.blood_rules.simulator.loose_ball import bounce, fly, land, mark, restart, score
from engine.blood_rules.simulator.running import check_path, run
from engine.blood_rules.simulator.state import Game, Piece, Side
from engine.errors import Refusal

PASS_BLOCK_SQUARES = 3


def _keep_or_turn_over(game: Game, side: Side) -> None:
    if game.carrier is None or game.carrier.side is not side:
        game.turnover(side)


def _fumble(game: Game, piece: Piece) -> None:
    game.say("fumbles", piece)
    bounce(game, piece.square)
    game.turnover(piece.side)


def _aim_at(game: Game, target: int) -> None:
    game.release()
    if game.log:
        game.log.fly(target)


def hand_off(game: Game, piece: Piece, target: int) -> None:
    receiver = game.piece_at(target)
    game.counts["hand_offs"] += 1
    game.say("hands_off", piece, receiver)
    if ball.hand_off(game.dice, receiver, game.zones_on(receiver), game.weather):
        game.give(receiver)
    else:
        game.say("spills", receiver)
        bounce(game, target)
        _keep_or_turn_over(game, piece.side)


def _pass_block(game: Game, thrower: Piece, target: int) -> None:
    for piece in tuple(thrower.side.foe.fielded):
        if "Pass Block" in piece.skills and piece.has_zone:
            lane = game.masks.lane(thrower.square, target)
            useful = lane | game.around[thrower.square] | game.around[target]
            if path := piece.side.coach.pass_block(piece, useful):
                check_path(game, piece, path, PASS_BLOCK_SQUARES)
                if not game.bit[path[-1]] & useful:
                    raise Refusal("A Pass Block must end where he can hinder the pass.")
                piece.left = PASS_BLOCK_SQUARES
                run(game, piece, path)


def _intercepted(game: Game, thrower: Piece, target: int) -> bool:
    foe = thrower.side.foe
    under = game.masks.lane(thrower.square, target) & foe.marking
    piece = foe.coach.interceptor(game.pieces_in(under)) if under else None
    if not piece or not ball.intercept(
        game.dice, piece, thrower, game.zones_on(piece), game.weather
    ):
        return False
    game.say("intercepts", piece)
    _aim_at(game, piece.square)
    mark(game, piece, contested=True)
    return True


def _diving_catch(game: Game, side: Side, square: int) -> None:
    for divers in (side, side.foe):
        for piece in game.pieces_in(game.around[square] & divers.marking):
            if "Diving Catch" in piece.skills and game.at[square] is None:
                game.move(piece, square)


def pass_ball(game: Game, thrower: Piece, target: int) -> None:
    side, measured = thrower.side, game.oval.range(thrower.square, target)
    if measured == ball.BEYOND:
        target = game.oval.last_in_range(thrower.square, target)
    _pass_block(game, thrower, target)
    if game.carrier is not thrower:
        return
    game.counts["passes"] += 1
    game.say("passes", thrower, ball.LONG if measured == ball.BEYOND else measured)
    if not _intercepted(game, thrower, target):
        result = ball.pass_ball(game.dice, thrower, measured, game.zones_on(thrower), game.weather)
        if result == ball.FUMBLE:
            _fumble(game, thrower)
            return
        _aim_at(game, target)
        if result == ball.MISS:
            game.say("astray")
            for _ in range(flight.MISS_SCATTERS):
                target = target and fly(game, target, flight.scatter(game.dice), 1)
            _diving_catch(game, side, target)
        if target:
            land(game, target, accurate=result == ball.ACCURATE, markable=True)
    _keep_or_turn_over(game, side)


def long_kick(game: Game, kicker: Piece, target: int) -> None:
    if game.zones_on(kicker):  # a shadower stayed with him
        return
    game.counts["long_kicks"] += 1
    game.say("kicks", kicker)
    _aim_at(game, target)
    direction, distance = flight.kick_scatter(game.dice)
    if "Kick" in kicker.skills:
        distance = flight.halved(distance)
    if square := fly(game, target, direction, distance, kicker):
        land(game, square, markable=True)
    _keep_or_turn_over(game, kicker.side)


def shoot(game: Game, kicker: Piece, target: int) -> None:
    side = kicker.side
    _, measured, in_front, wide_angle = game.oval.shot_line(kicker.square, target)
    game.counts["shots"] += 1
    game.say("shoots", kicker, measured)
    result = ball.shoot(game.dice, kicker, measured, game.zones_on(kicker), in_front, wide_angle)
    if result == ball.FUMBLE:
        _fumble(game, kicker)
        return
    _aim_at(game, target)
    if result == ball.GOAL:
        score(game, side, ball.GOAL, kicker)
    elif flight.miss_is_behind(game.dice, target == game.oval.goals[side.attacks][1]):
        score(game, side, flight.BEHIND, kicker)
    else:
        game.say("no_score")
        restart(game, side.foe, game.oval.goal_squares[side.attacks])
        game.turnover(side)

"""The ball between hands: bounces, landings, marks, the boundary, scores and restarts."""

from collections.abc import Sequence

from engine.blood_rules.field import ball, flight
from engine.blood_rules.field.oval import ENDS, turned
from engine.blood_rules.simulator.state import NOWHERE, STANDING, Game, Piece, Side


def settle(game: Game) -> None:
    """Once players have stopped falling, deal with a ball that was dropped or disturbed."""
    if game.carried_out:
        outside, game.carried_out = game.carried_out, NOWHERE
        leave_field(game, game.loose, outside)
    elif game.spilled or game.at[game.loose]:
        game.spilled = False
        bounce(game, game.loose)


def fly(game: Game, square: int, direction: int, distance: int, kicker: Piece | None = None) -> int:
    """The square that it reaches, or NOWHERE if it left the field, which is then dealt with."""
    step, bit = game.oval.steps[direction], game.bit
    for _ in range(distance):
        if not bit[square + step]:
            leave_field(game, square, square + step, kicker)
            return NOWHERE
        square += step
    if game.log:
        game.log.fly(square)
    return square


def bounce(game: Game, square: int) -> None:
    game.release()
    while square := fly(game, square, flight.scatter(game.dice), 1):
        if game.at[square] is None:
            game.release(square)
            return
        if _caught(game, square):
            return


def land(game: Game, square: int, accurate: bool = False, markable: bool = False) -> None:
    if not _caught(game, square, accurate, markable):
        bounce(game, square)


def _caught(game: Game, square: int, accurate: bool = False, markable: bool = False) -> bool:
    piece = game.at[square]
    if piece is None or not piece.has_zone:
        return False
    zones = game.zones_on(piece)
    if not ball.catch(game.dice, piece, accurate, zones, game.weather):
        game.say("spills", piece)
        return False
    if markable:
        game.say("contested" if zones else "marks", piece)
        mark(game, piece, contested=zones > 0)
    else:
        game.say("catches", piece)
        game.give(piece)
    return True


def mark(game: Game, piece: Piece, contested: bool) -> None:
    game.give(piece)
    game.counts["marks"] += 1
    piece.contested_marks += contested
    beside = game.around[piece.square]
    for other in game.pieces_in(beside & ~game.free):
        if other.side is not piece.side:
            for square in game.oval.push_squares(piece.square, other.square):
                if game.bit[square] & game.free:
                    game.move(other, square)
                    break


def pick_up(game: Game, piece: Piece) -> bool:
    if ball.pick_up(game.dice, piece, game.zones_on(piece), game.weather):
        game.say("picks_up", piece)
        game.give(piece)
        return True
    game.say("spills", piece)
    bounce(game, piece.square)
    game.turnover(piece.side)
    return False


def leave_field(game: Game, last: int, outside: int, kicker: Piece | None = None) -> None:
    """`kicker` is the player whose long kick is still in the air."""
    game.release()
    if game.log:
        game.log.fly(outside)
    if crossing := game.oval.crossing(outside):
        end, through_goal = crossing
        attackers = next(side for side in game.sides if side.attacks == end)
        theirs = kicker if kicker and kicker.side is attackers else None
        covered = bool(game.around[last] & attackers.foe.marking)
        score(game, attackers, flight.over_the_line(bool(theirs), through_goal, covered), theirs)
    elif kicker:
        game.say("out_on_the_full")
        end, side = kicker.side.attacks, kicker.side.foe
        at_home = game.oval.sector[last] == ENDS[end] and side.coach.restarts_from_goal(last)
        restart(game, side, game.oval.goal_squares[end] if at_home else (last,))
    else:
        game.say("thrown_in")
        turn, distance = flight.throw_in(game.dice)
        if square := fly(game, last, turned(game.oval.straight_in(last), turn), distance - 1):
            land(game, square)


def score(game: Game, side: Side, kind: str, kicker: Piece | None) -> None:
    game.say(kind, kicker or side)
    game.over = True
    if kind == ball.GOAL:
        assert kicker
        side.goals += 1
        kicker.goals += 1
        game.scorer = side
        game.release()
        return
    side.behinds += 1
    if kicker:
        kicker.behinds += 1
    else:
        side.rushed_behinds += 1
    restart(game, side.foe, game.oval.goal_squares[side.attacks])


def restart(game: Game, side: Side, place: Sequence[int]) -> None:
    """Give the ball to the side's standing player who is in or nearest to `place`."""
    masks = game.masks
    standing = masks.of([piece.square for piece in side.fielded if piece.state == STANDING])
    near = masks.of(place)
    while standing and not near & standing:
        near = masks.grow(near)
    piece = game.at[(near & standing).bit_length() - 1] if standing else None
    room = game.free | (game.bit[piece.square] if piece else 0)
    spot = masks.of(place)
    while not spot & room:
        spot = masks.grow(spot)
    if piece is None:
        game.release(masks.nearest(spot & room, place[0]))
        return
    game.move(piece, masks.nearest(spot & room, piece.square))
    game.give(piece)
    game.say("restart", piece)

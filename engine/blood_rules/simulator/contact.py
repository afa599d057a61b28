"""Blocks with their assists and pushes, and fouls."""

from collections.abc import Sequence

from engine.blood_rules.field import ball, blocking, harm
from engine.blood_rules.simulator import wounds
from engine.blood_rules.simulator.disposal import pass_ball
from engine.blood_rules.simulator.loose_ball import settle
from engine.blood_rules.simulator.running import spend
from engine.blood_rules.simulator.state import SENT_OFF, STANDING, Game, Piece


def assists(game: Game, piece: Piece, against: Piece, square: int, guard: bool = True) -> int:
    """How many of his team-mates help `piece`, with the opponent `against` on `square`."""
    bit, around = game.bit, game.around
    helpers = around[square] & piece.side.marking & ~bit[piece.square]
    if not helpers:
        return 0
    others = against.side.marking & ~bit[against.square]
    count = 0
    for helper in game.pieces_in(helpers):
        if not around[helper.square] & others or (guard and "Guard" in helper.skills):
            count += 1
    return count


def _push(game: Game, attacker: Piece, piece: Piece, chain: tuple[int, ...]) -> bool:
    """Push him away from the last square of `chain`. False if there is no moving him."""
    if "Stand Firm" in piece.skills:
        return False
    start, coach = piece.square, attacker.side.coach
    behind = game.oval.push_squares(chain[-1], start)
    empty = [square for square in behind if game.bit[square] & game.free]
    room = game.around[start] & game.free
    if "Side Step" in piece.skills and piece.state == STANDING and room:
        game.move(piece, piece.side.coach.push_to(piece, game.masks.squares(room)))
        return True
    if empty:
        game.move(piece, coach.push_to(piece, empty))
        return True
    for square in behind:
        if not game.bit[square]:
            _into_the_crowd(game, attacker, piece, square)
            return True
    crowded = [square for square in behind if square not in chain]
    while crowded:
        square = coach.push_to(piece, crowded)
        if _push(game, attacker, game.piece_at(square), (*chain, start)):
            game.move(piece, square)
            return True
        crowded.remove(square)
    return False


def _into_the_crowd(game: Game, attacker: Piece, piece: Piece, outside: int) -> None:
    game.say("crowd", piece)
    if piece is game.carrier:
        game.release(piece.square)
        game.carried_out = outside
    causer = attacker if attacker.side is not piece.side else None
    wounds.hurt(game, piece, harm.injury(game.dice, piece), wounds.CROWD, causer)


def _dump_off(game: Game, defender: Piece) -> None:
    if "Dump-Off" in defender.skills and ball.counted_range(defender, ball.QUICK) == ball.QUICK:
        near = game.masks.in_range[defender.square][ball.QUICK] & ~game.bit[defender.square]
        mates = game.pieces_in(near & defender.side.marking)
        if receiver := mates and defender.side.coach.dump_off(defender, mates):
            pass_ball(game, defender, receiver.square)


def _exchange(game: Game, attacker: Piece, defenders: Sequence[Piece], run_up: bool) -> None:
    coach, first = attacker.side.coach, defenders[0]
    own = assists(game, attacker, first, first.square)
    opposing = assists(game, first, attacker, attacker.square)
    for second in defenders[1:]:
        # A player who is being blocked does not also assist.
        alone = game.around[second.square] & attacker.side.marking == game.bit[attacker.square]
        opposing -= second.has_zone and (alone or "Guard" in second.skills)
    game.counts["blocks"] += 1
    face = blocking.block(
        game.dice, attacker, defenders, own, opposing, run_up, coach.greedy(first)
    )
    for defender in defenders:
        start = defender.square
        if blocking.is_pushed(face, defender) and start in game.masks.neighbours[attacker.square]:
            pushed = _push(game, attacker, defender, (attacker.square,))
            if pushed and defender is game.carrier and blocking.strips_ball(attacker, defender):
                game.say("stripped", attacker, defender)
                game.spill(defender.square)
            may_follow = pushed and defender is defenders[-1] and game.at[start] is None
            if may_follow and ("Frenzy" in attacker.skills or coach.follows(attacker, defender)):
                game.move(attacker, start)
    if blocking.attacker_falls(face, attacker):
        game.say("falls", attacker)
        wounds.fall(game, attacker, first)
    for defender in defenders:
        if defender.square and blocking.defender_falls(face, attacker, defender):
            game.say("falls", defender)
            wounds.fall(game, defender, attacker, blocked=True)
    settle(game)


def _face_to_face(game: Game, attacker: Piece, defender: Piece) -> bool:
    return (
        attacker.state == defender.state == STANDING
        and defender.square in game.masks.neighbours[attacker.square]
        and not game.over
    )


def block(
    game: Game, attacker: Piece, defenders: Sequence[Piece], blitz: bool = False, ran: bool = False
) -> None:
    """In a blitz each block costs a square. `ran` says that he moved before the first."""
    first = defenders[0]
    if game.carrier and game.carrier in defenders:
        _dump_off(game, game.carrier)
    for again in (False, True):
        if not _face_to_face(game, attacker, first):
            return
        if again and game.oval.sector[first.square] != game.ball_sector():
            return
        if blitz and (attacker.left <= -attacker.extra or not spend(game, attacker)):
            return
        game.say("blitzes" if blitz else "blocks", attacker, first)
        _exchange(game, attacker, (first,) if again else defenders, ran)
        if "Frenzy" not in attacker.skills:
            return


def foul(game: Game, fouler: Piece, target: int) -> None:
    victim, side = game.piece_at(target), fouler.side
    game.counts["fouls"] += 1
    game.say("fouls", fouler, victim)
    own = assists(game, fouler, victim, target, guard=False)
    opposing = assists(game, victim, fouler, fouler.square, guard=False)
    result = harm.foul(game.dice, fouler, victim, own, opposing)
    wounds.hurt(game, victim, result, wounds.FOUL, fouler)
    seen = harm.sent_off(game.dice, side.watched, side.got_the_ref)
    side.watched, side.foe.watched = not seen, False
    if seen:
        game.say("sent_off", fouler)
        if fouler is game.carrier:
            game.spill(fouler.square)
        game.set_state(fouler, SENT_OFF)
        settle(game)
        game.turnover(side)

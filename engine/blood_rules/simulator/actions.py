"""A player's action: whether it is legal, and carrying it out."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.blood_rules.field import ball, blocking, flight, movement
from engine.blood_rules.field.oval import ENDS
from engine.blood_rules.simulator import contact, disposal
from engine.blood_rules.simulator.running import check_path, run
from engine.blood_rules.simulator.state import NOWHERE, PRONE, STANDING, Game, Piece
from engine.errors import Refusal

MOVE, BLOCK, BLITZ, FOUL = "move", "block", "blitz", "foul"
HAND_OFF, PASS, LONG_KICK, SHOT = "hand-off", "pass", "long kick", "shot"
_DISPOSALS = {
    HAND_OFF: disposal.hand_off,
    PASS: disposal.pass_ball,
    LONG_KICK: disposal.long_kick,
    SHOT: disposal.shoot,
}


class Action(NamedTuple):
    kind: str
    piece: Piece
    path: Sequence[int] = ()
    target: int = NOWHERE
    second: int = NOWHERE  # the other defender's square, in a Multiple Block


def movement_of(piece: Piece) -> int:
    """The squares that he can move in an action, without going for it."""
    return piece.ma - movement.standing_cost(piece) if piece.state == PRONE else piece.ma


def check(game: Game, action: Action) -> None:
    """Refuse an illegal action, with the reason."""
    kind, piece, path, _, _ = action
    if piece.side is not game.moving or game.over:
        raise Refusal("It is not his side's turn.")
    if piece.acted:
        raise Refusal("He has already acted in this turn.")
    if piece.state > PRONE:
        raise Refusal("Only a standing or prone player can act.")
    check_path(game, piece, path, movement_of(piece) + piece.extra - (kind == BLITZ))
    if kind == MOVE:
        if not path and piece.state == STANDING and piece.has_zone:
            raise Refusal("To stand still is not an action.")
        return
    here = path[-1] if path else piece.square
    check_kind = _why_no_disposal if kind in _DISPOSALS else _why_no_hit
    if reason := check_kind(game, action, here):
        raise Refusal(reason)


def _why_no_hit(game: Game, action: Action, here: int) -> str:
    kind, piece, path, target, second = action
    side, neighbours = piece.side, game.masks.neighbours
    if kind not in (BLOCK, BLITZ, FOUL):
        return f"There is no action called {kind}."
    if kind == BLOCK and (path or (piece.state == PRONE and "Jump Up" not in piece.skills)):
        return "A block is made by a standing player, with no move."
    if (kind == BLITZ and side.blitzed) or (kind == FOUL and side.fouled):
        return f"A side has only one {kind} a turn."
    if second and (kind == FOUL or "Multiple Block" not in piece.skills):
        return "Only a Multiple Block has two targets."
    for square in (target, second) if second else (target,):
        victim = game.at[square] if square in neighbours[here] else None
        if victim is None or victim.side is side:
            return f"A {kind} needs an opponent in the next square."
        if (victim.state == STANDING) == (kind == FOUL):
            return "Only a standing player can be blocked, and only one who is down fouled."
        gathers = piece is game.carrier or game.loose in path
        if game.oval.sector[square] != (game.oval.sector[here] if gathers else game.ball_sector()):
            return blocking.ONLY_NEAR_THE_BALL
    if second and second not in neighbours[target]:
        return "The two targets of a Multiple Block must be next to each other."
    return ""


def _why_no_disposal(game: Game, action: Action, here: int) -> str:
    kind, piece, path, target, _ = action
    oval, side = game.oval, piece.side
    if piece is not game.carrier and game.loose not in path:
        return "He must have the ball, or pick it up on the way."
    if target not in oval.sector or (target == here and kind != SHOT):
        return "The target must be another square of the field."
    if kind == PASS:
        return ball.why_no_pass(piece, oval.range(here, target), game.weather)
    if kind == LONG_KICK:
        zones = (game.around[here] & side.foe.marking).bit_count()
        return flight.why_no_long_kick(zones, oval.sector[here], oval.sector[target])
    if kind == HAND_OFF:
        mates = side.marking & game.around[here] & ~game.bit[piece.square]
        return "" if mates & game.bit[target] else "A hand-off needs a team-mate beside him."
    if oval.sector[here] != ENDS[side.attacks] or target not in oval.goals[side.attacks]:
        return "A shot is taken from the end that he attacks, at a square of its goal."
    return ball.TOO_FAR_TO_SHOOT if oval.range(here, target) == ball.BEYOND else ""


def _comes_to(game: Game, piece: Piece, kind: str) -> bool:
    """The roll of a player who cannot be relied on to act."""
    beside = game.pieces_in(game.around[piece.square] & ~game.free)
    helped = any(
        mate.side is piece.side and mate.state == STANDING and "Really Stupid" not in mate.skills
        for mate in beside
    )
    acts = movement.acts(game.dice, piece, kind in (BLOCK, BLITZ), helped)
    if not movement.LOSES_TACKLE_ZONE.isdisjoint(piece.skills):
        piece.dazed = not acts
        game.set_state(piece, piece.state)
    if not acts:
        game.say("loses_action", piece)
    return acts


def perform(game: Game, action: Action) -> None:
    check(game, action)
    kind, piece, path, target, second = action
    piece.acted = True
    game.activations += 1
    if kind == BLITZ:
        piece.side.blitzed = True
    elif kind == FOUL:
        piece.side.fouled = True
    if piece.unreliable and not _comes_to(game, piece, kind):
        return
    piece.left = movement_of(piece)
    if piece.state == PRONE:
        if not movement.stand_up(game.dice, piece):
            game.say("stays_down", piece)
            return
        game.set_state(piece, STANDING)
    if kind == MOVE:
        run(game, piece, path)
        return
    # A Diving Tackle or a shadower may take the target from his square during the run.
    targets = [game.at[square] for square in (target, second) if square]
    if not run(game, piece, path):
        return
    if kind in _DISPOSALS:
        if piece is game.carrier:
            _DISPOSALS[kind](game, piece, target)
    elif kind == FOUL:
        contact.foul(game, piece, target)
    else:
        defenders = [defender for defender in targets if defender]
        contact.block(game, piece, defenders, blitz=kind == BLITZ, ran=bool(path))
        if kind == BLITZ and piece.state == STANDING and not game.over:
            onward = piece.side.coach.run_on(piece)
            check_path(game, piece, onward, piece.left + piece.extra)
            run(game, piece, onward)

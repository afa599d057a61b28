"""Which blocks, blitz and foul are worth their risk."""

from collections.abc import Iterator
from operator import itemgetter

from engine.blood_rules.field.blocking import dice_count, strips_ball
from engine.blood_rules.simulator import actions
from engine.blood_rules.simulator.actions import Action, movement_of
from engine.blood_rules.simulator.automatic.chances import block_odds, foul_removes, seen_fouling
from engine.blood_rules.simulator.automatic.view import View
from engine.blood_rules.simulator.contact import assists
from engine.blood_rules.simulator.routes import dodging_route, route, spread
from engine.blood_rules.simulator.state import PRONE, STANDING, Piece

# In points: felling the carrier, an opponent who is beside the ball, and anyone else.
CARRIER, MARKER, ANYONE = 3.0, 0.9, 0.25
OWN_FALL = 0.3  # a turnover adds whatever the side had still to do
BLITZERS = 3  # how many are looked at closely


def _worth(view: View, piece: Piece, victim: Piece, square: int, risk: float, horns: bool) -> float:
    """Of a block from `square`, where a turnover would cost `risk`."""
    game, skills = view.game, piece.skills
    strength = piece.st + horns
    if strength < victim.st and "Dauntless" in skills:
        strength = victim.st
    strength += assists(game, piece, victim, victim.square)
    dice = dice_count(strength, victim.st + assists(game, victim, piece, square))
    fells, pushes, falls = block_odds(skills, victim.skills, dice)
    if victim is game.carrier:
        gain = CARRIER * (fells + pushes * (1 if strips_ball(piece, victim) else 0.05))
    elif game.around[victim.square] & game.bit[game.ball()]:
        gain = MARKER * (fells + pushes * 0.7)
    else:
        gain = ANYONE * (fells + pushes * 0.2)
    return gain - falls * (OWN_FALL + risk)


def blocks(view: View, risk: float, spare: tuple[Piece, ...]) -> Iterator[Action]:
    """The best first, by any but the players in `spare`."""
    game, side, foe = view.game, view.side, view.foe
    sector = view.masks.sector[game.ball_sector()]
    engaged = side.marking & ~view.clear & view.masks.grow(foe.marking & sector)
    found = []
    for piece in game.pieces_in(engaged):
        if not piece.acted and piece not in spare and piece is not game.carrier:
            for victim in game.pieces_in(game.around[piece.square] & foe.marking & sector):
                worth = _worth(view, piece, victim, piece.square, risk, False)
                if worth > 0:
                    found.append((worth, piece, victim, piece.square, victim.square))
    found.sort(key=itemgetter(0), reverse=True)
    ball = game.ball_sector()
    for _, piece, victim, square, target in found:
        if game.ball_sector() != ball:
            return
        unmoved = piece.square == square and victim.square == target
        if unmoved and victim.has_zone and not piece.acted and piece is not game.carrier:
            yield Action(actions.BLOCK, piece, (), target)


def blitz(view: View, victim: Piece, risk: float, spare: tuple[Piece, ...]) -> Action | None:
    game, masks = view.game, view.masks
    if view.side.blitzed or game.oval.sector[victim.square] != game.ball_sector():
        return None
    distance, beside = masks.distances[victim.square], game.around[victim.square]
    desperate, hopefuls = victim is game.carrier, []
    for piece in view.side.fielded:
        steps = distance[piece.square]
        if steps > piece.ma + 2 * desperate or piece.acted or piece.state > PRONE:
            continue
        marked = steps > 1 and not game.bit[piece.square] & view.clear
        if piece is not game.carrier and piece not in spare and (desperate or not marked):
            moves = movement_of(piece)
            rank = _punch(piece) - 2 * marked - (steps > moves) - steps / 20
            hopefuls.append((rank, piece, moves))
    if not hopefuls:
        return None
    hopefuls.sort(key=itemgetter(0), reverse=True)
    alone = beside & ~masks.grow(view.foe.marking & ~game.bit[victim.square])
    best, found, room = 0.0, None, view.room()
    for _, piece, moves in hopefuls[: BLITZERS if desperate else 1]:
        path: list[int] = []
        square = piece.square
        if not game.bit[square] & beside:
            tiers = view.ways_to(beside, piece, moves + piece.extra - 1, room)
            if not (ends := tiers[-1][-1] & beside):
                continue
            square = ((ends & alone) or ends).bit_length() - 1
            path = dodging_route(game, tiers, square, view.clear)
        sure = view.chance_of(piece, path, moves - 1)
        worth = _worth(view, piece, victim, square, risk, bool(path) and "Horns" in piece.skills)
        worth = sure * worth - (1 - sure) * (OWN_FALL + risk)
        if worth > best:
            best, found = worth, Action(actions.BLITZ, piece, path, victim.square)
            if sure == 1:
                break
    return found


def _punch(piece: Piece) -> float:
    skills = piece.skills
    return piece.st + ("Horns" in skills) + 0.6 * ("Block" in skills) - 0.8 * piece.unreliable


def _class_of(piece: Piece) -> float:
    return piece.ma / 2 + 2 * (piece.st + piece.ag) + len(piece.skills) - 10


def foul(view: View, spite: float) -> Action | None:
    """One that is likelier to cost them a good player than to cost the side its fouler."""
    game, side, foe = view.game, view.side, view.foe
    sector = view.masks.sector[game.ball_sector()]
    seen = seen_fouling(side.watched, side.got_the_ref)
    best, found = 0.0, None
    for victim in game.pieces_in(sector & ~(game.free | side.marking | foe.marking)):
        if victim.side is side or victim.state == STANDING:
            continue
        beside = game.around[victim.square]
        near = view.masks.within[victim.square][4] & side.marking & (view.clear | beside)
        for piece in game.pieces_in(near):
            if piece.acted or piece is game.carrier or piece.big_guy:
                continue
            helped = assists(game, piece, victim, victim.square, guard=False)
            dirty, stunty = "Dirty Player" in piece.skills, "Stunty" in victim.skills
            worth = spite * foul_removes(victim.av, stunty, dirty, helped) * _class_of(victim)
            worth -= seen * _class_of(piece)
            if worth > best:
                layers = spread(game, piece.square, piece.ma, view.room(), view.clear, beside)
                if ends := layers[-1] & beside:
                    square = ((ends & view.clear) or ends).bit_length() - 1
                    path = route(game, layers, square, view.clear)
                    best, found = worth, Action(actions.FOUL, piece, path, victim.square)
    return found

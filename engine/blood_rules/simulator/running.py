"""Moving a player along a path, with each square's rolls."""

from collections.abc import Sequence

from engine.blood_rules.field import movement
from engine.blood_rules.simulator.loose_ball import pick_up, settle
from engine.blood_rules.simulator.state import Game, Piece
from engine.blood_rules.simulator.wounds import fall, go_prone
from engine.errors import Refusal


def check_path(game: Game, piece: Piece, path: Sequence[int], allowed: int) -> None:
    """A step of two squares is a Leap."""
    here, at, neighbours = piece.square, game.at, game.masks.neighbours
    cost = len(path)
    for square in path:
        if square not in neighbours[here]:
            if square not in game.oval.sector or game.oval.distance(here, square) != 2:
                raise Refusal("Each step must be to the next square, on the field.")
            if "Leap" not in piece.skills or "Leap" in piece.spent or cost > len(path):
                raise Refusal("Only a player with Leap can jump a square, once a turn.")
            cost += movement.LEAP_COST - 1
        if at[square] is not None and square != piece.square:
            raise Refusal("He can only move into an empty square.")
        here = square
    if cost > allowed:
        raise Refusal(f"That takes {cost} squares, and he can move {max(allowed, 0)}.")


def run(game: Game, piece: Piece, path: Sequence[int]) -> bool:
    """Whether he got to the end of the path with his action still going."""
    here, left = piece.square, piece.left
    at, around, log = game.at, game.around, game.log
    neighbours, foe = game.masks.neighbours, piece.side.foe
    for square in path:
        if (
            left > 0
            and square != game.loose
            and not around[here] & foe.marking
            and at[square] is None
            and square in neighbours[here]
        ):
            # No roll can come of this step, so the board need not hear of it yet.
            left -= 1
            if log:
                log.step(piece, square)
        else:
            game.move(piece, here)
            piece.left = left
            if at[square] or not _step(game, piece, square):
                return False
            left = piece.left
        here = square
    game.move(piece, here)
    piece.left = left
    return True


def spend(game: Game, piece: Piece, squares: int = 1) -> bool:
    """Use up movement, going for it where there is none left. False if he fell."""
    for _ in range(squares):
        piece.left -= 1
        if piece.left < 0 and not movement.go_for_it(game.dice, piece, game.weather):
            return _trip(game, piece)
    return True


def _trip(game: Game, piece: Piece) -> bool:
    game.say("trips", piece)
    fall(game, piece)
    settle(game)
    return False


def _step(game: Game, piece: Piece, square: int) -> bool:
    start = piece.square
    game.move(piece, square)
    if game.log:
        game.log.step(piece, square)
    if square not in game.masks.neighbours[start]:
        if not spend(game, piece, movement.LEAP_COST):
            return False
        if not movement.leap(game.dice, piece):
            return _trip(game, piece)
        game.say("leaps", piece)
    elif not (spend(game, piece) and _get_away(game, piece, start)):
        return False
    return square != game.loose or pick_up(game, piece)


def _get_away(game: Game, piece: Piece, start: int) -> bool:
    beside = game.around[start] & piece.side.foe.marking
    if not beside:
        return True
    markers = game.pieces_in(beside)
    passed, dived = movement.dodge(game.dice, piece, game.zones_on(piece), markers)
    held = not passed and "Stand Firm" in piece.skills
    if held:
        game.say("held", piece)
        game.move(piece, start)
    if dived:
        diver = next(marker for marker in markers if "Diving Tackle" in marker.skills)
        if not held:
            game.move(diver, start)
        go_prone(game, diver)
    if not (passed or held):
        return _trip(game, piece)
    if passed:
        game.say("dodges", piece)
    if dived:
        settle(game)
        return passed and not game.over
    for marker in markers if passed else ():
        if "Shadowing" in marker.skills and movement.shadows(game.dice, marker, piece):
            game.say("shadows", marker, piece)
            game.move(marker, start)
            break
    return passed

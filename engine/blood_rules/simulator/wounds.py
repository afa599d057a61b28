"""A player falls or is hurt: armour, injury, and a casualty's rolls."""

from engine.blood_rules import injuries
from engine.blood_rules.field import harm
from engine.blood_rules.simulator import state
from engine.blood_rules.simulator.state import Game, Piece
from engine.blood_rules.simulator.teams import Casualty
from engine.dice import ScriptedDice

BLOCK, FOUL, CROWD, OTHER = "block", "foul", "crowd", "other"


def go_prone(game: Game, piece: Piece) -> None:
    game.set_state(piece, state.PRONE)
    if piece is game.carrier or piece.square == game.loose:
        game.spill(piece.square)


def fall(game: Game, piece: Piece, other: Piece | None = None, blocked: bool = False) -> None:
    """`other` is the other player in a block, and `blocked` says that he threw it."""
    go_prone(game, piece)
    blocker = other if blocked else None
    eager = (
        blocker is not None
        and "Piling On" in blocker.skills
        and blocker.state == state.STANDING
        and blocker.side.coach.piles_on(blocker)
    )
    result, piled = harm.knockdown(game.dice, piece, blocker, eager)
    if blocker and piled:
        game.say("piles_on", blocker)
        if blocker is game.carrier:
            game.turnover(blocker.side)
        go_prone(game, blocker)
    hurt(game, piece, result, BLOCK if other else OTHER, other)
    game.turnover(piece.side)


def hurt(game: Game, piece: Piece, result: str, cause: str, causer: Piece | None = None) -> None:
    if result == harm.STUNNED:
        game.say("stunned", piece)
        game.set_state(piece, state.RESERVE if cause == CROWD else state.STUNNED)
    elif result == harm.KNOCKED_OUT:
        game.say("knocked_out", piece)
        _, cured = _treat(game, piece, result)
        game.set_state(piece, state.RESERVE if cured else state.KNOCKED_OUT)
    elif result == harm.CASUALTY:
        _casualty(game, piece, cause, causer)


def _treat(game: Game, piece: Piece, fate: str) -> tuple[int, bool]:
    """The apothecary's die, or 0 if he is not called, and whether it cured him."""
    side = piece.side
    if not (side.apothecary and side.coach.calls_apothecary(piece, fate)):
        return 0, False
    side.apothecary = False
    face = game.dice.d6()
    if cured := injuries.apothecary_cures(ScriptedDice(face)):
        game.say("treated", piece)
    return face, cured


def _casualty(game: Game, piece: Piece, cause: str, causer: Piece | None) -> None:
    dice = game.dice
    face = dice.d6()
    fate = injuries.casualty(ScriptedDice(face))
    game.say("casualty", piece, fate)
    serious = dice.roll(2) if fate == injuries.SERIOUS else ()
    treatment, cured = _treat(game, piece, fate)
    regenerate = dice.d6() if not cured and "Regenerate" in piece.skills else 0
    if regenerate and injuries.regenerates(ScriptedDice(regenerate)):
        game.say("regenerates", piece)
        cured = True
    game.set_state(piece, state.RESERVE if cured else state.CASUALTY)
    who = piece.side.index, piece.entrant.id, causer.entrant.id if causer else None
    game.casualties.append(Casualty(*who, cause, face, serious, treatment, regenerate))

"""What the coach knows of the field during his turn."""

from collections.abc import Sequence

from engine.blood_rules.simulator.automatic.chances import Knack, knack_of
from engine.blood_rules.simulator.automatic.outlook import outlook_of
from engine.blood_rules.simulator.routes import spread, spread_on
from engine.blood_rules.simulator.state import Game, Piece, Side


def _is_bruiser(piece: Piece) -> bool:
    return piece.st > 3 or (piece.ag < 4 and (piece.av > 8 or "Block" in piece.skills))


class View:
    def __init__(self, game: Game, side: Side) -> None:
        self.game, self.side, self.foe, self.masks = game, side, side.foe, game.masks
        self.knacks: dict[Piece, Knack] = {}
        self.outlook = outlook_of(game.oval, side.attacks, True, True)
        self.clear = game.masks.field  # the squares outside the opposing tackle zones
        self.bruisers = {piece for piece in side.pieces if _is_bruiser(piece)}
        self._marking = 0
        self._weather = ""

    def begin_turn(self) -> None:
        game, side = self.game, self.side
        if game.weather != self._weather:
            self._weather = game.weather
            self.knacks = {piece: knack_of(piece, game.weather) for piece in side.pieces}
        self.outlook = outlook_of(game.oval, side.attacks, side.turns > 1, self.foe.turns > 0)
        self.look()

    def look(self) -> None:
        """Catch up with opponents who have been moved or knocked down."""
        if self.foe.marking != self._marking:
            self._marking = self.foe.marking
            self.clear = self.masks.field ^ self.masks.grow(self._marking)

    def zones(self, square: int) -> int:
        return (self.game.around[square] & self.foe.marking).bit_count()

    def room(self) -> int:
        """The squares that a player can cross without having to pick the ball up."""
        game = self.game
        return game.free & ~game.bit[game.loose] if game.loose else game.free

    def ways_to(self, goal: int, piece: Piece, moves: int, room: int) -> list[list[int]]:
        """His layers for `routes.dodging_route`, with a second dodge only if `goal` needs it."""
        layers = spread(self.game, piece.square, moves, room, self.clear, goal)
        if layers[-1] & goal:
            return [layers]
        return [layers, spread_on(self.game, layers, room, self.clear)]

    def chance_of(self, piece: Piece, path: Sequence[int], moves: int) -> float:
        """That he keeps his feet along the path."""
        around, marking, knack = self.game.around, self.foe.marking, self.knacks[piece]
        chance, marked = 1.0, around[piece.square] & marking
        for square in path:
            markers = around[square] & marking
            if marked:
                chance *= knack.dodge[markers.bit_count()]
            marked = markers
        for _ in range(len(path) - moves):
            chance *= knack.go_for_it
        return chance

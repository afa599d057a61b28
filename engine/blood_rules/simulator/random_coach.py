"""A coach who picks among legal choices at random: the yardstick for the automatic one."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from engine.blood_rules.field.player import Player
from engine.blood_rules.field.tables import ON_THE_FIELD
from engine.blood_rules.simulator import actions
from engine.blood_rules.simulator.actions import Action
from engine.blood_rules.simulator.coach import Coach
from engine.blood_rules.simulator.disposal import PASS_BLOCK_SQUARES
from engine.blood_rules.simulator.routes import route, spread
from engine.blood_rules.simulator.state import PRONE, Piece
from engine.errors import Refusal

Choice = TypeVar("Choice")


class RandomCoach(Coach):
    def _pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.game.dice.die(len(choices)) - 1]

    def _shuffled(self, choices: Sequence[Choice]) -> list[Choice]:
        left = list(choices)
        return [left.pop(self.game.dice.die(len(left)) - 1) for _ in choices]

    def _coin(self) -> bool:
        return self._pick((False, True))

    def _path(self, piece: Piece, moves: int, ending_in: int = -1) -> list[int]:
        game = self.game
        layers = spread(game, piece.square, moves, game.free, -1)
        ends = game.masks.squares(layers[-1] & ending_in)
        return route(game, layers, self._pick(ends), -1) if ends else []

    def set_up(self, fit: Sequence[Piece]) -> dict[Piece, int]:
        game = self.game
        oval, masks = game.oval, game.masks
        circle, sector = masks.of(oval.circle), masks.sector
        ends = sector["top_end"] | sector["bottom_end"]
        for goal_square in oval.goal_squares:
            ends &= ~masks.of(self._shuffled(goal_square)[1:])
        areas = [circle]
        areas += [sector["centre"] & ~masks.grow(circle)] * self._pick(range(4))
        areas += [sector["left_wing"] | sector["right_wing"]] * self._pick(range(4))
        areas += [ends] * (ON_THE_FIELD - len(areas))
        places, free = {}, game.free
        for piece, area in zip(self._shuffled(fit), areas, strict=False):
            places[piece] = self._pick(masks.squares(area & free))
            free ^= game.bit[places[piece]]
        return places

    def _legal(self, action: Action) -> bool:
        try:
            actions.check(self.game, action)
        except Refusal:
            return False
        return True

    def _options(self, piece: Piece) -> Iterator[Action]:
        game = self.game
        path = self._path(piece, actions.movement_of(piece) + piece.extra)
        if "Leap" in piece.skills and len(path) > 1 and self._coin():
            del path[0]
        here = path[-1] if path else piece.square
        yield Action(actions.MOVE, piece, path)
        foes = game.masks.squares(game.around[piece.square] & ~game.free)
        for square in foes:
            yield Action(actions.BLOCK, piece, (), square)
            if "Multiple Block" in piece.skills:
                yield Action(actions.BLOCK, piece, (), square, self._pick(foes))
        for square in game.masks.squares(game.around[here] & ~game.free):
            for kind in (actions.BLITZ, actions.FOUL, actions.HAND_OFF):
                yield Action(kind, piece, path, square)
        if piece is game.carrier or game.loose in path:
            yield Action(actions.PASS, piece, path, self._pick(self.side.fielded).square)
            yield Action(actions.LONG_KICK, piece, path, self._pick(game.oval.squares))
            yield Action(actions.SHOT, piece, path, self._pick(game.oval.goals[self.side.attacks]))

    def turn(self) -> Iterator[Action]:
        for piece in self._shuffled(self.side.fielded):
            if piece.state <= PRONE and (legal := list(filter(self._legal, self._options(piece)))):
                yield self._pick(legal)

    def bashes(self, ruck: Piece, opposite: Piece) -> bool:
        return self._coin()

    def rerolls(self, player: Player, what: str) -> bool:
        return self._coin()

    def greedy(self, defender: Piece) -> bool:
        return self._coin()

    def push_to(self, piece: Piece, squares: Sequence[int]) -> int:
        return self._pick(squares)

    def follows(self, attacker: Piece, defender: Piece) -> bool:
        return self._coin()

    def piles_on(self, attacker: Piece) -> bool:
        return self._coin()

    def run_on(self, piece: Piece) -> Sequence[int]:
        return self._path(piece, piece.left + piece.extra)

    def interceptor(self, pieces: Sequence[Piece]) -> Piece | None:
        return self._pick([None, *pieces])

    def pass_block(self, piece: Piece, useful: int) -> Sequence[int]:
        return self._path(piece, PASS_BLOCK_SQUARES, useful)

    def dump_off(self, piece: Piece, mates: Sequence[Piece]) -> Piece | None:
        return self._pick([None, *mates])

    def quick_snap(self, piece: Piece, squares: Sequence[int]) -> int:
        return self._pick(squares)

    def restarts_from_goal(self, square: int) -> bool:
        return self._coin()

    def calls_apothecary(self, piece: Piece, fate: str) -> bool:
        return self._coin()

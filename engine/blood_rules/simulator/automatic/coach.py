"""The automatic coach: the order of a turn, and the small choices along the way."""

from collections.abc import Generator, Iterator, Sequence

from engine.blood_rules import injuries
from engine.blood_rules.field import harm
from engine.blood_rules.field.blocking import dice_count
from engine.blood_rules.field.oval import ENDS
from engine.blood_rules.field.player import Player
from engine.blood_rules.field.tables import QUARTERS, TURNS
from engine.blood_rules.simulator.actions import Action
from engine.blood_rules.simulator.automatic import ball_play, fights, off_the_ball
from engine.blood_rules.simulator.automatic.ball_play import Play
from engine.blood_rules.simulator.automatic.chances import block_odds
from engine.blood_rules.simulator.automatic.shape import Selection, line_up
from engine.blood_rules.simulator.automatic.view import View
from engine.blood_rules.simulator.coach import Coach
from engine.blood_rules.simulator.disposal import PASS_BLOCK_SQUARES
from engine.blood_rules.simulator.routes import route, spread
from engine.blood_rules.simulator.state import Game, Piece, Side

# In points: what a turnover costs while the ball has still to be played, and what a re-roll saves.
BALL_TO_PLAY = 2.5
CARRIER_TO_HIT = 1.2
SHOT_STAKE, BALL_STAKE, OTHER_STAKE = 3.3, 1.2, 0.4
REROLL_PRICE = 0.4  # for each turn of the half that each re-roll has still to cover
ROVES = 5  # squares from the carrier, for the player who waits for him to drop the ball


class AutomaticCoach(Coach):
    def __init__(self, game: Game, side: Side) -> None:
        super().__init__(game, side)
        self._view = View(game, side)
        self._selection = Selection(side.pieces)
        self._picked: list[Piece] = []
        self._stake = OTHER_STAKE
        # An agile side has more to lose by a sending-off, so it fouls less.
        agility = sum(piece.ag for piece in side.pieces) / max(len(side.pieces), 1)
        self._spite = 1.0 if agility > 3.5 else 1.5

    def set_up(self, fit: Sequence[Piece]) -> dict[Piece, int]:
        self._picked = self._selection.pick(fit)
        taken = self.game.masks.field ^ self.game.free
        squares = line_up(self.game.oval, self.side.attacks, taken)
        return dict(zip(self._picked, squares, strict=False))

    def turn(self) -> Iterator[Action]:
        view = self._view
        view.begin_turn()
        for action in self._actions():
            yield action
            view.look()

    def _actions(self) -> Iterator[Action]:
        """Safe moves come first, then the ball, then whatever could still end the turn."""
        game, view = self.game, self._view
        self._stake = BALL_STAKE
        if game.carrier and game.carrier.side is not self.side:
            yield from self._defend(game.carrier)
            play = ball_play.plan(view)
        else:
            play = yield from self._prepare(ball_play.plan(view))
        while play:
            yield play.action
            play = ball_play.plan(view)
        self._stake = OTHER_STAKE
        yield from self._finish()

    def _prepare(self, play: Play | None) -> Generator[Action, None, Play | None]:
        """Get into place for the play and knock opponents off the ball. It returns the play,
        thought out again if there was any fighting."""
        game, view = self.game, self._view
        focus, keep_off, risk = game.ball(), 0, 0.0
        spare: tuple[Piece, ...] = ()
        if play:
            _, piece, path, target, _ = play.action
            receiver = game.at[target]
            spare = (piece, receiver) if receiver else (piece,)
            focus, risk = game.loose or play.ends_at, BALL_TO_PLAY
            keep_off = game.masks.of(set(path))
        yield from off_the_ball.take_up_places(view, self._picked, focus, spare, keep_off)
        before = game.activations
        yield from fights.blocks(view, risk, spare)
        if markers := game.around[game.ball()] & self.side.foe.marking:
            yield from self._blitz(game.piece_at(markers.bit_length() - 1), risk, spare)
        return play if game.activations == before else ball_play.plan(view)

    def _blitz(self, victim: Piece, risk: float, spare: tuple[Piece, ...]) -> Iterator[Action]:
        if charge := fights.blitz(self._view, victim, risk, spare):
            yield charge

    def _defend(self, carrier: Piece) -> Iterator[Action]:
        """Surround the carrier and hit him, with one player held back to gather the ball."""
        game, view = self.game, self._view
        charge = fights.blitz(view, carrier, 0, ())
        spare: tuple[Piece, ...] = (charge.piece,) if charge and charge.path else ()
        near = game.masks.within[carrier.square][ROVES] & self.side.marking & view.clear
        if rovers := [piece for piece in game.pieces_in(near) if piece not in spare]:
            spare += (max(rovers, key=lambda piece: 3 * piece.ag + piece.ma),)
        keep_off = game.masks.of(charge.path) if charge else 0
        yield from off_the_ball.take_up_places(view, self._picked, carrier.square, spare, keep_off)
        yield from fights.blocks(view, CARRIER_TO_HIT, spare)
        if game.carrier is carrier:
            yield from self._blitz(carrier, 0, ())

    def _finish(self) -> Iterator[Action]:
        game, view = self.game, self._view
        yield from off_the_ball.take_up_places(view, self._picked, game.ball(), (), 0)
        yield from fights.blocks(view, 0, ())
        if near := game.masks.sector[game.ball_sector()] & self.side.foe.marking:
            yield from self._blitz(game.piece_at(game.masks.nearest(near, game.ball())), 0, ())
        if boot := fights.foul(view, self._spite):
            yield boot
        yield from off_the_ball.break_away(view, self._picked)

    def rerolls(self, player: Player, what: str) -> bool:
        side = self.side
        turns = side.turns + TURNS * (self.game.quarter % 2)
        price = REROLL_PRICE * (turns - 1) / (side.rerolls + side.leads())
        if what == "Shot":
            return SHOT_STAKE * player.ag / 3 > price
        return (BALL_STAKE if what == "Bounce" else self._stake) > price

    def bashes(self, ruck: Piece, opposite: Piece) -> bool:
        fells, pushes, falls = block_odds(
            ruck.skills, opposite.skills, dice_count(ruck.st, opposite.st)
        )
        return fells + pushes > falls

    def greedy(self, defender: Piece) -> bool:
        return defender is self.game.carrier

    def push_to(self, piece: Piece, squares: Sequence[int]) -> int:
        """An opponent goes away from the ball, and their carrier away from the goal."""
        game = self.game
        if piece is game.carrier:
            distance = game.masks.distances[game.oval.goals[piece.side.attacks][0]]
            return (min if piece.side is self.side else max)(squares, key=distance.__getitem__)
        if not game.moving:
            inside = game.oval.circle
            wanted = piece.side is self.side
            squares = [square for square in squares if (square in inside) == wanted] or squares
        away_from = game.ball() or game.oval.circle[0]
        return max(squares, key=game.masks.distances[away_from].__getitem__)

    def follows(self, attacker: Piece, defender: Piece) -> bool:
        """He stays on a carrier. Otherwise only a strong player wants another fight."""
        game = self.game
        if not game.moving or attacker is game.carrier:
            return False
        return defender is game.carrier or attacker.st > defender.st

    def piles_on(self, attacker: Piece) -> bool:
        game = self.game
        ball = game.ball()
        return bool(ball) and game.masks.distances[ball][attacker.square] > 2

    def run_on(self, piece: Piece) -> Sequence[int]:
        """A blitzer who has knocked the ball loose stands over it."""
        game, view = self.game, self._view
        if not game.loose or piece.left <= 0:
            return ()
        view.look()
        if not game.bit[piece.square] & view.clear:
            return ()
        return self._safe_path(piece, piece.left, game.around[game.loose])

    def _safe_path(self, piece: Piece, moves: int, goal: int) -> Sequence[int]:
        game, view = self.game, self._view
        layers = spread(game, piece.square, moves, view.room(), view.clear, goal)
        ends = layers[-1] & goal
        return route(game, layers, ends.bit_length() - 1, view.clear) if ends else ()

    def interceptor(self, pieces: Sequence[Piece]) -> Piece | None:
        zones = self.game.zones_on
        return max(pieces, key=lambda piece: piece.ag - zones(piece) + ("Catch" in piece.skills))

    def pass_block(self, piece: Piece, useful: int) -> Sequence[int]:
        self._view.look()
        if self.game.zones_on(piece):
            return ()
        return self._safe_path(piece, PASS_BLOCK_SQUARES, useful)

    def dump_off(self, piece: Piece, mates: Sequence[Piece]) -> Piece | None:
        zones = self.game.zones_on
        mate = max(mates, key=lambda mate: mate.ag - zones(mate))
        return mate if mate.ag - zones(mate) >= 3 and piece.ag - zones(piece) >= 2 else None

    def quick_snap(self, piece: Piece, squares: Sequence[int]) -> int:
        """The midfield closes in on the circle."""
        game = self.game
        if game.oval.sector[piece.square] in ENDS:
            return piece.square
        outside = [square for square in squares if square not in game.oval.circle]
        return min(outside, key=game.masks.distances[game.oval.circle[0]].__getitem__)

    def restarts_from_goal(self, square: int) -> bool:
        return (self.game.around[square] & self.side.foe.marking) != 0

    def calls_apothecary(self, piece: Piece, fate: str) -> bool:
        """He is kept for lasting harm, until the last quarter."""
        passing = fate in (harm.KNOCKED_OUT, injuries.BADLY_HURT)
        return not passing or (self.game.quarter == QUARTERS and fate != harm.KNOCKED_OUT)

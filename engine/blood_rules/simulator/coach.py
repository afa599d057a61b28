"""Every choice that the rules leave to a coach. A match asks, and checks each action."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from engine.blood_rules.field.player import Player
from engine.blood_rules.simulator.actions import Action
from engine.blood_rules.simulator.state import Game, Piece, Side


class Coach(ABC):
    def __init__(self, game: Game, side: Side) -> None:
        self.game, self.side = game, side

    @abstractmethod
    def set_up(self, fit: Sequence[Piece]) -> dict[Piece, int]:
        """Who takes the field, and on which squares."""

    @abstractmethod
    def bashes(self, ruck: Piece, opposite: Piece) -> bool:
        """Whether the receiving side's player in the circle throws his block."""

    @abstractmethod
    def turn(self) -> Iterator[Action]:
        """Each action is carried out before the next is asked for. To stop ends the turn."""

    @abstractmethod
    def rerolls(self, player: Player, what: str) -> bool:
        """Whether to spend a team re-roll on this failed roll."""

    @abstractmethod
    def greedy(self, defender: Piece) -> bool:
        """Whether a block that leaves him standing is worth rolling again."""

    @abstractmethod
    def push_to(self, piece: Piece, squares: Sequence[int]) -> int:
        """Where a pushed player goes. He may be of either side."""

    @abstractmethod
    def follows(self, attacker: Piece, defender: Piece) -> bool:
        """Whether to step into the square that a pushed defender left."""

    @abstractmethod
    def piles_on(self, attacker: Piece) -> bool:
        """Whether to use Piling On if the armour holds."""

    @abstractmethod
    def run_on(self, piece: Piece) -> Sequence[int]:
        """The rest of a blitz's move, after its block."""

    @abstractmethod
    def interceptor(self, pieces: Sequence[Piece]) -> Piece | None:
        """Which of those under a pass goes for it."""

    @abstractmethod
    def pass_block(self, piece: Piece, useful: int) -> Sequence[int]:
        """A path of up to three squares into the mask `useful`, or none."""

    @abstractmethod
    def dump_off(self, piece: Piece, mates: Sequence[Piece]) -> Piece | None:
        """To whom a carrier who is about to be blocked passes, if anyone."""

    @abstractmethod
    def quick_snap(self, piece: Piece, squares: Sequence[int]) -> int:
        """Where he steps. His own square is among them."""

    @abstractmethod
    def restarts_from_goal(self, square: int) -> bool:
        """Whether to take a ball that was kicked out at `square` from the goal square."""

    @abstractmethod
    def calls_apothecary(self, piece: Piece, fate: str) -> bool:
        """`fate` is a knock-out or the casualty roll's result."""

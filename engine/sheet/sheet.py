"""What a game supplies for its match sheet. `engine.sheet.keeping` does the rest."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from engine.dice import Dice
from engine.game import Game, Term
from engine.report import SIDES, Lineup, Occasion, Score
from engine.sheet.entries import Entry, Line, Result
from engine.sheet.state import Action, Counter, Figure, Prompt, State
from engine.table import Step

GameState = TypeVar("GameState", bound=State)


class Chance(NamedTuple):
    label: str
    chance: Fraction


class Sheet(ABC, Generic[GameState]):
    """The rules of one match's sheet. It holds nothing that changes: that is in the state.

    Undo, offers, conceding and the report's own steps work without a game's help. Before
    `resolve` or `odds` is called, the entry's action is known to be open, its seats to be rightly
    filled, its side to be its actor's, and its facts to be among the action's fields.
    """

    places: tuple[Term, ...]  # where a figure can be; the first is FIELD
    period_name = "Turn"
    roll_word, dice_word = "Roll", "dice"
    sections_during: tuple[str, ...] = ()  # the report's sections of steps that are taken in play

    def __init__(self, game: Game, occasion: Occasion, lineups: Mapping[str, Lineup]) -> None:
        self.game, self.occasion, self.lineups = game, occasion, lineups

    @abstractmethod
    def opening(self) -> GameState:
        """The state before any entry. `line_up` and `Game.opening_entries` give most of it."""

    @abstractmethod
    def actions(self, state: GameState) -> Sequence[Action]:
        """All of them, in every phase. Labels and the fields' defaults may follow the state."""

    @abstractmethod
    def resolve(self, state: GameState, entry: Entry, dice: Dice | None) -> Result:
        """What comes of an entry, or a Refusal. It leaves the state as it is.

        `entry.dice` come first. With no `dice` to roll the rest, the result says what is `needed`.
        """

    @abstractmethod
    def apply(self, state: GameState, entry: Entry, result: Result) -> None:
        """Moves the state on. A Refusal here also stops an undo that the entry depends on."""

    @abstractmethod
    def odds(self, state: GameState, entry: Entry) -> Sequence[Chance]:
        """Empty where nothing is left to chance."""

    @abstractmethod
    def clock(self, state: GameState) -> str:
        """Such as "Turn 3". It is asked only during play."""

    def counters(self, state: GameState) -> Sequence[Counter]:
        return ()

    def prompts(self, state: GameState) -> Sequence[Prompt]:
        """What is due now. Play cannot start while any is."""
        return ()

    def shown_to_opponent(self, line: Line) -> Line:
        """A line without its side's secrets, such as a hand of cards. It must still fold."""
        return line

    def offers_step(self, state: GameState, step: Step) -> bool:
        """False for a choice of the report's that the sheet knows to be used up."""
        return True

    def after_step(self, state: GameState, key: str) -> None:
        """One of the report's steps was answered, which may move a figure."""

    def line_up(self) -> dict[str, Figure]:
        """Everyone on both rosters, on the field: "home-3", or "home-3-1" in a group."""
        figures = {}
        for side in SIDES:
            for player in self.lineups[side].roster.active:
                for member in range(1, player.count + 1):
                    key, name = f"{side}-{player.id}", player.name
                    if player.count > 1:
                        key, name = f"{key}-{member}", f"{name} {member}"
                    figures[key] = Figure(key, side, player, name)
        return figures

    def scores(self, state: GameState) -> dict[str, Score]:
        keys = [tally.key for tally in self.game.scoring]
        return {
            side: self.game.score({key: state.entries.side(side).total(key) for key in keys})
            for side in SIDES
        }

    def level(self, state: GameState) -> bool:
        """Whether nobody would win if the match ended now."""
        return len({score.total for score in self.scores(state).values()}) == 1

    def name(self, side: str) -> str:
        return self.lineups[side].name

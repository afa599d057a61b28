"""What the apps may ask of a game's simulator: matches, trials, and an automatic team's manager.

A replay is plain data, fit for JSON, that plays without the engine. Version 1 is:

    version   1
    oval      width, length, stride, and row_widths (each row is centred). A square is one number:
              column = square % stride - 1 and row = square // stride - 1, so the rim just off the
              field has numbers too. Square 0 is nowhere. circle and centre_square are lists of
              squares; goals, scoring and goal_squares are pairs of lists, for end 0 (row 0) and
              end 1.
    teams     [home name, away name]
    players   [{side: 0 or 1, id, number, name, role, big_guy}]. A frame names one by his index.
    states    the names of a player's states. A frame gives the index. Everyone starts nowhere,
              in "reserve".
    phrases   {key: text}, with {0} and {1} to fill in
    frames    one for each action, set-up or siren. It has only the keys that changed:
      clock     [quarter, turn, the moving side or null]
      attacks   the end that the home side attacks
      score     [home goals, home behinds, away goals, away behinds]
      moves     [[player, state, square, square...]]: his path, ending where he now is
      flight    the squares that the ball went through on its own
      ball      its square
      carrier   the player who has it, or null
      say       [[phrase key, filler...]]. A number is a player, and text is shown as it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from engine.dice import Dice
from engine.game import Game, Pick
from engine.report import Entries, Lineup, Occasion, Rules, Score
from engine.roster import Player, Roster
from engine.table import Option

Seed = int | str

# A simulator is loaded when first asked for, so that pages which need none start quickly.
_MODULES = {"blood_rules": "engine.blood_rules.simulator.in_league"}


class Played(NamedTuple):
    """To finish the report, settle `entries` on
    `Table(entries.answers, rolled, dice=..., roll_rest=True)`. That also takes any shootout."""

    entries: Entries
    rolled: dict[str, list[int]]  # the dice among the answers, so that none shows as typed in
    periods: dict[str, list[Score]]  # by side: the score so far at the end of each quarter
    replay: dict[str, Any] | None


class Trial(NamedTuple):
    home: Score
    away: Score
    winner: str  # a side, or nothing for a draw


class Buy(NamedTuple):
    """One more of an item in the catalogue."""

    item: str


class Amend(NamedTuple):
    """New values for some of a player's `Game.edit_fields`."""

    player: int
    values: Mapping[str, object]


class Release(NamedTuple):
    player: int


Errand = Pick | Buy | Amend | Release  # a Pick is a hire, with its name and number


class Simulator(ABC):
    @abstractmethod
    def play(
        self,
        occasion: Occasion,
        lineups: Mapping[str, Lineup],
        seed: Seed,
        *,
        replay: bool = False,
    ) -> Played:
        """The same lineups and seed give the same match, with or without its replay.

        A side with nobody fit concedes. If neither has anybody, it is a Refusal.
        """

    @abstractmethod
    def trials(
        self, occasion: Occasion, lineups: Mapping[str, Lineup], seeds: Iterable[Seed]
    ) -> Iterator[Trial]:
        """Only the scores of the matches that `play` would give, one for each seed."""

    @abstractmethod
    def choose_advance(self, player: Player, options: Sequence[Option]) -> str:
        """The value of one of the options of a choice in `Game.advance`."""

    @abstractmethod
    def shopping(self, rules: Rules, roster: Roster, dice: Dice) -> list[Errand]:
        """What to do between matches. Done in order, it keeps to the treasury and every limit."""


def has_simulator(game: Game) -> bool:
    return game.key in _MODULES


def simulator_for(game: Game) -> Simulator | None:
    if not has_simulator(game):
        return None
    simulator: Simulator = import_module(_MODULES[game.key]).SIMULATOR
    return simulator

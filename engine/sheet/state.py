"""A match as its sheet has it so far, and what can be done to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.fields import Field
from engine.report import Casualty, Entries, Score
from engine.roster import Player
from engine.sheet.entries import Line

BEFORE, PLAYING, OVER = "before", "playing", "over"
FIELD = "field"  # the place of those in play, in every game
QUICK, CLOCK = "quick", "clock"


@dataclass
class Figure:
    """One miniature. A group that shares a profile has a figure for each member."""

    key: str  # unique in the match
    side: str
    player: Player
    name: str
    place: str = FIELD
    note: str = ""  # such as "2 wounds left"


class Seat(NamedTuple):
    label: str
    places: tuple[str, ...] = (FIELD,)  # where those who can fill it are
    nobody: str = ""  # the label for leaving it empty, where that is allowed
    whose: str = "other"  # for the second seat: "other", "own" or "any" side


class Action(NamedTuple):
    """Something that can be recorded or resolved."""

    key: str
    label: str
    # QUICK is a button under each side, and CLOCK one beside the clock. Any other group is a
    # heading in the list of events, and an action with none is reached only by a prompt.
    group: str = ""
    actor: Seat | None = None
    opponent: Seat | None = None
    fields: tuple[Field, ...] = ()
    rolls: bool = False  # it takes dice or cards
    sided: bool = False  # it needs a side even with no actor
    phases: tuple[str, ...] = (PLAYING,)
    opens: str = ""  # the phase that it leads to, so that a phone with no connection can follow


class Prompt(NamedTuple):
    """An action that is due, filled in as far as it is known."""

    action: str
    label: str
    side: str = ""
    actor: str = ""
    opponent: str = ""
    facts: Mapping[str, str] = {}
    ready: bool = True  # nothing is left to ask, so one tap can roll it


class Counter(NamedTuple):
    label: str
    value: str
    side: str = ""


class Moment(NamedTuple):
    """A line in the timeline, with the clock before it and the score after it."""

    line: Line
    period: int
    clock: str
    scores: Mapping[str, Score]


@dataclass(kw_only=True)
class State:
    """A game adds its own clock and counters in a subclass."""

    figures: dict[str, Figure]
    entries: Entries  # the report so far
    rolled: dict[str, list[int]] = field(default_factory=dict)  # its rolls that the app made
    phase: str = BEFORE
    period: int = 0  # the quarter or turn, from 1
    timeline: list[Moment] = field(default_factory=list)

    def at(self, side: str, *places: str) -> list[Figure]:
        return [f for f in self.figures.values() if f.side == side and f.place in places]

    def tally(self, side: str, figure: str, key: str, count: int = 1) -> None:
        """Credits a figure's player, or with no figure the side."""
        entered = self.entries.side(side)
        counts = entered.uncredited
        if figure:
            counts = entered.tallies.setdefault(self.figures[figure].player.id, {})
        counts[key] = counts.get(key, 0) + count

    def tick(self, figure: Figure, key: str, on: bool = True) -> None:
        ticks, player = self.entries.side(figure.side).ticks, figure.player.id
        ticks[player] = [tick for tick in ticks.get(player, ()) if tick != key] + [key] * on
        if not ticks[player]:
            del ticks[player]

    def casualty(self, victim: Figure, cause: str, by: Figure | None = None) -> Casualty:
        listed = self.entries.casualties
        culprit = by.player.id if by and by.side != victim.side else 0
        listed.append(Casualty(len(listed) + 1, victim.side, victim.player.id, cause, culprit))
        return listed[-1]

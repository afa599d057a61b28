"""An event that a coach can resolve or ask the odds of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from engine.backyard_bowl.ball import AGAIN
from engine.dice import Dice
from engine.event import Rolled
from engine.fields import Value
from engine.measured import Facts, MeasuredEvent, Outcome, Result
from engine.odds import odds
from engine.working import WatchedDice

if TYPE_CHECKING:
    from engine.roster import Player


@dataclass(frozen=True)
class Resolution(Rolled):
    marks: tuple[str, ...]
    carry: dict[str, Value]


class Event(MeasuredEvent[Callable[[Dice, Facts], Result]]):
    def resolve(
        self,
        players: Sequence["Player | None"],
        facts: Mapping[str, object],
        dice: Dice,
        kept: Sequence[int] = (),
    ) -> Resolution:
        """Roll it. `facts` may be as typed. `kept` are faces already rolled, and come first."""
        values = self.read(players, facts)
        watched = WatchedDice(dice, kept)
        result = watched.run(lambda: self.rule(watched, values), lambda r: r.outcome == AGAIN)
        result = result or Result("")
        needed = watched.needed
        text, then, marks = Outcome(needed.sentence) if needed else self.outcomes[result.outcome]
        rolls = tuple(watched.rolls)
        return Resolution(result.outcome, text, then, rolls, needed, marks, dict(result.carry))

    def odds(
        self, players: Sequence["Player | None"], facts: Mapping[str, object]
    ) -> dict[str, Fraction]:
        """The chance of each outcome that can happen, in the order of `outcomes`."""
        values = self.read(players, facts)
        return self.in_order(odds(lambda dice: self.rule(dice, values).outcome), AGAIN)

"""An event that a coach can resolve or ask the odds of."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from engine.backyard_bowl.ball import AGAIN
from engine.dice import Dice
from engine.fields import Field, Value
from engine.measured import Facts, Outcome, Result, Seat, all_fields, read_facts
from engine.odds import odds
from engine.working import Needed, Roll, WatchedDice

if TYPE_CHECKING:
    from engine.roster import Player


class Resolution(NamedTuple):
    outcome: str  # empty while a die is `needed`
    text: str
    then: str
    marks: tuple[str, ...]
    carry: dict[str, Value]
    rolls: tuple[Roll, ...]
    needed: Needed | None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for roll in self.rolls for face in roll.faces)

    @property
    def sentence(self) -> str:
        return " ".join([*(roll.sentence for roll in self.rolls), self.text])


class Event(NamedTuple):
    name: str
    title: str
    rule: Callable[[Dice, Facts], Result]
    outcomes: Mapping[str, Outcome]
    actor: Seat | None = None
    opponent: Seat | None = None
    facts: tuple[Field, ...] = ()

    @property
    def fields(self) -> tuple[Field, ...]:
        """Everything that can be typed, for when no players are seated."""
        return all_fields((self.actor, self.opponent), self.facts)

    def resolve(
        self,
        players: Sequence["Player | None"],
        facts: Mapping[str, object],
        dice: Dice,
        kept: Sequence[int] = (),
    ) -> Resolution:
        """Roll it. `facts` may be as typed. `kept` are faces already rolled, and come first."""
        values = read_facts((self.actor, self.opponent), self.facts, players, facts)
        watched = WatchedDice(dice, kept)
        result = watched.run(lambda: self.rule(watched, values), lambda r: r.outcome == AGAIN)
        result = result or Result("")
        needed = watched.needed
        outcome = Outcome(needed.sentence) if needed else self.outcomes[result.outcome]
        rolls = tuple(watched.rolls)
        return Resolution(result.outcome, *outcome, dict(result.carry), rolls, needed)

    def odds(
        self, players: Sequence["Player | None"], facts: Mapping[str, object]
    ) -> dict[str, Fraction]:
        """The chance of each outcome that can happen, in the order of `outcomes`."""
        values = read_facts((self.actor, self.opponent), self.facts, players, facts)
        chances = odds(lambda dice: self.rule(dice, values).outcome)
        # A link that starts the chain afresh leaves the other outcomes in the same proportions.
        ended = 1 - chances.get(AGAIN, 0)
        return {name: chances[name] / ended for name in self.outcomes if name in chances}

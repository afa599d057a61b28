"""An event that a coach can resolve or ask the odds of: who takes part, and what can come of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from engine.blood_rules.field.player import Player, Profile, TeamReroll
from engine.blood_rules.field.tables import FINE, WEATHER
from engine.dice import Dice
from engine.errors import Refusal
from engine.event import AnyEvent, Rolled
from engine.fields import Field, read_all
from engine.odds import odds
from engine.working import WatchedDice

TEAM_REROLL = Field("team_reroll", "Use a team re-roll if it fails", "switch", False)
TACKLE_ZONES = Field("tackle_zones", "Opposing tackle zones", most=8)
WEATHER_NOW = Field(
    "weather", "Weather", "choice", FINE, choices=tuple((name, name.title()) for name in WEATHER)
)


def switch(name: str, label: str) -> Field:
    return Field(name, label, "switch", False)


class Seat(NamedTuple):
    """A player that an event takes, and the figures of his that it reads besides his skills."""

    label: str
    stats: tuple[str, ...] = ()
    optional: bool = False


class Outcome(NamedTuple):
    text: str
    then: str = ""  # the event that follows from it, if one does
    success: bool = False  # a chain of actions goes on from it


class Scene(NamedTuple):
    """What an event's rule is given. A seat that is empty holds a player with no skills."""

    actor: Player
    opponent: Player
    facts: Mapping[str, Any]


@dataclass(frozen=True)
class Resolution(Rolled):
    team_reroll_used: bool
    team_reroll_offered: bool  # resolving again with `team_reroll` would repeat a failed roll
    spent: tuple[str, ...]  # the actor's once-a-turn skills that are now used


@dataclass(frozen=True)
class Event(AnyEvent[Callable[[Dice, Scene], str], Outcome, Seat]):
    again: str = ""  # a result that is rolled again, and so is left out of the odds

    def read(self, raw: Mapping[str, object]) -> dict[str, Any]:
        return read_all(self.facts, raw)

    def _seated(self, players: Sequence[Profile | None]) -> tuple[Profile, Profile]:
        actor, opponent, *_ = (*players, None, None)
        for seat, profile in ((self.actor, actor), (self.opponent, opponent)):
            if seat and not seat.optional and profile is None:
                raise Refusal(f"{self.title} needs a player: {seat.label.lower()}.")
        return actor or Profile(), opponent or Profile()

    def resolve(
        self,
        players: Sequence[Profile | None],
        facts: Mapping[str, object],
        dice: Dice,
        kept: Sequence[int] = (),
        spent: tuple[str, ...] = (),
    ) -> Resolution:
        """Roll it. `facts` may be as typed. `kept` are faces already rolled, and come first."""
        actor, opponent = self._seated(players)
        values = self.read(facts)
        offered = values.get("team_reroll", False)
        reroll = TeamReroll(offered)
        scene = Scene(Player(actor, reroll), Player(opponent), values)
        scene.actor.spent = spent
        watched = WatchedDice(dice, kept)

        def tied(name: str) -> bool:
            if name == self.again:
                watched.remark("A tie is rolled again.")
            return name == self.again

        name = watched.run(lambda: self.rule(watched, scene), tied) or ""
        outcome = Outcome(watched.needed.sentence) if watched.needed else self.outcomes[name]
        return Resolution(
            name,
            outcome.text,
            outcome.then,
            tuple(watched.rolls),
            watched.needed,
            team_reroll_used=offered and not reroll.ready,
            team_reroll_offered=TEAM_REROLL in self.facts and reroll.missed and not offered,
            spent=scene.actor.spent,
        )

    def odds(
        self,
        players: Sequence[Profile | None],
        facts: Mapping[str, object],
        spent: tuple[str, ...] = (),
    ) -> dict[str, Fraction]:
        """The chance of each outcome that can happen, in the order of `outcomes`."""
        first, second = self._seated(players)
        values = self.read(facts)
        reroll = TeamReroll()
        scene = Scene(Player(first, reroll), Player(second), values)

        def run(dice: Dice) -> str:
            reroll.ready = values.get("team_reroll", False)
            scene.actor.spent = spent
            return self.rule(dice, scene)

        return self.in_order(odds(run), self.again)

"""Every event on the field, for the match sheet, the odds page and the odds command."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from engine.blood_rules.field import ball, ball_events, bash_events, injury_events, player_events
from engine.blood_rules.field.event import Event, Scene
from engine.blood_rules.field.oval import Oval
from engine.blood_rules.field.player import Player, Profile, TeamReroll
from engine.dice import Dice
from engine.errors import Refusal
from engine.odds import odds

GROUPS: dict[str, tuple[Event, ...]] = {
    "The ball": ball_events.EVENTS,
    "Moving and hitting": player_events.EVENTS,
    "Injuries": injury_events.EVENTS,
    "The centre bash": bash_events.EVENTS,
}
EVENTS: dict[str, Event] = {event.name: event for group in GROUPS.values() for event in group}
CHAINABLE = tuple(
    name for name, event in EVENTS.items() if any(o.success for o in event.outcomes.values())
)
LONGEST_CHAIN = 20


class Step(NamedTuple):
    event: str
    facts: Mapping[str, object] = {}
    player: Profile | None = None  # another player takes over here, as a pass's catcher does
    opponent: Profile | None = None


class _Left(NamedTuple):
    """What a chain has left between two steps."""

    team_reroll: bool
    spent: tuple[str, ...]


def _advance(step: Step, player: Profile, left: _Left) -> dict[_Left | None, Fraction]:
    event = EVENTS[step.event]
    reroll = TeamReroll()
    scene = Scene(
        Player(player, reroll), Player(step.opponent or Profile()), event.read(step.facts)
    )

    def run(dice: Dice) -> _Left | None:
        reroll.ready = left.team_reroll
        scene.actor.spent = () if step.player else left.spent
        if not event.outcomes[event.rule(dice, scene)].success:
            return None
        return _Left(reroll.ready, tuple(sorted(set(scene.actor.spent))))

    return odds(run)


def chain_odds(player: Profile, steps: Sequence[Step], team_reroll: bool) -> list[Fraction]:
    """The chance of having got through each step in turn, so the last is the whole chain's.

    The steps share one team re-roll, and a player's once-a-turn skills.
    """
    if not 1 <= len(steps) <= LONGEST_CHAIN:
        raise Refusal(f"A chain has 1 to {LONGEST_CHAIN} steps.", field="steps")
    alive = {_Left(team_reroll, ()): Fraction(1)}
    through = []
    for step in steps:
        if step.event not in CHAINABLE:
            message = f"A chain's steps are {', '.join(CHAINABLE)}, not “{step.event[:40]}”."
            raise Refusal(message, field="steps")
        player = step.player or player
        before, alive = alive, {}
        for left, chance in before.items():
            for after, share in _advance(step, player, left).items():
                if after:
                    alive[after] = alive.get(after, Fraction(0)) + chance * share
        through.append(sum(alive.values(), Fraction(0)))
    return through


def goal_chances(
    oval: Oval, player: Profile, tackle_zones: int = 0, team_reroll: bool = False, end: int = 0
) -> dict[tuple[int, int], Fraction]:
    """His chance of a goal from every (column, row) of the oval. End 0 is the goal on row 0."""

    @cache
    def chance(measured: str, in_front: bool, wide_angle: bool) -> Fraction:
        facts = {"range": measured, "in_front": in_front, "wide_angle": wide_angle}
        facts |= {"tackle_zones": tackle_zones, "team_reroll": team_reroll}
        return EVENTS["shot"].odds([player], facts).get(ball.GOAL, Fraction(0))

    lines = {oval.place(square): oval.best_shot(square, end) for square in oval.squares}
    return {place: chance(*line[1:]) if line else Fraction(0) for place, line in lines.items()}

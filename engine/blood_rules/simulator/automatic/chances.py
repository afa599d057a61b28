"""The coach's odds. Each comes from running the rule itself over every roll, once."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import NamedTuple

from engine.blood_rules.field import ball, blocking, flight, harm, movement
from engine.blood_rules.field.player import Player, Profile
from engine.blood_rules.field.tables import BEHIND_POINTS, GOAL_POINTS
from engine.blood_rules.simulator.masks import Lazy
from engine.dice import Dice
from engine.odds import odds

_HANDLING = frozenset(
    {"Accurate", "Catch", "Nerves of Steel", "Pass", "Strong Arm", "Strong Mark", "Sure Hands"}
    | {"Break Tackle", "Dodge", "Pro", "Shot", "Stunty", "Sure Feet"}
)
_BLOCKING = frozenset({"Block", "Dodge", "Stand Firm", "Tackle"})
GOAL_WORTH = GOAL_POINTS - 0.3  # the other side receives the next bash


def chance(rule: Callable[[Dice], Hashable], wanted: Hashable = True) -> float:
    return float(odds(rule).get(wanted, 0))


@cache
def _miss_worth() -> float:
    return BEHIND_POINTS * chance(lambda dice: flight.miss_is_behind(dice, False))


class Knack:
    """One kind of player's chances in one weather, mostly by the tackle zones on him."""

    def __init__(self, profile: Profile, weather: str) -> None:
        def table(rule: Callable[[Dice, Player, int], Hashable]) -> Lazy[int, float]:
            return Lazy(lambda zones: chance(lambda dice: rule(dice, Player(profile), zones)))

        self._profile, self._weather = profile, weather
        self.dodge = table(lambda dice, he, zones: movement.dodge(dice, he, zones)[0])
        self.pick_up = table(lambda dice, he, zones: ball.pick_up(dice, he, zones, weather))
        self.catch = table(lambda dice, he, zones: ball.catch(dice, he, True, zones, weather))
        self.bounce = table(ball.bounce)
        self.go_for_it = chance(lambda dice: movement.go_for_it(dice, Player(profile), weather))
        self.passes = Lazy(self._pass)  # by (range, tackle zones)
        self.shot = Lazy(self._shot)  # in points, by the total of its modifiers
        self.threat = 0.4 + 0.6 * self.shot[1] / 4  # about 1 for an ordinary kick

    def _pass(self, facts: tuple[str, int]) -> float:
        if ball.why_no_pass(Player(self._profile), facts[0], self._weather):
            return 0.0
        return chance(
            lambda dice: ball.pass_ball(dice, Player(self._profile), *facts, self._weather),
            ball.ACCURATE,
        )

    def _shot(self, modifier: int) -> float:
        # The easiest shot has +2, and only the total matters, so tackle zones stand for the rest.
        results = odds(
            lambda dice: ball.shoot(
                dice, Player(self._profile), ball.QUICK, 2 - modifier, True, False
            )
        )
        goal, miss = float(results.get(ball.GOAL, 0)), float(results.get(ball.MISS, 0))
        return goal * GOAL_WORTH + miss * _miss_worth()


@lru_cache(maxsize=1024)
def _knack(st: int, ag: int, skills: frozenset[str], weather: str) -> Knack:
    return Knack(Profile(st=st, ag=ag, skills=skills), weather)


def knack_of(player: Player, weather: str) -> Knack:
    return _knack(player.st, player.ag, player.skills & _HANDLING, weather)


class BlockOdds(NamedTuple):
    fells: float
    pushes: float  # without felling him
    falls: float


@lru_cache(maxsize=4096)
def block_odds(attacker: frozenset[str], defender: frozenset[str], dice: int) -> BlockOdds:
    """By the two players' skills, and the dice as `blocking.dice_count` gives them."""
    return _block_odds(attacker & _BLOCKING, defender & _BLOCKING, dice)


@cache
def _block_odds(own: frozenset[str], other: frozenset[str], count: int) -> BlockOdds:
    attacker = Player(Profile(st=max(count, 1), skills=own))
    defender = Player(Profile(st=max(-count, 1), skills=other))
    effects = odds(
        lambda dice: blocking.effect(blocking.block(dice, attacker, [defender]), attacker, defender)
    )
    fells, pushes, both, falls = (
        float(effects.get(effect, 0))
        for effect in ("defender_down", "pushed", "both_down", "attacker_down")
    )
    return BlockOdds(fells + both, pushes, falls + both)


@cache
def foul_removes(av: int, stunty: bool, dirty: bool, assists: int) -> float:
    """The chance that a foul takes its victim off the field."""
    fouler = Player(Profile(skills=["Dirty Player"] * dirty))
    victim = Player(Profile(av=av, skills=["Stunty"] * stunty))
    gone = (harm.KNOCKED_OUT, harm.CASUALTY)
    return chance(lambda dice: harm.foul(dice, fouler, victim, assists, 0) in gone)


@cache
def seen_fouling(watched: bool, got_the_ref: bool) -> float:
    return chance(lambda dice: harm.sent_off(dice, watched, got_the_ref))

"""Picking up, throwing, catching and losing the ball."""

from fractions import Fraction
from typing import NamedTuple

from engine.dice import Dice, Modifiers
from engine.errors import Refusal
from engine.measured import Result, shown

RANGE, EAGLE_RANGE = 16, 22
SHORT, LONG, BEYOND = "short", "long", "beyond"
ACCURATE, SCATTER, FUMBLE = "accurate", "scatter", "fumble"
CAUGHT, LOOSE, AGAIN = "caught", "loose", "again"
SCATTER_DIE = "Scatter die (5 or 6 is a hit)"


class Crowd(NamedTuple):
    near: int = 0  # standing, unengaged enemies within 2"
    in_contact: int = 0

    @property
    def modifiers(self) -> Modifiers:
        if self.in_contact:
            return (("enemies in contact", -2 * self.in_contact),)
        return (('enemies within 2"', -self.near),)


def _handles(dice: Dice, what: str, initiative: int, modifiers: Modifiers = ()) -> bool:
    value = initiative + sum(amount for _, amount in modifiers)
    face = dice.throw(what)
    passed = face == 1 or (face != 6 and face <= value)
    # These modifiers change the Initiative, not the die, so they are told in the verdict.
    named = "".join(f", {amount:+} for {name}" for name, amount in modifiers if amount)
    why = f"a {face} always {'passes' if passed else 'fails'}"
    if face not in (1, 6):
        why = f"{value} or less was needed"
    dice.explain(f"Initiative {initiative}{named}: {why}")
    return passed


def pick_up(dice: Dice, initiative: int) -> bool:
    return _handles(dice, "Pick-up", initiative)


def catch(dice: Dice, initiative: int, accurate: bool, crowd: Crowd) -> bool:
    ball = ("an accurate ball", 1) if accurate else ("a loose ball", -1)
    return _handles(dice, "Catch", initiative, (ball, *crowd.modifiers))


def scatter(dice: Dice, to_edge: Fraction | None = None) -> Fraction | None:
    """How far the ball goes along the arrow, or None for a hit."""
    if dice.throw(SCATTER_DIE) >= 5:
        dice.explain("A hit: the ball comes down on the spot")
        return None
    dice.explain("An arrow")
    distance = Fraction(dice.throw("Distance"))
    if to_edge is not None and distance > to_edge:
        dice.explain(f"The ball stops at the edge, after {shown(to_edge)}")
        return to_edge
    dice.explain(f"The ball moves {shown(distance)} along the arrow")
    return distance


def comes_down(
    dice: Dice, initiative: int, crowd: Crowd, can_catch: bool, to_edge: Fraction | None = None
) -> Result:
    """One link of a fumble chain, or of a scatter from a warrior: AGAIN if it fumbles on."""
    distance = scatter(dice, to_edge)
    if distance is not None:
        return Result(LOOSE, (("inches", f"{float(distance):g}"),))
    if not can_catch:
        dice.remark("A warrior who is down never catches, so the ball fumbles on.")
        return Result(AGAIN)
    return Result(CAUGHT if catch(dice, initiative, False, crowd) else AGAIN)


def band(distance: Fraction, eagle_eyes: bool) -> str:
    reach = EAGLE_RANGE if eagle_eyes else RANGE
    return SHORT if 2 * distance <= reach else LONG if distance <= reach else BEYOND


def throw(dice: Dice, bs: int, reach: str, crowd: Crowd, ran: bool = False) -> str:
    if ran:
        raise Refusal("A warrior who ran this turn cannot throw.", field="ran")
    modifiers = (("more than half range", -(reach != SHORT)), *crowd.modifiers)
    total = dice.throw("Throw") + sum(amount for _, amount in modifiers)
    if total <= 1:
        result, verdict = FUMBLE, "1 or less is a fumble"
    elif reach == BEYOND:
        result, verdict = SCATTER, "Out of range, so it scatters from the point at full range"
    else:
        result = ACCURATE if total >= 7 - bs else SCATTER
        verdict = f"Ballistic Skill {bs} needs {7 - bs}: {'a hit' if total >= 7 - bs else 'a miss'}"
    dice.explain(verdict, modifiers)
    return result

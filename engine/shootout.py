"""The penalty shootout: one kick, and the exact chance of winning."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from engine.dice import Dice
from engine.errors import Refusal
from engine.fields import Field
from engine.odds import odds
from engine.questions import Question

FIRST_KICKS = 5
MOST_KICKERS = 30


class Boot(NamedTuple):
    st: int
    ag: int
    kick: bool = False


class Penalty(NamedTuple):
    scored: bool
    working: str


class Order(NamedTuple):
    """A side's chance with each kick: `first`, then `repeated` for ever. Kicks taken are 1 or 0."""

    first: Sequence[Fraction]
    repeated: Sequence[Fraction]

    def at(self, kick: int) -> Fraction:
        if kick < len(self.first):
            return self.first[kick]
        return self.repeated[(kick - len(self.first)) % len(self.repeated)]


def penalty(dice: Dice, boot: Boot) -> Penalty:
    def test(name: str, stat: str, value: int, yes: str, no: str) -> tuple[bool, str]:
        face = dice.d6()
        total = face + value + boot.kick
        passed = face == 6 or (face != 1 and total >= 6)
        if face in (1, 6):
            return passed, f"{name}: a natural {face}, {yes if passed else no}."
        sum_ = f"{face} + {stat} {value}{' + 1 for Kick' if boot.kick else ''} = {total}"
        return passed, f"{name}: {sum_}, {yes if passed else no}."

    far, distance = test("Distance", "ST", boot.st, "far enough", "short")
    straight, accuracy = test("Accuracy", "AG", boot.ag, "on line", "wide")
    scored = far and straight
    return Penalty(scored, f"{distance} {accuracy} {'Scored' if scored else 'Missed'}.")


@cache
def chance(boot: Boot) -> Fraction:
    return odds(lambda dice: penalty(dice, boot).scored)[True]


def home_chance(home: Order, away: Order) -> Fraction:
    """Who starts makes no difference, because the kicks are judged in pairs."""
    if not home.repeated or not away.repeated:
        return Fraction(1 + bool(home.repeated) - bool(away.repeated), 2)
    leads = {0: Fraction(1)}
    for kick in range(FIRST_KICKS):
        for order, sign in ((home, 1), (away, -1)):
            scores, after = order.at(kick), dict.fromkeys(range(-5, 6), Fraction(0))
            for lead, so_far in leads.items():
                if so_far:
                    after[lead + sign] += so_far * scores
                    after[lead] += so_far * (1 - scores)
            leads = after
    ahead = sum(so_far for lead, so_far in leads.items() if lead > 0)
    # Once both orders repeat, sudden death is a geometric series.
    start = max(FIRST_KICKS, len(home.first), len(away.first))
    period = lcm(len(home.repeated), len(away.repeated))
    early_win, early_level = _sudden_death(home, away, range(FIRST_KICKS, start))
    win, level = _sudden_death(home, away, range(start, start + period))
    return ahead + leads[0] * (early_win + early_level * win / (1 - level))


def _sudden_death(home: Order, away: Order, kicks: range) -> tuple[Fraction, Fraction]:
    """The chance that home wins during these kicks, and that it is still level after them."""
    # Whole numbers, reduced once at the end: fractions would spend their time on common factors.
    win, level, ways = 0, 1, 1
    for kick in kicks:
        ours, our_ways = home.at(kick).as_integer_ratio()
        theirs, their_ways = away.at(kick).as_integer_ratio()
        win = win * our_ways * their_ways + level * ours * (their_ways - theirs)
        level *= ours * theirs + (our_ways - ours) * (their_ways - theirs)
        ways *= our_ways * their_ways
    return Fraction(win, ways), Fraction(level, ways)


def _read_order(side: str, text: str) -> Order:
    chances = []
    for kicker in filter(None, (part.strip() for part in text.split(","))):
        found = re.fullmatch(r"(10|[1-9]) ?/ ?(10|[1-9])( ?/ ?kick)?", kicker, re.IGNORECASE)
        if not found:
            raise Refusal(
                f"Write each {side} kicker as ST/AG or ST/AG/Kick, with both from 1 to 10, "
                f"not “{kicker[:40]}”.",
                field=side,
            )
        chances.append(chance(Boot(int(found[1]), int(found[2]), bool(found[3]))))
    if len(chances) > MOST_KICKERS:
        raise Refusal(f"A side can list at most {MOST_KICKERS} kickers.", field=side)
    return Order((), chances)


def _penalty_odds(st: int, ag: int, skills: str) -> dict[str, Fraction]:
    kick = "kick" in (name.strip().lower() for name in skills.split(","))
    scored = chance(Boot(st, ag, kick))
    return {"scored": scored, "missed": 1 - scored}


def _shootout_odds(home: str, away: str) -> dict[str, Fraction]:
    won = home_chance(_read_order("home", home), _read_order("away", away))
    return {"home": won, "away": 1 - won}


_ORDER = "The kickers in order, as ST/AG or ST/AG/Kick with commas between. The order repeats."
QUESTIONS = (
    Question(
        "penalty",
        "One kick in a penalty shootout",
        (
            Field("st", "Strength", most=10),
            Field("ag", "Agility", most=10),
            Field("skills", "Skills", "text", "", most=400, help="Only Kick helps."),
        ),
        lambda facts: _penalty_odds(**facts),
    ),
    Question(
        "shootout",
        "A whole penalty shootout",
        (
            Field("home", "Home kickers", "text", "", most=600, help=_ORDER),
            Field("away", "Away kickers", "text", "", most=600, help=_ORDER),
        ),
        lambda facts: _shootout_odds(**facts),
    ),
)

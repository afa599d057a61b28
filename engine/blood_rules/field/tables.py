"""The weather, the kick-off table and the other rolls around a centre bash."""

from typing import NamedTuple

from engine.blood_rules.field.rolls import plain_roll, total
from engine.dice import Dice, Modifiers

QUARTERS = 4
TURNS = 8  # for each side in each quarter
ON_THE_FIELD = 18
GOAL_POINTS, BEHIND_POINTS = 6, 1

HEAT, SUN, FINE, RAIN, BLIZZARD = "heat", "sun", "fine", "rain", "blizzard"
WEATHER = {
    HEAT: "Sweltering heat: after each goal or quarter, a player misses the next set-up on a 1",
    SUN: "Very sunny: -1 to pass",
    FINE: "Fine weather",
    RAIN: "Pouring rain: -1 to catch, intercept and pick up",
    BLIZZARD: "Blizzard: going for it fails on 1 or 2, and there are no long passes",
}

# In the order of the 2D6 totals, from 2.
KICK_OFF = {
    "riot": "Riot: both sides lose D6 turns of this quarter",
    "get_the_ref": "Get the ref: the side that wins the contest has nobody sent off this half",
    "perfect_defence": "Perfect defence: the kickers set up again",
    "cheering_fans": "Cheering fans: the side that wins the contest gains a re-roll this half",
    "bad_kick": "Bad kick: the bash scatters 2D6 squares",
    "weather": "Changing weather: roll for the weather again",
    "quick_snap": "Quick snap: each receiver outside the circle may step one square",
    "brilliant_coaching": "Brilliant coaching: the contest's winner gains a re-roll this half",
    "blitz": "Blitz: the kickers get a free turn after the bash",
    "rock": "Rock: the side that loses the contest rolls injury for one random player",
    "invasion": "Invasion: the side that loses the contest rolls injury for D6 random players",
}
_KICK_OFF_ORDER = tuple(KICK_OFF)
CONTESTS = ("get_the_ref", "cheering_fans", "brilliant_coaching", "rock", "invasion")
HOME, AWAY, TIE = "home", "away", "tie"


class Support(NamedTuple):
    fan_factor: int = 0
    cheerleaders: int = 0
    assistant_coaches: int = 0


def points(goals: int, behinds: int) -> int:
    return goals * GOAL_POINTS + behinds * BEHIND_POINTS


def weather(dice: Dice) -> str:
    return {2: HEAT, 3: SUN, 11: RAIN, 12: BLIZZARD}.get(dice.throw("Weather", 2), FINE)


def toss(dice: Dice) -> str:
    """The side that receives first."""
    side = HOME if dice.throw("Toss") <= 3 else AWAY
    dice.explain("The home side receives on 1 to 3, the away side on 4 to 6")
    return side


def kick_off(dice: Dice) -> str:
    return _KICK_OFF_ORDER[dice.throw("Kick-off table", 2) - 2]


def riot(dice: Dice) -> int:
    return dice.throw("Turns lost")


def invaders(dice: Dice) -> int:
    return dice.throw("Players hit")


def _contest_score(dice: Dice, result: str, side: str, support: Support) -> int:
    count = 2
    modifiers: Modifiers = (("fan factor", support.fan_factor),)
    if result == "cheering_fans":
        count, modifiers = 1, (*modifiers, ("cheerleaders", support.cheerleaders))
    elif result == "brilliant_coaching":
        count, modifiers = 1, (("assistant coaches", support.assistant_coaches),)
    score = dice.throw(f"Contest, {side} side", count) + total(modifiers)
    dice.explain("The higher total wins", modifiers)
    return score


def contest(dice: Dice, result: str, home: Support, away: Support) -> str:
    """One round of a kick-off result's contest. A tie is rolled again."""
    lead = _contest_score(dice, result, HOME, home) - _contest_score(dice, result, AWAY, away)
    return HOME if lead > 0 else AWAY if lead < 0 else TIE


def stands_the_heat(dice: Dice) -> bool:
    return plain_roll(dice, "Heat", 2)


def arrives_on_time(dice: Dice) -> bool:
    """Take Root: a failure misses the first half."""
    return plain_roll(dice, "Take Root", 4)


def bash_winner(receiver_holds: bool, kicker_holds: bool) -> str:
    """Who may try the pick-up. To hold is to be standing, and not pushed out of the circle."""
    if receiver_holds == kicker_holds:
        return "scatters"
    return "receiver" if receiver_holds else "kicker"

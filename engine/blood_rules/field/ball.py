"""Handling the ball: picking up, bouncing, passing, catching, intercepting and shooting."""

from engine.blood_rules.field.player import Player
from engine.blood_rules.field.rolls import agility_roll, judge, plain_roll, roll_again, total
from engine.blood_rules.field.tables import BLIZZARD, RAIN, SUN
from engine.dice import Dice, Modifiers
from engine.errors import Refusal

QUICK, SHORT, LONG, BEYOND = "quick", "short", "long", "beyond"
RANGE_MODIFIER = {QUICK: 1, SHORT: 0, LONG: -1}
_ONE_LONGER = {QUICK: SHORT, SHORT: LONG, LONG: BEYOND, BEYOND: BEYOND}
ACCURATE, MISS, FUMBLE, GOAL = "accurate", "miss", "fumble", "goal"
TOO_FAR_TO_SHOOT = "A shot must be taken from long range or less."


def range_of(columns: int, rows: int) -> str:
    squared = columns * columns + rows * rows
    if squared <= 45:
        return QUICK if squared <= 10 else SHORT
    return LONG if squared <= 104 else BEYOND


def _zones(player: Player, tackle_zones: int) -> Modifiers:
    """Tackle zones on a pass, a catch or an interception."""
    ignored = tackle_zones if "Nerves of Steel" in player.skills else 0
    return ("tackle zones", -tackle_zones), ("Nerves of Steel", ignored)


def pick_up(dice: Dice, player: Player, tackle_zones: int, weather: str) -> bool:
    modifiers = ("picking up", 1), ("tackle zones", -tackle_zones), ("rain", -(weather == RAIN))
    return agility_roll(dice, player, "Pick-up", modifiers, "Sure Hands")


def bounce(dice: Dice, player: Player, tackle_zones: int) -> bool:
    """The roll for holding the ball through a whole turn."""
    return agility_roll(dice, player, "Bounce", (("being in a tackle zone", -(tackle_zones > 0)),))


def _take(
    dice: Dice, player: Player, what: str, base: tuple[str, int], tackle_zones: int, weather: str
) -> bool:
    modifiers = (base, *_zones(player, tackle_zones), ("rain", -(weather == RAIN)))
    strong = "Strong Mark" in player.skills and player.st > player.ag
    return agility_roll(dice, player, what, modifiers, "Catch", strong)


def catch(dice: Dice, player: Player, accurate: bool, tackle_zones: int, weather: str) -> bool:
    return _take(dice, player, "Catch", ("an accurate pass", int(accurate)), tackle_zones, weather)


def hand_off(dice: Dice, receiver: Player, tackle_zones: int, weather: str) -> bool:
    return _take(dice, receiver, "Catch", ("a hand-off", 1), tackle_zones, weather)


def intercept(
    dice: Dice, player: Player, thrower: Player | None, tackle_zones: int, weather: str
) -> bool:
    if not _take(dice, player, "Interception", ("intercepting", -2), tackle_zones, weather):
        return False
    safe = thrower is not None and "Safe Throw" in thrower.skills
    return not (safe and dice.step(plain_roll, "Safe Throw", 2))


def counted_range(thrower: Player, measured: str) -> str:
    return _ONE_LONGER[measured] if "Stunty" in thrower.skills else measured


def why_no_pass(thrower: Player, measured: str, weather: str) -> str:
    """Why this pass is not allowed, or nothing if it is."""
    counted = counted_range(thrower, measured)
    if counted == BEYOND and "Stunty" in thrower.skills:
        return "A Stunty player cannot pass beyond short range."
    if weather == BLIZZARD and counted in (LONG, BEYOND):
        return "No pass that counts as long can be made in a blizzard."
    return ""


def _aim(dice: Dice, what: str, ag: int, modifiers: Modifiers) -> str:
    face = dice.throw(what)
    if face == 1 or (face != 6 and face + total(modifiers) <= 1):
        dice.explain("A natural 1, or a total of 1 or less, is a fumble", modifiers)
        return FUMBLE
    return ACCURATE if judge(dice, face, ag, modifiers) else MISS


def pass_ball(dice: Dice, thrower: Player, measured: str, tackle_zones: int, weather: str) -> str:
    """A pass aimed beyond long range is rolled as a long one, and at best it misses."""
    if reason := why_no_pass(thrower, measured, weather):
        raise Refusal(reason, field="range")
    skills = thrower.skills
    counted = LONG if measured == BEYOND else counted_range(thrower, measured)
    modifiers = (
        (f"{counted} range", RANGE_MODIFIER[counted]),
        *_zones(thrower, tackle_zones),
        ("Accurate", int("Accurate" in skills)),
        ("Strong Arm", int("Strong Arm" in skills and counted != QUICK)),
        ("the sun", -(weather == SUN)),
    )
    if counted != measured and dice.listening:
        dice.remark(f"It counts as a {counted} pass.")
    skill = "Sure Hands" if counted == QUICK and "Pass" not in skills else "Pass"
    result = _aim(dice, "Pass", thrower.ag, modifiers)
    poor = result == FUMBLE or (result == MISS and measured != BEYOND)
    if poor and roll_again(dice, thrower, "Pass", skill):
        result = _aim(dice, "Pass", thrower.ag, modifiers)
    if measured == BEYOND and result != FUMBLE:
        dice.remark("It was aimed too far, so it scatters from the last square of long range.")
        return MISS
    return result


def shot_modifiers(measured: str, tackle_zones: int, in_front: bool, wide_angle: bool) -> Modifiers:
    return (
        (f"{measured} range", RANGE_MODIFIER[measured]),
        ("tackle zones", -tackle_zones),
        ("being directly in front", int(in_front)),
        ("an angle over 45 degrees", -wide_angle),
    )


def shoot(
    dice: Dice, kicker: Player, measured: str, tackle_zones: int, in_front: bool, wide_angle: bool
) -> str:
    if measured == BEYOND:
        raise Refusal(TOO_FAR_TO_SHOOT, field="range")
    modifiers = shot_modifiers(measured, tackle_zones, in_front, wide_angle)
    result = _aim(dice, "Shot", kicker.ag, modifiers)
    if result != ACCURATE and roll_again(dice, kicker, "Shot", "Shot", pro=False):
        result = _aim(dice, "Shot", kicker.ag, modifiers)
    return GOAL if result == ACCURATE else result

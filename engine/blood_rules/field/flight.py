"""Where a ball goes when nobody holds it, and what it is worth when it crosses the line."""

from engine.blood_rules.field.ball import GOAL
from engine.blood_rules.field.oval import DIRECTIONS, SCORING_WIDTH, Sector, sectors_touch
from engine.dice import Dice

BEHIND, RUSHED = "behind", "rushed_behind"
MISS_SCATTERS = 3
# The faces of the D8, as a coach who looks up the field sees them.
DIRECTION_NAMES = (
    "forward and left",
    "forward",
    "forward and right",
    "left",
    "right",
    "back and left",
    "back",
    "back and right",
)


def scatter(dice: Dice) -> int:
    """A direction, as an index into DIRECTIONS."""
    direction = dice.throw("Scatter", 1, 8) - 1
    if dice.listening:
        dice.explain(f"It goes {DIRECTION_NAMES[direction]}")
    return direction


def kick_scatter(dice: Dice, bad_kick: bool = False) -> tuple[int, int]:
    """The direction and the squares, for a centre bash or a long kick."""
    return scatter(dice), dice.throw("Distance", 2 if bad_kick else 1)


def halved(distance: int) -> int:
    """A long kick's scatter, for a player who uses Kick."""
    return distance // 2


def why_no_long_kick(tackle_zones: int, start: Sector, target: Sector) -> str:
    if tackle_zones:
        return "A player in a tackle zone cannot kick long."
    if not sectors_touch(start, target):
        return "A long kick must be aimed into a sector that is next to the kicker's."
    return ""


def miss_offset(dice: Dice) -> tuple[int, int]:
    """(columns, rows) from a missed pass's target to where it lands."""
    columns = rows = 0
    for _ in range(MISS_SCATTERS):
        across, along = DIRECTIONS[scatter(dice)]
        columns, rows = columns + across, rows + along
    return columns, rows


def _drift(dice: Dice) -> int:
    return DIRECTIONS[scatter(dice)][0]


def miss_is_behind(dice: Dice, right_square: bool) -> bool:
    """Scatter a missed shot from the left or the right square of the goal."""
    column = SCORING_WIDTH // 2 - 1 + right_square
    for _ in range(MISS_SCATTERS):
        column += dice.step(_drift)
    return 0 <= column < SCORING_WIDTH


def over_the_line(attackers_kick: bool, through_goal: bool, covered: bool) -> str:
    """The score for a ball, other than a shot, that crosses the six scoring squares."""
    if not attackers_kick:
        return RUSHED
    return GOAL if through_goal and not covered else BEHIND


def throw_in(dice: Dice) -> tuple[int, int]:
    """The turn from straight in (-1 left, 0, 1 right), and the squares, of which the last
    square on the field is the first."""
    turn = (dice.throw("Throw-in direction") - 1) // 2 - 1
    dice.explain(("45 degrees left", "Straight in", "45 degrees right")[turn + 1])
    return turn, dice.throw("Throw-in distance", 2)

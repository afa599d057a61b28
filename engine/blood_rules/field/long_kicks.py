"""The chance that a long kick scatters through an unguarded goal."""

from fractions import Fraction

from engine.blood_rules.field import flight
from engine.blood_rules.field.oval import ENDS, Oval
from engine.dice import Dice
from engine.odds import odds


def long_kick_chances(oval: Oval, tackle_zones: int = 0) -> dict[tuple[int, int], Fraction]:
    """From each (column, row) where one may be aimed at the goal on row 0."""

    def goes_through(dice: Dice) -> bool:
        direction, distance = flight.kick_scatter(dice)
        path = (oval.goals[0][0] + n * oval.steps[direction] for n in range(1, distance + 1))
        outside = next((square for square in path if square not in oval.sector), None)
        return outside is not None and oval.crossing(outside) == (0, True)

    chance = odds(goes_through)[True]
    return {
        oval.place(square): chance
        for square, sector in oval.sector.items()
        if not flight.why_no_long_kick(tackle_zones, sector, ENDS[0])
    }

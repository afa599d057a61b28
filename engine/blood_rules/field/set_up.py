"""Where a side may stand at a centre bash."""

from collections.abc import Collection, Sequence

from engine.blood_rules.field.oval import WINGS, Oval
from engine.blood_rules.field.tables import ON_THE_FIELD
from engine.errors import Refusal

IN_CENTRE_SQUARE = ON_THE_WINGS = 3


def check_set_up(oval: Oval, squares: Sequence[int], fit: int, taken: Collection[int] = ()) -> None:
    """Refuse an illegal set-up by a side with `fit` players. The other side has `taken`."""
    due = min(fit, ON_THE_FIELD)
    own = set(squares)
    if not fit:
        raise Refusal("A side with nobody to set up concedes.")
    if len(squares) != due:
        raise Refusal(f"{due} players must take the field, not {len(squares)}.")
    if not own <= oval.sector.keys():
        raise Refusal("Every player must be on the field.")
    if len(own) != due or not own.isdisjoint(taken):
        raise Refusal("Two players cannot share a square.")
    if len(own.intersection(oval.circle)) != 1:
        raise Refusal("Exactly one player of each side must be in the centre circle.")
    if not own.isdisjoint(oval.around_circle):
        raise Refusal("No other player's tackle zone may touch the centre circle.")
    sectors = [oval.sector[square] for square in squares]
    if sectors.count("centre") - 1 > IN_CENTRE_SQUARE:
        raise Refusal("At most three players may be in the centre square, outside the circle.")
    if sum(map(sectors.count, WINGS)) > ON_THE_WINGS:
        raise Refusal("At most three players may be on the two wings together.")
    if any(len(own.intersection(goal_square)) > 1 for goal_square in oval.goal_squares):
        raise Refusal("At most one player of each side may be in each goal square.")

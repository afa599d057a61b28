"""What the ball is worth, in points, on each square to a side that attacks one end."""

from functools import cache

from engine.blood_rules.field.ball import shot_modifiers
from engine.blood_rules.field.oval import ENDS, Oval
from engine.blood_rules.field.rolls import total
from engine.blood_rules.simulator.masks import Lazy, masks_of

NO_SHOT = -9
AT_THEIR_GOAL = 1.9  # the worth of ending a turn there with the ball; at one's own goal it is 0
REGAINED = 0.3  # how often a side gets back a ball that it dropped


class Outlook:
    def __init__(self, oval: Oval, end: int, more_turns: bool, foe_has_turns: bool) -> None:
        self._masks = masks = masks_of(oval)
        self.goal, self.own_goal = oval.goals[end][0], oval.goals[1 - end][0]
        self.held, self.theirs = [0.0] * oval.size, [0.0] * oval.size
        for square in oval.squares:
            to_go, come = (oval.distance(square, goal) for goal in (self.goal, self.own_goal))
            self.held[square] = more_turns * AT_THEIR_GOAL * (1 - to_go / oval.length)
            self.theirs[square] = -foe_has_turns * AT_THEIR_GOAL * (1 - come / oval.length)
        self.dropped = [
            REGAINED * held + (1 - REGAINED) * theirs
            for held, theirs in zip(self.held, self.theirs, strict=True)
        ]
        self.run_worth = more_turns * AT_THEIR_GOAL / oval.length  # of a square gained
        self.aim, self.shots = _shots(oval, end)
        self.in_range = masks.of(self.aim)
        self.after_run = Lazy(self._after_run)  # [MA][square]: the best shot that he could reach

    def _after_run(self, moves: int) -> list[int]:
        masks = self._masks
        best = [NO_SHOT] * masks.oval.size
        for modifier, squares in reversed(self.shots):
            for _ in range(moves):
                squares = masks.grow(squares)
            for square in masks.squares(squares):
                best[square] = modifier
        return best


@cache
def _shots(oval: Oval, end: int) -> tuple[dict[int, int], list[tuple[int, int]]]:
    """The goal square to aim at from each square, and (modifier, squares) from the easiest."""
    masks = masks_of(oval)
    aim: dict[int, int] = {}
    shots: dict[int, int] = {}
    for square in masks.squares(masks.sector[ENDS[end]]):
        if line := oval.best_shot(square, end):
            aim[square] = line.target
            modifier = total(shot_modifiers(line.range, 0, line.in_front, line.wide_angle))
            shots[modifier] = shots.get(modifier, 0) | masks.bit[square]
    return aim, sorted(shots.items(), reverse=True)


@cache
def outlook_of(oval: Oval, end: int, more_turns: bool, foe_has_turns: bool) -> Outlook:
    return Outlook(oval, end, more_turns, foe_has_turns)

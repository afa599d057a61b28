"""The oval: its squares, markings, sectors, ranges and angles.

A square is one integer. The grid has a rim of squares that are off the field, so that a step
from any square of the field is still a square. Row 0 is the top goal line, which is end 0.
"""

from functools import cache
from typing import Literal, NamedTuple

from engine.blood_rules.field.ball import BEYOND, RANGE_MODIFIER, range_of
from engine.errors import Refusal

WIDTHS = range(18, 25, 2)
LENGTHS = range(30, 37, 2)
DEFAULT_WIDTH, DEFAULT_LENGTH = 20, 32
SCORING_WIDTH = 6
CENTRE_SQUARE = 10

# (columns, rows), in the order of the D8's faces.
DIRECTIONS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
_CLOCKWISE = (0, 1, 2, 4, 7, 6, 5, 3)

Sector = Literal["top_end", "bottom_end", "left_wing", "right_wing", "centre"]
ENDS: tuple[Sector, Sector] = ("top_end", "bottom_end")
WINGS: tuple[Sector, Sector] = ("left_wing", "right_wing")
SECTORS: tuple[Sector, ...] = (*ENDS, *WINGS, "centre")


def sectors_touch(one: Sector, other: Sector) -> bool:
    return one != other and {one, other} not in (set(ENDS), set(WINGS))


def turned(direction: int, eighths: int) -> int:
    return _CLOCKWISE[(_CLOCKWISE.index(direction) + eighths) % 8]


def under_pass(target: tuple[int, int], player: tuple[int, int]) -> bool:
    """Whether he can intercept: between thrower and target, and less than a square and a half
    from their line. Both are (columns, rows) from the thrower."""
    (x, y), (column, row) = target, player
    squared = x * x + y * y
    return 0 < x * column + y * row < squared and 4 * (x * row - y * column) ** 2 < 9 * squared


class ShotLine(NamedTuple):
    target: int
    range: str
    in_front: bool
    wide_angle: bool


class Oval:
    def __init__(self, width: int = DEFAULT_WIDTH, length: int = DEFAULT_LENGTH) -> None:
        for name, size, sizes in (("width", width, WIDTHS), ("length", length, LENGTHS)):
            if size not in sizes:
                message = f"The {name} must be an even number from {sizes[0]} to {sizes[-1]}."
                raise Refusal(message, field=name)
        self.width, self.length = width, length
        self.stride = width + 2
        self.size = self.stride * (length + 2)
        self.steps = tuple(columns + rows * self.stride for columns, rows in DIRECTIONS)
        self._fans = {
            step: tuple(self.steps[turned(direction, turn)] for turn in (0, -1, 1))
            for direction, step in enumerate(self.steps)
        }
        self.sector: dict[int, Sector] = {
            square: self._sector_of(square)
            for row in range(length)
            for square in self._middle(self.row_width(row), row, 1)
        }
        self.squares = tuple(self.sector)
        self.circle = self._middle(2, length // 2 - 1, 2)
        self.around_circle = frozenset(self._middle(4, length // 2 - 2, 4)) - set(self.circle)
        # Each of these is a pair: the top end's, then the bottom end's.
        self.goals = self._middle(2, 0, 1), self._middle(2, length - 1, 1)
        self.scoring = tuple(self._middle(SCORING_WIDTH, row, 1) for row in (0, length - 1))
        self.goal_squares = self._middle(2, 1, 2), self._middle(2, length - 3, 2)

    def row_width(self, row: int) -> int:
        return min(self.width, SCORING_WIDTH + 2 * min(row, self.length - 1 - row))

    def square(self, column: int, row: int) -> int:
        return (row + 1) * self.stride + column + 1

    def place(self, square: int) -> tuple[int, int]:
        """(column, row)"""
        row, column = divmod(square, self.stride)
        return column - 1, row - 1

    def _middle(self, wide: int, top: int, deep: int) -> tuple[int, ...]:
        left = (self.width - wide) // 2
        return tuple(self.square(left + c, top + r) for r in range(deep) for c in range(wide))

    def _sector_of(self, square: int) -> Sector:
        column, row = self.place(square)
        left, top = (self.width - CENTRE_SQUARE) // 2, (self.length - CENTRE_SQUARE) // 2
        if not top <= row < top + CENTRE_SQUARE:
            return ENDS[row >= top]
        return "centre" if left <= column < left + CENTRE_SQUARE else WINGS[column >= left]

    def offset(self, start: int, end: int) -> tuple[int, int]:
        """(columns, rows) from one square to another."""
        stride = self.stride
        return end % stride - start % stride, end // stride - start // stride

    def distance(self, start: int, end: int) -> int:
        """In steps, a diagonal being one."""
        columns, rows = self.offset(start, end)
        return max(abs(columns), abs(rows))

    def range(self, start: int, end: int) -> str:
        return range_of(*self.offset(start, end))

    def last_in_range(self, start: int, target: int) -> int:
        """The last square of long range on the way to `target`."""
        columns, rows = self.offset(start, target)
        steps = self.distance(start, target)
        for step in range(steps, 0, -1):
            square = (
                start + round(columns * step / steps) + round(rows * step / steps) * self.stride
            )
            if square in self.sector and self.range(start, square) != BEYOND:
                return square
        return start

    def shot_line(self, start: int, target: int) -> ShotLine:
        columns, rows = self.offset(start, target)
        in_front = self.place(start)[0] in (self.width // 2 - 1, self.width // 2)
        return ShotLine(target, range_of(columns, rows), in_front, abs(columns) > abs(rows))

    def best_shot(self, start: int, end: int) -> ShotLine | None:
        """The easier of the two goal squares at `end`, or None if he cannot shoot from here."""
        if self.sector[start] != ENDS[end]:
            return None
        lines = [self.shot_line(start, target) for target in self.goals[end]]
        lines = [line for line in lines if line.range != BEYOND]
        return max(lines, key=lambda to: RANGE_MODIFIER[to.range] - to.wide_angle, default=None)

    def push_squares(self, pusher: int, pushed: int) -> tuple[int, ...]:
        """Straight on, then 45 degrees to either side. Some may be off the field."""
        straight, left, right = self._fans[pushed - pusher]
        return pushed + straight, pushed + left, pushed + right

    def crossing(self, outside: int) -> tuple[int, bool] | None:
        """For the first square off the field: the end whose line the ball crossed, and whether
        through the goal. None if it only went out of bounds."""
        for end, inside in enumerate((outside + self.stride, outside - self.stride)):
            if inside in self.scoring[end]:
                return end, inside in self.goals[end]
        return None

    def straight_in(self, last: int) -> int:
        """The direction of a throw-in from the ball's last square on the field."""
        column, row = self.place(last)
        if row in (0, self.length - 1):
            return DIRECTIONS.index((0, 1 if row == 0 else -1))
        return DIRECTIONS.index((1 if column < self.width // 2 else -1, 0))


@cache
def oval(width: int = DEFAULT_WIDTH, length: int = DEFAULT_LENGTH) -> Oval:
    return Oval(width, length)

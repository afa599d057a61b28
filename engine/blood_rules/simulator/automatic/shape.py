"""The side's shape: its posts at a centre bash, and how they shift with the ball."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.blood_rules.field.oval import Oval
from engine.blood_rules.simulator.masks import masks_of
from engine.blood_rules.simulator.state import Piece
from engine.blood_rules.stock import DEFENDER, FORWARD, MIDFIELDER, RUCKMAN


class Post(NamedTuple):
    """Squares from the middle of the field, to the right and toward the goal being attacked."""

    role: str
    across: float
    forward: float


# The full-back's place depends on the length of the field: he covers the goal from its square.
FULL_BACK = Post(DEFENDER, 0.5, -99)
# A side that is short of players leaves out the last.
POSTS = (
    Post(RUCKMAN, 0.5, -0.5),
    Post(MIDFIELDER, -2.5, -1.5),
    Post(FORWARD, 2.5, 5.5),
    Post(DEFENDER, 0.5, -5.5),
    Post(MIDFIELDER, 2.5, 0.5),
    Post(DEFENDER, 0.5, -7.5),
    Post(FORWARD, -5.5, 8.5),
    Post(MIDFIELDER, -0.5, -2.5),
    FULL_BACK,
    Post(DEFENDER, -2.5, -5.5),
    Post(FORWARD, 3.5, 7.5),
    Post(DEFENDER, 3.5, -6.5),
    Post(MIDFIELDER, 5.5, 2.5),
    Post(MIDFIELDER, -5.5, 0.5),
    Post(FORWARD, -5.5, 5.5),
    Post(DEFENDER, -0.5, -11.5),
    Post(FORWARD, -1.5, 9.5),
    Post(MIDFIELDER, 6.5, -3.5),
)
# In open play the shape closes up, and each role follows the ball by a share of its distance from
# the middle. These figures and the posts are those that did best when the coach played himself.
WIDTH_KEPT, DEPTH_KEPT = 0.55, 0.7
FOLLOWS = {RUCKMAN: 0.9, MIDFIELDER: 0.85, FORWARD: 0.6, DEFENDER: 0.6}
PUSHES_UP = {RUCKMAN: 0.0, MIDFIELDER: 1.0, FORWARD: -1.0, DEFENDER: 2.0}
DROPS_BACK = 1.0  # when the other side has the ball


def _fitness(piece: Piece, role: str) -> tuple[bool, float]:
    if role in (RUCKMAN, DEFENDER):
        able = 3 * piece.st + piece.av / 2 + 2 * ("Block" in piece.skills) + piece.ma / 3
    else:
        able = 3 * piece.ag + piece.ma + len(piece.skills) / 2
    return piece.entrant.role == role, able


class Selection:
    """Who plays at each post: those whose role it is, and then whoever suits it best."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._ranked = {
            role: sorted(pieces, key=lambda piece: _fitness(piece, role)) for role in FOLLOWS
        }
        self._fit: Sequence[Piece] = ()
        self._picked: list[Piece] = []

    def pick(self, fit: Sequence[Piece]) -> list[Piece]:
        """In the order of POSTS."""
        if fit != self._fit:
            left = set(fit)
            queues = {role: list(ranked) for role, ranked in self._ranked.items()}
            posts, picked = POSTS[: len(fit)], {}
            for own_role_only in (True, False):
                for number, (role, _, _) in enumerate(posts):
                    queue = queues[role]
                    if number in picked:
                        continue
                    while queue and queue[-1] not in left:
                        queue.pop()
                    if queue and (not (own_role_only and number) or queue[-1].entrant.role == role):
                        picked[number] = queue.pop()
                        left.remove(picked[number])
            self._fit, self._picked = fit, [picked[number] for number in range(len(posts))]
        return self._picked


def _square(oval: Oval, end: int, across: float, forward: float) -> int:
    """The nearest square that is not on a goal line or the boundary."""
    sign = 1 if end else -1
    row = min(max(int(oval.length / 2 + sign * forward), 1), oval.length - 2)
    half = oval.row_width(row) / 2 - 1.5
    return oval.square(int(oval.width / 2 + sign * min(max(across, -half), half)), row)


@lru_cache(maxsize=512)
def line_up(oval: Oval, end: int, taken: int) -> list[int]:
    """A legal square for each post, clear of the other side's squares, `taken`."""
    masks = masks_of(oval)
    circle = masks.of(oval.circle)
    barred = masks.grow(circle) | masks.of([*oval.goal_squares[0], *oval.goal_squares[1]])
    free, squares = masks.field & ~taken, []
    for post in POSTS:
        square = _square(oval, end, post.across, post.forward)
        area = masks.sector[oval.sector[square]] & ~barred
        if post.role == RUCKMAN:
            area = circle
        elif post is FULL_BACK:
            area = masks.of(oval.goal_squares[1 - end])
        squares.append(masks.nearest(area & free, square))
        free ^= masks.bit[squares[-1]]
    return squares


@lru_cache(maxsize=4096)
def stations(oval: Oval, end: int, ball: int, attacking: bool) -> list[int]:
    """Where each post is in open play."""
    column, row = oval.place(ball)
    sign = 1 if end else -1
    across, forward = sign * (column + 0.5 - oval.width / 2), sign * (row + 0.5 - oval.length / 2)
    drop = 0 if attacking else DROPS_BACK
    return [
        _square(oval, end, *post[1:])
        if post is FULL_BACK
        else _square(
            oval,
            end,
            post.across * WIDTH_KEPT + across * FOLLOWS[post.role],
            post.forward * DEPTH_KEPT + forward * FOLLOWS[post.role] + PUSHES_UP[post.role] - drop,
        )
        for post in POSTS
    ]

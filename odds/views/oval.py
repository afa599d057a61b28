"""The oval, with a player's chance of a goal from every square."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from engine.blood_rules.field import oval as ovals
from engine.blood_rules.field.catalogue import goal_chances
from engine.blood_rules.field.event import TACKLE_ZONES
from engine.blood_rules.field.long_kicks import long_kick_chances
from engine.fields import Field
from odds.boxes import Typed, pick, values
from odds.pages import TOOLS, answer, guide_with, query
from odds.views import runner

SHADES = 6
UNIT = 20  # of the drawing, to a square


class Square(NamedTuple):
    x: int
    y: int
    shade: int  # 0 where there is no shot
    whole_percent: int


def _size(name: str, sizes: range, usual: int) -> Field:
    choices = tuple((str(size), f"{size} squares") for size in sizes)
    return Field(name, f"The oval’s {name}", "choice", str(usual), choices=choices)


_FIELDS = (
    runner.AG,
    TACKLE_ZONES,
    runner.SKILLS,
    runner.BIG_GUY,
    runner.TEAM_REROLL,
    _size("width", ovals.WIDTHS, ovals.DEFAULT_WIDTH),
    _size("length", ovals.LENGTHS, ovals.DEFAULT_LENGTH),
)


def _shade(chance: Fraction) -> int:
    return min(SHADES, 1 + int(chance * SHADES - Fraction(1, 100))) if chance else 0


def _outline(field: ovals.Oval, squares: Sequence[int]) -> dict[str, int]:
    (left, top), (right, bottom) = field.place(min(squares)), field.place(max(squares))
    sizes = {"x": left, "y": top, "width": right - left + 1, "height": bottom - top + 1}
    return {name: size * UNIT for name, size in sizes.items()}


def _drawing(field: ovals.Oval, chances: dict[tuple[int, int], Fraction]) -> dict[str, Any]:
    centre = [square for square, sector in field.sector.items() if sector == "centre"]
    middle = field.width * UNIT // 2
    return {
        "width": field.width * UNIT,
        "length": field.length * UNIT,
        "squares": [
            Square(column * UNIT, row * UNIT, _shade(chance), round(100 * chance))
            for (column, row), chance in chances.items()
        ],
        "markings": [_outline(field, s) for s in (centre, field.circle, *field.goal_squares)],
        "posts": [(middle + n * UNIT, 22 if abs(n) == 1 else 12) for n in (-3, -1, 1, 3)],
        "key": [
            (_shade(chance), chance, count)
            for chance, count in sorted(Counter(chances.values()).items(), reverse=True)
        ],
    }


@require_safe
def oval(request: HttpRequest) -> HttpResponse:
    guide, raw = guide_with("oval"), query(request)
    picked = pick(guide, runner.PICKER, "player", raw)
    typed = Typed(raw)
    boxes = typed.boxes(_FIELDS)

    def work() -> dict[str, Any]:
        typed.check()
        facts = values(boxes)
        field = ovals.oval(int(facts["width"]), int(facts["length"]))
        zones, reroll = int(facts["tackle_zones"]), bool(facts["team_reroll"])
        shots = goal_chances(field, runner.profile(facts), zones, reroll)
        return _drawing(field, shots | long_kick_chances(field, zones))

    context = {"title": TOOLS["oval"][0], "picks": [picked], "boxes": boxes}
    return answer(request, "odds/oval.html", guide, context, work)

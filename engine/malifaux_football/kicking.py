"""Where a kicked ball goes, and what it does to a model in its way."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.errors import Refusal
from engine.malifaux_football.cards import BLACK, RED, Card
from engine.malifaux_football.fate import Fate
from engine.malifaux_football.flips import Choice, Damage, band, damage_flip
from engine.measured import inches, shown

BEANBALL = Damage(0, 1, 2)
MODEL, TERRAIN, GOAL, EDGE = "beanball", "blocked", "goal", "edge"
ROLLS, STILL = "rolls", "still"
STOPS, LEFT, RIGHT, STRAIGHT, HEADSHOT, POP_FLY = TURNS = (
    "stops",
    "left",
    "right",
    "straight",
    "headshot",
    "pop_fly",
)


class Path(NamedTuple):
    """The ball's line: the first thing on it, and the stretches of severe terrain."""

    meets: str = ""  # MODEL, TERRAIN, GOAL or EDGE
    after: Fraction = Fraction(0)
    severe: Sequence[tuple[Fraction, Fraction]] = ()


class Travel(NamedTuple):
    end: str
    moved: Fraction
    left: Fraction  # the distance that it had still to go


def read_stretches(text: str, field: str) -> list[tuple[Fraction, Fraction]]:
    """Reads "1-3; 5.5-7", joining any that overlap."""
    stretches = []
    for part in filter(str.strip, text.replace("–", "-").replace(", ", ";").split(";")):
        ends = [inches(end.strip(), field) for end in part.replace("to", "-").split("-")]
        start, end = ends if len(ends) == 2 else (None, None)
        if start is None or end is None or start >= end:
            message = f"Write each stretch as from-to, such as 1-3; 5-6.5, not “{part.strip()}”."
            raise Refusal(message, field=field)
        stretches.append((start, end))
    joined: list[tuple[Fraction, Fraction]] = []
    for start, end in sorted(stretches):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined


def travel(fate: Fate, distance: Fraction, path: Path) -> Travel:
    def severe_before(point: Fraction) -> Fraction:
        crossed = (min(end, point) - start for start, end in path.severe if start < point)
        return sum(crossed, Fraction(0))

    if not distance:
        return Travel(STILL, distance, distance)
    cost = path.after + severe_before(path.after)
    if path.meets and distance >= cost:
        went = Travel(path.meets, path.after, distance - cost)
    else:
        moved = distance
        for start, end in path.severe:
            moved -= min(end - start, max(Fraction(0), moved - start) / 2)
        went = Travel(ROLLS, moved, Fraction(0))
    slowed = severe_before(went.moved)
    double = f", with {shown(slowed)} of severe terrain at double cost" if slowed else ""
    fate.remark(f"Of its {shown(distance)}, the ball moves {shown(went.moved)}{double}.")
    return went


def kick(fate: Fate, scale: Damage, focus: bool, path: Path, choice: Choice) -> Travel:
    return travel(fate, Fraction(damage_flip(fate, "Kick", scale, int(focus), choice)), path)


def _turn(card: Card) -> str:
    if card.value in (BLACK, RED):
        return HEADSHOT if card.value == BLACK else POP_FLY
    return TURNS[(card.value - 1) // 4]


def ricochet_kind(card: Card) -> tuple[str, str]:
    return band(card), _turn(card)


def beanball(
    fate: Fate, left: Fraction, scale: Damage, ricochets: bool
) -> tuple[str, int, Fraction]:
    """Where the ball turns, the wounds that it deals, and how far it has still to go."""
    wounds = damage_flip(fate, "Beanball", BEANBALL)
    if not ricochets:
        return STOPS, wounds, Fraction(0)
    turn = _turn(fate.flip("Ricochet")[0])
    if turn == HEADSHOT:
        wounds += damage_flip(fate, "Second blow", BEANBALL)
    elif turn == POP_FLY:
        left += damage_flip(fate, "Extra distance", scale)
    return turn, wounds, Fraction(0) if turn in (STOPS, HEADSHOT) else left

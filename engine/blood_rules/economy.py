"""Ratings, the gate, the handicap, winnings and fan factor, each with its working."""

from bisect import bisect_left
from collections.abc import Sequence

from engine.roster import Roster

STAFF_PRICES = {"coaches": 10_000, "cheerleaders": 10_000, "apothecary": 50_000}
FAN_FACTOR_PRICE = 10_000
STAGES = {"semi": (1, "a semi-final"), "final": (2, "the final")}
_GATE_BANDS = (15_000, 30_000, 45_000, 60_000, 75_000)
_RATING_BANDS = (99, 125, 150, 175, 200, 250)
_HANDICAP_BANDS = (20, 50, 100)

Modifier = tuple[int, str]


def rating(roster: Roster, reroll_price: int) -> tuple[int, list[str]]:
    players, stock = roster.active, roster.stock
    worth = {
        "players": sum(player.price for player in players),
        "re-rolls": stock.get("rerolls", 0) * reroll_price,
        "fan factor": stock.get("fan_factor", 0) * FAN_FACTOR_PRICE,
        "staff": sum(stock.get(key, 0) * price for key, price in STAFF_PRICES.items()),
        "treasury": roster.treasury,
    }
    value, experience = sum(worth.values()), sum(player.experience for player in players)
    parts = " + ".join(f"{name} {gold:,}" for name, gold in worth.items())
    return value // 10_000 + experience // 5, [
        f"Value: {parts} = {value:,}.",
        f"One point for each 10,000 of value: {value // 10_000}.",
        f"One point for each 5 of the players’ {experience} experience: {experience // 5}.",
    ]


def gate(total: int, dice: int, stage: str) -> tuple[int, str]:
    """The crowd, from the total of one D6 for each point of both teams' fan factor."""
    bonus, occasion = STAGES.get(stage, (0, ""))
    crowd = (total + bonus * dice) * 1000
    extra = f", +{bonus * dice} in {occasion}" if bonus else ""
    return crowd, f"{dice} dice make {total}{extra}: a crowd of {crowd:,}."


def handicap(gap: int) -> int:
    """The lower-rated team's extra players of the match."""
    return bisect_left(_HANDICAP_BANDS, gap)


def winnings_bonus(crowd: int, rating: int) -> int:
    """The table loses one with each band of rating, and gains one with each band of crowd."""
    return max(0, 1 + bisect_left(_GATE_BANDS, crowd) - bisect_left(_RATING_BANDS, rating))


def winnings(face: int, crowd: int, rating: int, *, won: bool, scaled: bool) -> tuple[int, str]:
    looked_up = rating * 2 // 3 if scaled else rating
    scale = f" (counted as {looked_up})" if scaled else ""
    why = f"a crowd of {crowd:,} at rating {rating}{scale}"
    modifiers = [(winnings_bonus(crowd, looked_up), why), *([(1, "the win")] if won else [])]
    total, working = _add_up(face, modifiers)
    return total * 10_000, f"{working}: {total * 10_000:,} gold."


def fan_factor(
    face: int, current: int, *, result: int, goals: int, casualties: int, stage: str, scaled: bool
) -> tuple[int, str]:
    """The change in fan factor. `result` is 1 for a win, 0 for a draw and -1 for a loss."""
    needed = 4 if scaled else 2
    modifiers = [
        (result, "the win" if result > 0 else "the loss"),
        (int(goals >= needed), f"{needed} or more goals"),
        (int(casualties >= needed), f"{needed} or more casualties"),
        STAGES.get(stage, (0, "")),
        (-(current // 10) if scaled else 0, f"fan factor {current}"),
    ]
    total, working = _add_up(face, [modifier for modifier in modifiers if modifier[0]])
    change = 1 if total >= 6 else -1 if total <= 1 and current > 1 else 0
    verb = {1: "rises to", 0: "stays at", -1: "falls to"}[change]
    return change, f"{working}: fan factor {verb} {current + change}."


def _add_up(face: int, modifiers: Sequence[Modifier]) -> tuple[int, str]:
    total = face + sum(amount for amount, _ in modifiers)
    parts = "".join(f", {amount:+} for {why}" for amount, why in modifiers)
    return total, f"Rolled {face}{parts}" + (f", makes {total}" if modifiers else "")

"""A side's score from whichever cells give it, each checked against the others."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.errors import Refusal
from engine.game import Game
from engine.report import SIDES
from engine.settle import MOST_OF_A_TALLY
from spreadsheets.grids import Decimal

_VERBS = r"to|vs?|drew(?: with)?|lost to|beat|(?:defeated|def|d)(?:\.? by)?"
_BETWEEN = re.compile(rf"\s*(?:[-–—−:]|\b(?:{_VERBS})\b\.?)\s*", re.I)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d+|\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d")
_SCORE = re.compile(r"(\d{1,4}(?:[.,-]\d{1,4})*)(?:\s*[(\[=]?\s*(?<!\d)(\d{1,4})\s*[)\]]?)?")


class Given(NamedTuple):
    parts: dict[str, int]  # empty where only the total is given
    total: int


def whole(text: str, label: str, most: int) -> int:
    found = re.fullmatch(r"\+?(\d{1,9})(?:[.,]0+)?", text)
    if not found or int(found[1]) > most:
        raise Refusal(f"{label} must be a whole number from 0 to {most:,}, not “{text[:40]}”.")
    return int(found[1])


def halves(text: str, example: str) -> list[str]:
    """Both sides' figures, from one cell."""
    if _DATE.fullmatch(text):
        raise Refusal(
            f"“{text}” is a date, which a spreadsheet makes of a score such as 3-1. "
            "Format the column as text, and type the score again."
        )
    both = _BETWEEN.split(text)
    if len(both) != 2 or not all(both):
        raise Refusal(f"“{text[:40]}” does not give both sides’ scores, as in {example}.")
    return both


def read_scores(game: Game, cells: Mapping[str, str]) -> dict[str, Given]:
    """By side. A match still to play has none."""
    written: dict[str, list[str]] = {
        side: [cells[key] for key in (f"{side}_score", f"{side}_total") if key in cells]
        for side in SIDES
    }
    result = cells.get("result", "")
    # Beside other score columns, a result in words only says who won.
    if re.match(r"\d", result) or (result and not _has_scores(game, cells) and not _open(result)):
        example = f"{example_score(game, 3)} - {example_score(game, 2)}"
        for side, text in zip(SIDES, halves(result, example), strict=True):
            written[side].append(text)
    scores = {side: _side(game, side, cells, written[side]) for side in SIDES}
    given = {side: score for side, score in scores.items() if score}
    if len(given) == 1:
        raise Refusal(f"Only the {next(iter(given))} side has a score.")
    return given


def _open(result: str) -> bool:
    return result.casefold().rstrip(".") in ("v", "vs", "postponed", "to play", "not played")


def _has_scores(game: Game, cells: Mapping[str, str]) -> bool:
    keys = ("score", "total", *(tally.key for tally in game.scoring))
    return "forfeit" in cells or any(f"home_{key}" in cells for key in keys)


def example_score(game: Game, goals: int) -> str:
    return game.score({tally.key: goals for tally in game.scoring}).text


def _side(game: Game, side: str, cells: Mapping[str, str], written: list[str]) -> Given | None:
    parts = {
        tally.key: whole(text, f"{side.title()} {tally.label.lower()}", MOST_OF_A_TALLY)
        for tally in game.scoring
        if (text := cells.get(f"{side}_{tally.key}"))
    }
    if parts and (lacking := [t.label.lower() for t in game.scoring if t.key not in parts]):
        if not written:
            raise Refusal(f"The {side} side’s {lacking[0]} are missing. Write 0 for none.")
        parts = {}
    totals: list[int] = []
    for text in written:
        counts, total = _figures(game, text, checked=bool(parts) or len(written) > 1)
        totals += total
        if counts and parts and counts != parts:
            raise Refusal(f"The {side} score is both {game.score(parts).text} and {text}.")
        parts = parts or counts
    score = game.score(parts)
    for total_given in totals:
        if parts and total_given != score.total:
            sums = " and ".join(f"{parts[t.key]} {t.label.lower()}" for t in game.scoring)
            raise Refusal(f"The {side} total is {total_given}, but {sums} make {score.total}.")
        if total_given != totals[0]:
            raise Refusal(f"The {side} total is both {totals[0]} and {total_given}.")
    if parts:
        return Given(parts, score.total)
    return Given({}, totals[0]) if totals else None


def _figures(game: Game, text: str, *, checked: bool) -> tuple[dict[str, int], list[int]]:
    """The parts and the totals in "12.10 (82)", "12.10.82", "12.10" or "82"."""
    keys = [tally.key for tally in game.scoring]
    found = _SCORE.fullmatch(text)
    numbers = [int(figure) for figure in re.findall(r"\d+", text)] if found else []
    if len(keys) == 1 and len(numbers) == 2 and re.fullmatch(r"\d+[.,]0+", text):
        numbers.pop()
    if len(numbers) == 1 < len(keys):
        return {}, numbers
    if len(numbers) - len(keys) not in (0, 1) or (len(keys) == 1 and len(numbers) > 1):
        raise Refusal(f"“{text[:40]}” is not a score, such as {example_score(game, 3)}.")
    if isinstance(text, Decimal) and re.search(r"\.[12]$", text) and not checked:
        raise Refusal(
            f"The cell with {text} is a number, so it may have been typed as {text}0. "
            "Add the total in brackets after it."
        )
    if max(numbers[: len(keys)]) > MOST_OF_A_TALLY:
        raise Refusal(f"“{text}” counts more than {MOST_OF_A_TALLY} of one kind of score.")
    return dict(zip(keys, numbers, strict=False)), numbers[len(keys) :]

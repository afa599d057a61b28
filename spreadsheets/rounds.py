"""A round as people write it: a number, the name of a finals round, or a friendly."""

import re

from engine.errors import Refusal
from leagues.services.fixtures import FINALS_ROUND, ROUND
from spreadsheets.columns import fold

FRIENDLY = "Friendly"
_NUMBERED = re.compile(
    r"(?:(?:round|rnd|rd|r|week|wk|match ?day|md)\W*)?(\d{1,9})(?:[.,]0*|st|nd|rd|th)?(?: round)?",
    re.I,
)
_SHORT = {
    "ef": "Elimination final",
    "qf": "QF",  # qualifying or quarter: only its league knows
    "sf": "Semi-final",
    "pf": "Preliminary final",
    "gf": "Grand final",
}
_FINAL = re.compile(r"final|semi|prelim|quarter|qualif|elimin|play-?off|round of \d|^qf$", re.I)
_WEEKS = (
    "roundof",
    "qualif|(?<!pr)elimin|quarter|qf",
    "semi",
    "prelim",
    "^(the)?(grand|cup|championship|premiership)?final(replay)?$",
)


def read_round(text: str) -> int | str | None:
    """None is a friendly."""
    if found := _NUMBERED.fullmatch(text.lstrip("#")):
        return int(ROUND.read(found[1]))
    if fold(text) in ("friendly", "friendlies", "practice", "preseason"):
        return None
    name = _SHORT.get(fold(text).rstrip("1234"), text)
    if _FINAL.search(name) and fold(name) != "finalround":
        # Semi-finals 1 and 2 are one round, but weeks 1 and 2 of the finals are not.
        return str(FINALS_ROUND.read(re.sub(r"(?i)(?<=final) ?\d$|^(1st|2nd) (?=semi)", "", name)))
    raise Refusal(
        f"“{text[:40]}” is not a round. Write a number, a final such as Semi-final, or {FRIENDLY}."
    )


def final_key(name: str) -> str:
    """The same for "Semi-finals" and "Semi Final 1"."""
    return re.sub(r"(?<=final)(s|\d)$", "", fold(name))


def week(name: str) -> int:
    """Puts finals rounds in order. One of no known kind comes first."""
    found = [place for place, kind in enumerate(_WEEKS, 1) if re.search(kind, final_key(name))]
    return found[0] if found else 0


def stage(name: str, every: set[str]) -> str:
    """The semi-finals that draw a crowd are the last four, whatever they are called."""
    last_four = 4 if any(week(other) == 4 for other in every) else 3
    return {len(_WEEKS): "final", last_four: "semi"}.get(week(name), "")

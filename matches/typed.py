"""A report's entries as the fields of its form, and back."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from engine.errors import Refusal
from engine.fields import Field
from engine.report import SIDES, Casualty, Entries, casualty_field, other, player_field
from engine.settle import MOST_OF_A_TALLY
from matches.lineups import require_after_last_season, require_played
from matches.models import Match
from teams.inputs import ANSWER

MINUTE = "%Y-%m-%dT%H:%M"
_COUNT = Field("count", "A count", most=MOST_OF_A_TALLY)
_OF_A_SIDE = re.compile(r"(home|away)-([0-9]{1,6}|uncredited|stated)-(\w+)")
_VICTIM = re.compile(r"casualty-([0-9]{1,6})-victim")
_PLAYER = re.compile(r"(home|away)-([0-9]{1,6})")


class Reading(NamedTuple):
    entries: Entries
    played_at: datetime | None
    version: int
    listed: list[tuple[str, int]]  # the players whom the form showed as fit
    errors: dict[str, str]


def as_typed(match: Match, entries: Entries, played_at: datetime | None = None) -> dict[str, str]:
    typed: dict[str, object] = {"version": match.version}
    typed |= {"conceded": entries.conceded, "score_only": "on" if entries.score_only else ""}
    if played_at:
        typed["played_at"] = played_at.astimezone(match.rulebook.zone).strftime(MINUTE)
    for index, side in enumerate(SIDES):
        entered = entries.side(side)
        for who, tallies in (*entered.tallies.items(), ("uncredited", entered.uncredited)):
            typed |= {f"{side}-{who}-{key}": count for key, count in tallies.items() if count}
        typed |= {f"{side}-stated-{key}": count for key, count in entered.stated.items()}
        for player, ticks in entered.ticks.items():
            typed |= {f"{player_field(side, player)}-{tick}": "on" for tick in ticks}
        if entries.shootout:
            typed[f"shootout-{side}"] = entries.shootout[index]
    for casualty in entries.casualties:
        row = casualty_field(casualty.row)
        typed[f"{row}-victim"] = player_field(casualty.side, casualty.victim)
        typed[f"{row}-cause"] = casualty.cause
        typed[f"{row}-by"] = casualty.by and player_field(other(casualty.side), casualty.by)
    typed |= {ANSWER + key: answer for key, answer in entries.answers.items()}
    return {name: str(value) for name, value in typed.items() if value != ""}


def read(match: Match, typed: Mapping[str, str]) -> Reading:
    entries = Entries(conceded=typed.get("conceded", ""), score_only="score_only" in typed)
    errors: dict[str, str] = {}
    ticks = {tick.key for tick in match.game.ticks}
    usual_cause = next((cause.key for cause in match.game.causes), "")

    def count(raw: str, field: str) -> int:
        try:
            return int(_COUNT.read(raw))
        except Refusal as refusal:
            errors[field] = refusal.message
            return 0

    for name, raw in typed.items():
        if name.startswith(ANSWER):
            entries.answers[name.removeprefix(ANSWER)] = raw
        elif found := _VICTIM.fullmatch(name):
            _read_casualty(int(found[1]), typed, usual_cause, entries, errors)
        elif found := _OF_A_SIDE.fullmatch(name):
            side, who, key = found.groups()
            entered = entries.side(side)
            if who.isdecimal() and entries.score_only:
                continue
            if who.isdecimal() and key in ticks:
                entered.ticks.setdefault(int(who), []).append(key)
                continue
            number = count(raw, f"{side}-{who}")
            if who == "stated":
                entered.stated[key] = number
            elif number and who == "uncredited":
                entered.uncredited[key] = number
            elif number:
                entered.tallies.setdefault(int(who), {})[key] = number
    if entries.score_only:
        entries.casualties, entries.answers = [], {}
    if kicks := [count(typed[n], "shootout") for s in SIDES if (n := f"shootout-{s}") in typed]:
        entries.shootout = (kicks[0], kicks[1]) if len(kicks) == 2 else None
    listed = [(side, int(id)) for side, id in _PLAYER.findall(typed.get("listed", ""))]
    version = typed.get("version", "")
    return Reading(
        entries,
        _read_time(match, typed.get("played_at", ""), errors),
        int(version) if re.fullmatch("[0-9]{1,9}", version) else 0,
        listed,
        errors,
    )


def _read_casualty(
    row: int, typed: Mapping[str, str], usual_cause: str, entries: Entries, errors: dict[str, str]
) -> None:
    field = casualty_field(row)
    if not (victim := _PLAYER.fullmatch(typed[f"{field}-victim"])):
        return
    casualty = Casualty(row, victim[1], int(victim[2]), typed.get(f"{field}-cause", usual_cause))
    if culprit := _PLAYER.fullmatch(typed.get(f"{field}-by", "")):
        if culprit[1] == casualty.side:
            errors[field] = "The one who caused it must be on the other side."
        else:
            casualty.by = int(culprit[2])
    entries.casualties.append(casualty)


def _read_time(match: Match, raw: str, errors: dict[str, str]) -> datetime | None:
    zone = match.rulebook.zone
    # The form drops the seconds, which may be all that orders two matches.
    if not raw or (match.played_at and raw == match.played_at.astimezone(zone).strftime(MINUTE)):
        return None
    try:
        when = datetime.strptime(raw, MINUTE).replace(tzinfo=zone)
    except ValueError:
        when = None
    if when is None or not 1850 < when.year < 9000:
        errors["played_at"] = "Give the day and the time, or leave it empty."
        return None
    try:
        require_played(when)
        require_after_last_season(match, when)
    except Refusal as refusal:
        errors["played_at"] = refusal.message
    return when

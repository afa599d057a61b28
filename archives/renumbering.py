"""Rows' ids that are held inside other values, which change whenever a league moves."""

import re
from collections.abc import Callable
from typing import Any

from django.db.models import Model

from engine.changes import Change, Played, Tally
from engine.report import Lineup, Outcome
from matches.models import Match
from teams.models import Rulebook, Team

Ids = Callable[[type[Model], int], int]  # a row's new id, from its old one


def changes(value: list[Change], ids: Ids) -> list[Change]:
    for change in value:
        if isinstance(change, Played | Tally):
            change.season = ids(Rulebook, change.season)
    return value


def outcome(value: Outcome, ids: Ids) -> Outcome:
    for side in value.changes.values():
        changes(side, ids)
    return value


def lineups(value: dict[str, Lineup], ids: Ids) -> dict[str, Lineup]:
    for lineup in value.values():
        records = lineup.roster.records
        lineup.roster.records = {ids(Rulebook, season): records[season] for season in records}
    return value


def act(value: str, ids: Ids) -> str:
    """As in "match:12" and "report:12:3"."""
    return re.sub(r"^(match|report):(\d+)", lambda m: f"{m[1]}:{ids(Match, int(m[2]))}", value)


def pair_of_teams(value: str, ids: Ids) -> str:
    return re.sub(r"\d+", lambda team: str(ids(Team, int(team[0]))), value)


def honours(value: list[dict[str, Any]], ids: Ids) -> list[dict[str, Any]]:
    return [
        {key: str(one[key]) for key in ("title", "name", "detail")}
        | {"team": ids(Team, one["team"]), "player": int(one["player"])}
        for one in value
    ]


def bracket(value: dict[str, Any], ids: Ids) -> dict[str, Any]:
    def team(held: int | None) -> int | None:
        return None if held is None else ids(Team, held)

    if "seeds" in value:
        value["seeds"] = [ids(Team, seed) for seed in value["seeds"]]
    if "runner_up" in value:
        value["runner_up"] = team(value["runner_up"])
    for tie in value.get("ties", ()):
        tie["teams"], tie["winner"] = [team(one) for one in tie["teams"]], team(tie["winner"])
        tie["match"] = None if tie["match"] is None else ids(Match, tie["match"])
    for key, held in value.get("overruled", {}).items():
        value["overruled"][key] = [team(one) for one in held] if key == "seeds" else team(held)
    return value

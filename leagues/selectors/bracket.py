"""The bracket that a season keeps, ready to draw."""

from collections.abc import Mapping
from typing import NamedTuple

from leagues.models import Entry, Season
from leagues.selectors.fixtures import PLAYED
from matches.models import Match
from teams.models import Team


class Side(NamedTuple):
    team: Team | None
    label: str  # where its team comes from
    place: int | None
    score: str
    won: bool


class Box(NamedTuple):
    name: str
    sides: list[Side]
    match: Match | None
    stands: bool


class Week(NamedTuple):
    name: str
    boxes: list[Box]
    joins: str  # how its lines run on: "pairs" into one, "straight" across, or not at all


def bracket_weeks(season: Season, entries: Mapping[int, Entry]) -> list[Week]:
    ties = season.bracket.get("ties", [])
    matches = Match.objects.in_bulk([tie["match"] for tie in ties if tie["match"]])
    places = {team: place for place, team in enumerate(season.bracket.get("seeds", []), 1)}
    columns: list[list[Box]] = [[] for _ in season.bracket.get("weeks", [])]
    for tie in ties:
        match = matches.get(tie["match"])
        scores = ["", ""]
        if match and match.status == PLAYED:
            scores = [match.home_score, match.away_score]
        sides = [
            Side(
                entries[team].team if team in entries else None,
                label,
                places.get(team),
                score,
                team is not None and team == tie["winner"],
            )
            for team, label, score in zip(tie["teams"], tie["from"], scores, strict=True)
        ]
        columns[tie["week"] - 1].append(Box(tie["name"], sides, match, tie["stands"]))
    weeks = []
    for index, boxes in enumerate(columns):
        following = len(columns[index + 1]) if index + 1 < len(columns) else 0
        joins = {2 * following: "pairs", following: "straight"}.get(len(boxes), "")
        if season.bracket["crosses"] and following != 1:
            joins = ""
        weeks.append(Week(season.bracket["weeks"][index], boxes, joins))
    return weeks

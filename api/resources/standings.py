"""The ladder and the finals."""

import math

from accounts.models import User
from api.operations import Routes
from api.shapes.base import Named, Shape
from engine.season.ladder import decimal
from leagues.models import Season
from leagues.selectors.bracket import Box, bracket_weeks
from leagues.selectors.ladder import Line, entries_of, ladder_lines
from leagues.services import seasons

routes = Routes("Ladder and finals")


class LadderRow(Shape):
    """`percentage` has two decimals, and is null for a team that has scored and never conceded.

    `form` ends with the latest match. `why` says what puts the team above the next.
    """

    position: int
    team: str
    team_id: int
    played: int
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    percentage: float | None
    points: int
    form: str
    why: str
    in_finals: bool
    withdrawn: bool


class Ladder(Shape):
    league: str
    season: Named
    results: list[LadderRow]


class Finalist(Shape):
    """`team` is null until it is known, and `label` says where it will come from."""

    team: Named | None
    label: str
    place: int | None
    score: str
    won: bool


class Final(Shape):
    name: str
    week: str
    match_id: int | None
    sides: list[Finalist]
    stands: bool


class Bracket(Shape):
    """Until it has `started`, it shows the ladder as it stands."""

    name: str
    started: bool
    premier_id: int | None
    ties: list[Final]


class Calling(Shape):
    called: bool


def _row(line: Line) -> LadderRow:
    exact = line.row.percentage
    return LadderRow.of(
        line.row,
        team=line.team.name,
        team_id=line.team.pk,
        percentage=None if exact == math.inf else float(decimal(exact, 2)),
        why=line.why,
        in_finals=line.in_finals,
        withdrawn=line.withdrawn,
    )


def _final(week: str, box: Box) -> Final:
    sides = [Finalist.of(side, team=side.team and Named.of(side.team)) for side in box.sides]
    return Final.of(box, week=week, match_id=box.match and box.match.pk, sides=sides)


@routes.get("leagues/<slug:slug>/ladder/")
def get_ladder(season: Season) -> Ladder:
    """The whole ladder, from the top."""
    return Ladder(season.league.slug, Named.of(season), list(map(_row, ladder_lines(season))))


@routes.get("leagues/<slug:slug>/finals/")
def get_bracket(season: Season) -> Bracket:
    weeks, stored = bracket_weeks(season, entries_of(season)), season.bracket
    ties = [_final(week.name, box) for week in weeks for box in week.boxes]
    return Bracket(stored.get("name", ""), bool(stored.get("started")), season.premier_id, ties)


@routes.put("leagues/<slug:slug>/finals/")
def call_finals(by: User, season: Season, body: Calling) -> Bracket:
    """Starts the finals from the ladder as it stands, or takes that back."""
    seasons.call_finals(season=season, called=body.called, by=by)
    season.refresh_from_db()
    return get_bracket(season)

"""The ladder and the bracket, for the club's wall."""

from collections.abc import Sequence

from leagues.models import Season
from leagues.selectors import bracket
from leagues.selectors.ladder import Line, entries_of, ladder_lines
from matches.models import Match
from printing.document import Bracket, Column, Grid, Note, Page, Side, Tie, Week, dotted, legend

MOST_TIES = 16  # in one week on one sheet
LADDER_HEIGHT = 190  # millimetres, which leaves room for the notes on either paper


def wall_pages(season: Season) -> list[Page]:
    entries = entries_of(season)
    premier = entries.get(season.premier_id or 0)
    won = f"{premier.team} takes {season.game.words.trophy}" if premier else ""
    weeks = bracket.bracket_weeks(season, entries) if len(entries) > 1 else []
    pages = []
    if not (season.finals_only and weeks):
        subtitle = dotted([f"{season.name} ladder", won])
        pages.append(
            Page(season.league.name, subtitle, _ladder(season, ladder_lines(season, entries)))
        )
    as_it_stands = "" if season.bracket.get("started") else "If the finals began today"
    subtitle = dotted([f"{season.name} finals", as_it_stands, won])
    for sheet in _sheets([_week(week) for week in weeks]):
        pages.append(Page(season.league.name, subtitle, [Bracket(sheet)], landscape=True))
    if not weeks and (finals := _listed_finals(season)):
        pages.append(Page(season.league.name, dotted([f"{season.name} finals", won]), [finals]))
    return pages


def _listed_finals(season: Season) -> Grid | None:
    """Finals that were imported or added by hand have no bracket."""
    finals = Match.objects.filter(
        fixture__season=season, fixture__round__finals=True, fixture__set_aside=False
    )
    rows = []
    for match in finals.select_related("home", "away").order_by("fixture__round__number", "pk"):
        played = match.status == Match.Status.CONFIRMED
        home, away = (match.home_score, match.away_score) if played else ("", "")
        note = match.note if played else ""
        rows.append([dotted([match.title, note]), match.home.name, home, match.away.name, away])
    sides = [
        column
        for label in ("Home", "Away")
        for column in (Column(label, 5, "L", bold=True), Column("Score", 3, "L"))
    ]
    return Grid([Column("Final", 5, "L"), *sides], rows, size=11, row_height=12) if rows else None


def _ladder(season: Season, lines: Sequence[Line]) -> list[Grid | Note]:
    words = season.game.words
    if not lines:
        return [Note(f"No {words.team} has entered yet.", 11)]
    columns = [
        Column("", 9),
        Column(words.team.capitalize(), 68, "L", bold=True),
        *(Column(label, 10, "R") for label in "PWDL"),
        *(Column(label, 17, "R") for label in ("For", "Against", "%")),
        Column("Pts", 13, "R", bold=True),
    ]
    rows = [
        [
            str(row.position),
            team.name + " (withdrawn)" * withdrawn,
            *map(str, (row.played, row.won, row.drawn, row.lost)),
            *map(str, (row.points_for, row.points_against, percentage, row.points)),
        ]
        for row, team, percentage, _, _, withdrawn in lines
    ]
    finalists = [index for index, line in enumerate(lines) if line.in_finals]
    points = f"{season.win_points} for a win, {season.draw_points} for a draw"
    terms = [
        *([("Shaded", "plays finals")] if finalists else []),
        *zip("PWDL", ("played", "won", "drawn", "lost"), strict=True),
        ("%", "100 × score for ÷ score against"),
        ("Pts", points + f", {season.loss_points} for a loss" * bool(season.loss_points)),
    ]
    height = min(14, LADDER_HEIGHT / len(rows))
    return [
        Grid(columns, rows, size=12 if height > 8 else 10, row_height=height, shaded=finalists),
        legend(terms),
        Note(" ".join(line.why for line in lines if line.why)),
    ]


def _week(week: bracket.Week) -> Week:
    def side(one: bracket.Side) -> Side:
        place = f"{one.place}. " if one.place else ""
        name = f"{place}{one.team}" if one.team else one.label
        return Side(name, one.score, one.team is not None, one.won)

    return Week(
        week.name, [Tie(box.name, [*map(side, box.sides)]) for box in week.boxes], week.joins
    )


def _sheets(weeks: Sequence[Week]) -> list[Sequence[Week]]:
    """A week with too many ties for one sheet is set out in columns on a sheet of its own."""
    crowded = max((n for n, week in enumerate(weeks, 1) if len(week.ties) > MOST_TIES), default=0)
    sheets: list[Sequence[Week]] = [
        [
            Week(week.name, week.ties[start : start + MOST_TIES], "")
            for start in range(0, len(week.ties), MOST_TIES)
        ]
        for week in weeks[:crowded]
    ]
    return [*sheets, weeks[crowded:]] if weeks else []

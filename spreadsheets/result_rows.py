"""Reading a sheet of results or fixtures, before anything stored is looked at."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import product

from engine.errors import Refusal
from engine.game import Game
from engine.report import SIDES
from leagues.models import Season
from leagues.services.fixtures import VENUE
from spreadsheets.columns import Column, fold, letter
from spreadsheets.dates import Calendar
from spreadsheets.reading import Reading, Row
from spreadsheets.rounds import read_round
from spreadsheets.scores import Given, halves, read_scores, whole

_SIDE_WORDS = {
    "home": ("home", "h", "home team", "team 1", "team a", "host", "hosts", "home side"),
    "away": ("away", "a", "away team", "team 2", "team b", "visitor", "visitors", "away side"),
}
_SCORE_WORDS = ("score", "final score")
_TOTAL_WORDS = ("total", "points", "pts", "total points", "total score")
_FIGURES = r"[\d.,()\s–-]*"
_UNDECIDED = re.compile(
    r"(?i)tb[acd]|to be \w+|\?+|(winners?|losers?) .+|.+ (winner|loser)|\d+(st|nd|rd|th)( place)?"
)
UNNUMBERED = 0


@dataclass(slots=True)
class Listed:
    """One row's match."""

    row: int
    round: int | str | None  # as in a Planned fixture, or UNNUMBERED
    home: str
    away: str
    when: datetime | None
    venue: str
    scores: dict[str, Given]  # by side
    shootout: tuple[int, int] | None
    forfeited: str

    @property
    def played(self) -> bool:
        return bool(self.scores or self.forfeited)

    @property
    def undecided(self) -> bool:
        """A final that is listed ahead of time, as TBA or "Winner of SF1"."""
        ahead = isinstance(self.round, str) and not self.played
        return ahead and any(map(_UNDECIDED.fullmatch, (self.home, self.away)))

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"


def result_columns(game: Game) -> list[Column]:
    def sided(key: str, label: str, *words: str) -> Iterator[Column]:
        for side in SIDES:
            pairs = list(product((*_SIDE_WORDS[side], str(SIDES.index(side) + 1)), words))
            names = [name for a, b in pairs for name in (f"{a} {b}", f"{b} {a}")]
            yield Column(f"{side}_{key}", f"{side.title()} {label}", names, words)

    def team(side: str, *loose: str) -> Column:
        ends = ("", "name", "team", "team name", "club", game.words.team)
        names = [f"{word} {end}" for word in _SIDE_WORDS[side] for end in ends]
        names = [name for name in names if len(fold(name)) > 1]
        return Column(side, f"{side.title()} {game.words.team}", names, (game.words.team, *loose))

    rounds = ("rnd", "rd", "round number", "round num", "round no", "round name")
    return [
        Column("round", "Round", rounds, ("r", "week", "wk", "match day", "game week", "stage")),
        Column("date", "Date", ("match date", "game date", "date time"), ("when", "played", "day")),
        Column("time", "Time", ("start time",), ("kick off", "start", "local time")),
        Column("venue", "Venue", (), ("location", "ground", "stadium", "oval", "where")),
        team("home", "team", "club"),
        team("away", "team", "club", "opponent", "opposition"),
        Column("match", "Both sides, as A v B", (), ("match", "fixture", "game", "teams")),
        *(
            column
            for t in game.scoring
            for column in sided(t.key, t.label.lower(), t.label, t.short, f"final {t.label}")
        ),
        *sided("score", "score", *_SCORE_WORDS),
        *sided("total", "total", *_TOTAL_WORDS),
        Column("result", "Both scores", ("scores", "full time", "ft", "scoreline")),
        *(sided("shootout", "shootout kicks", "shootout", "penalties") if game.shootouts else ()),
        Column("forfeit", "Side that forfeited", ("forfeited", "forfeited by")),
        Column("season", "Season", (), ("year",)),
    ]


def read_listed(reading: Reading, season: Season, name: str) -> list[Listed]:
    """`name` is that of the season which the rows are for."""
    if "match" not in reading.has or reading.has & set(SIDES):
        reading.require(*SIDES)
    _require_whole_scores(reading, season.game)
    rows = _of_one_season(reading, list(reading.rows()), name)
    dates = {row.number: row.cells["date"] for row in rows if "date" in row.cells}
    calendar = Calendar(reading, dates, season.rulebook.zone)
    titles = [next(filter(None, line.cells)) for line in reading.layout.above[-1:]]
    above = titles[0] if titles and _is_round(titles[0]) else ""
    listed = []
    for row in rows:
        cells = row.cells
        if row.alone and _is_round(row.alone):
            above = row.alone
        elif not cells.keys() - {"round", "season"} or row.is_a_sum:
            reading.pass_over(row)
        else:
            # A round is often written once, above or beside the first of its matches.
            above = cells.get("round", above)
            with reading.at(row.number):
                if not above and "round" in reading.has:
                    raise Refusal("It has no round.")
                one = _listed(season.game, row, above, calendar, cells.get("season", name))
                if one and one.undecided:
                    reading.note(f"Row {row.number} is left out until its sides are known: {one}.")
                elif one:
                    listed.append(one)
    if len(season.game.scoring) > 1:
        _warn_of_lost_zeros(reading, rows)
    if not listed and not reading.faults:
        reading.fault(0, "The file lists no matches.")
    return listed


def _require_whole_scores(reading: Reading, game: Game) -> None:
    """Scores under a heading that was not understood must not pass for a list of fixtures."""
    layout = reading.layout
    if not any(key.startswith("home_") or key == "result" for key in reading.has):
        rows = [line.cells for line in layout.body[:20] if len(line.cells) == len(layout.meanings)]
        columns = zip(layout.meanings, *rows, strict=True)
        figures = {
            letter(index): [cell for cell in cells if cell]
            for index, (meaning, *cells) in enumerate(columns)
            if not meaning and any(cells) and all(re.fullmatch(_FIGURES, cell) for cell in cells)
        }
        counts = all(cell.isdecimal() for cells in figures.values() for cell in cells)
        if (len(figures) > 1 or not counts) and not reading.choices.columns:
            reading.fault(
                0, f"No column was found for the scores. Are they in {' and '.join(figures)}?"
            )
    for kind in (tally.key for tally in game.scoring):
        if reading.has & {f"{side}_{kind}" for side in SIDES}:
            reading.require(*(f"{side}_{kind}" for side in SIDES))
    reading.check()


def _warn_of_lost_zeros(reading: Reading, rows: list[Row]) -> None:
    """A spreadsheet takes 12.10 for a number, and saves it as 12.1."""
    unchecked = [
        (row.number, text)
        for row in rows
        for side in SIDES
        if (text := row.cells.get(f"{side}_score")) and f"{side}_total" not in row.cells
    ]
    if any(re.fullmatch(r"\d+[.,]\d*0", text) for _, text in unchecked):
        return  # this file has kept its zeros
    for number, text in unchecked:
        if re.fullmatch(r"\d+[.,][12]", text):
            reading.note(
                f"Check row {number}: {text} is read as it stands, "
                f"but a spreadsheet also saves {text}0 that way."
            )


def _is_round(text: str) -> bool:
    try:
        read_round(text)
    except Refusal:
        return False
    return len(text.split()) <= 3


def _of_one_season(reading: Reading, rows: list[Row], name: str) -> list[Row]:
    openers: dict[str, set[str]] = {}
    for row in rows:
        if "season" in row.cells:
            openers.setdefault(row.cells["season"], set()).add(row.cells.get("round", ""))
    # A season that runs past New Year shares at most one round between its two years.
    rounds = [len(some) for some in openers.values()]
    if len(openers) < 2 or sum(rounds) - len(set().union(*openers.values())) < min(2, *rounds):
        return rows
    if name not in openers:
        seasons = ", ".join(season[:20] for season in list(openers)[:20])
        reading.fault(0, f"The file holds several seasons ({seasons}). Name the one to read.")
        reading.check()
    reading.note(f"Only the rows of {name} are read.")
    return [row for row in rows if row.cells.get("season", name) == name]


def _listed(game: Game, row: Row, round_: str, calendar: Calendar, year: str) -> Listed | None:
    cells = dict(row.cells)
    _unpack(cells, game)
    names = [cells.get(side, "") for side in SIDES]
    if fold(cells.get("result", "")) == "bye":
        return None
    scores = read_scores(game, cells)
    if not scores and "bye" in map(fold, names):
        return None
    for side, name in zip(SIDES, names, strict=True):
        if not name:
            raise Refusal(f"It has no {side} {game.words.team}.")
    shootout = None
    if kicks := [cells.get(f"{side}_shootout", "") for side in SIDES if _shot_out(cells)]:
        shootout = whole(kicks[0], "A shootout", 99), whole(kicks[1], "A shootout", 99)
    return Listed(
        row.number,
        read_round(round_) if round_ else UNNUMBERED,
        names[0],
        names[1],
        calendar.read(cells["date"], cells.get("time", ""), year) if "date" in cells else None,
        str(VENUE.read(cells.get("venue"))),
        scores,
        shootout,
        _forfeited(cells.get("forfeit", ""), names),
    )


def _shot_out(cells: dict[str, str]) -> bool:
    return "home_shootout" in cells or "away_shootout" in cells


def _unpack(cells: dict[str, str], game: Game) -> None:
    """Parts what one cell says of both sides. A lone column headed "Score" is taken as home's."""
    if "match" in cells and not cells.keys() & set(SIDES):
        both = re.split(r"(?i) (?:vs?\.?|versus) ", cells["match"])
        if len(both) != 2:
            raise Refusal(
                f"“{cells['match'][:60]}” does not name two {game.words.teams}, as A v B."
            )
        cells["home"], cells["away"] = both
    if "away_score" not in cells and re.search(
        r"[-–—−:]|\b(to|vs?)\b", cells.get("home_score", "")
    ):
        cells["result"] = cells.pop("home_score")
    if "home_shootout" in cells and "away_shootout" not in cells:
        cells["home_shootout"], cells["away_shootout"] = halves(cells["home_shootout"], "4-3")


def _forfeited(text: str, names: list[str]) -> str:
    sides = dict(zip(map(fold, names), SIDES, strict=True)) | {side: side for side in SIDES}
    if fold(text) not in (*sides, "", "no", "false", "0"):
        raise Refusal(f"“{text[:40]}” does not say who forfeited. Write home or away.")
    return sides.get(fold(text), "")

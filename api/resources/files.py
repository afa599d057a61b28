"""Moving in and moving out: spreadsheets, and a whole league in one file."""

from typing import Annotated, Literal

from msgspec import Meta

from accounts.models import User
from api.bodies import Invalid
from api.operations import File, Routes
from api.resources.leagues import LeagueSummary, league_summary
from api.shapes.base import Shape
from api.shapes.readings import FileReading, file_reading
from api.shapes.reviews import Reviewed, Reviewing, reviewed
from archives import exporting, importing
from leagues.models import League, Season
from samples.loading import load_samples
from spreadsheets import services
from spreadsheets.blanks import template
from spreadsheets.decoding import ENCODINGS
from spreadsheets.reading import Choices
from spreadsheets.services import KINDS
from spreadsheets.tables import SEASON_TABLES, TEAM_TABLES
from spreadsheets.writing import FORMATS, write_table
from teams.models import Team
from teams.review import NeedsRuling

routes = Routes("Moving in and out")
LEAGUE = "leagues/<slug:slug>/"


class Upload(Reviewing):
    """Send CSV as `text`, or any CSV or xlsx `file` in base64.

    `columns` gives a meaning by heading, and `spellings` the name meant by the name typed. `into`
    names another season, which is made if it is missing. A score that differs from a stored one
    is a fault, unless `correct`. `preview`, `token` and `rulings` are as for a correction.
    """

    text: str = ""
    file: bytes = b""
    sheet: str = ""
    columns: dict[str, str] = {}
    spellings: dict[str, str] = {}
    dates: Literal["", "day", "month"] = ""
    encoding: Annotated[str, Meta(description=f"Of a CSV `file`: {', '.join(ENCODINGS)}.")] = (
        "utf-8"
    )
    into: str = ""
    correct: bool = False
    reason: str = ""


class Imported(Reviewed):
    """What the file changed or would change, and how it was understood."""

    season: str
    reading: FileReading


class Arrival(Shape):
    """An exported `file`, in base64. `slug` replaces the address that the league had."""

    file: bytes
    slug: str = ""


@routes.post(LEAGUE + "imports/<slug:kind>/", kind=KINDS)
def import_spreadsheet(by: User, season: Season, kind: str, body: Upload) -> Imported:
    """For a commissioner. All of it is saved, or none."""
    if bool(body.text) == bool(body.file):
        raise Invalid("Send either text or a file.", field="file")

    def run(*, dry_run: bool) -> services.Imported:
        return services.import_sheet(
            season=season,
            kind=kind,
            data=body.file or body.text.encode("utf-8-sig"),
            choices=Choices(**{name: getattr(body, name) for name in Choices._fields}),
            into=body.into,
            correct=body.correct,
            reason=body.reason,
            rulings=body.rulings,
            token=body.token,
            dry_run=dry_run,
            by=by,
        )

    try:
        into, reading, review = run(dry_run=body.preview)
    except NeedsRuling:
        raise NeedsRuling(run(dry_run=True).review) from None
    outcome = reviewed(review, done=not body.preview)
    return Imported.of(outcome, season=into.name, reading=file_reading(reading))


@routes.get(LEAGUE + "tables/<slug:table>.<slug:type>", table=SEASON_TABLES, type=FORMATS)
def download_season_table(season: Season, table: str, type: str) -> File:
    """Results, fixtures and rosters are in the form that an import reads."""
    content = write_table(SEASON_TABLES[table](season), type)
    return File(f"{season.league.slug} {season} {table}", type, content)


@routes.get("teams/<int:team_id>/tables/<slug:table>.<slug:type>", table=TEAM_TABLES, type=FORMATS)
def download_team_table(team: Team, table: str, type: str) -> File:
    return File(f"{team} {table}", type, write_table(TEAM_TABLES[table](team), type))


@routes.get(LEAGUE + "templates/<slug:kind>.<slug:type>", kind=KINDS, type=FORMATS)
def download_template(season: Season, kind: str, type: str) -> File:
    return File(f"{kind} template", type, write_table(template(season, kind), type))


@routes.get(LEAGUE + "export.json.gz")
def export_league(by: User, league: League) -> File:
    """For a commissioner: the whole league, with its history and no secrets."""
    return File(league.slug, "json.gz", exporting.export_league(league=league, packed=True, by=by))


@routes.post("imported-leagues/", status=201)
def import_league(by: User, body: Arrival) -> LeagueSummary:
    """It arrives private, with you as its commissioner."""
    return league_summary(importing.import_league(data=body.file, slug=body.slug, by=by))


@routes.post("sample-leagues/")
def load_sample_leagues(by: User) -> LeagueSummary:
    """A public league for each game, unless it is there already. It gives the main game's."""
    return league_summary(load_samples(by=by))

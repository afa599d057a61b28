"""A league's seasons: their settings, their close, and the opening of the next."""

from rest_framework.request import Request

from accounts.models import User
from api.bodies import require_known
from api.operations import Routes
from api.paging import Page, paged
from api.shapes.base import Asked, Shape, asked
from api.shapes.reviews import Reviewed, Reviewing, perform
from engine.fields import Value
from leagues.models import League, Season
from leagues.permissions import require_commissioner
from leagues.services import seasons
from teams.review import Review

routes = Routes("Seasons")


class SeasonSummary(Shape):
    id: int
    name: str
    is_current: bool
    closed: bool
    time_zone: str
    finals: str
    premier_id: int | None


class NextSeason(Shape):
    """`teams` are the ids of those that come back: by default, all that did not withdraw."""

    name: str
    teams: list[int] | None = None
    serve_missed_matches: bool = True


class Settings(Shape):
    """`fields` explains the values."""

    values: dict[str, Value]
    fields: list[Asked]


class SettingChanges(Reviewing):
    """Settings that are left out stay as they are."""

    values: dict[str, Value]


def _summary(season: Season) -> SeasonSummary:
    rulebook = season.rulebook
    return SeasonSummary.of(season, closed=rulebook.closed, time_zone=rulebook.time_zone)


@routes.get("leagues/<slug:slug>/seasons/")
def list_seasons(request: Request, league: League) -> Page[SeasonSummary]:
    """The latest first."""
    found = league.seasons.select_related("rulebook").defer("ladder", "bracket")
    return paged(request, found.order_by("-order"), _summary)


@routes.post("leagues/<slug:slug>/seasons/", status=201)
def open_next_season(by: User, season: Season, body: NextSeason) -> SeasonSummary:
    """Once the current one is closed. Teams keep their players, injuries and treasuries."""
    return _summary(seasons.open_next_season(season=season, by=by, **body.given()))


@routes.get("leagues/<slug:slug>/settings/")
def get_settings(by: User, season: Season) -> Settings:
    """For a commissioner."""
    require_commissioner(by, season.league, "see the settings")
    own = (*seasons.FORMAT, seasons.CONFIRM_AFTER, *seasons.POINTS, *seasons.TIE_BREAK_ORDER)
    fields = asked([seasons.SEASON_NAME, *own, *season.game.settings])
    return Settings(seasons.settings_of(season), fields)


@routes.patch("leagues/<slug:slug>/settings/")
def change_settings(by: User, season: Season, body: SettingChanges) -> Reviewed:
    require_known(body.values, seasons.settings_of(season), "values")

    def act(review: Review) -> None:
        seasons.change_settings(season=season, values=body.values, review=review, by=by)

    return perform(act, body)


@routes.get("leagues/<slug:slug>/loose-ends/")
def list_loose_ends(by: User, season: Season) -> list[str]:
    """What a commissioner should know before closing the season."""
    require_commissioner(by, season.league, "close a season")
    return seasons.loose_ends(season)


@routes.post("leagues/<slug:slug>/close/")
def close_season(by: User, season: Season) -> SeasonSummary:
    """Counts the medal and freezes the honours."""
    return _summary(seasons.close_season(season=season, by=by))


@routes.post("leagues/<slug:slug>/reopen/")
def reopen_season(by: User, season: Season) -> SeasonSummary:
    seasons.reopen_season(season=season, by=by)
    return _summary(Season.objects.get(pk=season.pk))

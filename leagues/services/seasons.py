"""A season's settings, its close, and the opening of the next."""

from collections.abc import Collection, Mapping
from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.db.models import Max, Min

from accounts.models import User
from engine.errors import Refusal
from engine.fields import Field, Value, read_all
from engine.season.ladder import TIE_BREAKS
from leagues.models import EVERY_TEAM, FINALS, NO_FINALS, Entry, League, Season
from leagues.permissions import require_commissioner
from leagues.selectors.fixtures import PLAYED, REPORTED, to_play
from leagues.selectors.honours import count_honours
from leagues.services.locks import lock_league, lock_season, lock_to_run
from leagues.services.standings import refresh
from matches.models import Match
from teams.models import Rulebook
from teams.review import Review
from teams.services.founding import carry_over

SEASON_NAME = Field("season_name", "The season’s name", "text", "", most=40)
POINTS = (
    Field("win_points", "Points for a win", default=2, least=1),
    Field("draw_points", "Points for a draw", default=1),
    Field("loss_points", "Points for a loss", default=0),
)
TIE_BREAK_ORDER = tuple(
    Field(
        f"tie_break_{place}",
        f"Tie-break {place}",
        "choice",
        "",
        choices=(("", "None"), *((key, rule.label) for key, rule in TIE_BREAKS.items())),
    )
    for place in range(1, len(TIE_BREAKS) + 1)
)
FORMAT = (
    Field("finals", "Finals", "choice", "top8", choices=tuple(FINALS.items())),
    Field(
        "always_a_winner",
        "No draws",
        "switch",
        False,
        help="Every level match goes to a shootout or the game’s own decider, as finals do.",
    ),
    Field(
        "friendlies_count",
        "Friendlies count for the teams",
        "switch",
        True,
        help="They bring experience, injuries and winnings. They never count on the ladder.",
    ),
)
CONFIRM_AFTER = Field(
    "confirm_after_days",
    "Days until a report confirms itself",
    most=60,
    help="For a report that nobody answers. With 0, it waits for a person.",
)
_KEPT = [*(field.name for field in POINTS + FORMAT), "tie_breaks", "home_and_away"]


def read_name(field: Field, raw: str) -> str:
    name = str(field.read(raw))
    if not name:
        raise Refusal(f"{field.label} cannot be empty.", field=field.name)
    return name


def settings_of(season: Season) -> dict[str, Value]:
    """Every setting of the season and of its game, by the names that `change_settings` takes."""
    rulebook = season.rulebook
    order = dict(zip((field.name for field in TIE_BREAK_ORDER), season.tie_breaks, strict=False))
    return {
        **read_all(season.game.settings, rulebook.settings),
        **{field.name: getattr(season, field.name) for field in POINTS + FORMAT},
        **read_all(TIE_BREAK_ORDER, order),
        "season_name": season.name,
        "time_zone": rulebook.time_zone,
        "confirm_after_days": rulebook.confirm_after_days or 0,
    }


@transaction.atomic
def change_settings(
    *, season: Season, values: Mapping[str, object], review: Review | None = None, by: User | None
) -> Season:
    """Settings that are left out stay as they are. Matches already reported keep their terms."""
    season = lock_to_run(season.pk, by, "change the settings")
    wanted = {**settings_of(season), **values}
    season.name = _free_name(season.league, str(wanted["season_name"]), besides=season.pk)
    own = read_all(POINTS + FORMAT, wanted)
    if own["finals"] != season.finals:
        _check_finals_can_change(season, str(own["finals"]))
    for name, value in own.items():
        setattr(season, name, value)
    if not season.win_points >= season.draw_points >= season.loss_points:
        raise Refusal("A draw’s points must be between a loss’s and a win’s.", field="draw_points")
    season.tie_breaks = []
    for name, key in read_all(TIE_BREAK_ORDER, wanted).items():
        if key in season.tie_breaks:
            raise Refusal(f"{TIE_BREAKS[str(key)].label} is in the order twice.", field=name)
        if key:
            season.tie_breaks.append(key)
    season.save()

    rulebook = season.rulebook
    rulebook.settings = read_all(season.game.settings, wanted)
    rulebook.time_zone = _known_zone(str(wanted["time_zone"]))
    rulebook.confirm_after_days = int(CONFIRM_AFTER.read(wanted["confirm_after_days"]))
    rulebook.save(update_fields=["settings", "time_zone", "confirm_after_days"])

    unreported = Match.objects.filter(fixture__season=season).exclude(status__in=REPORTED)
    unreported.filter(fixture__round__finals=False).update(needs_winner=season.always_a_winner)
    unreported.filter(fixture__round=None).update(counts=season.friendlies_count)
    refresh(season, review)
    return season


@transaction.atomic
def call_finals(*, season: Season, called: bool = True, by: User | None) -> None:
    """Starts the finals from the ladder as it stands, or takes that back."""
    season = lock_to_run(season.pk, by, "start the finals")
    if not called and _finals_reported(season):
        raise Refusal("A final has been reported. Void it before calling the finals off.")
    season.finals_called = called
    season.save(update_fields=["finals_called"])
    refresh(season)
    if called and not season.bracket.get("started"):
        raise Refusal("There are too few teams for these finals. Pick a smaller format.")


@transaction.atomic
def add_season(
    *, league: League, name: str, time_zone: str = "", past: bool = False, by: User | None
) -> Season:
    """An empty season with the current one's settings. It becomes current, unless it is `past`."""
    require_commissioner(by, league, "add a season")
    lock_league(league.pk)
    seasons = league.seasons.select_related("rulebook")
    model = seasons.order_by("order").last()
    ends = seasons.aggregate(first=Min("order", default=2), last=Max("order", default=0))
    rulebook = Rulebook(game_key=league.game_key, version=league.game.version)
    season = Season(league=league, name=_free_name(league, name))
    season.order = ends["first"] - 1 if past else ends["last"] + 1
    if model:
        for setting in ("settings", "edits", "time_zone", "confirm_after_days"):
            setattr(rulebook, setting, getattr(model.rulebook, setting))
        for setting in _KEPT:
            setattr(season, setting, getattr(model, setting))
    if time_zone:
        rulebook.time_zone = _known_zone(time_zone)
    rulebook.save()
    season.rulebook = rulebook
    season.save()
    if not (past and model):
        league.current = season
        league.save(update_fields=["current"])
    return season


def loose_ends(season: Season) -> list[str]:
    """What a commissioner should know before closing the season."""
    ends = []
    if unplayed := to_play(season.fixtures.all()).exclude(round=None).count():
        ends.append(f"Matches with no result: {unplayed}.")
    if season.premier_id is None and season.finals != NO_FINALS:
        ends.append(f"No grand final has been won, so nobody takes {season.game.words.trophy}.")
    return ends


@transaction.atomic
def close_season(*, season: Season, by: User | None) -> Season:
    """Counts the medal and freezes the honours."""
    season = lock_to_run(season.pk, by, "close a season")
    waiting = season.fixtures.filter(match__status__in=REPORTED).exclude(match__status=PLAYED)
    if fixture := waiting.select_related("match__home", "match__away").first():
        match = fixture.match
        raise Refusal(f"The report of {match.home} v {match.away} is not confirmed yet.")
    season.rulebook.closed = True
    season.rulebook.save(update_fields=["closed"])
    season.honours = []
    refresh(season)
    season.honours = season.honours_overruled = count_honours(season)
    season.save(update_fields=["honours", "honours_overruled"])
    return season


@transaction.atomic
def reopen_season(*, season: Season, by: User | None) -> None:
    require_commissioner(by, season.league, "reopen a season")
    locked = lock_season(season.pk)
    if not locked.is_current:
        raise Refusal("The next season has begun. Correct this one’s reports instead.")
    locked.rulebook.closed = False
    locked.rulebook.save(update_fields=["closed"])
    locked.honours = locked.honours_overruled = []
    locked.save(update_fields=["honours", "honours_overruled"])
    refresh(locked)


@transaction.atomic
def open_next_season(
    *,
    season: Season,
    name: str,
    teams: Collection[int] | None = None,
    serve_missed_matches: bool = True,
    by: User | None,
) -> Season:
    """Carries over the `teams` (by default all that did not withdraw), just as they are."""
    require_commissioner(by, season.league, "open a season")
    lock_league(season.league_id)
    last = lock_season(season.pk)
    if not last.is_current:
        raise Refusal(f"A season has already been opened after {season.name}.")
    if not last.rulebook.closed:
        raise Refusal(f"Close {last.name} first.")
    new = add_season(league=last.league, name=name, by=by)
    entries = last.entries.select_related("team").order_by("pk")
    for entry in entries.filter(withdrawn="") if teams is None else entries.filter(team__in=teams):
        carry_over(team=entry.team, rulebook=new.rulebook, rest=not serve_missed_matches, by=None)
        Entry.objects.create(season=new, team=entry.team)
    refresh(new)
    return new


def _finals_reported(season: Season) -> bool:
    finals = season.fixtures.filter(set_aside=False).exclude(tie="")
    return finals.filter(match__status__in=REPORTED).exists()


def _check_finals_can_change(season: Season, finals: str) -> None:
    if _finals_reported(season):
        raise Refusal("A final has been reported, so the format is fixed.", field="finals")
    if finals == EVERY_TEAM and season.fixtures.filter(round__finals=False).exists():
        raise Refusal("A finals-only event cannot have ladder fixtures.", field="finals")


def _free_name(league: League, name: str, besides: int = 0) -> str:
    name = read_name(SEASON_NAME, name)
    if league.seasons.filter(name__iexact=name).exclude(pk=besides).exists():
        raise Refusal(f"The league already has a season “{name}”.", field="season_name")
    return name


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _known_zone(name: str) -> str:
    if name not in time_zones():
        raise Refusal(
            f"There is no time zone “{name[:40]}”. One is Australia/Melbourne.", field="time_zone"
        )
    return name

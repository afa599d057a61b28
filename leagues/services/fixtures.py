"""Drawing, adding, moving and removing fixtures, and their deadlines."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from engine.errors import NotAllowed, Refusal
from engine.fields import Field
from engine.season import fixtures as pairings
from leagues.models import Entry, Fixture, Round, Season
from leagues.permissions import is_commissioner
from leagues.selectors.fixtures import REPORTED, due
from leagues.services.locks import lock_open, lock_to_run, require_open
from leagues.services.standings import refresh
from matches.models import Match
from teams.models import Team, bulk_of

ROUND = Field("round", "The round", least=1, most=999)
VENUE = Field("venue", "The venue", "text", "", most=80)
FINALS_ROUND = Field("round", "The name of a finals round", "text", "", most=40)


class Planned(NamedTuple):
    """A fixture to add. Its round is a number, a finals round's name, or None for a friendly."""

    round: int | str | None
    home: Team
    away: Team
    starts_at: datetime | None = None
    venue: str = ""
    stage: str = ""  # in the finals: "semi", or "final" for the match that decides the premiers


def require_drawable(season: Season) -> None:
    require_open(season)
    if season.finals_only:
        raise Refusal("A finals-only event has no ladder fixtures. Start its finals instead.")
    if _in_rounds(season).filter(reports__isnull=False).exists():
        raise Refusal("A match has been reported, so the draw stays. Move or add fixtures instead.")


@transaction.atomic
def draw_fixtures(
    *,
    season: Season,
    home_and_away: bool = True,
    first_deadline: datetime | None = None,
    days_a_round: int = 7,
    in_order: bool = False,
    by: User | None,
) -> list[Fixture]:
    """Replaces an earlier draw while none of it is played. Teams go in by their lots, or
    `in_order` of joining, which gives the same draw every time.
    """
    season = lock_to_run(season.pk, by, "draw the fixtures")
    require_drawable(season)
    entries = season.entries.filter(withdrawn="").select_related("team").defer(*bulk_of("team"))
    teams = {e.team_id: e.team for e in entries.order_by("pk" if in_order else "lot")}
    drawn = pairings.draw(list(teams), home_and_away=home_and_away)
    _in_rounds(season).delete()
    season.rounds.all().delete()
    season.entries.update(first_round=1)
    season.drawn, season.home_and_away, season.finals_called = True, home_and_away, False
    season.save(update_fields=["drawn", "home_and_away", "finals_called"])
    made = _create(season, [Planned(p.round, teams[p.home], teams[p.away]) for p in drawn])
    if first_deadline:
        # Days are added on the league's clock, so that daylight saving moves no deadline.
        first = first_deadline.astimezone(season.rulebook.zone)
        rounds = list(season.rounds.all())
        for round_ in rounds:
            round_.deadline = first + timedelta(days=days_a_round * (round_.number - 1))
        Round.objects.bulk_update(rounds, ["deadline"])
    refresh(season)
    return made


@transaction.atomic
def add_fixtures(*, season: Season, planned: Sequence[Planned], by: User | None) -> list[Fixture]:
    """Any number at once, in a fixed number of queries. Missing rounds are made."""
    season = lock_to_run(season.pk, by, "add fixtures")
    made = _create(season, planned)
    refresh(season)
    return made


@transaction.atomic
def add_friendly(
    *,
    season: Season,
    home: Team,
    away: Team,
    starts_at: datetime | None = None,
    venue: str = "",
    by: User | None,
) -> Fixture:
    _require_a_coach(by, season, (home, away), "arrange a friendly")
    return _create(lock_open(season.pk), [Planned(None, home, away, starts_at, venue)])[0]


def fit_in_late(season: Season, entry: Entry) -> None:
    """Gives a team that joins after the draw its matches, from the first round not yet begun."""
    busy: dict[int, set[int]] = {}
    begun = 0
    ladder = season.fixtures.filter(round__finals=False)
    for number, home, away, status, forfeited in ladder.values_list(
        "round__number", "match__home", "match__away", "match__status", "match__forfeited"
    ):
        busy.setdefault(number, set()).update((home, away))
        if status in REPORTED and not forfeited:
            begun = max(begun, number)
    open_rounds = {n: teams for n, teams in busy.items() if n > begun} or {begun + 1: set()}
    entries = season.entries.filter(withdrawn="").select_related("team").defer(*bulk_of("team"))
    teams = {one.team_id: one.team for one in entries.order_by("lot")}
    others = [team for team in teams if team != entry.team_id]
    added = pairings.fit_in(entry.team_id, others, open_rounds, home_and_away=season.home_and_away)
    _create(season, [Planned(p.round, teams[p.home], teams[p.away]) for p in added])
    entry.first_round = min(open_rounds)
    entry.save(update_fields=["first_round"])


@transaction.atomic
def schedule(*, fixture: Fixture, starts_at: datetime | None, venue: str, by: User | None) -> None:
    """Either coach may set the time and place of a match that is still to be reported."""
    match = fixture.match
    _require_a_coach(by, fixture.season, (match.home, match.away), "set its time and venue")
    lock_open(fixture.season_id)
    match = Match.objects.select_for_update().get(pk=match.pk)
    if match.status in REPORTED:
        if not is_commissioner(by, fixture.season.league):
            raise NotAllowed("The match has been reported, so only a commissioner can change this.")
        if starts_at != match.starts_at:
            raise Refusal("Correct the report to change when it was played.", field="starts_at")
    match.starts_at, match.venue = starts_at, str(VENUE.read(venue))
    match.save(update_fields=["starts_at", "venue"])


@transaction.atomic
def move_fixture(*, fixture: Fixture, to_round: int, by: User | None) -> None:
    season = lock_to_run(fixture.season_id, by, "move a fixture")
    _ladder_round(fixture)
    _put(fixture, _rounds(season, [to_round])[to_round])
    refresh(season)


@transaction.atomic
def swap_fixtures(*, fixture: Fixture, other: Fixture, by: User | None) -> None:
    """The two change rounds with each other."""
    season = lock_to_run(fixture.season_id, by, "swap fixtures")
    if other.season_id != season.pk:
        raise Refusal("Those fixtures are in different seasons.")
    this, that = _ladder_round(fixture), _ladder_round(other)
    _put(fixture, that)
    _put(other, this)
    refresh(season)


@transaction.atomic
def swap_ends(*, fixture: Fixture, by: User | None) -> None:
    """The away team becomes the host."""
    lock_to_run(fixture.season_id, by, "change the home team")
    match = _untouched(fixture, "change its home team")
    match.home, match.away = match.away, match.home
    match.save(update_fields=["home", "away"])


@transaction.atomic
def remove_fixture(*, fixture: Fixture, by: User | None) -> None:
    if fixture.round_id:
        season = lock_to_run(fixture.season_id, by, "remove a fixture")
    else:
        teams = fixture.match.home, fixture.match.away
        _require_a_coach(by, fixture.season, teams, "call off a friendly")
        season = lock_open(fixture.season_id)
    _untouched(fixture, "remove it").delete()
    season.rounds.filter(pk=fixture.round_id or 0, fixtures=None).delete()
    refresh(season)


@transaction.atomic
def set_deadline(*, round_: Round, deadline: datetime | None, by: User | None) -> None:
    lock_to_run(round_.season_id, by, "set a deadline")
    round_.deadline = deadline
    round_.save(update_fields=["deadline"])


@transaction.atomic
def extend(*, fixture: Fixture, until: datetime | None, by: User | None) -> None:
    """Gives one match its own deadline. None takes the extension back."""
    lock_to_run(fixture.season_id, by, "give an extension")
    fixture.extended_to = None
    deadline = due(fixture)
    if until and deadline and until <= deadline:
        raise Refusal("An extension must end after the round’s deadline.", field="extended_to")
    fixture.extended_to = until
    fixture.save(update_fields=["extended_to"])


def _in_rounds(season: Season) -> QuerySet[Match]:
    return Match.objects.filter(fixture__season=season, fixture__round__isnull=False)


def _create(season: Season, planned: Sequence[Planned]) -> list[Fixture]:
    withdrawn = dict(season.entries.values_list("team", "withdrawn"))
    rounds = _rounds(season, [plan.round for plan in planned if plan.round is not None])
    if any(round_.finals for round_ in rounds.values()):
        automatic = season.fixtures.filter(set_aside=False).exclude(tie="")
        if automatic.filter(match__status__in=REPORTED).exists():
            raise Refusal("The bracket is under way, and makes this season’s finals itself.")
    fixtures = []
    for plan in planned:
        if plan.home == plan.away:
            raise Refusal(f"{plan.home} cannot play itself.", field="away")
        for team in (plan.home, plan.away):
            if team.pk not in withdrawn:
                raise Refusal(f"{team} is not in {season.name}.")
            if withdrawn[team.pk]:
                raise Refusal(f"{team} has withdrawn from {season.name}.")
        round_ = None if plan.round is None else rounds[plan.round]
        final = bool(round_ and round_.finals)
        match = Match(
            rulebook=season.rulebook,
            home=plan.home,
            away=plan.away,
            title=round_.name if round_ else "Friendly",
            starts_at=plan.starts_at,
            venue=str(VENUE.read(plan.venue)),
            stage=plan.stage if final else "",
            needs_winner=final or bool(round_ and season.always_a_winner),
            counts=bool(round_) or season.friendlies_count,
        )
        fixtures.append(Fixture(season=season, round=round_, match=match))
    Match.objects.bulk_create(fixture.match for fixture in fixtures)
    return Fixture.objects.bulk_create(fixtures)


def _rounds(season: Season, wanted: Iterable[int | str]) -> dict[int | str, Round]:
    """The rounds with these numbers, and the finals rounds with these names."""
    known: dict[int | str, Round] = {
        one.name.casefold() if one.finals else one.number: one for one in season.rounds.all()
    }
    last_final = max((one.number for one in known.values() if one.finals), default=0)
    found: dict[int | str, Round] = {}
    for label in dict.fromkeys(wanted):
        if isinstance(label, str):
            last_final += 1
            name = str(FINALS_ROUND.read(label))
            new = Round(season=season, finals=True, number=last_final, name=name)
            found[label] = known.setdefault(name.casefold(), new)
        elif season.finals_only:
            raise Refusal("A finals-only event has no ladder fixtures.", field="round")
        else:
            new = Round(season=season, number=int(ROUND.read(label)), name=f"Round {label}")
            found[label] = known.setdefault(label, new)
    Round.objects.bulk_create(one for one in known.values() if one.pk is None)
    return found


def _put(fixture: Fixture, round_: Round) -> None:
    fixture.round = round_
    fixture.save(update_fields=["round"])
    Match.objects.filter(pk=fixture.match_id).update(title=round_.name)


def _ladder_round(fixture: Fixture) -> Round:
    fixture.refresh_from_db()
    if fixture.round is None or fixture.round.finals:
        raise Refusal("A final or a friendly cannot change its round.")
    return fixture.round


def _untouched(fixture: Fixture, action: str) -> Match:
    match = Match.objects.select_for_update().get(pk=fixture.match_id)
    if fixture.tie:
        raise Refusal(f"The bracket decides this final, so you cannot {action}.")
    if match.reports.exists():
        raise Refusal(f"This match has a report in its history, so you cannot {action}.")
    return match


def _require_a_coach(by: User | None, season: Season, teams: Iterable[Team], action: str) -> None:
    coaches = by is not None and any(team.coach_id == by.pk for team in teams)
    if not coaches and not is_commissioner(by, season.league):
        raise NotAllowed(f"Only a coach in the match or a commissioner can {action}.")

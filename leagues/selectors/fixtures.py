"""Fixtures by round, with their byes and deadlines."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from leagues.models import Entry, Fixture, Round, Season
from matches.models import Match
from teams.models import Team

PLAYED = Match.Status.CONFIRMED
REPORTED = (PLAYED, Match.Status.SUBMITTED, Match.Status.DISPUTED)


class Listing(NamedTuple):
    fixture: Fixture
    match: Match
    home: Team
    away: Team
    played: bool
    state: str  # why it has no result, or why its result does not count
    overdue: bool


class RoundSheet(NamedTuple):
    round: Round | None  # None holds the friendlies
    listings: list[Listing]
    byes: list[Team]


def to_play(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    """Those with no confirmed result that are still wanted, each with the time it is `due`."""
    wanted = fixtures.filter(set_aside=False).exclude(match__status=PLAYED)
    struck = Entry.objects.filter(withdrawn=Entry.Withdrawal.STRIKE)
    for side in ("home", "away"):
        wanted = wanted.exclude(
            Exists(struck.filter(season=OuterRef("season"), team=OuterRef(f"match__{side}")))
        )
    return wanted.annotate(due=Coalesce(F("extended_to"), F("round__deadline")))


def overdue(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    """Past their deadline with no report handed in."""
    late = {"due__lt": timezone.now()}
    return to_play(fixtures).exclude(match__status__in=REPORTED).filter(**late)


def due(fixture: Fixture) -> datetime | None:
    return fixture.extended_to or (fixture.round.deadline if fixture.round else None)


def listings(fixtures: QuerySet[Fixture], entries: Mapping[int, Entry]) -> list[Listing]:
    now = timezone.now()
    found = []
    order = F("match__starts_at").asc(nulls_last=True)
    fixtures = fixtures.select_related("match", "round").defer("match__rolls")
    for fixture in fixtures.order_by(order, "pk"):
        match = fixture.match
        home, away = entries[match.home_id], entries[match.away_id]
        played, state = match.status == PLAYED, ""
        if fixture.set_aside:
            state = "Set aside"
        elif Entry.Withdrawal.STRIKE in (home.withdrawn, away.withdrawn):
            state = "Struck out"
        elif match.status in REPORTED and not played:
            state = match.get_status_display()
        deadline = due(fixture)
        late = not played and not state and deadline is not None and deadline < now
        found.append(Listing(fixture, match, home.team, away.team, played, state, late))
    return found


def round_sheets(
    season: Season,
    entries: Mapping[int, Entry],
    rounds: Iterable[Round | None],
    team: Team | None = None,
) -> list[RoundSheet]:
    """With a `team`, only its matches and its byes."""
    wanted = list(rounds)
    among = Q(round__in=[round_ for round_ in wanted if round_])
    if None in wanted:
        among |= Q(round=None)
    by_round = defaultdict(list)
    if team:
        among &= Q(match__home=team) | Q(match__away=team)
    may_rest = [entries[team.pk]] if team else list(entries.values())
    for listing in listings(season.fixtures.filter(among), entries):
        by_round[listing.fixture.round].append(listing)
    return [
        RoundSheet(round_, by_round[round_], _byes(round_, by_round[round_], may_rest))
        for round_ in wanted
    ]


def sheet_in_play(season: Season, entries: Mapping[int, Entry]) -> list[RoundSheet]:
    """The round that a league's front page shows, if it has fixtures."""
    found = listings(Fixture.objects.filter(round=season.round_in_play or 0), entries)
    rounds = [listing.fixture.round for listing in found[:1]]
    return [RoundSheet(one, found, _byes(one, found, list(entries.values()))) for one in rounds]


def _byes(round_: Round | None, found: list[Listing], entries: list[Entry]) -> list[Team]:
    if round_ is None or round_.finals:
        return []
    playing = {team.pk for listing in found for team in (listing.home, listing.away)}
    return [
        entry.team
        for entry in entries
        if entry.team_id not in playing
        and not entry.withdrawn
        and entry.first_round <= round_.number
    ]

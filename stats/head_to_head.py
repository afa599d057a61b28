"""A team's record against each of the others, over every season of its league."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from engine.report import other
from leagues.models import Entry, Fixture, League
from leagues.selectors.fixtures import PLAYED
from matches.models import Match
from teams.models import Team


class Meeting(NamedTuple):
    """A match as one of its teams saw it."""

    match: Match
    season: str
    side: str
    result: str  # "Won", "Drew" or "Lost"
    ours: str
    theirs: str


@dataclass
class Rivalry:
    opponent: Team
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points_for: int = 0
    points_against: int = 0
    meetings: list[Meeting] = field(default_factory=list)  # the latest first


def league_teams(league: League) -> list[Team]:
    entered = Entry.objects.filter(season__league=league).values("team")
    teams = Team.objects.filter(pk__in=entered).only("name", "colour", "trim", "pattern")
    return sorted(teams, key=lambda team: team.name.casefold())


def rivalries(league: League, team: Team) -> list[Rivalry]:
    """By the opponents' names. Finals, friendlies and forfeits all count."""
    fixtures = Fixture.objects.filter(
        Q(match__home=team) | Q(match__away=team),
        season__league=league,
        set_aside=False,
        match__status=PLAYED,
    )
    latest_first = fixtures.order_by("-season__order", "-match__played_at", "-pk")
    seasons = dict(league.seasons.values_list("pk", "name"))
    found = {opponent.pk: Rivalry(opponent) for opponent in league_teams(league)}
    for fixture in latest_first.select_related("match").defer("match__rolls", "match__parts"):
        match = fixture.match
        side = "home" if match.home_id == team.pk else "away"
        rivalry = found[getattr(match, f"{other(side)}_id")]
        result = "Drew" if not match.winner else "Won" if match.winner == side else "Lost"
        rivalry.won += result == "Won"
        rivalry.drawn += result == "Drew"
        rivalry.lost += result == "Lost"
        rivalry.points_for += getattr(match, f"{side}_total")
        rivalry.points_against += getattr(match, f"{other(side)}_total")
        ours, theirs = (getattr(match, f"{each}_score") for each in (side, other(side)))
        rivalry.meetings.append(
            Meeting(match, seasons[fixture.season_id], side, result, ours, theirs)
        )
    return [rivalry for rivalry in found.values() if rivalry.meetings]

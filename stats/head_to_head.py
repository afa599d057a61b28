"""A team's record against each of the others, over every season of its league."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import F, Q

from engine.report import other
from leagues.models import Entry, League
from leagues.selectors.fixtures import PLAYED
from matches.models import Match
from teams.models import Team

READ: tuple[str, ...] = ("title", "home", "away", "winner", "note", "played_at")
READ += ("home_total", "away_total", "home_score", "away_score")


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

    def add(self, match: Match, season: str, side: str) -> None:
        result = "Drew" if not match.winner else "Won" if match.winner == side else "Lost"
        self.won += result == "Won"
        self.drawn += result == "Drew"
        self.lost += result == "Lost"
        self.points_for += getattr(match, f"{side}_total")
        self.points_against += getattr(match, f"{other(side)}_total")
        ours, theirs = (getattr(match, f"{each}_score") for each in (side, other(side)))
        self.meetings.append(Meeting(match, season, side, result, ours, theirs))


def league_teams(league: League) -> list[Team]:
    entered = Entry.objects.filter(season__league=league).values("team")
    teams = Team.objects.filter(pk__in=entered).only("name", "colour", "trim", "pattern")
    return sorted(teams, key=lambda team: team.name.casefold())


def rivalries(league: League, team: Team) -> list[Rivalry]:
    """By the opponents' names. Finals, friendlies and forfeits all count."""
    return all_rivalries(league, Q(home=team) | Q(away=team)).get(team, [])


def all_rivalries(league: League, *among: Q) -> dict[Team, list[Rivalry]]:
    """For each team, in order of name. `among` narrows the matches that count."""
    matches = Match.objects.filter(
        *among, fixture__season__league=league, fixture__set_aside=False, status=PLAYED
    ).annotate(season_name=F("fixture__season__name"))
    latest_first = matches.order_by("-fixture__season__order", "-played_at", "-pk")
    teams = {team.pk: team for team in league_teams(league)}
    found: dict[int, dict[int, Rivalry]] = {pk: {} for pk in teams}
    for match in latest_first.only(*READ).iterator(200):
        for side, us, them in (
            ("home", match.home_id, match.away_id),
            ("away", match.away_id, match.home_id),
        ):
            found[us].setdefault(them, Rivalry(teams[them])).add(match, match.season_name, side)
    return {
        teams[pk]: sorted(met.values(), key=lambda one: one.opponent.name.casefold())
        for pk, met in found.items()
    }

"""A league's players, ranked by any column of their records."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.errors import Refusal
from engine.roster import Player
from leagues.models import Entry, Season
from teams.models import Team

MATCHES = "matches"
BY_NAME = "name"
AVERAGED_FROM = 3  # matches, or one lucky game would top every table


class Leader(NamedTuple):
    place: int  # shared by those who are level; 0 in a list by name
    team: Team
    player: Player
    totals: Mapping[str, int]

    def figure(self, key: str, per_match: bool) -> float:
        total = self.totals.get(key, 0)
        return total / self.totals[MATCHES] if per_match and key != MATCHES else total


def teams_of(season: Season, *, career: bool) -> list[Team]:
    """Those with rosters, in the season or else in any season of its league."""
    entries = Entry.objects.filter(
        **({"season__league": season.league_id} if career else {"season": season})
    )
    teams = Team.objects.filter(pk__in=entries.values("team"), score_only=False)
    found = teams.only("name", "colour", "trim", "pattern", "roster")
    return sorted(found, key=lambda team: team.name.casefold())


def usual_sort(season: Season) -> str:
    return season.game.tallies[0].key


def leaders(
    season: Season,
    *,
    career: bool = False,
    sort: str = "",
    reverse: bool = False,
    per_match: bool = False,
    teams: Sequence[Team] | None = None,
) -> list[Leader]:
    """Everyone with a record. `sort` is a key of the game's records, or "name".

    The most come first, and names run from A. Of those who are level, fewer matches come first.
    """
    sort = sort or usual_sort(season)
    keys = [*(term.key for term in season.game.records), BY_NAME]
    if sort not in keys:
        raise Refusal(f"Sort by one of {', '.join(keys)}.", field="sort")
    teams = teams_of(season, career=career) if teams is None else teams
    found = [
        Leader(0, team, team.roster.players[id], totals)
        for team in teams
        for id, totals in _records(team, None if career else season.rulebook_id)
        if any(totals.values()) and (not per_match or totals.get(MATCHES, 0) >= AVERAGED_FROM)
    ]
    if sort == BY_NAME:
        return sorted(found, key=lambda one: one.player.name.casefold(), reverse=reverse)
    found.sort(key=lambda one: (-one.figure(sort, per_match), one.totals.get(MATCHES, 0)))
    placed, places = [], dict[float, int]()
    for place, one in enumerate(found, 1):
        placed.append(Leader(places.setdefault(one.figure(sort, per_match), place), *one[1:]))
    return placed[::-1] if reverse else placed


def _records(team: Team, rulebook: int | None) -> Iterable[tuple[int, Mapping[str, int]]]:
    roster = team.roster
    if rulebook is None:
        return [(id, roster.career(id)) for id in roster.players]
    return [one for one in roster.records.get(rulebook, {}).items() if one[0] in roster.players]

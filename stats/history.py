"""How a team's place and rating came to be what they are."""

from datetime import datetime
from typing import NamedTuple

from engine.season.ladder import ladder
from leagues.models import Entry, Season
from leagues.selectors.ladder import ladder_results
from teams import ledger
from teams.models import LedgerEntry, Team


class Places(NamedTuple):
    rounds: list[int]  # the numbers of those with a result
    teams: dict[int, list[int]]  # a place for each round, by team, in the ladder's latest order


class Rating(NamedTuple):
    when: datetime
    text: str
    rating: int
    change: int


def places_by_round(season: Season) -> Places:
    """A match counts in its own round, however late it was played."""
    played, _ = ladder_results(season)
    entries = season.entries.exclude(withdrawn=Entry.Withdrawal.STRIKE)
    lots = dict(entries.values_list("team", "lot"))
    rounds = sorted({number for number, _ in played})
    teams: dict[int, list[int]] = {}
    for last in rounds:
        so_far = (result for number, result in played if number <= last)
        for row in ladder(lots, so_far, season.ladder_rules):
            teams.setdefault(row.team, []).append(row.position)
    return Places(rounds, dict(sorted(teams.items(), key=lambda team: team[1][-1])))


def rating_history(team: Team) -> list[Rating]:
    """At the founding, after each match, and now if it has moved since. Prices are today's."""
    game, rules = team.game, team.rulebook.rules
    history: list[Rating] = []

    def note(when: datetime, text: str, rating: int) -> None:
        history.append(Rating(when, text, rating, rating - history[-1].rating if history else 0))

    entries = ledger.standing(team)
    for entry, roster, _ in ledger.walk(entries):
        if roster.race and (not history or entry.kind == LedgerEntry.Kind.MATCH):
            note(entry.effective_at, entry.text, game.rating(rules, roster)[0])
    if history and history[-1].rating != team.rating:
        note(entries[-1].effective_at, "Now, with the changes made since", team.rating)
    return history

"""Reading teams, for pages and programs alike."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import Http404

from engine.game import Game, Level
from engine.roster import Player, Roster
from teams.models import LedgerEntry, Team
from teams.permissions import Visitor, can_see_team
from teams.wording import in_words, labels


class Line(NamedTuple):
    """A player, as a roster shows him."""

    player: Player
    stats: list[tuple[int | None, int]]  # each with how far it has moved since he was hired
    skills: list[tuple[str, str, bool]]  # name, meaning, and whether he learned it
    notes: list[str]
    level: Level | None
    due: int
    record: list[int]
    profile: list[str]  # such as "WS 3", where a phone has no room for the columns

    @property
    def to_go(self) -> int:
        return self.level.next - self.player.experience if self.level and self.level.next else 0

    @property
    def progress(self) -> int:
        """Through his level, in hundredths."""
        if not (self.level and self.level.next):
            return 100
        return 100 - 100 * self.to_go // (self.level.next - self.level.since)


class Moment(NamedTuple):
    entry: LedgerEntry
    lines: list[str]
    balance: int

    @property
    def match_id(self) -> str:
        kind, _, rest = self.entry.source.partition(":")
        return rest.partition(":")[0] if kind in ("match", "report") else ""


def find_team(user: Visitor, pk: int) -> Team:
    team = Team.objects.select_related("rulebook").filter(pk=pk).first()
    if team is None or not can_see_team(user, team):
        raise Http404
    return team


def line(game: Game, roster: Roster, player: Player) -> Line:
    career, profile = roster.career(player.id), player.profile
    return Line(
        player,
        [(profile.get(s.key), player.stat(s.key) - player.base.get(s.key, 0)) for s in game.stats],
        [(name, game.skills.get(name, ""), name in player.learned) for name in player.all_skills],
        game.describe(player),
        game.level(player),
        0 if player.gone else game.advances_due(player),
        [career[record.key] for record in game.records],
        [f"{stat.short} {profile[stat.key]}" for stat in game.stats if stat.key in profile],
    )


def lines(game: Game, roster: Roster) -> list[Line]:
    return [line(game, roster, player) for player in roster.active]


def glossary(game: Game, players: Sequence[Player]) -> list[tuple[str, str]]:
    meanings = {**game.skills, **game.injuries}
    names = {name for player in players for name in (*player.all_skills, *player.injuries)}
    return [(name, meanings[name]) for name in sorted(names) if name in meanings]


def timeline(team: Team, entries: Sequence[LedgerEntry]) -> list[Moment]:
    """These entries of the team's ledger in words, each with the treasury just after it."""
    balances, balance = {}, 0
    for pk, gold, struck in team.ledger.values_list("pk", "gold", "struck_at"):
        balances[pk] = balance = balance + (0 if struck else gold)
    names = labels(team.rulebook, team.race)
    said_in_full = ("hire", "purchase", "retirement", "advance", "season")
    return [
        Moment(
            entry,
            [] if entry.kind in said_in_full else in_words(entry.changes, team.roster, names),
            balances[entry.pk],
        )
        for entry in entries
    ]

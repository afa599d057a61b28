"""Teams, players, their history, and the plans that teams are built from."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from api.bodies import values_for
from api.shapes.base import Shape, name_of
from engine.building import pick_fields
from engine.fields import Value
from engine.game import Game, Pick, Plan
from engine.roster import Player, Roster
from teams import selectors
from teams.models import LedgerEntry, Rulebook, Team
from teams.services.founding import MOST_PICKS


class TeamSummary(Shape):
    """`revision` rises with each change to the roster."""

    id: int
    name: str
    race: str
    coach_id: int | None
    coach_name: str
    colour: str
    trim: str
    pattern: str
    score_only: bool
    automatic: bool
    treasury: int
    rating: int
    advances_due: int
    revision: int


class RosterLine(Shape):
    """A player. Reports and addresses name him by `id`, which is unique within his team.

    `gone` is empty, `dead`, `retired` or `left`. `count` is above one for a group.
    """

    id: int
    number: int
    name: str
    position: str
    role: str
    price: int
    count: int
    profile: dict[str, int]
    skills: list[str]
    learned: list[str]
    injuries: list[str]
    experience: int
    level: str
    next_level_at: int | None
    advances_due: int
    fit: bool
    misses: int
    away: str
    gone: str
    gone_note: str
    notes: list[str]
    career: dict[str, int]


class TeamInFull(TeamSummary):
    game: str
    stock: dict[str, int]
    rating_working: list[str]
    players: list[RosterLine]


class LedgerLine(Shape):
    """A step in a team's history. `balance` is the treasury just after it."""

    id: int
    kind: str
    text: str
    lines: list[str]
    gold: int
    balance: int
    match_id: int | None
    effective_at: datetime
    by: str
    reason: str
    struck_at: datetime | None
    struck_for: str


class Recruit(Shape):
    """`values` holds `name`, `number`, and whatever else the position's `fields` ask."""

    position: str
    values: dict[str, Value]

    def pick(self, rulebook: Rulebook, race: str, *, founding: bool) -> Pick:
        game, rules = rulebook.game, rulebook.rules
        position = game.catalogue(rules, race).position(self.position)
        fields = pick_fields(game, rules, position, founding)
        return Pick(self.position, values_for(fields, self.values))


class TeamPlan(Shape):
    race: str
    picks: Annotated[list[Recruit], Meta(max_length=MOST_PICKS)]
    stock: dict[str, int] = {}

    def read(self, rulebook: Rulebook) -> Plan:
        picks = [one.pick(rulebook, self.race, founding=True) for one in self.picks]
        return Plan(self.race, picks, self.stock)


class Identity(Shape):
    """Colours are such as `#a11226`. What is left out stays as it is."""

    name: str | UnsetType = UNSET
    colour: str | UnsetType = UNSET
    trim: str | UnsetType = UNSET
    pattern: str | UnsetType = UNSET


def roster_line(game: Game, roster: Roster, player: Player) -> RosterLine:
    line = selectors.line(game, roster, player)
    return RosterLine.of(
        player,
        skills=player.all_skills,
        level=line.level.title if line.level else "",
        next_level_at=line.level.next if line.level else None,
        advances_due=line.due,
        notes=line.notes,
        career={term.key: count for term, count in zip(game.records, line.record, strict=True)},
    )


def roster_lines(game: Game, roster: Roster) -> list[RosterLine]:
    return [roster_line(game, roster, player) for player in roster.active]


def team_in_full(team: Team) -> TeamInFull:
    game, roster = team.game, team.roster
    return TeamInFull.of(
        team,
        game=game.key,
        stock=roster.stock,
        rating_working=[] if team.score_only else game.rating(team.rulebook.rules, roster)[1],
        players=roster_lines(game, roster),
    )


def ledger_lines(team: Team, entries: Sequence[LedgerEntry]) -> list[LedgerLine]:
    return [
        LedgerLine.of(
            moment.entry,
            lines=moment.lines,
            balance=moment.balance,
            match_id=int(moment.match_id) if moment.match_id else None,
            by=name_of(moment.entry.by),
        )
        for moment in selectors.timeline(team, entries)
    ]

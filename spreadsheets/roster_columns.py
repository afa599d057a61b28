"""The columns of a roster sheet in any game, and a roster written out in them."""

from collections import Counter
from collections.abc import Iterator, Mapping

from engine.building import pick_fields
from engine.catalogue import MOST_GOLD
from engine.fields import Field
from engine.roster import Player, Roster
from spreadsheets.columns import Column
from teams.models import Rulebook
from teams.services.adjustments import STATUSES

TREASURY = Field("treasury", "Treasury", least=-MOST_GOLD, most=MOST_GOLD)
EXPERIENCE = Field("experience", "Experience", most=9999)
ADVANCES = Field("advances", "Advances taken")
MISSES = Field("misses", "Matches to miss")
STATUS = Field("status", "Status", "choice", "on", choices=STATUSES)
AWAY = Field("away", "Why he is away", "text", "", most=40)
_STOCK_NAMES = {
    "rerolls": ("rr", "team rerolls"),
    "fan_factor": ("ff", "fans"),
    "apothecary": ("apo", "apoth"),
    "coaches": ("assistants",),
}


class RosterSheet:
    """One row to a player. What is the whole team's is needed in only one of its rows."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.game, self.rules, self.season = rulebook.game, rulebook.rules, rulebook.pk
        game, words = self.game, self.game.words
        catalogues = [game.catalogue(self.rules, race) for race in game.races]
        self.items = {item.key: item for catalogue in catalogues for item in catalogue.items}
        self.stats = {term.key: term for term in game.stats}
        team = [
            Column("team", words.team.capitalize(), ("team name", f"{words.team} name"), ("club",)),
            Column("race", words.race.capitalize(), ("team race", "faction", "team type")),
            Column("coach", "Coach", ("coach name", "head coach"), ("manager", "owner")),
            Column("treasury", "Treasury", (), (words.gold, "cash", "bank", "money")),
            *(Column(k, i.label, _STOCK_NAMES.get(k, ())) for k, i in self.items.items()),
        ]
        player = [
            Column("number", "Number", ("#", "no", "nr", "num", "player number"), ("jumper",)),
            Column(
                "name", "Name", ("player name", f"{words.player} name"), ("player", words.player)
            ),
            Column("position", "Position", ("pos",), ("type", "player type")),
            Column("role", "Role"),
            *(Column(key, term.label, (term.short,)) for key, term in self.stats.items()),
            Column(
                "experience", EXPERIENCE.label, ("xp", "exp", "spp", "spps", "star player points")
            ),
            Column("advances", ADVANCES.label),
            Column("skills", "Skills", ("skill", "learned skills", "upgrades", "improvements")),
            Column("injuries", "Injuries", ("injury", "inj", "old injuries", "lasting injuries")),
            Column("misses", MISSES.label, ("mng", "miss next game", "miss next match")),
            Column("status", STATUS.label),
            Column("away", AWAY.label),
        ]
        taken = {column.key for column in team + player}
        self.own_fields = {
            field.name: field
            for catalogue in catalogues
            for position in catalogue.positions
            for field in pick_fields(game, self.rules, position, founding=False)
            if field.name not in taken
        }
        self.team_keys = [column.key for column in team]
        self.columns = [
            *team,
            *player,
            *(Column(name, field.label) for name, field in self.own_fields.items()),
            *(Column(term.key, term.label, (), (term.short,)) for term in game.records),
        ]

    def rows(self, name: str, coach: str, roster: Roster) -> Iterator[list[object]]:
        team = {"team": name, "race": roster.race, "coach": coach, "treasury": roster.treasury}
        team |= {key: roster.stock.get(key, 0) for key in self.items}
        records = roster.records.get(self.season, {})
        for player in (*roster.active, *(p for p in roster.players.values() if p.gone)):
            record = {t.key: records.get(player.id, {}).get(t.key, 0) for t in self.game.records}
            cells = {**team, **self._cells(player), **record}
            yield [cells.get(column.key, "") for column in self.columns]

    def _cells(self, player: Player) -> dict[str, object]:
        cells: dict[str, object] = {"count": max(1, player.count), "price": player.price}
        for name, value in player.details.items():
            cells[name] = ("yes" if value else "no") if isinstance(value, bool) else value
        # A commissioner's adjustment can make a gain negative.
        losses = Counter(player.losses) + -Counter(player.gains)
        return cells | {
            **player.profile,
            "number": player.number,
            "name": player.name,
            "position": player.position,
            "role": player.role,
            "experience": player.experience,
            "advances": player.advances,
            "skills": ", ".join([*player.all_skills, *self._steps("+", +Counter(player.gains))]),
            "injuries": ", ".join([*player.injuries, *self._steps("-", losses)]),
            "misses": player.misses,
            "status": player.gone,
            "away": player.away,
        }

    def _steps(self, sign: str, steps: Mapping[str, int]) -> list[str]:
        return [f"{sign}{n} {t.short}" for key, t in self.stats.items() if (n := steps.get(key))]

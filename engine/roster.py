"""A team as it stands at one moment, in any game. Only a ledger change alters it."""

from collections import Counter

import msgspec
from msgspec import Struct

from engine.fields import Value


class Player(Struct, kw_only=True, omit_defaults=True):
    id: int  # unique within the team, and never used again
    name: str
    number: int
    position: str
    role: str = ""
    price: int = 0
    count: int = 1  # above one for a group that shares a profile
    base: dict[str, int] = {}  # the profile as hired
    gains: dict[str, int] = {}
    losses: dict[str, int] = {}
    skills: list[str] = []  # those of the position
    learned: list[str] = []
    categories: list[str] = []  # the kinds of skill that the position can learn
    experience: int = 0
    advances: int = 0
    injuries: list[str] = []  # the lasting ones
    misses: int = 0  # matches still to be missed
    away: str = ""  # why he cannot play until further notice, such as "captured"
    gone: str = ""  # "dead", "retired" or "left"
    gone_note: str = ""
    details: dict[str, Value] = {}  # whatever else the game keeps

    def __str__(self) -> str:
        return f"No. {self.number} {self.name}"

    def stat(self, name: str) -> int:
        return self.base.get(name, 0) + self.gains.get(name, 0) - self.losses.get(name, 0)

    @property
    def profile(self) -> dict[str, int]:
        return {name: self.stat(name) for name in self.base}

    @property
    def all_skills(self) -> list[str]:
        return self.skills + self.learned

    @property
    def fit(self) -> bool:
        return not self.gone and not self.misses and not self.away


class Roster(Struct, kw_only=True, omit_defaults=True):
    race: str = ""
    treasury: int = 0
    stock: dict[str, int] = {}  # re-rolls, staff and the like
    players: dict[int, Player] = {}  # everyone who was ever on the team
    # By season (its rulebook's id), then by player: matches, goals and so on.
    records: dict[int, dict[int, dict[str, int]]] = {}

    @property
    def active(self) -> list[Player]:
        return sorted((p for p in self.players.values() if not p.gone), key=lambda p: p.number)

    def career(self, player: int) -> Counter[str]:
        total: Counter[str] = Counter()
        for season in self.records.values():
            total.update(season.get(player, {}))
        return total

    def free_number(self) -> int:
        worn = {player.number for player in self.active}
        return next(number for number in range(1, len(worn) + 2) if number not in worn)

    def copy(self) -> "Roster":
        return msgspec.msgpack.decode(msgspec.msgpack.encode(self), type=Roster)

    def on_the_day(self) -> "Roster":
        """The roster without its past, as a match report keeps it."""
        players = {player.id: player for player in self.active}
        return msgspec.structs.replace(self, players=players, records={}).copy()

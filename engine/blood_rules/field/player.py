"""A player as the rules see him, and the re-rolls that he can call on."""

from collections.abc import Collection
from typing import NamedTuple


class Profile(NamedTuple):
    ma: int = 6
    st: int = 3
    ag: int = 3
    av: int = 8
    skills: Collection[str] = ()
    big_guy: bool = False


class TeamReroll:
    """The one team re-roll that a side may use in its turn."""

    def __init__(self, ready: bool = False) -> None:
        self.ready = ready
        self.missed = False  # a roll came up that it could have repeated

    def take(self, player: "Player", what: str) -> bool:
        taken, self.ready = self.ready, False
        self.missed |= not taken
        return taken


class Player:
    """A profile during one turn: it remembers the once-a-turn skills that he has spent."""

    __slots__ = ("ag", "av", "big_guy", "ma", "reroll", "skills", "spent", "st")

    def __init__(self, profile: Profile, reroll: TeamReroll | None = None) -> None:
        self.ma, self.st, self.ag, self.av, skills, self.big_guy = profile
        self.skills = frozenset(skills)
        self.reroll = reroll or TeamReroll()
        self.spent: tuple[str, ...] = ()

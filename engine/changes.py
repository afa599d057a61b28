"""The changes that a ledger entry is made of. They are stored, so their tags never change.

A change holds what was rolled or paid, so replaying it never rolls and never asks the rules again.
"""

import copy
from typing import NamedTuple

from msgspec import Struct

from engine.fields import Value
from engine.roster import Player, Roster


class Fault(NamedTuple):
    """Something that a change relies on and that is not so."""

    kind: str  # "debt", "gone", "injured", "unknown" or "unearned"
    player: int = 0
    size: int = 1


class _Change(Struct, tag_field="do", tag=str.lower, omit_defaults=True):
    def apply(self, roster: Roster) -> list[Fault]:
        raise NotImplementedError

    def words(self, labels: dict[str, str]) -> str:
        """The change in a few words, for a team's history. `labels` names stats and stock."""
        return ""


class Found(_Change):
    race: str

    def apply(self, roster: Roster) -> list[Fault]:
        roster.race = self.race
        return []


class Gold(_Change):
    amount: int

    def apply(self, roster: Roster) -> list[Fault]:
        roster.treasury += self.amount
        short = self.amount < 0 and roster.treasury < 0
        return [Fault("debt", size=-roster.treasury)] if short else []


class Stock(_Change):
    item: str
    by: int
    least: int = 0

    def apply(self, roster: Roster) -> list[Fault]:
        roster.stock[self.item] = max(self.least, roster.stock.get(self.item, 0) + self.by)
        return []

    def words(self, labels: dict[str, str]) -> str:
        return f"{labels.get(self.item, self.item)} {self.by:+}"


class Join(_Change):
    recruit: Player

    def apply(self, roster: Roster) -> list[Fault]:
        roster.players[self.recruit.id] = copy.deepcopy(self.recruit)
        return []

    def words(self, labels: dict[str, str]) -> str:
        return f"{self.recruit} joins as {self.recruit.position}"


class Played(_Change):
    """The team played a match: these players were in it, and the injured have missed one."""

    season: int
    players: list[int]

    def apply(self, roster: Roster) -> list[Fault]:
        faults = []
        records = roster.records.setdefault(self.season, {})
        for number in self.players:
            player = roster.players.get(number)
            if player is None:
                faults.append(Fault("unknown", number))
                continue
            if not player.fit:
                faults.append(Fault("gone" if player.gone else "injured", number))
            record = records.setdefault(number, {})
            record["matches"] = record.get("matches", 0) + 1
        for player in roster.players.values():
            if player.misses:
                player.misses -= 1
        return faults


class PlayerChange(_Change):
    player: int

    def apply(self, roster: Roster) -> list[Fault]:
        if self.player not in roster.players:
            return [Fault("unknown", self.player)]
        self.alter(roster.players[self.player], roster)
        return []

    def alter(self, player: Player, roster: Roster) -> None:
        raise NotImplementedError


class Leave(PlayerChange):
    how: str
    note: str = ""

    def alter(self, player: Player, roster: Roster) -> None:
        if not player.gone:
            player.gone, player.gone_note = self.how, self.note

    def words(self, labels: dict[str, str]) -> str:
        return {"dead": "dies", "retired": "retires"}.get(self.how, "leaves")


class Return(PlayerChange):
    def alter(self, player: Player, roster: Roster) -> None:
        player.gone = player.gone_note = ""
        player.count = max(1, player.count)  # a group went with its last member

    def words(self, labels: dict[str, str]) -> str:
        return "is back on the roster"


class Edit(PlayerChange):
    values: dict[str, Value]

    def alter(self, player: Player, roster: Roster) -> None:
        for name, value in self.values.items():
            if name in ("name", "number", "role", "price"):
                setattr(player, name, value)
            else:
                player.details[name] = value

    def words(self, labels: dict[str, str]) -> str:
        def shown(value: Value) -> Value:
            return ("yes" if value else "no") if isinstance(value, bool) else str(value) or "none"

        return ", ".join(
            f"{labels.get(name, name.replace('_', ' '))} is now {shown(value)}"
            for name, value in self.values.items()
        )


class Tally(PlayerChange):
    season: int
    counts: dict[str, int]

    def alter(self, player: Player, roster: Roster) -> None:
        record = roster.records.setdefault(self.season, {}).setdefault(self.player, {})
        for name, count in self.counts.items():
            record[name] = record.get(name, 0) + count

    def words(self, labels: dict[str, str]) -> str:
        return ", ".join(f"{labels.get(name, name).lower()} {n}" for name, n in self.counts.items())


class Experience(PlayerChange):
    amount: int

    def alter(self, player: Player, roster: Roster) -> None:
        player.experience = max(0, player.experience + self.amount)

    def words(self, labels: dict[str, str]) -> str:
        return f"{self.amount:+} experience"


class Advance(PlayerChange):
    """Uses up one earned advance. The changes beside it say what was taken."""

    needs: int  # the experience that earned it

    def alter(self, player: Player, roster: Roster) -> None:
        player.advances += 1


class Learn(PlayerChange):
    skill: str

    def alter(self, player: Player, roster: Roster) -> None:
        if self.skill not in player.all_skills:
            player.learned.append(self.skill)

    def words(self, labels: dict[str, str]) -> str:
        return f"learns {self.skill}"


class Forget(PlayerChange):
    skill: str

    def alter(self, player: Player, roster: Roster) -> None:
        for skills in (player.learned, player.skills):
            if self.skill in skills:
                skills.remove(self.skill)

    def words(self, labels: dict[str, str]) -> str:
        return f"loses {self.skill}"


class Gain(PlayerChange):
    stat: str
    by: int = 1

    def alter(self, player: Player, roster: Roster) -> None:
        player.gains[self.stat] = player.gains.get(self.stat, 0) + self.by

    def words(self, labels: dict[str, str]) -> str:
        return f"{self.by:+} {labels.get(self.stat, self.stat)}"


class Lose(PlayerChange):
    """A point lost to injury, unless that would take the stat below 1 or past `most` losses."""

    stat: str
    most: int = 99

    def alter(self, player: Player, roster: Roster) -> None:
        lost = player.losses.get(self.stat, 0)
        if lost < self.most and player.stat(self.stat) > 1:
            player.losses[self.stat] = lost + 1

    def words(self, labels: dict[str, str]) -> str:
        return f"-1 {labels.get(self.stat, self.stat)} from injury"


class Injure(PlayerChange):
    injury: str

    def alter(self, player: Player, roster: Roster) -> None:
        player.injuries.append(self.injury)

    def words(self, labels: dict[str, str]) -> str:
        return self.injury.lower()


class Cure(PlayerChange):
    injury: str

    def alter(self, player: Player, roster: Roster) -> None:
        if self.injury in player.injuries:
            player.injuries.remove(self.injury)

    def words(self, labels: dict[str, str]) -> str:
        return f"cured of: {self.injury.lower()}"


class Miss(PlayerChange):
    matches: int = 1

    def alter(self, player: Player, roster: Roster) -> None:
        player.misses = max(0, player.misses + self.matches)

    def words(self, labels: dict[str, str]) -> str:
        if self.matches < 0:
            return "need not miss a match"
        return "misses the next match" if self.matches == 1 else f"misses {self.matches} matches"


class Away(PlayerChange):
    """He cannot play until another of these, with no reason, brings him back."""

    why: str = ""

    def alter(self, player: Player, roster: Roster) -> None:
        player.away = self.why

    def words(self, labels: dict[str, str]) -> str:
        return f"is {self.why}" if self.why else "can play again"


class Muster(PlayerChange):
    """A group gains or loses members, and is gone with its last."""

    by: int
    how: str = "left"
    note: str = ""

    def alter(self, player: Player, roster: Roster) -> None:
        player.count = max(0, player.count + self.by)
        if not player.count and not player.gone:
            player.gone, player.gone_note = self.how, self.note

    def words(self, labels: dict[str, str]) -> str:
        if self.by > 0:
            return f"takes on {self.by} more"
        return f"loses {-self.by}" + (f" ({self.note})" if self.note else "")


class Retype(PlayerChange):
    """Corrects the figures that a player was typed in with."""

    base: dict[str, int]

    def alter(self, player: Player, roster: Roster) -> None:
        player.base.update(self.base)

    def words(self, labels: dict[str, str]) -> str:
        return ", ".join(
            f"{labels.get(stat, stat)} retyped as {n}" for stat, n in self.base.items()
        )


class Remark(_Change):
    """A line for the team's history, which changes nothing."""

    text: str

    def apply(self, roster: Roster) -> list[Fault]:
        return []

    def words(self, labels: dict[str, str]) -> str:
        return self.text


Change = (
    Found
    | Gold
    | Stock
    | Join
    | Played
    | Leave
    | Return
    | Edit
    | Tally
    | Experience
    | Advance
    | Learn
    | Forget
    | Gain
    | Lose
    | Injure
    | Cure
    | Miss
    | Away
    | Muster
    | Retype
    | Remark
)


def apply(roster: Roster, changes: list[Change]) -> list[Fault]:
    return [fault for change in changes for fault in change.apply(roster)]


def gold_in(changes: list[Change]) -> int:
    return sum(change.amount for change in changes if isinstance(change, Gold))

"""What a match is given, and what it hands back."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from engine.blood_rules.field.player import Profile
from engine.blood_rules.field.tables import Support, points
from engine.blood_rules.races import BIG_GUY_POSITIONS, STATS
from engine.roster import Player, Roster


class Entrant(NamedTuple):
    id: int
    name: str
    number: int
    role: str
    profile: Profile


class Team(NamedTuple):
    name: str
    players: Sequence[Entrant]
    rerolls: int = 0
    support: Support = Support()
    apothecary: bool = False


def profile_of(player: Player) -> Profile:
    ma, st, ag, av = map(player.stat, STATS)
    return Profile(ma, st, ag, av, tuple(player.all_skills), player.position in BIG_GUY_POSITIONS)


def team_of(name: str, roster: Roster, missing: Collection[int] = ()) -> Team:
    """The roster's fit players, without the ids in `missing`."""
    stock = roster.stock
    return Team(
        name,
        tuple(
            Entrant(player.id, player.name, player.number, player.role, profile_of(player))
            for player in roster.active
            if player.fit and player.id not in missing
        ),
        stock.get("rerolls", 0),
        Support(stock.get("fan_factor", 0), stock.get("cheerleaders", 0), stock.get("coaches", 0)),
        bool(stock.get("apothecary")),
    )


class Casualty(NamedTuple):
    """A die that was not rolled is 0."""

    side: int  # the victim's: 0 is home
    victim: int
    causer: int | None  # a player of the other side
    cause: str  # "block", "foul", "crowd" or "other"
    casualty_die: int
    serious_dice: tuple[int, ...]
    apothecary_die: int
    regenerate_die: int


class PlayerResult(NamedTuple):
    goals: int
    behinds: int
    contested_marks: int
    sent_off: bool
    knocked_out: bool  # at the final siren


class SideResult(NamedTuple):
    goals: int
    behinds: int  # the rushed ones among them
    rushed_behinds: int
    quarters: tuple[tuple[int, int], ...]  # (goals, behinds) so far, at the end of each
    players: dict[int, PlayerResult]  # by id

    @property
    def points(self) -> int:
        return points(self.goals, self.behinds)


class MatchResult(NamedTuple):
    home: SideResult
    away: SideResult
    casualties: tuple[Casualty, ...]
    conceded: int | None  # a side that had nobody left to set up
    activations: int
    counts: dict[str, int]  # marks, passes, hand_offs, long_kicks, shots, blocks and fouls
    replay: dict[str, Any] | None

    @property
    def winner(self) -> int | None:
        if self.conceded is not None:
            return 1 - self.conceded
        margin = self.home.points - self.away.points
        return int(margin < 0) if margin else None

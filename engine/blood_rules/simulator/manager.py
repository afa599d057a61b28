"""An automatic team between matches: its advances, its replacements and its spending."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engine.blood_rules.injuries import NIGGLE
from engine.blood_rules.names import name_for
from engine.blood_rules.stock import DEFENDER, FORWARD, MIDFIELDER, RUCKMAN
from engine.catalogue import Catalogue, Position
from engine.dice import Dice
from engine.game import Pick
from engine.roster import Player, Roster
from engine.simulation import Amend, Buy, Errand, Release

_BALL_PLAYER = (
    *("ag", "st", "Shot", "Dodge", "ma", "Sure Hands", "Block", "Catch", "Sure Feet", "Pass"),
    *("Side Step", "Sprint", "Accurate", "Nerves of Steel", "Leader", "Pro", "Kick", "Tackle"),
)
_FIGHTER = (
    *("st", "Block", "ag", "Guard", "Mighty Blow", "Tackle", "ma", "Dodge", "Strip Ball"),
    *("Stand Firm", "Break Tackle", "Pro", "Dauntless", "Leader", "Dirty Player", "Sure Hands"),
)
SPARE_PLAYERS = 2


def choose_advance(player: Player, options: Sequence[str]) -> str:
    handles = player.role in (FORWARD, MIDFIELDER) and player.stat("ag") >= 3
    wishes = _BALL_PLAYER + _FIGHTER if handles else _FIGHTER + _BALL_PLAYER
    return next((wish for wish in wishes if wish in options), options[0])


def _worn_out(player: Player) -> bool:
    harm = player.injuries.count(NIGGLE) + sum(player.losses.values())
    harm += player.losses.get("st", 0) + player.losses.get("ag", 0)
    return harm >= 2 + player.advances


class _Office:
    def __init__(self, catalogue: Catalogue, roster: Roster, dice: Dice) -> None:
        self.catalogue, self.dice = catalogue, dice
        self.gold, self.stock = roster.treasury, Counter(roster.stock)
        self.players = roster.active
        self.errands: list[Errand] = []

    def affordable(self) -> list[Position]:
        """From the cheapest."""
        catalogue = self.catalogue
        held = Counter(player.position for player in self.players)
        places = Counter(dict(catalogue.groups))
        for position in catalogue.positions:
            places[position.group] -= held[position.name]
        return [
            position
            for position in sorted(catalogue.positions, key=lambda position: position.price)
            if position.price <= self.gold
            and held[position.name] < position.most
            and (not position.group or places[position.group] > 0)
        ]

    def hire_up_to(self, size: int) -> None:
        """The best player that still leaves the money for the rest."""
        while (short := min(size, self.catalogue.most) - len(self.players)) > 0:
            if not (positions := self.affordable()):
                return
            spare = self.gold - positions[0].price * (short - 1)
            within = [position for position in positions if position.price <= spare]
            self.hire(within[-1] if within else positions[0])

    def hire(self, position: Position) -> None:
        roles = Counter(player.role for player in self.players)
        role = min((FORWARD, MIDFIELDER, DEFENDER), key=roles.__getitem__)
        if position.profile["ag"] < 3:
            role = DEFENDER
        if not roles[RUCKMAN]:
            role = RUCKMAN
        worn = {player.number for player in self.players}
        number = min(set(range(1, len(worn) + 2)) - worn)
        name = name_for(self.catalogue.race, bool(position.group), self.dice)
        self.errands.append(Pick(position.name, {"name": name, "number": number, "role": role}))
        self.players.append(
            Player(id=0, name=name, number=number, position=position.name, role=role)
        )
        self.gold -= position.price

    def buy(self, key: str, up_to: int) -> None:
        for item in self.catalogue.items:
            if item.key == key and (price := item.later_price) is not None:
                while self.stock[key] < min(up_to, item.most) and price <= self.gold:
                    self.errands.append(Buy(key))
                    self.stock[key] += 1
                    self.gold -= price

    def name_a_ruckman(self) -> None:
        if self.players and all(player.role != RUCKMAN for player in self.players):
            strongest = max(self.players, key=lambda player: (player.stat("st"), player.stat("av")))
            self.errands.append(Amend(strongest.id, {"role": RUCKMAN}))
            self.players[self.players.index(strongest)] = replace(strongest, role=RUCKMAN)

    def replace_the_worn_out(self) -> None:
        for player in list(self.players):
            if _worn_out(player) and player.role != RUCKMAN and player.price <= self.gold:
                size = len(self.players)
                self.errands.append(Release(player.id))
                self.players.remove(player)
                self.hire_up_to(size)


def shopping(catalogue: Catalogue, roster: Roster, dice: Dice) -> list[Errand]:
    """A full side comes first, and the team saves up for it. Then an apothecary, re-rolls,
    reserves and staff."""
    office = _Office(catalogue, roster, dice)
    office.name_a_ruckman()
    office.hire_up_to(catalogue.fewest)
    if len(office.players) >= catalogue.fewest:
        office.buy("apothecary", 1)
        office.replace_the_worn_out()
        office.buy("rerolls", 3)
        office.hire_up_to(catalogue.fewest + SPARE_PLAYERS)
    if len(office.players) >= min(catalogue.fewest + SPARE_PLAYERS, catalogue.most):
        office.buy("rerolls", 5)
        if office.stock["rerolls"] >= 5:
            office.hire_up_to(catalogue.most)
            office.buy("coaches", 3)
            office.buy("cheerleaders", 3)
    return office.errands

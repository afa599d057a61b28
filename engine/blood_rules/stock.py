"""A sound, legal roster for any race, on any budget and roster table."""

from collections import Counter
from collections.abc import Iterator

from engine.blood_rules.names import name_for
from engine.blood_rules.races import BIG_GUYS
from engine.catalogue import Catalogue, Position
from engine.dice import Dice
from engine.game import Pick, Plan

ROLES = MIDFIELDER, DEFENDER, FORWARD, RUCKMAN = "Midfielder", "Defender", "Forward", "Ruckman"
MOST_EXTRA_SKILLS = 2


class _Shopper:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.items = {item.key: item for item in catalogue.items}
        self.cheapest_first = sorted(catalogue.positions, key=lambda position: position.price)
        self.players: list[Position] = []
        self.put_by = 0
        self.stock = Counter({item.key: item.least for item in catalogue.items})

    def left(self) -> int:
        stock = sum(self.items[key].price * count for key, count in self.stock.items())
        wages = sum(position.price for position in self.players)
        return self.catalogue.budget - stock - wages - self.put_by

    def has_room(self, position: Position) -> bool:
        big_guys = sum(held.group == BIG_GUYS for held in self.players)
        if position.group and big_guys >= dict(self.catalogue.groups)[BIG_GUYS]:
            return False
        return self.players.count(position) < position.most

    def fill_to(self, size: int, *, on_credit: bool = False) -> None:
        for position in self.cheapest_first:
            while len(self.players) < min(size, self.catalogue.most) and self.has_room(position):
                if position.price > self.left() and not on_credit:
                    return
                self.players.append(position)

    def buy(self, key: str, up_to: int) -> None:
        if item := self.items.get(key):
            while self.stock[key] < min(up_to, item.most) and item.price <= self.left():
                self.stock[key] += 1

    def upgrade(self, positions: list[Position]) -> None:
        """Swaps one of the cheapest players for each of these, where the money allows."""
        for position in positions:
            if not self.players:
                return
            cheapest = min(self.players, key=lambda held: held.price)
            if self.has_room(position) and 0 < position.price - cheapest.price <= self.left():
                self.players[self.players.index(cheapest)] = position


def extra_skill_price(position: Position) -> int:
    return 20_000 if position.group else 10_000


def stock_plan(catalogue: Catalogue, dice: Dice, *, finalist: bool = False) -> Plan:
    shop = _Shopper(catalogue)
    shop.put_by = catalogue.budget // 20 if finalist else 0
    big_guys = [position for position in shop.cheapest_first if position.group]
    specialists = [position for position in shop.cheapest_first if not position.group]
    shop.fill_to(catalogue.fewest, on_credit=True)
    shop.buy("rerolls", 2)
    shop.buy("fan_factor", 3)
    shop.upgrade(big_guys[-1:])
    shop.upgrade(specialists)
    shop.upgrade(specialists)
    shop.buy("apothecary", 1)
    shop.buy("rerolls", 3)
    shop.buy("fan_factor", 5)
    for _ in range(7):
        shop.upgrade(specialists)
    shop.fill_to(catalogue.most)
    shop.upgrade(big_guys * 2)
    for key, up_to in (("rerolls", 5), ("fan_factor", 9), ("coaches", 3), ("cheerleaders", 3)):
        shop.buy(key, up_to)
    names: list[str] = []
    picks = []
    lineup = list(_with_roles(shop.players))
    for number, (position, role) in enumerate(lineup, 1):
        while (name := name_for(catalogue.race, bool(position.group), dice)) in names:
            continue
        names.append(name)
        picks.append(Pick(position.name, {"name": name, "number": number, "role": role}))
    if finalist:
        extras = _extra_skills([position for position, _ in lineup], shop.left() + shop.put_by)
        picks = [
            pick._replace(values={**pick.values, "extra_skills": extras[place]})
            for place, pick in enumerate(picks)
        ]
    return Plan(catalogue.race, picks, dict(shop.stock))


def _extra_skills(players: list[Position], gold: int) -> Counter[int]:
    """By place in the list: one each from the dearest down, and then a second."""
    extras: Counter[int] = Counter()
    dearest_first = sorted(enumerate(players), key=lambda one: -one[1].price)
    for place, position in dearest_first * MOST_EXTRA_SKILLS:
        if (price := extra_skill_price(position)) <= gold:
            gold -= price
            extras[place] += 1
    return extras


def _with_roles(players: list[Position]) -> Iterator[tuple[Position, str]]:
    """The strongest rucks, the best kicks go forward, and the quickest others run the middle."""
    left = list(players)
    third = (len(left) - 1) // 3
    for role, count, stats in (
        (RUCKMAN, 1, ("st", "av")),
        (FORWARD, third, ("ag", "ma")),
        (MIDFIELDER, third, ("ma", "ag")),
        (DEFENDER, len(left), ("st", "av")),
    ):
        left.sort(key=lambda position: [-position.profile[stat] for stat in stats])
        yield from ((position, role) for position in left[:count])
        del left[:count]

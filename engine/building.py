"""Turning picks into a team, within the budget and every limit."""

from collections import Counter
from typing import NamedTuple

from engine.catalogue import Catalogue, Position
from engine.changes import Change, Found, Gold, Join, Stock, apply
from engine.errors import Refusal
from engine.fields import Field, read_all
from engine.game import NAME, NUMBER, Game, Limit, Pick, Plan
from engine.report import Rules
from engine.roster import Player, Roster


class Costing(NamedTuple):
    """A plan, priced and checked."""

    changes: list[Change]
    roster: Roster
    spent: int
    limits: list[Limit]
    faults: list[str]
    errors: dict[int, Refusal]  # by the index of the pick


def pick_fields(game: Game, rules: Rules, position: Position, founding: bool) -> list[Field]:
    return [NUMBER, NAME, *game.recruit_fields(rules, position, founding)]


def recruit(
    game: Game, rules: Rules, catalogue: Catalogue, pick: Pick, *, id: int, founding: bool
) -> tuple[Player, int]:
    """A new player, and what he costs."""
    position = catalogue.position(pick.position)
    values = read_all(pick_fields(game, rules, position, founding), pick.values)
    for field in (NAME, NUMBER):
        if not values[field.name]:
            raise Refusal(f"Give this {position.name} a {field.name}.", field=field.name)
    player = Player(
        id=id,
        name=str(values["name"]),
        number=int(values["number"]),
        position=position.name,
        price=position.price,
        base=dict(position.profile),
        skills=list(position.skills),
        categories=list(position.categories),
    )
    return player, game.recruit(player, position, values)


def cost_plan(game: Game, rules: Rules, plan: Plan) -> Costing:
    catalogue = game.catalogue(rules, plan.race)
    changes: list[Change] = [Found(plan.race)]
    errors = {}
    spent = 0
    for index, pick in enumerate(plan.picks):
        try:
            player, cost = recruit(game, rules, catalogue, pick, id=index + 1, founding=True)
        except Refusal as refusal:
            errors[index] = refusal
            # A stand-in keeps the budget and the limits right while a field is being mended.
            stand_in = Pick(pick.position, {"name": "?", "number": 1})
            player, cost = recruit(game, rules, catalogue, stand_in, id=index + 1, founding=True)
            player.number = -player.id
        changes.append(Join(player))
        spent += cost
    for key, count in plan.stock.items():
        if count < 0:
            raise Refusal(f"{catalogue.item(key).label} cannot be below 0.")
        spent += catalogue.item(key).price * count
        if count:
            changes.append(Stock(key, count))
    changes.append(Gold(catalogue.budget - spent))
    roster = Roster()
    apply(roster, changes)
    found = limits(game, rules, roster, founding=True)
    faults = [fault for limit in found if (fault := breach(limit, founding=True))]
    if spent > catalogue.budget:
        faults.insert(0, f"That is {spent - catalogue.budget:,} {game.words.gold} over the budget.")
    return Costing(changes, roster, spent, found, faults, errors)


def limits(game: Game, rules: Rules, roster: Roster, *, founding: bool = False) -> list[Limit]:
    catalogue = game.catalogue(rules, roster.race)
    players = roster.active
    held: Counter[str] = Counter()
    for player in players:
        held[player.position] += player.count
    found = [Limit(game.words.players.capitalize(), held.total(), catalogue.most, catalogue.fewest)]
    found += [Limit(p.name, held[p.name], p.most) for p in catalogue.positions]
    for group, most in catalogue.groups:
        used = sum(held[p.name] for p in catalogue.positions if p.group == group)
        found.append(Limit(group, used, most))
    # What only a new team can buy, such as fan factor, may grow past its limit by playing.
    items = [item for item in catalogue.items if founding or item.later_price is not None]
    found += [Limit(i.label, roster.stock.get(i.key, 0), i.most, i.least) for i in items]
    worn = Counter(player.number for player in players)
    found += [
        Limit(f"Wearing No. {n}", count, 1, too_many=f"Only one can wear No. {n}.")
        for n, count in worn.items()
        if count > 1
    ]
    return found + game.limits(rules, roster)


def breach(limit: Limit, *, founding: bool) -> str:
    if limit.used > limit.most:
        usual = f"{limit.label}: {limit.used}, but the most allowed is {limit.most}."
        return limit.too_many or usual
    if limit.used < limit.least and (founding or limit.lasting):
        return f"{limit.label}: {limit.used}, but there must be at least {limit.least}."
    return ""


def worsened(before: list[Limit], after: list[Limit]) -> list[Limit]:
    """The limits that a change breaks, or breaks by more. An old breach blocks nothing else."""

    def excess(limit: Limit) -> int:
        return max(0, limit.used - limit.most, limit.least - limit.used if limit.lasting else 0)

    old = {limit.label: excess(limit) for limit in before}
    return [limit for limit in after if excess(limit) > old.get(limit.label, 0)]

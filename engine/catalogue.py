"""What a team of one race may buy, and a commissioner's edits to it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.errors import Refusal
from engine.fields import Field

MOST_GOLD = 100_000_000


class Position(NamedTuple):
    name: str
    price: int
    most: int
    profile: dict[str, int]
    skills: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    group: str = ""  # positions that share a limit, such as Big Guys
    unconfirmed: tuple[str, ...] = ()  # figures that the published text has lost


class Item(NamedTuple):
    key: str
    label: str
    price: int
    later_price: int | None  # None where only a new team can buy it
    least: int = 0
    most: int = 20
    help: str = ""


class Catalogue(NamedTuple):
    race: str
    budget: int
    fewest: int
    most: int
    positions: tuple[Position, ...]
    items: tuple[Item, ...] = ()
    groups: tuple[tuple[str, int], ...] = ()  # (group, the most allowed)
    blurb: str = ""

    def position(self, name: str) -> Position:
        for position in self.positions:
            if position.name == name:
                return position
        raise Refusal(f"A {self.race} team cannot hire a “{name[:40]}”.", field="position")

    def item(self, key: str) -> Item:
        for item in self.items:
            if item.key == key:
                return item
        raise Refusal(f"A {self.race} team cannot buy “{key[:40]}”.")


def position_fields(position: Position) -> list[Field]:
    """What a commissioner can edit, with the position's own figures as the defaults."""
    name = position.name
    return [
        Field(f"{name}.most", "Most", default=position.most),
        Field(f"{name}.price", "Price", default=position.price, most=MOST_GOLD),
        *(
            Field(f"{name}.{stat}", stat.upper(), default=value, least=min(1, value), most=20)
            for stat, value in position.profile.items()
        ),
        Field(f"{name}.skills", "Skills", "text", ", ".join(position.skills), most=200),
    ]


def item_field(item: Item) -> Field:
    least = min(1, item.price)
    return Field(f"{item.key}.price", item.label, default=item.price, least=least, most=MOST_GOLD)


def split_skills(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def edited(catalogue: Catalogue, edits: Mapping[str, Any]) -> Catalogue:
    if not edits:
        return catalogue

    def position(old: Position) -> Position:
        skills = edits.get(f"{old.name}.skills")
        return old._replace(
            most=edits.get(f"{old.name}.most", old.most),
            price=edits.get(f"{old.name}.price", old.price),
            profile={s: edits.get(f"{old.name}.{s}", v) for s, v in old.profile.items()},
            skills=old.skills if skills is None else split_skills(skills),
        )

    def item(old: Item) -> Item:
        price = edits.get(f"{old.key}.price", old.price)
        later = old.later_price and old.later_price * price // old.price
        return old._replace(price=price, later_price=later)

    return catalogue._replace(
        positions=tuple(map(position, catalogue.positions)), items=tuple(map(item, catalogue.items))
    )

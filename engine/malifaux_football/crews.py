"""Typing a crew in, and suggested crews. Every model here is invented: no official card is."""

from collections.abc import Mapping

from engine.catalogue import Catalogue, Position
from engine.dice import Dice
from engine.fields import Field, Value
from engine.game import Pick, Plan, Term
from engine.invented import invent
from engine.malifaux_football.figures import MELEE, RANGED, USE_SOULSTONE
from engine.malifaux_football.flips import MOST_SOULSTONES, read_damage
from engine.measured import choice
from engine.roster import Player

FACTIONS = ("Guild", "Resurrectionists", "Arcanists", "Neverborn", "Outcasts", "Ten Thunders")
MOST_MODELS = 30
STATS = (
    Term("ht", "Height", "Ht", "At 3 or more, it flips two cards when a shot comes into melee"),
    Term("df", "Defence", "Df", "Against strikes"),
    Term("wp", "Willpower", "Wp", "Against spells and morale"),
    Term("wd", "Wounds", "Wd", "Lost before it is killed"),
)
MASTER = Position("Master", 0, 1, {"ht": 2, "df": 5, "wp": 6, "wd": 10})
MINION = Position("Minion", 4, MOST_MODELS, {"ht": 2, "df": 4, "wp": 4, "wd": 6})
CACHE = Field("cache", "Soulstone cache", most=MOST_SOULSTONES)
_CARD = (
    choice("base", "Base", {size: f"{size} mm" for size in ("30", "40", "50")}),
    Field("melee_range", "Melee range, in inches", default=1, most=6),
    MELEE._replace(default="1/2/3"),
    RANGED,
    USE_SOULSTONE,
)
_NAMES = (
    "Barnaby Clementine Dorcas Ezekiel Fenella Gideon Hester Ignatius Lavinia Obadiah Prudence",
    "Blackdamp Coalbrook Dunmarsh Fogwell Gallowglass Hollowpenny Inkpot Rookery Tallow Wick",
)
_MINIONS: tuple[Mapping[str, object], ...] = (
    {"price": 7, "ht": 3, "df": 3, "wd": 9, "base": "50", "melee_range": 2, "melee": "3/4/6"},
    {"price": 6, "df": 5, "wp": 5, "melee": "1/2/3", "ranged": "2/4/5"},
    {"price": 5, "wd": 7, "base": "40", "melee_range": 2, "melee": "2/3/5"},
    {"price": 4, "melee": "2/3/4", "ranged": "1/2/4"},
    {"price": 3, "ht": 1, "df": 6, "wp": 3, "wd": 4, "melee": "1/2/4"},
)


def card_fields(position: str) -> tuple[Field, ...]:
    """What a model's card says, besides its cost and stats."""
    if position == MASTER.name:
        return (*_CARD[:-1], USE_SOULSTONE._replace(default=True), CACHE)
    return _CARD


def stat_fields(figures: Mapping[str, int]) -> tuple[Field, ...]:
    return tuple(
        Field(s.key, s.label, default=figures[s.key], least=1, most=9 if s.key == "ht" else 30)
        for s in STATS
    )


def read_card(position: str, values: Mapping[str, Value]) -> dict[str, Value]:
    card = {field.name: values[field.name] for field in card_fields(position)}
    for attack in (MELEE.name, RANGED.name):
        card[attack] = str(read_damage(str(card[attack]), attack) or "")
    return card


def describe(model: Player) -> list[str]:
    card = model.details
    phrases = [
        model.price and f"cost {model.price}",
        f"{card['base']} mm base",
        card["melee"] and f'melee {card["melee"]} at {card["melee_range"]}"',
        card["ranged"] and f"ranged {card['ranged']}",
        card["use_soulstone"] and "Use Soulstone",
        card.get("cache") and f"cache {card['cache']}",
    ]
    return [str(phrase) for phrase in phrases if phrase]


def name_for(dice: Dice) -> str:
    return invent(dice, *(words.split() for words in _NAMES))


def stock_plan(catalogue: Catalogue, dice: Dice) -> Plan:
    master = {"price": 0, "melee": "2/3/5", "ranged": "2/3/4", "cache": 3}
    cards: list[tuple[Position, Mapping[str, object]]] = [(MASTER, master)]
    left = catalogue.budget
    for card in _MINIONS * 3:
        if (price := int(str(card["price"]))) <= left:
            cards.append((MINION, card))
            left -= price
    names: dict[str, None] = {}
    while len(names) < len(cards):
        names[name_for(dice)] = None
    picks = [
        Pick(position.name, {**card, "number": number, "name": name})
        for number, (name, (position, card)) in enumerate(zip(names, cards, strict=True), 1)
    ]
    return Plan(catalogue.race, picks, {})

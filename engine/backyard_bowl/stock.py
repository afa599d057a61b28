"""Suggested warbands, with invented names."""

from collections.abc import Container

from engine.backyard_bowl.warbands import HENCHMEN, MERCENARIES, OTHER, SKAVEN, TYPES
from engine.catalogue import Catalogue, Position
from engine.dice import Dice
from engine.game import Pick, Plan
from engine.invented import invent

_MEN = (
    "Albrecht Bruno Cuno Detlef Emmerich Falko Gernot Hartwig Ingo Jost Kaspar Lorenz Moritz Otwin",
    "Aschbach Brotmann Dunkelhof Eisenzahn Fassbein Grauwald Hopfner Kesselring Lehmfuss Rabenau",
)
_RATS = (
    "Chitt Fesk Gnarrit Hisk Krizzik Nirrit Quirch Rikkit Sneev Tzikk Vritch Weezik Yitch Zeek",
    "Ashwhisker Blacksnout Cinderpaw Drainlurk Gutternip Halftail Mouldfur Quickgnaw Rustfang",
)
_GROUPS = (
    "Alley Bridge Cellar Chimney Dockside Gallows Gutter Lantern Market Rooftop Tannery Wellhead",
    "Bruisers Dodgers Hooligans Layabouts Louts Prowlers Rowdies Scrappers Sluggers Strays",
)
# In the order of hiring, so that a small budget still buys a leader and the fewest allowed.
_ORDERS = {
    MERCENARIES: (
        ("Mercenary Captain", 1),
        *[("Youngblood", 1)] * 2,
        *[("Champion", 1)] * 2,
        ("Warrior", 3),
        ("Marksman", 2),
        ("Swordsman", 2),
    ),
    SKAVEN: (
        ("Skaven Assassin Adept", 1),
        *[("Night Runner", 1)] * 2,
        ("Eshin Sorcerer", 1),
        ("Black Skaven", 1),
        ("Verminkin", 4),
        ("Verminkin", 3),
        ("Giant Rat", 2),
    ),
    OTHER: (("Typed-in leader", 1), *[("Typed-in hero", 1)] * 3, *[("Typed-in henchmen", 4)] * 2),
}


def _unused(lists: tuple[str, str], dice: Dice, taken: Container[object]) -> str:
    """Each pair of lists makes more names than a warband has warriors."""
    while (name := invent(dice, *(words.split() for words in lists))) in taken:
        pass
    return name


def hero_name(race: str, dice: Dice, taken: Container[object]) -> str:
    return _unused(_RATS if race == SKAVEN else _MEN, dice, taken)


def name_for(race: str, position: Position, dice: Dice, taken: Container[object] = ()) -> str:
    if TYPES[position.name].role == HENCHMEN:
        return _unused(_GROUPS, dice, taken)
    return hero_name(race, dice, taken)


def stock_plan(catalogue: Catalogue, dice: Dice) -> Plan:
    picks: list[Pick] = []
    gold, hired = catalogue.budget, dict.fromkeys(TYPES, 0)
    for name, wanted in _ORDERS[catalogue.race]:
        position = catalogue.position(name)
        count = min(wanted, position.most - hired[name], gold // (position.price or 1))
        if count < 1:
            continue
        gold -= count * position.price
        hired[name] += count
        taken = {pick.values["name"] for pick in picks}
        called = name_for(catalogue.race, position, dice, taken)
        picks.append(Pick(name, {"number": len(picks) + 1, "name": called, "count": count}))
    return Plan(catalogue.race, picks, {})

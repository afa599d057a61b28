"""The roster table: the sixteen races and the Big Guys that they may hire."""

from typing import NamedTuple

from engine.catalogue import Position, split_skills

BIG_GUYS = "Big Guys"
STATS = ("ma", "st", "ag", "av")
_CATEGORIES = {"G": "General", "A": "Agility", "S": "Strength", "P": "Passing"}


class Race(NamedTuple):
    club: str
    land: str
    reroll_price: int
    positions: tuple[Position, ...]
    big_guys: tuple[str, ...] = ()
    apothecary: bool = True


def _position(
    name: str,
    most: int,
    thousands: int,
    stats: tuple[int, ...],
    categories: str,
    skills: str,
    unconfirmed: str = "",
) -> Position:
    return Position(
        name=name,
        price=thousands * 1000,
        most=most,
        profile=dict(zip(STATS, stats, strict=True)),
        skills=split_skills(skills),
        categories=tuple(_CATEGORIES[letter] for letter in categories),
        unconfirmed=tuple(unconfirmed.split()),
    )


BIG_GUY_POSITIONS = {
    position.name: position._replace(group=BIG_GUYS)
    for position in (
        _position(
            "Kroxigor", 3, 130, (6, 5, 1, 9), "GS", "Prehensile Tail, Thick Skull, Bone Head"
        ),
        _position(
            "Minotaur",
            3,
            110,
            (5, 5, 2, 8),
            "GS",
            "Mighty Blow, Frenzy, Horns, Thick Skull, Wild Animal",
        ),
        _position(
            "Ogre",
            3,
            120,
            (5, 5, 2, 9),
            "GS",
            "Mighty Blow, Thick Skull, Bone Head, Throw Team-mate",
        ),
        _position(
            "Rat Ogre",
            3,
            130,
            (6, 5, 3, 8),
            "GS",
            "Mighty Blow, Frenzy, Prehensile Tail, Wild Animal",
        ),
        _position(
            "Treeman",
            3,
            110,
            (2, 6, 1, 10),
            "GS",
            "Mighty Blow, Stand Firm, Thick Skull, Take Root, Throw Team-mate",
        ),
        _position(
            "Troll",
            3,
            100,
            (4, 5, 1, 9),
            "GS",
            "Mighty Blow, Always Hungry, Really Stupid, Throw Team-mate, Regenerate",
        ),
    )
}

RACES = {
    "Amazon": Race(
        "Fremantle",
        "Lustria",
        40_000,
        (
            _position("Line", 16, 50, (6, 3, 3, 7), "G", "Dodge"),
            _position("Catcher", 3, 70, (6, 3, 3, 7), "GA", "Dodge, Catch"),
            _position("Thrower", 3, 70, (6, 3, 3, 7), "GP", "Dodge, Pass"),
            _position("Blitzer", 6, 70, (6, 3, 3, 7), "GS", "Dodge, Block"),
        ),
    ),
    "Bretonnian": Race(
        "Essendon",
        "Old World",
        60_000,
        (
            _position("Man-at-Arms", 16, 50, (6, 3, 3, 8), "G", "", "ma st ag av categories"),
            _position(
                "Squire",
                3,
                70,
                (6, 3, 3, 8),
                "GP",
                "Pass, Sure Hands",
                "most ma st ag av categories",
            ),
            _position(
                "Realm Knight",
                3,
                90,
                (7, 3, 3, 8),
                "GA",
                "Nerves of Steel, Dodge",
                "ma st ag av categories",
            ),
            _position(
                "Grail Knight",
                3,
                120,
                (7, 3, 3, 8),
                "GS",
                "Block, Leader, Stand Firm",
                "ma st ag av categories",
            ),
        ),
    ),
    "Chaos": Race(
        "Collingwood",
        "Old World",
        70_000,
        (
            _position("Beastman", 16, 60, (6, 3, 3, 8), "GS", "Horns"),
            _position("Chaos Warrior", 6, 100, (5, 4, 3, 9), "GS", ""),
        ),
        big_guys=("Minotaur", "Ogre", "Troll"),
    ),
    "Chaos Dwarf": Race(
        "Richmond",
        "Old World",
        50_000,
        (
            _position("Hobgoblin", 16, 40, (6, 3, 3, 7), "G", ""),
            _position(
                "Chaos Dwarf", 9, 70, (4, 3, 2, 9), "GS", "Block, Tackle, Thick Skull", "most"
            ),
            _position("Bull Centaur", 3, 130, (6, 4, 2, 9), "GS", "Sprint, Sure Feet, Thick Skull"),
        ),
        big_guys=("Minotaur", "Troll"),
    ),
    "Dark Elf": Race(
        "Port Adelaide",
        "Naggaroth",
        50_000,
        (
            _position("Line", 16, 70, (6, 3, 4, 8), "GA", ""),
            _position("Thrower", 3, 90, (6, 3, 4, 8), "GAP", "Pass"),
            _position("Blitzer", 3, 100, (7, 3, 4, 8), "GA", "Block"),
            _position("Witch Elf", 3, 110, (7, 3, 4, 7), "GA", "Frenzy, Dodge, Jump Up"),
        ),
    ),
    "Dwarf": Race(
        "Melbourne",
        "Old World",
        40_000,
        (
            _position("Long Beard", 16, 70, (4, 3, 2, 9), "GS", "Block, Tackle, Thick Skull"),
            _position("Runner", 3, 80, (6, 3, 3, 8), "GP", "Sure Hands, Thick Skull"),
            _position("Blitzer", 3, 80, (5, 3, 3, 9), "GS", "Block, Thick Skull"),
            _position(
                "Troll Slayer", 3, 90, (5, 3, 2, 8), "GS", "Block, Frenzy, Dauntless, Thick Skull"
            ),
        ),
        big_guys=("Ogre",),
    ),
    "Goblin": Race(
        "St Kilda",
        "Old World",
        60_000,
        (_position("Goblin", 25, 40, (6, 2, 3, 7), "GA", "Pass, Dodge, Stunty"),),
        big_guys=("Ogre", "Troll"),
    ),
    "Halfling": Race(
        "Carlton",
        "Old World",
        60_000,
        (_position("Halfling", 24, 30, (5, 2, 3, 6), "GA", "Pass, Dodge, Stunty"),),
        big_guys=("Ogre", "Treeman"),
    ),
    "High Elf": Race(
        "Adelaide",
        "Ulthuan",
        50_000,
        (
            _position("Line", 16, 70, (6, 3, 4, 8), "GA", ""),
            _position("Phoenix Warrior", 3, 80, (6, 3, 4, 8), "GAP", "Pass"),
            _position("Lion Warrior", 3, 90, (8, 3, 4, 7), "GA", "Catch"),
            _position("Dragon Warrior", 3, 100, (7, 3, 4, 8), "GA", "Block"),
        ),
    ),
    "Human": Race(
        "Hawthorn",
        "Old World",
        50_000,
        (
            _position("Line", 16, 50, (6, 3, 3, 8), "G", ""),
            _position("Catcher", 6, 70, (8, 2, 3, 7), "GA", "Catch, Dodge", "most"),
            _position("Thrower", 3, 70, (6, 3, 3, 8), "GP", "Sure Hands, Pass"),
            _position("Blitzer", 6, 90, (7, 3, 3, 8), "GS", "Block"),
        ),
        big_guys=("Ogre",),
    ),
    "Lizardmen": Race(
        "West Coast",
        "Lustria",
        60_000,
        (
            _position("Skink", 16, 60, (8, 2, 3, 7), "GA", "Dodge, Stunty"),
            _position("Saurus", 9, 80, (6, 4, 1, 9), "GS", ""),
        ),
        big_guys=("Kroxigor",),
    ),
    "Norse": Race(
        "Brisbane",
        "Norsca",
        60_000,
        (
            _position("Line", 16, 50, (6, 3, 3, 7), "G", "Block"),
            _position("Catcher", 3, 70, (6, 3, 3, 7), "GA", "Block, Catch"),
            _position("Thrower", 3, 70, (6, 3, 3, 7), "GP", "Block, Pass"),
            _position("Blitzer", 6, 90, (6, 3, 3, 7), "GS", "Block, Jump Up, Frenzy"),
        ),
        big_guys=("Minotaur", "Ogre"),
    ),
    "Orc": Race(
        "Western Bulldogs",
        "Old World",
        60_000,
        (
            _position("Line", 16, 50, (5, 3, 3, 9), "G", ""),
            _position("Thrower", 3, 70, (5, 3, 3, 8), "GP", "Pass, Sure Hands"),
            _position("Black Orc", 6, 80, (4, 4, 2, 9), "GS", ""),
            _position("Blitzer", 6, 80, (6, 3, 3, 9), "GS", "Block", "most"),
        ),
        big_guys=("Ogre", "Troll"),
    ),
    "Skaven": Race(
        "Sydney",
        "Dark Lands",
        60_000,
        (
            _position("Line", 16, 50, (7, 3, 3, 7), "G", ""),
            _position("Thrower", 3, 70, (7, 3, 3, 7), "GP", "Sure Hands, Pass"),
            _position("Gutter Runner", 6, 80, (9, 2, 4, 7), "GA", "Dodge"),
            _position("Storm Vermin", 3, 90, (7, 3, 3, 8), "GS", "Block"),
        ),
        big_guys=("Rat Ogre",),
    ),
    "Undead": Race(
        "Geelong",
        "Old World",
        70_000,
        (
            _position("Skeleton", 16, 30, (5, 3, 2, 7), "G", "Regenerate", "most"),
            _position("Zombie", 12, 30, (4, 3, 2, 8), "G", "Regenerate"),
            _position("Ghoul", 4, 70, (7, 3, 3, 7), "GA", "Dodge"),
            _position("Wight", 4, 90, (6, 3, 3, 8), "G", "Block, Regenerate"),
            _position("Mummy", 2, 100, (3, 5, 1, 9), "GS", "Mighty Blow, Regenerate"),
        ),
        apothecary=False,
    ),
    "Wood Elf": Race(
        "Kangaroos",
        "Old World",
        50_000,
        (
            _position("Line", 16, 70, (7, 3, 4, 7), "GA", ""),
            _position("Passer", 3, 90, (7, 3, 4, 7), "GAP", "Pass"),
            _position("Catcher", 6, 90, (9, 2, 4, 7), "GA", "Catch, Dodge"),
            _position("Wardancer", 3, 120, (8, 3, 4, 7), "GA", "Block, Dodge, Leap"),
        ),
        big_guys=("Treeman",),
    ),
}

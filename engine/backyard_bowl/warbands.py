"""The stock warbands, and the blank types that any other warrior is typed into."""

from typing import NamedTuple

from engine.catalogue import Position

STATS = ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld")
LEADER, HERO, HENCHMEN = "Leader", "Hero", "Henchmen"
MERCENARIES, SKAVEN, OTHER = "Mercenaries", "Skaven", "Any other warband"
FEWEST, MOST_HEROES, GROUP_SIZE = 3, 6, 5
MOST = {MERCENARIES: 15, SKAVEN: 20, OTHER: 40}


def profile(figures: str) -> dict[str, int]:
    return dict(zip(STATS, map(int, figures.split()), strict=True))


MAXIMUMS = {
    "Human": "4 6 6 4 4 3 6 4 9",
    "Elf": "5 7 7 4 4 3 9 4 10",
    "Dwarf": "3 7 6 4 5 3 5 4 10",
    "Ogre": "6 6 5 5 5 5 6 5 9",
    "Halfling": "4 5 7 3 3 3 9 4 10",
    "Beastman": "5 7 6 4 5 4 6 4 9",
    "Centigor": "9 7 6 4 5 4 6 4 9",
    "Orc": "4 6 6 4 5 3 5 4 9",
    "Goblin": "4 5 6 4 4 3 6 4 7",
    "Possessed": "6 8 0 6 6 4 7 5 10",
    "Vampire": "6 8 6 7 6 4 9 4 10",
    "Skaven": "6 6 6 4 4 3 7 4 7",
    "Ghoul": "5 5 2 4 5 3 5 5 7",
}

SKILL_LISTS = {
    "Combat": (
        "Strike to Injure",
        "Combat Master",
        "Weapons Training",
        "Web of Steel",
        "Expert Swordsman",
        "Step Aside",
    ),
    "Shooting": (
        "Eagle Eyes",
        "Quick Shot",
        "Pistolier",
        "Weapons Expert",
        "Nimble",
        "Trick Shooter",
        "Hunter",
        "Knife-Fighter",
    ),
    "Academic": (
        "Battle Tongue",
        "Sorcery",
        "Streetwise",
        "Haggle",
        "Arcane Lore",
        "Wyrdstone Hunter",
        "Warrior Wizard",
    ),
    "Strength": (
        "Mighty Blow",
        "Pit Fighter",
        "Resilient",
        "Fearsome",
        "Strongman",
        "Unstoppable Charge",
    ),
    "Speed": (
        "Leap",
        "Sprint",
        "Acrobat",
        "Lightning Reflexes",
        "Jump Up",
        "Dodge",
        "Scale Sheer Surfaces",
    ),
}


class Stock(NamedTuple):
    name: str
    role: str
    figures: str
    gold: int
    experience: int = 0
    most: int = 40
    kind: str = "ordinary"
    large: bool = False
    caster: str = "none"
    learns: bool = True

    @property
    def position(self) -> Position:
        lists = () if self.role == HENCHMEN else tuple(SKILL_LISTS)
        return Position(self.name, self.gold, self.most, profile(self.figures), categories=lists)


_ORDINARY = "4 3 3 3 3 1 3 1 7"
TYPED_IN = (
    Stock("Typed-in leader", LEADER, _ORDINARY, 0, most=1),
    Stock("Typed-in hero", HERO, _ORDINARY, 0, most=MOST_HEROES),
    Stock("Typed-in henchmen", HENCHMEN, _ORDINARY, 0),
)
WARBANDS = {
    MERCENARIES: (
        Stock("Mercenary Captain", LEADER, "4 4 4 3 3 1 4 1 8", 60, 20, 1),
        Stock("Champion", HERO, "4 4 3 3 3 1 3 1 7", 35, 8, 2),
        Stock("Youngblood", HERO, "4 2 2 3 3 1 3 1 6", 15, 0, 2),
        Stock("Warrior", HENCHMEN, _ORDINARY, 25),
        Stock("Marksman", HENCHMEN, _ORDINARY, 25, 0, 7),
        Stock("Swordsman", HENCHMEN, "4 4 3 3 3 1 3 1 7", 35, 0, 5),
    ),
    SKAVEN: (
        Stock("Skaven Assassin Adept", LEADER, "6 4 4 4 3 1 5 1 7", 60, 20, 1),
        Stock("Eshin Sorcerer", HERO, "5 3 3 3 3 1 4 1 6", 45, 8, 1, caster="wizard"),
        Stock("Black Skaven", HERO, "6 4 3 4 3 1 5 1 6", 40, 8, 2),
        Stock("Night Runner", HERO, "6 2 3 3 3 1 4 1 4", 20, 0, 2),
        Stock("Verminkin", HENCHMEN, "5 3 3 3 3 1 4 1 5", 20),
        Stock("Giant Rat", HENCHMEN, "6 2 0 3 3 1 4 1 4", 15, kind="animal", learns=False),
        Stock("Rat Ogre", HENCHMEN, "6 3 3 5 5 3 4 3 4", 210, 0, 1, large=True, learns=False),
    ),
    OTHER: (),
}
TYPES = {stock.name: stock for types in (*WARBANDS.values(), TYPED_IN) for stock in types}

"""Names and guernseys for automatic teams."""

from collections.abc import Sequence

from engine.dice import Dice
from engine.invented import invent
from teams.colours import LOOK

_TOWNS = (
    *("Ashgrove", "Bleakmoor", "Cinder Bay", "Dunmarrow", "Emu Gallows", "Fellwater"),
    *("Grimvale", "Hexham", "Ironbark", "Jagged Hill", "Knuckle Flat", "Lichfield"),
    *("Mount Misery", "Nettlebed", "Oxblood", "Port Peril", "Quagmire", "Rotwood"),
    *("Skull Creek", "Tombstone", "Underbridge", "Vile Springs", "Wormwood", "Yawning Gap"),
)
_MASCOTS = (
    *("Adders", "Bunyips", "Butchers", "Crushers", "Dingoes", "Drop Bears", "Goannas", "Harpies"),
    *("Howlers", "Larrikins", "Maulers", "Outlaws", "Ravens", "Razorbacks", "Redbacks"),
    *("Scorpions", "Stompers", "Taipans", "Vultures", "Wreckers", "Wyverns", "Yowies"),
)


def invent_club(taken: Sequence[str], dice: Dice) -> dict[str, str]:
    """A team's identity. Towns and mascots are used again only when they run out."""
    names = [name.casefold() for name in taken]
    towns, mascots = (
        [word for word in words if not any(word.casefold() in name for name in names)] or words
        for words in (_TOWNS, _MASCOTS)
    )
    while (name := invent(dice, towns, mascots)).casefold() in names:
        pass
    return {"name": name} | {key: invent(dice, choices) for key, choices in LOOK.items()}

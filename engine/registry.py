"""The games, by the key that a rulebook stores."""

from engine.backyard_bowl.game import GAME as BACKYARD_BOWL
from engine.blood_rules.game import GAME as BLOOD_RULES
from engine.errors import Refusal
from engine.game import Game
from engine.malifaux_football.game import GAME as MALIFAUX_FOOTBALL

DEFAULT = BLOOD_RULES
GAMES: dict[str, Game] = {
    game.key: game for game in (BLOOD_RULES, BACKYARD_BOWL, MALIFAUX_FOOTBALL)
}


def game_for(key: str) -> Game:
    if key not in GAMES:
        raise Refusal(f"There is no game “{key[:40]}”. The games are {', '.join(GAMES)}.")
    return GAMES[key]

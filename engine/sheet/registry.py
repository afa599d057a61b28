"""Each game's sheet lives in its package, and is loaded only when a match needs it."""

from importlib import import_module
from typing import Any

from engine.game import Game
from engine.sheet.sheet import Sheet


def sheet_for(game: Game) -> type[Sheet[Any]]:
    """`SHEET` in the game's module `sheet`."""
    found: type[Sheet[Any]] = import_module(f"engine.{game.key}.sheet").SHEET
    return found

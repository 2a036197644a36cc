"""Draw, Block and All Fives against the computer, inside a notebook.

The names below are the public interface. The modules that they come from are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import bots
from .bots.calling import autoplay
from .game.match import Match
from .game.moves import IllegalMoveError, Move
from .game.position import Position
from .game.tiles import Tile
from .game.view import View
from .saves.format import SaveError

if TYPE_CHECKING:
    from .bots.advice import analyse
    from .bots.chances import odds
    from .classroom.replay import Replay
    from .classroom.tournaments import tournament
    from .widget.dominoes import Dominoes
else:
    # These need NumPy or ipywidgets, which take longer to import than all the rest.
    _LAZY = {
        "analyse": "bots.advice",
        "odds": "bots.chances",
        "Replay": "classroom.replay",
        "tournament": "classroom.tournaments",
        "Dominoes": "widget.dominoes",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Dominoes",
    "IllegalMoveError",
    "Match",
    "Move",
    "Position",
    "Replay",
    "SaveError",
    "Tile",
    "View",
    "analyse",
    "autoplay",
    "bots",
    "odds",
    "tournament",
]

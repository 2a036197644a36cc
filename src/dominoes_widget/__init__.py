"""Dominoes against the computer, inside a notebook.

The names below are the public interface. The modules that they come from are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import bots
from .autoplay import autoplay
from .game.moves import IllegalMoveError, Move
from .game.position import Position
from .game.rules import Rules
from .game.tiles import TILES, Tile
from .game.view import View
from .match import Match
from .saves.format import SaveError

if TYPE_CHECKING:
    from .inference.odds import odds
    from .reviews.analyse import analyse
    from .reviews.progress import progress
    from .reviews.review import review
    from .reviews.solve import solve
    from .saves.listing import saved_matches
    from .simulation.simulate import simulate
    from .tournaments.tournament import tournament
    from .widget.dominoes import Dominoes
    from .widget.exercise import Exercise
    from .widget.replay import Replay
else:
    # These need NumPy or ipywidgets, which take longer to import than all the rest.
    _LAZY = {
        "analyse": "reviews.analyse",
        "odds": "inference.odds",
        "Exercise": "widget.exercise",
        "progress": "reviews.progress",
        "Replay": "widget.replay",
        "review": "reviews.review",
        "saved_matches": "saves.listing",
        "simulate": "simulation.simulate",
        "solve": "reviews.solve",
        "tournament": "tournaments.tournament",
        "Dominoes": "widget.dominoes",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__ = "0.4.0"

__all__ = [
    "TILES",
    "Dominoes",
    "Exercise",
    "IllegalMoveError",
    "Match",
    "Move",
    "Position",
    "Replay",
    "Rules",
    "SaveError",
    "Tile",
    "View",
    "analyse",
    "autoplay",
    "bots",
    "odds",
    "progress",
    "review",
    "saved_matches",
    "simulate",
    "solve",
    "tournament",
]

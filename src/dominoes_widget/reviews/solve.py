"""`solve`: the exact value of every move, when every tile is known."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..bots.calls import CALLED
from ..bots.search.solver import Solver
from ..game.moves import IllegalMoveError
from ..game.position import Position
from ..game.view import View
from ..game.wording import quoted
from ..match import Match

if TYPE_CHECKING:
    import pandas as pd

MAX_POSITIONS = 3_000_000  # about ten seconds, and half a gigabyte


def solve(position: Position | Match) -> pd.DataFrame:
    """Returns a row for each legal move, the best first, if both sides play perfectly.

    Every tile is known, and so is the boneyard's order. Each side plays for the greatest lead at
    the round's end. `net_points` is what the mover's side scores from here on, less what the other
    does, and `moves` is one line of best play after the move. A round with more than 3,000,000
    positions to search raises a ValueError.
    """
    import pandas as pd

    CALLED.add("solve")
    start = _read_position(position)
    solver = Solver(start, MAX_POSITIONS)
    rows = []
    for move in start.legal_moves:
        line, _ = solver.best_line(start, move)
        rows.append((str(move), solver.value(start, move), " ".join(map(str, line))))
    rows.sort(key=lambda row: -row[1])
    return pd.DataFrame(rows, columns=["move", "net_points", "moves"]).set_index("move")


def _read_position(given: object) -> Position:
    position = given.position if isinstance(given, Match) else given
    if isinstance(position, View):
        raise ValueError(
            "solve needs every tile, and a View has one hand. Give it a Match or a Position, "
            "such as one from odds(view).sample(), or give the View to analyse."
        )
    if not isinstance(position, Position):
        raise ValueError(f"position must be a Position or a Match, not {quoted(given)}.")
    if len(position.sides) > 2:
        raise ValueError(
            f"solve needs two sides: two players, or partners. Here {position.players} players "
            "each play for themselves, so no one way to play is the best."
        )
    if position.outcome:
        raise IllegalMoveError("There is no move to make: the round is over.")
    return position

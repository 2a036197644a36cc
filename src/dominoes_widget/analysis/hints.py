"""What `hard` thinks of a view: as a frame, and as a hint in plain words."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..bots.levels import SAMPLES
from ..bots.search import Prospect, prospects
from ..game.moves import Move
from ..game.view import View, missed_numbers, moves_of
from ..game.wording import listed

if TYPE_CHECKING:
    import pandas as pd


def analyse(
    view: View, rng: random.Random | None = None, *, samples: int = SAMPLES
) -> pd.DataFrame:
    """A row for every legal move, the best first: the one that `bots.hard` makes.

    `points` is scored at once. The rest are means over `samples` playouts: the chance to win the
    match (estimated from the scores), the share of rounds won, and points gained less the others'.
    In a short endgame with nothing hidden they are those of perfect play.
    """
    import pandas as pd

    moves_of(view)
    rows = [
        (str(p.move), view.points(p.move), p.wins_match, p.wins_round, p.net_points)
        for p in prospects(view, samples, rng)
    ]
    columns = ["move", "points", "wins_match", "wins_round", "net_points"]
    return pd.DataFrame(rows, columns=columns).set_index("move")


def hint(view: View, names: Sequence[str]) -> tuple[Move, str]:
    """The move of `bots.hard`, and why."""
    first, *others = moves_of(view)
    if first.tile is None:
        return first, f"No tile fits, so you must {first}."
    if not others:
        return first, f"{first.tile} is your only move."
    best, second, *_ = prospects(view, SAMPLES, None)
    reasons = listed(_reasons(view, best.move, names)[:2], "and")
    return best.move, f"Play {_spoken(best.move)}: it {reasons}. {_figures(best, second)}"


def _spoken(move: Move) -> str:
    return f"{move.tile} at the {move.end}" if move.end else str(move.tile)


def _figures(best: Prospect, second: Prospect) -> str:
    if best.is_exact:
        return (
            f"Every tile is known: with best play it nets {best.net_points:+.0f} points; "
            f"{_spoken(second.move)} nets {second.net_points:+.0f}."
        )
    return (
        f"It won {best.wins_round:.0%} of {SAMPLES:,} trial rounds. Your match chance is "
        f"{best.wins_match:.1%}, against {second.wins_match:.1%} with {_spoken(second.move)}."
    )


def _reasons(view: View, move: Move, names: Sequence[str]) -> list[str]:
    """What can be said for a move, the weightiest first."""
    assert move.tile
    ends, next_seat = set(view.ends_after(move) or ()), (view.seat + 1) % view.players
    kept = [tile for tile in view.hand if tile != move.tile]
    reasons = [f"scores {points}"] if (points := view.points(move)) else []
    if not kept:
        reasons.append("goes out")
    if missed := ends & missed_numbers(view, next_seat):
        reasons.append(f"leaves a {max(missed)}, which {names[next_seat]} lacked")
    if move.tile.is_double:
        reasons.append("sheds a double")
    if kept and all(any(number in tile for tile in kept) for number in ends):
        reasons.append("leaves you a tile for either end")
    return [*reasons, f"sheds {move.tile.pips} pips"]

"""What a searching level thinks of each legal move, as a frame."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from ..bots.levels import SAMPLES
from ..bots.search import prospects
from ..game.deals import read_seed
from ..game.view import View, moves_of
from ..game.wording import quoted

if TYPE_CHECKING:
    import pandas as pd

RngLike: TypeAlias = random.Random | np.random.Generator | np.random.RandomState | int | None


def analyse(
    view: View, rng: RngLike = None, *, samples: int = SAMPLES, level: str = "hard"
) -> pd.DataFrame:
    """A row for every legal move, the best first: the one that `level` makes.

    `points` is scored at once. The rest are means over `samples` playouts: the chance to win the
    match (estimated from the scores), the share of rounds won, and points gained less the others'.
    In a short endgame with nothing hidden they are those of perfect play.
    """
    import pandas as pd

    moves_of(view)
    rows = [
        (str(p.move), view.points(p.move), p.wins_match, p.wins_round, p.net_points)
        for p in prospects(view, samples, _read_rng(rng), level)
    ]
    columns = ["move", "points", "wins_match", "wins_round", "net_points"]
    return pd.DataFrame(rows, columns=columns).set_index("move")


def _read_rng(rng: RngLike) -> random.Random | None:
    if rng is None or hasattr(rng, "getrandbits"):  # the `random` module will do too
        return rng  # type: ignore[return-value]
    if isinstance(rng, np.random.Generator | np.random.RandomState):
        return random.Random(rng.bytes(16))
    try:
        return random.Random(read_seed(rng))
    except ValueError:
        raise ValueError(
            f"rng must be a whole number, a random.Random or a NumPy generator, not {quoted(rng)}."
        ) from None

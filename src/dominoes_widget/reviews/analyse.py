"""What a searching level thinks of each legal move, as a frame."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..bots.calls import CALLED
from ..bots.levels import SAMPLES
from ..bots.search.evaluation import evaluate
from ..bots.seeds import RngLike, read_rng
from ..game.view import View, moves_of

if TYPE_CHECKING:
    import pandas as pd


def analyse(
    view: View, rng: RngLike = None, *, samples: int = SAMPLES, level: str = "hard"
) -> pd.DataFrame:
    """Returns a row for every legal move, the best first. That is the one that `level` makes.

    `points` is scored at once. Three estimates follow: the chances to win the match and the round,
    and the points gained less the others'. With nothing hidden they are those of perfect play.
    A chance is 0 or 1 only if that is proved. `error` is the standard error of the gap in
    `wins_match` to the first row: 0 where the gap is proved, and NaN where nothing was sampled.
    """
    import pandas as pd

    CALLED.add("analyse")
    moves_of(view)
    rows = [
        (str(p.move), view.points(p.move), p.wins_match, p.wins_round, p.net_points, p.error)
        for p in evaluate(view, samples, read_rng(rng), level)
    ]
    columns = ["move", "points", "wins_match", "wins_round", "net_points", "error"]
    return pd.DataFrame(rows, columns=columns).set_index("move")

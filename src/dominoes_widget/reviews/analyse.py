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
    """A row for every legal move, the best first: the one that `level` makes.

    `points` is scored at once. The rest are estimates: the chances to win the match and the round,
    and points gained less the others'. In a short endgame with nothing hidden they are those of
    perfect play. A chance is 0 or 1 only if that is proved.
    """
    import pandas as pd

    CALLED.add("analyse")
    moves_of(view)
    rows = [
        (str(p.move), view.points(p.move), p.wins_match, p.wins_round, p.net_points)
        for p in evaluate(view, samples, read_rng(rng), level)
    ]
    columns = ["move", "points", "wins_match", "wins_round", "net_points"]
    return pd.DataFrame(rows, columns=columns).set_index("move")

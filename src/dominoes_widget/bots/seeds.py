"""What the levels and `analyse` take as their source of chance."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, TypeAlias

from ..game.deals import read_seed
from ..game.wording import quoted

if TYPE_CHECKING:
    import numpy as np

RngLike: TypeAlias = "random.Random | np.random.Generator | np.random.RandomState | int | None"


def read_rng(rng: RngLike) -> random.Random | None:
    """Returns a `random.Random` for a seed or any generator, and None for None."""
    if rng is None or hasattr(rng, "getrandbits"):  # the `random` module will do too
        return rng  # type: ignore[return-value]
    if hasattr(rng, "bytes"):  # either of NumPy's generators
        return random.Random(rng.bytes(16))
    try:
        return random.Random(read_seed(rng))
    except ValueError:
        raise ValueError(
            f"rng must be a whole number, a random.Random or a NumPy generator, not {quoted(rng)}."
        ) from None

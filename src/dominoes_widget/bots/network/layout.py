"""Where each game's inputs enter the shared network.

The inputs come in blocks, and a game has only the blocks that mean something there. The shared
network has first-layer rows for every block, and a row for each of the game's `_flags`.
"""

import numpy as np

from ...game.rules import Rules
from ..engine.masks import Floats

SEAT_ROLES = ("next", "across", "partner", "previous")
WIDTHS = {
    "common": 197,  # with the next seat's block
    "fives": 71,
    **dict.fromkeys(SEAT_ROLES[1:], 71),
    **{f"{role} needs": 4 for role in SEAT_ROLES if role != "partner"},
    "arms": 23,
}


def seat_roles(rules: Rules) -> list[str]:
    """Returns what each other seat is to the mover, in the order of play."""
    across = ["partner" if rules.teams else "across"] * (rules.players == 4)
    return ["next", *across, "previous"][: rules.players - 1]


def blocks(rules: Rules) -> list[str]:
    """Returns the game's blocks of inputs, in the order that `Candidates.inputs` gives them."""
    roles = seat_roles(rules)
    needs = [f"{role} needs" for role in roles] * (len(rules.sides) > 2)
    return [
        "common",
        *["fives"] * rules.counts_ends,
        *roles[1:],
        *needs,
        *["arms"] * rules.spinner,
    ]


def projection(rules: Rules, widths: dict[str, int], present: list[str]) -> Floats:
    """Returns the matrix that makes a shared first layer read only the `present` blocks.

    The game's flags never change, so their rows are added to the biases.
    """
    names = np.repeat(list(widths), list(widths.values()))
    rows = np.concatenate([np.flatnonzero(names == name) for name in present])
    biases = [*_flags(rules), 1]
    matrix = np.zeros((len(rows) + 1, len(names) + len(biases)), np.float32)
    matrix[np.arange(len(rows)), rows] = 1
    matrix[-1, len(names) :] = biases
    return matrix


def _flags(rules: Rules) -> list[bool]:
    seats = [rules.players == 3, len(rules.sides) == 4, rules.teams]
    return [rules.draws, rules.counts_ends, rules.spinner, *seats]

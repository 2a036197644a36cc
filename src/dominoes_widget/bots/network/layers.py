"""A small network of dense layers, and the file that holds one."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...game.rules import Rules
from ..engine.masks import Floats
from ..match_equity import MatchEquity
from . import layout

WEIGHTS = Path(__file__).parent / "weights"
SHARED = "shared"
# The rules under which the networks were trained, in the order that the shared one takes them.
TRAINED_RULES = [
    Rules(variant, players, teams=teams, spinner=spinner)
    for players, teams in ((2, False), (3, False), (4, True), (4, False))
    for spinner in (False, True)
    for variant in ("draw", "block", "all-fives")
]

# The outputs for a move. ADVANTAGE and VALUE are in the units of `stakes`. ADVANTAGE means
# something only beside that of another move in the same position.
ADVANTAGE, VALUE, WINS_ROUND, NET_POINTS = range(4)
OUTPUT_SCALE = np.array([0.25, 1, 0.5, 20], np.float32)


@dataclass
class Network:
    """A network for one set of rules. Called on a row of inputs a move, it returns their outputs.

    Each of `layers` has a row for each input, and its biases as a last row. `equity` is the match
    equity that was fitted in the same self-play.
    """

    layers: list[Floats]
    rules: Rules
    equity: MatchEquity

    def __call__(self, inputs: Floats) -> Floats:
        return activations(self.layers, inputs)[-1] * OUTPUT_SCALE


@dataclass
class Model:
    """What a file of weights holds: layers, and a match equity's weights for each game."""

    layers: list[Floats]
    equities: dict[str, np.ndarray]

    def at(self, rules: Rules) -> Network:
        """Returns the network for one of the games that the model was trained on."""
        first, *rest = self.layers
        if len(self.equities) > 1:
            first = layout.projection(rules, layout.WIDTHS, layout.blocks(rules)) @ first
        return Network([first, *rest], rules, MatchEquity(self.equities[rules_name(rules)]))

    def save(self, path: Path) -> None:
        """Writes the weights to an .npz file, with the layers at half precision."""
        halved = [layer.astype(np.float16) for layer in self.layers]
        np.savez(path, *halved, **self.equities)  # type: ignore[arg-type]

    @staticmethod
    def load(path: Path) -> Model:
        """Reads a file that `save` wrote. Pickling is off, so the file can run no code."""
        with np.load(path, allow_pickle=False) as file:
            equities = dict(file)
        names = sorted(name for name in equities if name.startswith("arr_"))
        return Model([equities.pop(name).astype(np.float32) for name in names], equities)


def activations(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """Returns the inputs, and then each layer's outputs. All but the last go through a ReLU."""
    found = [inputs]
    for layer in layers:
        result = found[-1] @ layer[:-1]
        result += layer[-1]
        found.append(result if layer is layers[-1] else np.maximum(result, 0, out=result))
    return found


def rules_name(rules: Rules) -> str:
    """Returns a short name for trained rules, such as "block-2" or "draw-partners-spinner"."""
    seats = "partners" if rules.teams else rules.players
    return f"{rules.variant}-{seats}{'-spinner' * rules.spinner}"


def nearest_trained_rules(rules: Rules) -> Rules | None:
    """Returns the trained rules whose rounds are played like these, if there is one.

    Only what a round is worth may differ, and then not by a count of the ends.
    """

    def play(each: Rules) -> tuple[object, ...]:
        ends = (each.finish, each.pips_score) if each.counts_ends else ()
        return each.sides, each.hand_size, each.draws, each.laying, bool(each.block_rivals), ends

    return next((each for each in TRAINED_RULES if play(each) == play(rules)), None)


@cache
def trained(rules: Rules) -> Network:
    """Returns the shipped network for one of `TRAINED_RULES`: its own, or else the shared one."""
    own = WEIGHTS / f"{rules_name(rules)}.npz"
    return Model.load(own if own.exists() else WEIGHTS / f"{SHARED}.npz").at(rules)

"""What differs between Draw, Block and All Fives."""

import re
from dataclasses import dataclass

from .checks import listed, quoted, whole_number

MAX_TARGET = 10_000


@dataclass(frozen=True)
class Variant:
    name: str
    title: str
    target: int
    draws: bool
    scores_fives: bool

    def hand_size(self, players: int) -> int:
        return 5 if self.draws and players > 2 else 7

    def points(self, count: int) -> int:
        """What laying a tile scores when it leaves this count on the ends."""
        return count if self.scores_fives and count % 5 == 0 else 0

    def bonus(self, pips: int) -> int:
        """What a round's winner scores for this many pips in the other hands."""
        return (pips + 2) // 5 * 5 if self.scores_fives else pips


VARIANTS = {
    variant.name: variant
    for variant in (
        Variant("draw", "Draw", 100, draws=True, scores_fives=False),
        Variant("block", "Block", 100, draws=False, scores_fives=False),
        Variant("all-fives", "All Fives", 150, draws=True, scores_fives=True),
    )
}
_BY_LETTERS = {name.replace("-", ""): variant for name, variant in VARIANTS.items()}


def read_variant(value: object) -> Variant:
    if isinstance(value, str) and (found := _BY_LETTERS.get(re.sub(r"[\W_]", "", value.lower()))):
        return found
    raise ValueError(f"{quoted(value)} is not a variant. Choose {listed(map(repr, VARIANTS))}.")


def read_players(value: object) -> int:
    return whole_number("players", value, 2, 4)


def read_target(value: object, variant: Variant) -> int:
    return variant.target if value is None else whole_number("target", value, 1, MAX_TARGET)

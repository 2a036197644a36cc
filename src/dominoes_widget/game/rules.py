"""`Rules` answers every question of rule for one kind of table. docs/rules.md has the words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from .arguments import flag, whole_number
from .board import Board, extended
from .moves import Move
from .tiles import TILES
from .wording import listed, quoted

Scores: TypeAlias = tuple[int, ...]

MAX_TARGET = 10_000
PARTNERS = ((0, 2), (1, 3))
# Of the tiles dealt, the one that comes first here must open a first round.
OPENING_ORDER = tuple(sorted(TILES, key=lambda t: (t.is_double, t.pips, t[0]), reverse=True))


class Variant(NamedTuple):
    title: str
    default_target: int
    draws: bool
    scores_fives: bool


VARIANTS = {
    "draw": Variant("Draw", 100, draws=True, scores_fives=False),
    "block": Variant("Block", 100, draws=False, scores_fives=False),
    "all-fives": Variant("All Fives", 150, draws=True, scores_fives=True),
}
_NO_LETTER = re.compile(r"[\W_]")
_BY_LETTERS = {name.replace("-", ""): name for name in VARIANTS}


@dataclass(frozen=True)
class Outcome:
    """How a round ended. `points` is the winner's bonus."""

    reason: Literal["out", "blocked"]
    winner: int | None
    points: int


class Uncounted(Outcome):
    """An end whose bonus depends on hands that a seat's account does not give. `points` is 0."""


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """A variant, a number of seats and the house rules. Get one from `read_rules`.

    Each exists once, so it is cheap to compare and to use as the key of a cache.
    """

    variant: str
    players: int
    teams: bool
    spinner: bool
    title: str
    default_target: int
    draws: bool
    scores_fives: bool
    hand_size: int
    sides: tuple[tuple[int, ...], ...]  # the seats that score together

    def side_of(self, seat: int) -> tuple[int, ...]:
        return self.sides[seat % len(self.sides)]

    def opponents_of(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in range(self.players) if other not in self.side_of(seat))

    def lay(self, board: Board, move: Move) -> Board:
        """The board after a move that fits it."""
        return extended(board, move.tile, move.end, self.spinner) if move.tile else board

    def points(self, count: int) -> int:
        """What laying a tile scores when it leaves this count on the ends."""
        return count if self.scores_fives and count % 5 == 0 else 0

    def move_points(self, board: Board, move: Move) -> int:
        """What a move that fits this board scores at once."""
        return self.points(self.lay(board, move).total) if self.scores_fives and move.tile else 0

    def are_alike(self, board: Board, move: Move, other: Move) -> bool:
        """Whether two moves differ only in which of two like ends takes the tile."""
        one, two = self.lay(board, move), self.lay(board, other)
        return (
            move.tile == other.tile
            and sorted(one.open_numbers) == sorted(two.open_numbers)
            and (not self.scores_fives or sorted(one.count_terms) == sorted(two.count_terms))
        )

    def bonus(self, pips: int) -> int:
        """What a round's winner scores for this many pips in its opponents' hands."""
        return (pips + 2) // 5 * 5 if self.scores_fives else pips

    def credited(self, scores: Scores, seat: int, points: int) -> Scores:
        after = [*scores]
        for each in self.side_of(seat):
            after[each] += points
        return tuple(after)

    def outcome(self, pips: Sequence[int], out: int | None) -> Outcome:
        """How a round ends with these pips in hand. If no seat is `out`, it is blocked."""
        winner = out
        if out is None:
            held = [sum(map(pips.__getitem__, side)) for side in self.sides]
            if held.count(min(held)) > 1:
                return Outcome("blocked", None, 0)
            winner = min(self.sides[held.index(min(held))], key=pips.__getitem__)
        assert winner is not None
        theirs = sum(pips) - sum(map(pips.__getitem__, self.side_of(winner)))
        return Outcome("blocked" if out is None else "out", winner, self.bonus(theirs))

    def match_winner(self, scores: Scores, target: int) -> int | None:
        """Who has won if a round ends with these scores: the lowest seat of the winning side."""
        by_side = scores[: len(self.sides)]
        best = max(by_side)
        return by_side.index(best) if best >= target and by_side.count(best) == 1 else None

    @property
    def house_rules(self) -> str:
        """Such as " with partners and a spinner", or nothing."""
        names = ["partners"] * self.teams + ["a spinner"] * self.spinner
        return f" with {listed(names, 'and')}" if names else ""

    def __repr__(self) -> str:
        return f"<rules of {self.title} for {self.players} players{self.house_rules}>"

    def __reduce__(self) -> tuple[object, ...]:
        return read_rules, (self.variant, self.players, self.teams, self.spinner)


@cache
def _only_rules(variant: str, players: int, teams: bool, spinner: bool) -> Rules:
    hand_size = 5 if VARIANTS[variant].draws and players > 2 else 7
    sides = PARTNERS if teams else tuple((seat,) for seat in range(players))
    return Rules(variant, players, teams, spinner, *VARIANTS[variant], hand_size, sides)


def read_rules(
    variant: object, players: object, teams: object = False, spinner: object = False
) -> Rules:
    name, seats = read_variant(variant), whole_number("players", players, 2, 4)
    if flag("teams", teams) and seats != 4:
        raise ValueError(f"teams=True needs four players, two on each side, not {seats}.")
    return _only_rules(name, seats, bool(teams), flag("spinner", spinner))


def read_variant(value: object) -> str:
    if isinstance(value, str) and (found := _BY_LETTERS.get(_NO_LETTER.sub("", value.lower()))):
        return found
    raise ValueError(f"{quoted(value)} is not a variant. Choose {listed(map(repr, VARIANTS))}.")


def read_target(value: object, rules: Rules) -> int:
    return rules.default_target if value is None else whole_number("target", value, 1, MAX_TARGET)

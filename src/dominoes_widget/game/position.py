"""One moment of a round, and the rules that lead from it to the next."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, TypeAlias

from .line import FITTING, Line, count_of, ends_of, extended
from .moves import DRAW, PASS, PLAYS, Move, MoveLike
from .refusals import legal_move
from .text import position_text
from .tiles import TILES, Halves, Tile, pips_in
from .variants import VARIANTS

if TYPE_CHECKING:
    from ..pictures.svg import Picture

Tiles: TypeAlias = tuple[Tile, ...]
Hands: TypeAlias = tuple[Tiles, ...]
Scores: TypeAlias = tuple[int, ...]

# Of the tiles dealt, the one that comes first here must open a first round.
OPENING_ORDER = tuple(sorted(TILES, key=lambda t: (t.is_double, t.pips, t[0]), reverse=True))


@dataclass(frozen=True)
class Outcome:
    """How a round ended. `points` is the winner's bonus."""

    reason: Literal["out", "blocked"]
    winner: int | None
    points: int


@dataclass(frozen=True, repr=False, init=False)
class Position:
    """A round with every tile known, as an immutable value. Get one from `match.position`."""

    variant: str
    hands: Hands
    boneyard: Tiles
    line: Line
    scores: Scores
    turn: int | None
    legal_moves: tuple[Move, ...]
    outcome: Outcome | None

    def __init__(
        self,
        variant: str,
        hands: Hands,
        boneyard: Tiles,
        line: Line,
        scores: Scores,
        turn: int | None,
        legal_moves: tuple[Move, ...],
        outcome: Outcome | None = None,
    ) -> None:
        # A frozen dataclass's own __init__ is the slowest part of a move.
        fields = self.__dict__
        fields["variant"], fields["hands"], fields["boneyard"] = variant, hands, boneyard
        fields["line"], fields["scores"], fields["turn"] = line, scores, turn
        fields["legal_moves"], fields["outcome"] = legal_moves, outcome

    @property
    def ends(self) -> Halves | None:
        return ends_of(self.line)

    @property
    def count(self) -> int:
        return count_of(self.line)

    def after(self, move: MoveLike) -> Position:
        """The position that a move leads to. This one does not change."""
        seat, line, scores, boneyard = self.turn or 0, self.line, self.scores, self.boneyard
        if not isinstance(move, Move) or move not in self.legal_moves:
            move = legal_move(self, self.hands[seat], move)
        next_seat = (seat + 1) % len(self.hands)
        if move is PASS:
            return on_turn(self.variant, self.hands, boneyard, line, scores, next_seat)

        hands = list(self.hands)
        hand = hands[seat]
        if move.tile is None:
            hands[seat] = (*hand, boneyard[0])
            return on_turn(self.variant, tuple(hands), boneyard[1:], line, scores, seat)

        index = hand.index(move.tile)
        hands[seat] = hand[:index] + hand[index + 1 :]
        line = extended(line, move.tile, move.end)
        rules = VARIANTS[self.variant]
        if rules.scores_fives:
            scores = _credited(scores, seat, rules.points(count_of(line)))
        if not hands[seat]:
            return _ended(self.variant, tuple(hands), boneyard, line, scores, out=seat)
        return on_turn(self.variant, tuple(hands), boneyard, line, scores, next_seat)

    def picture(self, reveal: bool = False) -> Picture:
        """The table as seat 0 sees it; with `reveal`, every hand face up."""
        from ..pictures.svg import position_picture

        return position_picture(self, reveal)

    def _repr_svg_(self) -> str:
        return str(self.picture())

    def __repr__(self) -> str:
        return position_text(self, VARIANTS[self.variant].title)


def on_turn(
    variant: str, hands: Hands, boneyard: Tiles, line: Line, scores: Scores, seat: int
) -> Position:
    """The position in which `seat` is to move, or the round's end if it is blocked."""
    moves: tuple[Move, ...] = ()
    if not line:
        moves = _in_order(tuple(PLAYS[tile, None] for tile in hands[seat]))
        return Position(variant, hands, boneyard, line, scores, seat, moves)

    fitting = FITTING[line[0][0], line[-1][1]]
    for tile in hands[seat]:
        if tile in fitting:
            moves += fitting[tile]
    if len(moves) > 1:
        moves = _in_order(moves)
    elif not moves:
        if boneyard and VARIANTS[variant].draws:
            moves = (DRAW,)
        elif all(map(fitting.keys().isdisjoint, hands)):
            return _ended(variant, hands, boneyard, line, scores, out=None)
        else:
            moves = (PASS,)
    return Position(variant, hands, boneyard, line, scores, seat, moves)


@lru_cache(maxsize=2**14)
def _in_order(moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """Highest tile first, so that the order of the deal does not show in a view."""
    return tuple(sorted(moves, key=lambda move: move.tile or (), reverse=True))


def forced_opening(variant: str, hands: Hands, boneyard: Tiles, scores: Scores) -> Position:
    tile, seat = next(
        (tile, seat) for tile in OPENING_ORDER for seat, hand in enumerate(hands) if tile in hand
    )
    return Position(variant, hands, boneyard, (), scores, seat, (PLAYS[tile, None],))


def _ended(
    variant: str, hands: Hands, boneyard: Tiles, line: Line, scores: Scores, out: int | None
) -> Position:
    pips = [pips_in(hand) for hand in hands]
    winner, bonus = out, 0
    if out is None and pips.count(min(pips)) == 1:
        winner = pips.index(min(pips))
    if winner is not None:
        bonus = VARIANTS[variant].bonus(sum(pips) - pips[winner])
        scores = _credited(scores, winner, bonus)
    outcome = Outcome("blocked" if out is None else "out", winner, bonus)
    return Position(variant, hands, boneyard, line, scores, None, (), outcome)


def _credited(scores: Scores, seat: int, points: int) -> Scores:
    return (*scores[:seat], scores[seat] + points, *scores[seat + 1 :])

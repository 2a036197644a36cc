"""Checking the arguments of `Match.setup`, which give a position as a book prints it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import SupportsIndex

from .arguments import by_seat, flag, whole_number
from .board import Board, Line
from .deals import shuffled
from .position import Hands, Position, forced_opening, on_turn
from .rules import MAX_TARGET, Rules, Scores
from .tiles import (
    TILES,
    Halves,
    Tile,
    Tiles,
    TileTuple,
    read_all_halves,
    read_tiles,
    refuse_repeats,
    written,
)
from .wording import counted, listed, quoted


@dataclass(frozen=True)
class Setup:
    """A position as it was given. If it is blocked, `scores` are those before the bonus."""

    hands: Hands
    boneyard: Tiles
    board: Board
    scores: Scores
    turn: int
    round_number: int = 1
    forced_opening: bool = False

    def position(self, rules: Rules, target: int) -> Position:
        """Returns the first position of a match that begins from this set-up."""
        if self.forced_opening:
            return forced_opening(rules, self.hands, self.boneyard, self.scores, target)
        return on_turn(rules, self.hands, self.boneyard, self.board, self.scores, self.turn, target)


def read_hands(hands: object) -> list[Tiles | int]:
    """Returns each seat's tiles, or how many it is to be dealt."""
    seats = by_seat("hands", hands)
    if not 2 <= len(seats) <= 4:
        raise ValueError(f"hands must have one hand for each of 2 to 4 seats, not {len(seats)}.")
    return [_read_hand(seat, hand) for seat, hand in enumerate(seats)]


def read_setup(
    rules: Rules,
    hands: list[Tiles | int],
    board: Board,
    turn: object,
    scores: object,
    boneyard: object,
    seed: int,
    round_number: object = 1,
    is_forced: object = False,
) -> Setup:
    """Returns the set-up, with the unlisted tiles dealt by the seed to hands and the boneyard."""
    on_top = read_tiles(boneyard)
    named = [
        *chain.from_iterable(hand for hand in hands if not isinstance(hand, int)),
        *board.tiles,
        *on_top,
    ]
    refuse_repeats(named, "The position")

    wanted, spare = sum(size for size in hands if isinstance(size, int)), len(TILES) - len(named)
    if wanted > spare:
        raise ValueError(f"The hand sizes ask for {counted(wanted, 'tile')}; {spare} are unlisted.")
    unlisted = (tile for tile in shuffled(seed, 1) if tile not in named)
    held = tuple(TileTuple(islice(unlisted, h)) if isinstance(h, int) else h for h in hands)
    return Setup(
        held,
        TileTuple((*on_top, *unlisted)),
        board,
        read_scores(scores, rules),
        whole_number("turn", turn, 0, len(held) - 1),
        *read_opening(round_number, is_forced, board),
    )


def read_opening(round_number: object, is_forced: object, board: Board) -> tuple[int, bool]:
    """Checks a set-up's round number, and whether its opening is forced."""
    if flag("forced_opening", is_forced) and board.line:
        raise ValueError("An opening can be forced only on an empty table.")
    return whole_number("round_number", round_number, 1, MAX_TARGET), bool(is_forced)


def read_board(rules: Rules, line: object, arms: object, spinner: Tile | None) -> Board:
    """Returns the board for a written line and arms.

    `spinner` names the double that is the spinner, and may be None where only one could be.
    """
    laid = read_all_halves(line)
    top, bottom = _read_arms(arms)
    refuse_repeats(Board((*laid, *top, *bottom)).tiles, "The position")
    joined = _joined("line", laid, _first_number(laid))
    if not rules.spinner:
        if top or bottom:
            raise ValueError("Side arms grow from a spinner. Pass spinner=True as well.")
        return Board(joined)

    number = _spinner_number(joined, top, spinner)
    if bottom and not top:
        raise ValueError("The bottom arm has tiles and the top has none. The top is played first.")
    if top and "top" not in Board(joined, number).open_ends:
        raise ValueError("Side arms need a spinner, with the line running on from both its sides.")
    return Board(joined, number, _joined("top", top, number), _joined("bottom", bottom, number))


def _read_arms(arms: object) -> tuple[list[Halves], list[Halves]]:
    if arms is None:
        return [], []
    if not isinstance(arms, Mapping) or not set(arms) <= {"top", "bottom"}:
        raise ValueError(f"arms must be a dict with 'top', 'bottom' or both, not {quoted(arms)}.")
    return read_all_halves(arms.get("top", "")), read_all_halves(arms.get("bottom", ""))


def _spinner_number(line: Line, top: list[Halves], named: Tile | None) -> int | None:
    doubles = [left for left, right in line if left == right]
    if named:
        if not (named.is_double and named[0] in doubles):
            raise ValueError(f"The spinner must be a double in the line, and {named} is not.")
        return named[0]
    possible = [number for number in doubles if not top or number in top[0]] or doubles[:1]
    if len(possible) > 1:
        choices = listed(f"spinner='{number}-{number}'" for number in possible)
        raise ValueError(f"The line has several doubles. Say which was laid first: {choices}.")
    return possible[0] if possible else None


def _read_hand(seat: int, hand: object) -> Tiles | int:
    if isinstance(hand, SupportsIndex) and not isinstance(hand, Iterable):
        return whole_number(f"The size of seat {seat}'s hand", hand, 1, len(TILES) - 1)
    if tiles := read_tiles(hand):
        return tiles
    raise ValueError(f"Seat {seat}'s hand is empty. Give it a tile or more, or a size.")


def read_scores(scores: object, rules: Rules) -> Scores:
    """Checks a caller's scores, of which each seat has one. None means that all are 0."""
    if scores is None:
        return (0,) * rules.players
    given = by_seat("scores", scores)
    if len(given) != rules.players:
        raise ValueError(f"scores must have one number for each of the {rules.players} seats.")
    numbers = tuple(whole_number("A score", score, 0, MAX_TARGET) for score in given)
    if any(numbers[seat] != numbers[side[0]] for side in rules.sides for seat in side):
        raise ValueError(f"Partners share one score, as in [10, 25, 10, 25], not {list(numbers)}.")
    return numbers


def _first_number(laid: list[Halves]) -> int | None:
    """Returns the number at the line's start, turning the first tile round if it must be."""
    if not laid:
        return None
    left, right = laid[0]
    return right if len(laid) > 1 and right not in laid[1] and left in laid[1] else left


def _joined(name: str, laid: list[Halves], number: int | None) -> Line:
    """Returns the tiles in their order, from `number` on, each turned to meet the one before."""
    line: list[Halves] = []
    for left, right in laid:
        if number is None or number not in (left, right):
            raise ValueError(
                f"The {name} breaks at {written([(left, right)])}: it follows "
                f"{written(line[-1:]) or 'the spinner'}, so it needs a {number}."
            )
        line.append((number, left + right - number))
        number = line[-1][1]
    return tuple(line)

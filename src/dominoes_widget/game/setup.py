"""Reading a position as a book prints it."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain, islice
from typing import SupportsIndex

from .checks import counted, quoted, whole_number
from .deals import shuffled
from .line import Line
from .position import Position, Scores, Tiles, on_turn
from .tiles import TILE_OF, TILES, Halves, read_all_halves, read_tiles, refuse_repeats, written
from .variants import MAX_TARGET, Variant


def book_position(
    variant: Variant,
    hands: object,
    line: object,
    turn: object,
    scores: object,
    boneyard: object,
    seed: int,
) -> Position:
    seats = _by_seat("hands", hands)
    if not 2 <= len(seats) <= 4:
        raise ValueError(f"hands must have one hand for each of 2 to 4 seats, not {len(seats)}.")
    given = [_read_hand(seat, hand) for seat, hand in enumerate(seats)]
    laid, on_top = read_all_halves(line), read_tiles(boneyard)
    named = [
        *chain.from_iterable(hand for hand in given if not isinstance(hand, int)),
        *(TILE_OF[halves] for halves in laid),
        *on_top,
    ]
    refuse_repeats(named, "The position")

    wanted, spare = sum(size for size in given if isinstance(size, int)), len(TILES) - len(named)
    if wanted > spare:
        raise ValueError(f"The hand sizes ask for {counted(wanted, 'tile')}; {spare} are unlisted.")
    unlisted = (tile for tile in shuffled(seed, 1) if tile not in named)
    held = tuple(tuple(islice(unlisted, hand)) if isinstance(hand, int) else hand for hand in given)
    return on_turn(
        variant.name,
        held,
        (*on_top, *unlisted),
        _joined(laid),
        _read_scores(scores, len(held)),
        whole_number("turn", turn, 0, len(held) - 1),
    )


def _by_seat(name: str, value: object) -> list[object]:
    if isinstance(value, str | Mapping | Set) or not isinstance(value, Iterable):
        raise ValueError(f"{name} must be a list with one entry a seat, not {quoted(value)}.")
    return list(value)


def _read_hand(seat: int, hand: object) -> Tiles | int:
    if isinstance(hand, SupportsIndex) and not isinstance(hand, Iterable):
        return whole_number(f"The size of seat {seat}'s hand", hand, 1, len(TILES) - 1)
    if tiles := read_tiles(hand):
        return tiles
    raise ValueError(f"Seat {seat}'s hand is empty. Give it a tile or more, or a size.")


def _read_scores(scores: object, players: int) -> Scores:
    if scores is None:
        return (0,) * players
    given = _by_seat("scores", scores)
    if len(given) != players:
        raise ValueError(f"scores must have one number for each of the {players} seats.")
    return tuple(whole_number("A score", score, 0, MAX_TARGET) for score in given)


def _joined(laid: list[Halves]) -> Line:
    """The tiles in the order given, each turned round if that makes it meet its neighbour."""
    line = [(left, right) for left, right in laid[:1]]
    if len(laid) > 1 and laid[0][1] not in laid[1] and laid[0][0] in laid[1]:
        line = [(laid[0][1], laid[0][0])]
    for left, right in laid[1:]:
        open_number = line[-1][1]
        if open_number not in (left, right):
            raise ValueError(
                f"The line breaks at {written([(left, right)])}: it follows "
                f"{written(line[-1:])}, so it needs a {open_number}."
            )
        line.append((open_number, left + right - open_number))
    return tuple(line)

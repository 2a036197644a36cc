"""What can truly be said for one move over another, in a player's words."""

from collections.abc import Iterator

from ..game.board import fitting
from ..game.moves import Move
from ..game.seats import Names
from ..game.tiles import TILES
from ..game.view import View
from ..game.wording import counted, percent
from ..inference.odds import Odds, odds

LIKELY = 0.6  # the least chance that is worth a mention
NO_REASON = "fares better when the round is played on"
_USUAL_NAMES = ["Computer 1"] * 4  # for their length


def in_words(move: Move) -> str:
    return f"{move.tile} at the {move.end}" if move.end else str(move.tile)


def mid_sentence(names: Names) -> list[str]:
    return ["you" if seat == names.you else name for seat, name in enumerate(names)]


def case_for(view: View, move: Move, other: Move, names: Names, room: int) -> str:
    """Such as "scores 10 and sheds a double". A second reason is given if both fit in `room`.

    The names go in last, so that they have no part in which reasons are given.
    """
    first, *rest = reasons(view, move, other) or [NO_REASON]
    joiner = ", and " if "," in first else " and "
    pairs = (first + joiner + second for second in rest if second.split()[0] != first.split()[0])
    fitted = (pair for pair in pairs if len(pair.format(*_USUAL_NAMES)) <= room)
    return next(fitted, first).format(*mid_sentence(names))


def reasons(view: View, move: Move, other: Move) -> list[str]:
    """What `move` does that `other` does not, or does less of, the weightiest first.

    A seat stands in them as a field for `str.format`, such as {1}.
    """
    chances = odds(view)
    theirs = {topic: amount for topic, amount, _ in _merits(view, other, chances)}
    ours = _merits(view, move, chances)
    return [words for topic, amount, words in ours if words and amount > theirs.get(topic, 0)]


def _merits(view: View, move: Move, chances: Odds) -> Iterator[tuple[str, float, str]]:
    """Each thing that may be said for a move: its topic, how much of it there is, and the words."""
    assert move.tile, "a draw or a pass is never one of several moves"
    rules, board = view.rules, view.rules.lay(view.board, move)
    ends = sorted(set(board.open_numbers), reverse=True)
    kept = [tile for tile in view.hand if tile != move.tile]
    replies = fitting(board.open_numbers)
    yield "points", view.points(move), f"scores {view.points(move)}"
    if not kept:
        return

    unseen = sum(tile in replies for tile in view.unseen)
    yield "shut", not unseen, "leaves no unseen tile that fits"
    next_seat = (view.seat + 1) % view.players
    held, number = min((chances.has_number(next_seat, number), number) for number in ends)
    if held <= 1 - LIKELY:
        lacks = f"will probably lack ({percent(1 - held)})" if held else "cannot have"
        yield "blocks", 1 - held, f"leaves {_a(number)}, which {{{next_seat}}} {lacks}"
    for partner in set(rules.side_of(view.seat)) - {view.seat}:
        held, number = min((chances.has_number(partner, number), number) for number in ends)
        if held >= LIKELY:
            yield "helps", held, f"leaves only numbers that {{{partner}}} will probably hold"

    if rules.scores_fives:
        scoring = sum(
            any(rules.move_points(board, reply) for reply in replies.get(tile, ()))
            for tile in view.unseen
        )
        if scoring <= 2:
            tiles = f"only {counted(scoring, 'unseen tile')}" if scoring else "no unseen tile"
            yield "safety", 3 - scoring, f"leaves {tiles} that would score in reply"

    yield "double", move.tile.is_double, "sheds a double"
    if all(any(number in tile for tile in kept) for number in ends):
        yield "cover", 1, "keeps a tile for every open end"
    fit = sum(tile in replies for tile in kept)
    yield "fit", fit, f"keeps {fit} tiles that fit" if fit > 1 else "keeps a tile that fits"
    numbers = len({number for tile in kept for number in tile})
    yield "variety", numbers, f"keeps {numbers} different numbers in hand"
    yield "pips", move.tile.pips, f"sheds {counted(move.tile.pips, 'pip')}"
    fewer = f"leaves fewer unseen tiles that fit ({unseen})"
    yield "open", len(TILES) - unseen, fewer if unseen else ""


def _a(number: int) -> str:
    return f"a {number or 'blank'}"

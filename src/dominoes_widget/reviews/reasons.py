"""What can truly be said for one move over another, in a player's words."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from ..game.board import Board, fitting
from ..game.moves import Move
from ..game.seats import Names
from ..game.tiles import TILES
from ..game.view import View
from ..game.wording import counted, percent
from ..inference.odds import Odds, odds
from .judge import evaluations

LIKELY = 0.6  # the least chance that is worth a mention
_USUAL_NAMES = ["Computer 1"] * 4  # for their length

# What a player did who made the worse of two moves, by the topics of the reasons.
KINDS = {
    **dict.fromkeys(["wins", "points", "out"], "Missing points"),
    **dict.fromkeys(["safety", "replies"], "Leaving the next player a score"),
    **dict.fromkeys(["shut", "blocks", "open", "one number"], "Missing a chance to block"),
    "helps": "Shutting your partner out",
    **dict.fromkeys(["double", "pips"], "Holding on to a double or a heavy tile"),
    **dict.fromkeys(["cover", "fit"], "Leaving yourself nothing to play"),
    **dict.fromkeys(["variety", "last"], "Using up a number"),
    **dict.fromkeys(["round", "net", "score"], "Misjudging how the round would go on"),
}

# A thing that may be said for a move: its topic, how much of it there is, and the words.
Merits: TypeAlias = Iterator[tuple[str, float, str]]


class Reason(NamedTuple):
    """In `words`, a seat stands as a field for `str.format`, such as {1}."""

    topic: str
    words: str


BY_THE_SCORE = Reason("score", "suits the score better")


def in_words(move: Move) -> str:
    return f"{move.tile} at the {move.end}" if move.end else str(move.tile)


def mid_sentence(names: Names) -> list[str]:
    return ["you" if seat == names.you else name for seat, name in enumerate(names)]


def case_for(view: View, move: Move, other: Move, names: Names, room: int) -> str:
    """Such as "scores 10 and sheds a double". A second reason is given if both fit in `room`.

    The names go in last, so that they have no part in which reasons are given.
    """
    first, *rest = (reason.words for reason in reasons(view, move, other))
    joiner = ", and " if "," in first else " and "
    pairs = (first + joiner + second for second in rest if second.split()[0] != first.split()[0])
    fitted = (pair for pair in pairs if len(pair.format(*_USUAL_NAMES)) <= room)
    return next(fitted, first).format(*mid_sentence(names))


def kind_of(view: View, mistake: Move, better: Move) -> str:
    return KINDS[reasons(view, better, mistake)[0].topic]


def reasons(view: View, move: Move, other: Move) -> list[Reason]:
    """What `move` does that `other` does not, or does less of, the weightiest first.

    Finer points are given only where no plain one holds, and the judge's figures last of all.
    """
    chances = odds(view)

    def gains(merits: Callable[[View, Move, Odds], Merits]) -> list[Reason]:
        theirs = {topic: amount for topic, amount, _ in merits(view, other, chances)}
        ours = merits(view, move, chances)
        return [Reason(topic, said) for topic, n, said in ours if said and n > theirs.get(topic, 0)]

    found = gains(_plain_merits) or gains(_finer_merits) or [_by_the_figures(view, move, other)]
    return found[:1] if found[0].topic == "wins" else found


def _plain_merits(view: View, move: Move, chances: Odds) -> Merits:
    assert move.tile, "a draw or a pass is never one of several moves"
    rules, board, scoring = view.rules, view.rules.lay(view.board, move), view.scoring(move)
    ends = sorted(set(board.open_numbers), reverse=True)
    kept = [tile for tile in view.hand if tile != move.tile]
    replies = fitting(board.open_numbers)
    wins = rules.stops_at_target and scoring.points >= view.needs[view.seat]
    yield "wins", wins, "wins the match"
    yield "points", scoring.points, f"scores {scoring.points}"
    if not kept:
        yield "out", not scoring.is_past, "goes out without passing the target"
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

    if rules.counts_ends and (scoring_tiles := sum(map(bool, _replies(view, board)))) <= 2:
        few = f"only {counted(scoring_tiles, 'unseen tile')}" if scoring_tiles else "no unseen tile"
        yield "safety", 3 - scoring_tiles, f"leaves {few} that would score in reply"

    yield "double", move.tile.is_double, "sheds a double"
    if all(any(number in tile for tile in kept) for number in ends):
        yield "cover", 1, "keeps a tile for every open end"
    fit = sum(tile in replies for tile in kept)
    yield "fit", fit, f"keeps {fit} tiles that fit" if fit > 1 else "keeps a tile that fits"
    numbers = len({number for tile in kept for number in tile})
    yield "variety", numbers, f"keeps {numbers} different numbers in hand"
    if rules.pips_score or rules.block_rivals:  # else pips never matter
        yield "pips", move.tile.pips, f"sheds {counted(move.tile.pips, 'pip')}"
    fewer = f"leaves fewer unseen tiles that fit ({unseen})"
    yield "open", len(TILES) - unseen, fewer if unseen else ""


def _finer_merits(view: View, move: Move, _: Odds) -> Merits:
    board, kept = view.rules.lay(view.board, move), [t for t in view.hand if t != move.tile]
    if not kept:
        return
    if view.rules.counts_ends:
        most = max(_replies(view, board))
        yield "replies", 1 / (1 + most), f"leaves no reply that scores more than {most}"
    first, *others = set(board.open_numbers)
    yield "one number", not others, f"leaves {_a(first)} on every end"


def _by_the_figures(view: View, move: Move, other: Move) -> Reason:
    """What the judge expects of the rest of the round."""
    found = {each.move: each for each in evaluations(view)}
    ours, theirs = found[move], found[other]
    said, gap = (
        map(percent, (ours.wins_round, theirs.wins_round)),
        ours.net_points - theirs.net_points,
    )
    if round(ours.wins_round, 2) > round(theirs.wins_round, 2):
        return Reason("round", "wins this round more often, {} against {}".format(*said))
    if gap >= 0.05:
        return Reason("net", f"is worth {gap:.1f} more points in this round, on average")
    return BY_THE_SCORE


def _replies(view: View, board: Board) -> list[int]:
    """For each unseen tile, the most that the next seat would score with it on this board."""
    seat, moves = (view.seat + 1) % view.players, fitting(board.open_numbers)
    need, is_last = view.needs[seat], view.hand_sizes[seat] == 1
    return [
        max(
            (view.rules.scoring(board, m, need, is_last).points for m in moves.get(t, ())),
            default=0,
        )
        for t in view.unseen
    ]


def _a(number: int) -> str:
    return f"a {number or 'blank'}"

"""Choosing the one reason to give: the consequence that accounts for most of a move's loss."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...bots.search.exact import best_endings
from ...bots.search.settings import search_settings
from ...game.moves import Move
from ...game.position import Position
from ...game.tiles import pips_in
from ...game.view import View
from ...game.wording import counted
from ...inference.odds import odds
from ..judge import JUDGE, evaluations
from . import kinds
from .consequences import Consequences, consequences
from .explanations import Explanation, blocks, causes, results
from .kinds import KINDS, AfterMove
from .phrases import Words

# A consequence is given as the reason only if it accounts for this share of the loss.
LEAST_SHARE_OF_LOSS = 0.3
LEAST_LOSS = 0.005  # between moves that are nearly level, it must still account for something
NEARLY = 0.85  # of what the weightiest consequence accounts for
HEAVY = 8  # pips


class Reason(NamedTuple):
    """The kind of a mistake, and words for the worse move and the better one.

    There are no words if no consequence accounts for the loss.
    """

    kind: str
    words: tuple[Words, Words] | None = None


def in_words(move: Move) -> str:
    """Names a move as a player would, such as "6-4 at the start"."""
    return f"{move.tile} at the {move.end}" if move.end else str(move.tile or move)


def short_name(view: View, move: Move) -> str:
    """Returns the tile alone, or the tile and its end if it could have gone on an unlike one."""
    same_tile = (other for other in view.legal_moves if other.tile == move.tile)
    is_plain = all(view.rules.are_alike(view.board, move, other) for other in same_tile)
    return str(move.tile) if is_plain else in_words(move)


def reason_text(view: View, played: Move, best: Move, is_named: bool = False) -> str:
    """Returns what was wrong with the move played, and then what the better one does.

    If the move played `is_named` just before these words, they call it "It".
    """
    worse, better = "It" if is_named else short_name(view, played), short_name(view, best)
    if not (words := reason(view, played, best).words):
        return f"{worse} has no single fault: preferring {better} is a matter of judgement."
    return f"{worse} {words[0].full}. {better} {words[1].briefly}."


@lru_cache(maxsize=1024)
def reason(view: View, played: Move, best: Move) -> Reason:
    """Returns the consequence that accounts for most of what `played` loses beside `best`."""
    chances = odds(view)
    worse, better = AfterMove(view, played, chances), AfterMove(view, best, chances)
    if KINDS[kinds.MISSED_WIN](worse, better):
        fault = "blocks the game" if worse.surely_blocks else "does not reach the target"
        return Reason(kinds.MISSED_WIN, (Words.plain(fault), Words.plain("wins the match at once")))
    judged = {each.move: each for each in evaluations(view)}
    if judged[best].is_exact and (endings := best_endings(view)):
        return _by_best_play(worse, better, endings[played], endings[best])

    loss = max(judged[best].wins_match - judged[played].wins_match, LEAST_LOSS)
    for found in rollouts_of(view, played, best):
        if chosen := _weightiest(worse, better, found, LEAST_SHARE_OF_LOSS * loss):
            merit = chosen.merit.after(_price(chosen.kind, worse, better))
            return Reason(chosen.kind, (chosen.fault, merit))
    return Reason(kinds.MISJUDGED)


def rollouts_of(view: View, played: Move, best: Move, seed: int = 0) -> Iterator[Consequences]:
    """Yields what follows the moves by rules of thumb, and then by the judge's network, if any.

    The network is slower, so it is asked only if the rules of thumb do not see what it sees.
    """
    yield consequences(view, played, best, seed)
    if network := search_settings(JUDGE, view.rules).network:
        yield consequences(view, played, best, seed, network)


def _weightiest(
    played: AfterMove, best: AfterMove, found: Consequences, least: float
) -> Explanation | None:
    if played.surely_blocks or best.surely_blocks:  # no player would want that left unsaid
        return next(blocks(played, best, found))
    for options in causes, results:
        weighed = [(found.loss_from(each.harm), each) for each in options(played, best, found)]
        if (most := max((loss for loss, _ in weighed), default=0)) >= least:
            # Of those that account for about as much, the earlier is the nearer and plainer.
            return next(each for loss, each in weighed if loss >= NEARLY * most)
    return None


def _price(kind: str, played: AfterMove, best: AfterMove) -> str:
    """Returns words on what the better move costs or scores, such as "gives up 5 points, but "."""
    if played.points > best.points:
        return f"gives up {counted(played.points - best.points, 'point')}, but "
    is_heavy = played.tile.pips >= max(best.tile.pips + kinds.HEAVIER, HEAVY)
    if is_heavy and kinds.pips_matter(played.view.rules):
        return f"keeps the heavy {played.tile}, but "
    is_unsaid = best.points > played.points and kind != kinds.MISSED_POINTS
    return f"scores {best.points} and " if is_unsaid else ""


def _by_best_play(played: AfterMove, best: AfterMove, *endings: Position) -> Reason:
    """Returns the reason for a solved position, which is how the round ends after each move."""
    fault, merit = (_ending(move, end) for move, end in zip((played, best), endings, strict=True))
    if played.surely_blocks or best.surely_blocks:
        kind = kinds.BLOCKED if played.surely_blocks else kinds.MISSED_BLOCK
    elif fault == merit:
        return Reason(kinds.ENDGAME)
    else:
        kind = kinds.ENDGAME
    return Reason(kind, (Words.plain(fault), Words.plain(_price(kind, played, best) + merit)))


def _ending(move: AfterMove, end: Position) -> str:
    """Says how a round of two players ends after this move, with best play."""
    assert end.outcome
    view, seats = move.view, (move.view.seat, move.next_seat)
    has_won = end.outcome.winner == view.seat
    if end.outcome.reason == "blocked":
        words = "blocks the game" if move.surely_blocks else "leads to a block with best play"
        result = f"you {'win' if has_won else 'lose'} the count"
        words += ", and nobody wins" if end.outcome.winner is None else f", and {result}"
        if view.rules.block_rivals:
            ours, theirs = (pips_in(end.hands[seat]) for seat in seats)
            words += f", {counted(ours, 'pip')} to {theirs}"
    else:
        what = "go out first" if end.outcome.reason == "out" else "reach the target"
        words = f"lets {'you' if has_won else 'your opponent'} {what} with best play"
    gains = [end.scores[seat] - view.scores[seat] for seat in seats]
    if view.rules.counts_ends:
        return f"{words}: from here you score {gains[0]} and they score {gains[1]}"
    says_points = view.rules.pips_score and end.outcome.reason == "out"
    return f"{words}, for {counted(max(gains), 'point')}" if says_points else words

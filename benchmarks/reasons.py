"""Whether reasons name a consequence, name every sure block, and have true figures.

The mistakes are those of `medium` against itself. A figure is checked by playing both moves out
again on other deals, and reading the same explanation from those.
"""

import re
from collections.abc import Iterator
from itertools import count, islice, permutations
from unittest.mock import patch

from dominoes_widget import Match, Move, Rules, View, autoplay, odds
from dominoes_widget.reviews.judge import GOOD, graded
from dominoes_widget.reviews.reasons import effects, reason, reason_text
from dominoes_widget.reviews.reasons.choice import rollouts_of
from dominoes_widget.reviews.reasons.explanations import causes, results
from dominoes_widget.reviews.reasons.kinds import AfterMove

from .measuring import SEED, Rows

GAMES = "block", "draw", "all-fives", "fives-and-threes", "latin"
MISTAKES, BLOCKS = 100, 15
_FIGURE = re.compile(r"(?:under |over )?(?<![\d-])(\d+(?:\.\d)?)(?![\d-])(%?)")
_PRICE = re.compile(r"^(gives up \d+ points?, but|keeps the heavy \d-\d, but|scores \d+ and) ")


def run() -> Rows:
    for game in GAMES:
        mistakes = list(islice(_mistakes(game), MISTAKES))
        named = [each for each in mistakes if reason(*each).words]
        yield f"{game}: name no consequence", f"{MISTAKES - len(named)} of {MISTAKES}"
        checked = [_agrees(*each) for each in named if not _is_solved(*each)]
        yield f"{game}: agree with other deals", f"{sum(checked)} of {len(checked)}"
        blocks = ["block" in reason_text(*each) for each in islice(_sure_blocks(game), BLOCKS)]
        yield f"{game}: sure blocks named", f"{sum(blocks)} of {len(blocks)}"


def _choices(game: str) -> Iterator[tuple[View, Move]]:
    for seed in count(SEED):
        match = autoplay(Match(game, seed=seed), ["medium"] * Rules(game).players, rounds=2)
        for ply, event in enumerate(match.history):
            if len((view := match.at(ply).view(event.seat)).legal_moves) > 1:
                yield view, event.move


def _mistakes(game: str) -> Iterator[tuple[View, Move, Move]]:
    for view, move in _choices(game):
        if (found := graded(view, move)).grade != GOOD:
            yield view, move, found.best


def _sure_blocks(game: str) -> Iterator[tuple[View, Move, Move]]:
    """Yields pairs of moves of which one leaves ends that no unplayed tile fits."""
    for view, _ in _choices(game):
        for pair in permutations(view.legal_moves, 2):
            if len(view.hand) > 1 and any(_leaves_nothing(view, move) for move in pair):
                yield view, *pair
                break


def _leaves_nothing(view: View, move: Move) -> bool:
    ends = set(view.ends_after(move))
    return all(ends.isdisjoint(tile) for tile in (*view.hand, *view.unseen) if tile != move.tile)


def _is_solved(view: View, played: Move, best: Move) -> bool:
    return (view.players == 2 and not view.boneyard_size) or "wins the match" in reason_text(
        view, played, best
    )


def _agrees(view: View, played: Move, best: Move) -> bool:
    """Returns whether other deals give each share within 5 points, and each mean within a tenth."""
    fault, merit = reason(view, played, best).words
    said = _PRICE.sub("", merit.full)
    moves = [AfterMove(view, move, odds(view)) for move in (played, best)]
    for found in rollouts_of(view, played, best, seed=1):
        # The difference may be just too small to mention on these deals.
        for least in effects.LEAST_SHARE, 0, 1:
            with patch.multiple(effects, LEAST_SHARE=least, LEAST_TURNS=0):
                options = [*causes(*moves, found), *results(*moves, found)]
            for other in options:
                if _are_close(f"{fault.full}. {said}", f"{other.fault.full}. {other.merit.full}"):
                    return True
    return False


def _are_close(one: str, other: str) -> bool:
    if _FIGURE.sub("#", one) != _FIGURE.sub("#", other):
        return False
    for (a, is_share), (b, _) in zip(_FIGURE.findall(one), _FIGURE.findall(other), strict=True):
        margin = 5 if is_share else max(0.1 * float(a), 0.2 if "." in a else 1)
        if abs(float(a) - float(b)) > margin:
            return False
    return True

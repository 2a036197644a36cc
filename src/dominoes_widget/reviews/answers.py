"""Which moves answer a question about a position, and what is said of a try."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from ..game.moves import Move
from ..game.view import View
from .comments import coached, cost
from .judge import GOOD, evaluations, graded
from .reasons import in_words, reason, short_name
from .reasons.kinds import MISJUDGED


@dataclass(frozen=True)
class AnswerKey:
    """The right moves for a view. `given` are a teacher's, which need not be the judge's."""

    view: View
    given: Collection[Move] = ()

    @cached_property
    def answers(self) -> list[Move]:
        """The right moves, the judge's favourite first. With none given, all good ones."""
        moves = [each.move for each in evaluations(self.view)]
        if self.given:
            return [move for move in moves if move in self.given]
        return [move for move in moves if graded(self.view, move).grade == GOOD]

    def verdict(self, move: Move) -> str:
        """Says whether a move is right. If it is wrong, the words do not give the answer away."""
        if move in self.answers:
            return f"Right: {self.merit(move)}"
        found = graded(self.view, move)
        if found.grade == GOOD:
            return f"Not right: {in_words(move)} is a good move, but not the one asked for."
        words = f"Not right: {in_words(move)} is a {found.grade}."
        kind, why = reason(self.view, move, found.best)
        # A fault may name a tile that could have been played, and so give an answer away.
        others = {each.tile for each in self.view.legal_moves} - {move.tile}
        # With no kind it is a bare figure, which says nothing without the better move's.
        if why and kind != MISJUDGED and not any(str(tile) in why[0].full for tile in others):
            words += f" It {why[0].full}."
        return f"{words} It costs {cost(found.loss)} in winning chances."

    def graded(self, move: Move) -> str:
        """Says a move's grade and the reason for it. If it is wrong, they name the better move."""
        is_right = move in self.answers
        return f"Good: {self.merit(move)}" if is_right else coached(self.view, move)[1]

    def merit(self, answer: Move) -> str:
        """Says what sets an answer above the best move that is no answer."""
        view = self.view
        if len(view.legal_moves) == 1:
            return f"{answer} is the only move."
        other = next((e.move for e in evaluations(view) if e.move not in self.answers), None)
        if other is None:
            return f"{in_words(answer)} will do, as would any move here."
        if graded(view, answer).loss >= graded(view, other).loss:
            return f"{in_words(answer)} is the move asked for."
        if not (why := reason(view, other, answer).words):
            return f"{in_words(answer)} is best, as a matter of judgement."
        return f"{in_words(answer)} {why[1].full}. {short_name(view, other)} {why[0].briefly}."

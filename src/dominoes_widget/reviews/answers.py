"""Which moves answer a question about a position, and what is said of a try."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from ..game.moves import Move
from ..game.seats import Names
from ..game.view import View
from ..game.wording import percent
from .comments import coached
from .judge import GOOD, evaluations, graded
from .reasons import BY_THE_SCORE, case_for, in_words, kind_of

ROOM = 90  # characters, for the reasons


@dataclass(frozen=True)
class AnswerKey:
    """`given` are a teacher's answers, which need not be the judge's."""

    view: View
    names: Names
    given: Collection[Move] = ()

    @cached_property
    def answers(self) -> list[Move]:
        """The judge's favourite first. With none given, they are the moves that it grades good."""
        moves = [each.move for each in evaluations(self.view)]
        if self.given:
            return [move for move in moves if move in self.given]
        return [move for move in moves if graded(self.view, move).grade == GOOD]

    def verdict(self, move: Move) -> str:
        """A wrong move's words name no other, so the answer stays to be found."""
        if move in self.answers:
            return f"Right: {self.merit(move)}"
        found = graded(self.view, move)
        if found.grade == GOOD:
            return f"Not right: {in_words(move)} is a good move, but not the one asked for."
        return (
            f"Not right: {in_words(move)} is a {found.grade}. It costs {percent(found.loss)} in "
            f"winning chances, by {kind_of(self.view, move, found.best).lower()}."
        )

    def graded(self, move: Move) -> str:
        """The grade and the reason. A wrong move gets the review's, which name the better one."""
        is_right = move in self.answers
        return f"Good: {self.merit(move)}" if is_right else coached(self.view, move, self.names)[1]

    def merit(self, answer: Move) -> str:
        """What sets it above the best move that is no answer."""
        view = self.view
        if len(view.legal_moves) == 1:
            return f"{answer} is the only move."
        other = next((e.move for e in evaluations(view) if e.move not in self.answers), None)
        if other is None:
            return f"{in_words(answer)} will do, as would any move here."
        case = case_for(view, answer, other, self.names, ROOM)
        if case == BY_THE_SCORE.words and graded(view, answer).loss >= graded(view, other).loss:
            case = "is the move asked for"
        return f"{in_words(answer)} {case}."

"""A review as text, as HTML with no script or style sheet, and as a matplotlib chart."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from ..drawing.chart import chance_chart
from ..drawing.svg import CORAL, GOLD, WIDTH, HandRow, Picture, table_picture
from ..game.display import chain_of
from ..game.seats import Names
from ..game.wording import counted, percent
from .assessment import Assessment, Decision
from .comments import explain
from .summaries import possessive

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHOWN = 3  # mistakes


@dataclass(frozen=True)
class Display:
    found: Assessment
    names: Names
    heading: str
    sentences: tuple[str, ...]

    def text(self) -> str:
        worst = [f"{_place(d)}. {self._explained(d)}" for d in self.found.mistakes[:SHOWN]]
        return "\n".join([self.heading, *self.sentences, *worst])

    def html(self) -> str:
        chances, marks = (
            self.found.chances,
            {d.moment: self._explained(d) for d in self.found.mistakes},
        )
        label = f"{self._title}: from {percent(chances[0])} to {percent(chances[-1])}"
        parts = [
            f"<p><b>{escape(self.heading)}</b></p>",
            f"<p>{'<br>'.join(map(escape, self.sentences))}</p>",
            chance_chart(self._title, label, chances, self._round_starts, marks),
        ]
        for decision in self.found.mistakes[:SHOWN]:
            parts.append(f'<p style="margin:1em 0 .4em">{escape(marks[decision.moment])}</p>')
            parts.append(_mistake_picture(decision, self.names))
        # The classes keep MathJax from reading a name with $ in it as a formula.
        look = f'class="tex2jax_ignore mathjax_ignore" style="max-width:{WIDTH}px"'
        return f"<div {look}>{''.join(parts)}</div>"

    def plot(self, ax: Axes | None) -> Axes:
        try:
            from matplotlib import pyplot, ticker
        except ImportError as error:
            raise ImportError("plot() needs matplotlib. Run: pip install matplotlib") from error

        if ax is None:
            _, ax = pyplot.subplots(figsize=(7, 2.8), layout="constrained")
        # A new deal is a moment but no move, so it has the ply of the round's end before it.
        rounds = self.found.rounds
        plies = [moment - (number - rounds[0]) for moment, number in enumerate(rounds)]
        ax.plot(plies, self.found.chances, clip_on=False)
        if mistakes := self.found.mistakes:
            where = [d.ply for d in mistakes], [d.chance for d in mistakes]
            ax.scatter(*where, color="tab:red", zorder=3, label="mistake")
            ax.legend()
        for first in list(self._round_starts.values())[1:]:
            ax.axvline(plies[first], color="grey", linewidth=0.5)
        ax.axhline(0.5, color="grey", linestyle=":")
        ax.set(ylim=(0, 1), xlabel="ply, with a line between rounds")
        ax.set_title(self._title, parse_math=False)
        ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        return ax

    @property
    def _title(self) -> str:
        return f"{possessive(self.names, self.found.seat)} chance to win the match"

    @property
    def _round_starts(self) -> dict[int, int]:
        return {number: self.found.rounds.index(number) for number in sorted({*self.found.rounds})}

    def _explained(self, decision: Decision) -> str:
        return explain(decision.view, decision, self.names)


def _place(decision: Decision) -> str:
    view = decision.view
    return f"Round {view.round_number}, move {len(view.history) + 1} (ply {decision.ply})"


def _mistake_picture(decision: Decision, names: Names) -> Picture:
    """What the seat saw, with the better move laid on the line."""
    view, best, played = decision.view, decision.best, decision.played
    board, before = view.rules.lay(view.board, best), view.board
    [laid] = {*board.line, *board.top, *board.bottom} - {*before.line, *before.top, *before.bottom}
    kept = [tile for tile in view.hand if tile != best.tile]
    rows = [
        HandRow(
            f"{names[other]}: {counted(view.scores[other], 'point')}",
            kept if other == view.seat else [None] * size,
            is_marked=other == view.seat,
        )
        for other, size in enumerate(view.hand_sizes)
    ]
    anchor = (best.end == "start") + sum(event.end == "start" for event in view.history)
    return table_picture(
        _place(decision),
        f"Boneyard: {view.boneyard_size}",
        chain_of(board, len([*view.past_boards, before][0].line) // 2 + anchor),
        list(board.open_ends),
        rows,
        f"In gold: the better move, {best}. "
        + (f"In red: the move played, {played}." if played.tile in kept else f"Played: {played}."),
        {laid: GOLD} | {tile: CORAL for tile in kept if tile == played.tile},
    )

"""A review as text, as HTML and pictures with no script, and as a matplotlib chart."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from ..drawing.chart import chance_chart
from ..drawing.svg import CORAL, GOLD, WIDTH, HandRow, Picture, table_picture
from ..game.display import chain_of
from ..game.moves import Move
from ..game.seats import Names
from ..game.view import View
from ..game.wording import counted, percent
from ..hosts import running_shell
from .assessment import Assessment
from .comments import explain
from .reasons import short_name
from .summaries import possessive

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHOWN = 3  # mistakes


@dataclass(frozen=True)
class Display:
    """A review's heading, summary and worst moves, in each form that a cell can show."""

    found: Assessment
    names: Names
    heading: str
    sentences: tuple[str, ...]

    def text(self) -> str:
        worst = [f"{_place(d.view)}. {explain(d)}" for d in self.found.mistakes[:SHOWN]]
        return "\n".join([self.heading, *self.sentences, *worst])

    def html(self) -> str:
        return f"<div>{''.join(self._parts())}</div>"

    def show(self) -> None:
        show(self._parts(), self.text())

    def _parts(self) -> list[str]:
        chances = self.found.chances
        marks = {each.step: explain(each) for each in self.found.mistakes}
        label = f"{self._title}: from {percent(chances[0])} to {percent(chances[-1])}"
        parts = [
            lines(f"<b>{escape(self.heading)}</b>", *map(escape, self.sentences)),
            chance_chart(self._title, label, chances, self._round_starts, marks),
        ]
        for d in self.found.mistakes[:SHOWN]:
            picture = mistake_picture(d.view, d.played, d.best, self.names)
            parts += lines(escape(marks[d.step])), picture
        return parts

    def plot(self, ax: Axes | None) -> Axes:
        """Plots the chance to win after each move, with a dot on each mistake."""
        ax = ax or new_axes()
        from matplotlib import ticker

        # A new deal is a step but no move, so it has the ply of the round's end before it.
        rounds = self.found.rounds
        plies = [step - (number - rounds[0]) for step, number in enumerate(rounds)]
        ax.plot(plies, self.found.chances, clip_on=False)
        if mistakes := self.found.mistakes:
            where = [d.ply for d in mistakes], [d.chance for d in mistakes]
            ax.scatter(*where, color="tab:red", zorder=3, label="mistake")
            ax.legend()
        for first in list(self._round_starts.values())[1:]:
            ax.axvline(plies[first], color="grey", linewidth=0.5)
        ax.axhline(0.5, color="grey", linestyle=":")
        ax.set(ylim=(0, 1), xlabel="moves made, with a line between rounds")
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


def show(parts: list[str], text: str) -> None:
    """Shows each part as an output of its own, since JupyterLab's export drops SVG inside HTML."""
    for index, part in enumerate(parts):
        kind = "image/svg+xml" if isinstance(part, Picture) else "text/html"
        running_shell().display_pub.publish({kind: str(part), "text/plain": "" if index else text})


def new_axes() -> Axes:
    """Returns the axes of a new figure, or says how to install matplotlib."""
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError("plot() needs matplotlib. Run: pip install matplotlib") from error
    return pyplot.subplots(figsize=(7, 2.8), layout="constrained")[1]


def lines(*texts: str) -> str:
    """Returns HTML with each of these escaped texts on a line of its own.

    It uses <div>, since the export shows <p> and <br> as text. The classes keep MathJax from
    reading a name with $ in it as a formula.
    """
    style = f"max-width:{WIDTH}px;margin:.6em 0 .3em"
    attributes = f'class="tex2jax_ignore mathjax_ignore" style="{style}"'
    return f"<div {attributes}>{''.join(f'<div>{line}</div>' for line in texts)}</div>"


def _place(view: View) -> str:
    return f"Round {view.round_number}, move {len(view.history) + 1}"


def mistake_picture(view: View, played: Move, best: Move, names: Names) -> Picture:
    """Draws what the seat saw, with the better move laid on the line."""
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
        _place(view),
        f"Boneyard: {view.boneyard_size}",
        chain_of(board, len([*view.past_boards, before][0].line) // 2 + anchor),
        list(board.open_ends),
        rows,
        f"In gold: the better move, {short_name(view, best)}. "
        f"{'In red: the move played,' if played.tile in kept else 'Played:'} "
        f"{short_name(view, played)}.",
        {laid: GOLD} | {tile: CORAL for tile in kept if tile == played.tile},
    )

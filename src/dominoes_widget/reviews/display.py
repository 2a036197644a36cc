"""A review as text, as HTML with no script or style sheet, and as a matplotlib chart."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from ..drawing.chart import chance_chart
from ..drawing.svg import CORAL, GOLD, WIDTH, HandRow, Picture, table_picture
from ..game.display import chain_of
from ..game.record import Record
from ..game.wording import counted
from .reasons import percent
from .walk import Assessment, Decision, explain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHOWN = 3  # mistakes


def review_text(record: Record, found: Assessment) -> str:
    worst = [
        f"Round {decision.round}, ply {decision.ply}. {_explained(record, found, decision)}"
        for decision in found.mistakes[:SHOWN]
    ]
    return "\n".join([_heading(record, found), *found.summary(_names(record)), *worst])


def review_html(record: Record, found: Assessment) -> str:
    marks = {d.moment: _explained(record, found, d) for d in found.mistakes}
    parts = [
        f"<p><b>{escape(_heading(record, found))}</b></p>",
        f"<p>{'<br>'.join(map(escape, found.summary(_names(record))))}</p>",
        chance_chart(_chart_title(found), found.chances, _round_starts(record), marks),
    ]
    for decision in found.mistakes[:SHOWN]:
        parts.append(f'<p style="margin:1em 0 .4em">{escape(marks[decision.moment])}</p>')
        parts.append(_mistake_picture(record.before(decision.ply), found.seat, decision))
    return f'<div style="max-width:{WIDTH}px">{"".join(parts)}</div>'


def review_plot(record: Record, found: Assessment, ax: Axes | None) -> Axes:
    try:
        from matplotlib import pyplot, ticker
    except ImportError as error:
        raise ImportError("plot() needs matplotlib. Run: pip install matplotlib") from error

    if ax is None:
        _, ax = pyplot.subplots(figsize=(7, 2.8), layout="constrained")
    # A new deal is a moment but no move, so it has the ply of the round's end before it.
    plies = [moment - (number - 1) for moment, (number, _) in enumerate(record.moments)]
    ax.plot(plies, found.chances, clip_on=False)
    if mistakes := found.mistakes:
        where = [d.ply for d in mistakes], [d.chance for d in mistakes]
        ax.scatter(*where, color="tab:red", zorder=3, label="mistake")
        ax.legend()
    for first in _round_starts(record)[1:]:
        ax.axvline(plies[first], color="grey", linewidth=0.5)
    ax.axhline(0.5, color="grey", linestyle=":")
    ax.set(ylim=(0, 1), xlabel="ply, with a line between rounds", title=_chart_title(found))
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    return ax


def _mistake_picture(before: Record, seat: int, decision: Decision) -> Picture:
    """What the seat saw, with the better move laid on the line."""
    view, best, played = before.view(seat), decision.best, decision.played
    board = view.rules.lay(view.board, best)
    [laid] = {*board.line, *board.top, *board.bottom} - {
        *view.line,
        *view.board.top,
        *view.board.bottom,
    }
    kept = [tile for tile in view.hand if tile != best.tile]
    rows = [
        HandRow(
            f"Seat {other}: {counted(view.scores[other], 'point')}",
            kept if other == seat else [None] * size,
            is_marked=other == seat,
        )
        for other, size in enumerate(view.hand_sizes)
    ]
    return table_picture(
        f"Round {decision.round}, ply {decision.ply}",
        f"Boneyard: {view.boneyard_size}",
        chain_of(board, before.current.anchor + (best.end == "start")),
        list(board.open_ends),
        rows,
        f"In gold: the better move, {best}. "
        + (f"In red: the move played, {played}." if played.tile in kept else f"Played: {played}."),
        {laid: GOLD} | {tile: CORAL for tile in kept if tile == played.tile},
    )


def _heading(record: Record, found: Assessment) -> str:
    if record.winner is None:
        result = f"The match is not over: its chance is {percent(found.chances[-1])}"
    else:
        result = f"It {'won' if record.winner in found.side else 'lost'}"
    words = f"Seat {found.seat} in {record.terms.settings}. {result}"
    words += f", from {percent(found.start)} at the start."
    if record.current.events and not record.position.outcome:
        words += " Other seats' moves in this round are not judged yet."
    return words


def _chart_title(found: Assessment) -> str:
    return f"Seat {found.seat}'s chance to win"


def _explained(record: Record, found: Assessment, decision: Decision) -> str:
    return explain(record.before(decision.ply).view(found.seat), decision, _names(record))


def _names(record: Record) -> list[str]:
    return [f"Seat {seat}" for seat in range(record.rules.players)]


def _round_starts(record: Record) -> list[int]:
    return [moment for moment, (_, moves) in enumerate(record.moments) if not moves]

"""Pictures for cells: plain SVG with no script, style sheet or id, so they survive any export."""

from collections.abc import Sequence
from html import escape
from math import ceil

from ..game.checks import counted
from ..game.line import count_terms
from ..game.position import Position
from ..game.record import Record
from ..game.text import status_text
from ..game.tiles import Halves, Tile, written
from ..game.variants import VARIANTS
from ..game.view import View
from .layout import WIDE, anchor_of, lay_out

# The table's colours, as in js/styles/frame.css.
FELT, RIM, IVORY, INK = "#17603f", "#0e3524", "#fbf6e9", "#20242b"
BACK, GOLD, CHALK = "#d9c9a3", "#ffd45e", "#f3f8f4"

WIDTH, UNIT, MARGIN = 680, 21, 14
LABEL_WIDTH, HAND_ROW, TILES_A_ROW = 150, 48, 21

# The cells of a 3 × 3 grid, in reading order, that carry a pip.
_PIPS = ("", "4", "26", "246", "0268", "02468", "012678")


class Picture(str):
    """SVG text that shows as a picture in a cell."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<picture of dominoes>"


def tile_picture(tile: Tile) -> Picture:
    return _svg(84, 44, f"The tile {tile}", _tile(tile, 42, 22, 0, 40))


def position_picture(position: Position, reveal: bool) -> Picture:
    title = VARIANTS[position.variant].title
    return _all_seats(position, title, len(position.line) // 2, reveal)


def record_picture(record: Record, reveal: bool) -> Picture:
    title = f"{record.terms.rules.title} to {record.terms.target}, round {record.current.number}"
    if record.winner is not None:
        title += f". Seat {record.winner} wins the match"
    return _all_seats(record.position, title, anchor_of(record.current), reveal)


def view_picture(view: View) -> Picture:
    hands: list[Sequence[Tile | None]] = [[None] * size for size in view.hand_sizes]
    hands[view.seat] = view.hand
    title = f"{VARIANTS[view.variant].title}, as seat {view.seat} sees it"
    return _table(view, title, len(view.line) // 2, hands, view.boneyard_size)


def _all_seats(position: Position, title: str, anchor: int, reveal: bool) -> Picture:
    hands: list[Sequence[Tile | None]] = [
        sorted(hand, reverse=True) if reveal or seat == 0 else [None] * len(hand)
        for seat, hand in enumerate(position.hands)
    ]
    return _table(position, title, anchor, hands, len(position.boneyard))


def _table(
    state: Position | View,
    title: str,
    anchor: int,
    hands: Sequence[Sequence[Tile | None]],
    boneyard: int,
) -> Picture:
    facts = f"Boneyard: {boneyard}"
    if state.line and VARIANTS[state.variant].scores_fives:
        facts = "Ends: {} + {} = {}. {}".format(*count_terms(state.line), state.count, facts)
    parts = [_text(MARGIN, 24, title, bold=True), _text(WIDTH - MARGIN, 24, facts, "end")]

    places, markers, (left, top, right, bottom) = lay_out(state.line, anchor, WIDE)
    felt_height = max(bottom - top, 2) * UNIT + 2 * MARGIN
    x0, y0 = (WIDTH - (left + right) * UNIT) / 2, 36 + (felt_height - (top + bottom) * UNIT) / 2
    parts.append(f'<rect y="36" width="{WIDTH}" height="{felt_height:g}" fill="{FELT}"/>')
    for halves, (x, y, angle) in zip(state.line, places, strict=True):
        parts.append(_tile(halves, x0 + x * UNIT, y0 + y * UNIT, angle, UNIT))
    for name, (x, y) in zip(("start", "end"), markers, strict=False):
        parts.append(_text(x0 + x * UNIT, y0 + y * UNIT + 4, name, "middle"))

    y = 44 + felt_height
    for seat, hand in enumerate(hands):
        label = f"Seat {seat}: {counted(state.scores[seat], 'point')}"
        parts.append(_text(MARGIN, y + 26, label, bold=seat == state.turn))
        for index, tile in enumerate(hand):
            row, column = divmod(index, TILES_A_ROW)
            x = LABEL_WIDTH + (column + 0.5) * (UNIT + 3)
            parts.append(_tile(tile, x, y + row * HAND_ROW + UNIT, 90, UNIT))
        y += HAND_ROW * max(1, ceil(len(hand) / TILES_A_ROW))
    parts.append(_text(MARGIN, y + 14, status_text(state)))

    rim = f'<rect width="{WIDTH}" height="{y + 28:g}" rx="10" fill="{RIM}"/>'
    return _svg(WIDTH, y + 28, f"{title}. Line: {written(state.line) or 'empty'}", rim, *parts)


def _tile(halves: Halves | None, x: float, y: float, angle: int, unit: float) -> str:
    """A tile about its centre, face down if `halves` is None. A half is drawn 100 wide."""
    face = [
        f'<rect x="-96" y="-47" width="192" height="94" rx="15" fill="{IVORY if halves else BACK}"'
        f' stroke="{INK}" stroke-width="3"/>'
    ]
    if halves:
        face.append(f'<path d="M0-36V36" stroke="{INK}" stroke-width="4" opacity=".35"/>')
        for centre, number in zip((-50, 50), halves, strict=True):
            for row, column in (divmod(int(cell), 3) for cell in _PIPS[number]):
                face.append(
                    f'<circle cx="{centre + 25 * column - 25}" cy="{25 * row - 25}" r="10"/>'
                )
    placing = f"translate({x:g} {y:g}) rotate({angle}) scale({unit / 100:g})"
    return f'<g transform="{placing}" fill="{INK}">{"".join(face)}</g>'


def _text(x: float, y: float, text: str, align: str = "start", bold: bool = False) -> str:
    look = f'fill="{GOLD}" font-weight="bold"' if bold else f'fill="{CHALK}"'
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{align}" {look}>{escape(text)}</text>'


def _svg(width: float, height: float, label: str, *parts: str) -> Picture:
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}"'
        f' viewBox="0 0 {width:g} {height:g}" style="max-width:100%;height:auto" role="img"'
        f' aria-label="{escape(label)}" font-family="system-ui,sans-serif" font-size="13">'
        f"{''.join(parts)}</svg>"
    )

"""Pictures for cells: plain SVG with no script, style sheet or id, so they survive any export."""

import re
import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from .layout import WIDE, Chain, Pair, lay_out

# The table's colours, as in js/styles/frame.css.
FELT, RIM, IVORY, INK = "#17603f", "#0e3524", "#fbf6e9", "#20242b"
BACK, GOLD, CHALK, CORAL = "#d9c9a3", "#ffd45e", "#f3f8f4", "#ff8a75"

WIDTH, UNIT, MARGIN = 680, 21, 14
SHAPE = WIDE._replace(spinner_reach=WIDE.reach)  # the widest that fits WIDTH
LABEL_WIDTH, HAND_ROW, TILES_A_ROW = 164, 48, 21
MAX_LABEL = 22  # characters; a longer label has a line of its own
CAPTION_LENGTH, CAPTION_ROW = 80, 19  # the characters in a line of a caption, and its height

# The cells of a 3 × 3 grid, in reading order, that carry a pip.
_PIPS = ("", "4", "26", "246", "0268", "02468", "012678")


class Picture(str):
    """SVG text that shows as a picture in a cell."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<picture of dominoes>"


class HandRow(NamedTuple):
    """A label and its tiles, with None for one that is face down."""

    label: str
    tiles: Sequence[Pair | None]
    is_marked: bool


def tile_picture(tile: Pair) -> Picture:
    """Draws one tile by itself."""
    return picture_of(84, 44, f"The tile {tile}", _tile(tile, 42, 22, 0, 40))


def table_picture(
    title: str,
    facts: str,
    chain: Chain,
    end_names: Sequence[str],
    hands: Sequence[HandRow],
    status: str,
    outlines: Mapping[Pair, str] | None = None,
) -> Picture:
    """Draws a position: the laid tiles, with the hands below them.

    `outlines` gives the colour of a ring round some tiles, in a hand or in the line.
    """
    ring = (outlines or {}).get
    parts = [text_at(MARGIN, 24, title, bold=True), text_at(WIDTH - MARGIN, 24, facts, "end")]

    places, markers, (left, top, right, bottom) = lay_out(chain, SHAPE)
    felt_height = max(bottom - top, 2) * UNIT + 2 * MARGIN
    x0, y0 = (WIDTH - (left + right) * UNIT) / 2, 36 + (felt_height - (top + bottom) * UNIT) / 2
    parts.append(f'<rect y="36" width="{WIDTH}" height="{felt_height:g}" fill="{FELT}"/>')
    for halves, (x, y, angle) in zip((*chain.line, *chain.top, *chain.bottom), places, strict=True):
        parts.append(_tile(halves, x0 + x * UNIT, y0 + y * UNIT, angle, UNIT, ring(halves)))
    for name, (x, y) in zip(end_names, markers, strict=False):
        parts.append(text_at(x0 + x * UNIT, y0 + y * UNIT + 4, name, "middle", size=11))

    y = 44 + felt_height
    is_above = any(len(row.label) > MAX_LABEL for row in hands)
    for label, hand, is_marked in hands:
        parts.append(text_at(MARGIN, y + (14 if is_above else 26), label, bold=is_marked))
        y += 22 * is_above
        for index, tile in enumerate(hand):
            row, column = divmod(index, TILES_A_ROW)
            x = (MARGIN if is_above else LABEL_WIDTH) + (column + 0.5) * (UNIT + 3)
            parts.append(_tile(tile, x, y + row * HAND_ROW + UNIT, 90, UNIT, tile and ring(tile)))
        y += HAND_ROW * max(1, ceil(len(hand) / TILES_A_ROW))
    parts.append(text_at(MARGIN, y + 14, status))

    rim = f'<rect width="{WIDTH}" height="{y + 28:g}" rx="10" fill="{RIM}"/>'
    return picture_of(WIDTH, y + 28, f"{title}. {_described(chain)}", rim, *parts)


def with_captions(picture: Picture, above: str, below: str) -> Picture:
    """Returns the picture of a position, with bold text above it and plain text below."""
    [height] = re.findall(r'^<svg [^>]*? height="([^"]+)"', picture)
    heading, notes = _wrapped(above), _wrapped(below)
    top = CAPTION_ROW * len(heading) + 12 * bool(heading)
    bottom = top + float(height)
    total = bottom + CAPTION_ROW * len(notes)
    return picture_of(
        WIDTH,
        total,
        f"{above} A position in dominoes. {below}".strip(),
        f'<rect width="{WIDTH}" height="{total:g}" rx="10" fill="{RIM}"/>',
        *(text_at(MARGIN, 24 + CAPTION_ROW * i, line, bold=True) for i, line in enumerate(heading)),
        f'<g transform="translate(0 {top})">{picture}</g>',
        *(text_at(MARGIN, bottom + 5 + CAPTION_ROW * i, line) for i, line in enumerate(notes)),
    )


def _wrapped(text: str) -> list[str]:
    """Breaks text into lines that fit a picture, since SVG does not wrap text by itself."""
    is_wide = any(unicodedata.east_asian_width(letter) == "W" for letter in text)
    length = CAPTION_LENGTH // 2 if is_wide else CAPTION_LENGTH
    return [line for given in text.splitlines() for line in textwrap.wrap(given, length) or [""]]


def _described(chain: Chain) -> str:
    arms = {"Line": chain.line, "Top": chain.top, "Bottom": chain.bottom}
    written = {name: " ".join(f"{a}-{b}" for a, b in arm) for name, arm in arms.items() if arm}
    return ". ".join(f"{name}: {tiles}" for name, tiles in written.items()) or "Line: empty"


def _tile(
    halves: Pair | None, x: float, y: float, angle: int, unit: float, ring: str | None = None
) -> str:
    """Draws a tile about its centre, face down if `halves` is None. A half is drawn 100 wide."""
    face = [
        f'<rect x="-96" y="-47" width="192" height="94" rx="15" fill="{IVORY if halves else BACK}"'
        f' stroke="{INK}" stroke-width="3"/>'
    ]
    if ring:
        face.insert(0, f'<rect x="-112" y="-63" width="224" height="126" rx="28" fill="{ring}"/>')
    if halves:
        face.append(f'<path d="M0-36V36" stroke="{INK}" stroke-width="4" opacity=".35"/>')
        for centre, number in zip((-50, 50), halves, strict=True):
            for row, column in (divmod(int(cell), 3) for cell in _PIPS[number]):
                face.append(
                    f'<circle cx="{centre + 25 * column - 25}" cy="{25 * row - 25}" r="10"/>'
                )
    placing = f"translate({x:g} {y:g}) rotate({angle}) scale({unit / 100:g})"
    return f'<g transform="{placing}" fill="{INK}">{"".join(face)}</g>'


def text_at(
    x: float, y: float, text: str, align: str = "start", bold: bool = False, size: int = 0
) -> str:
    """Returns an SVG element for one line of text, which it escapes."""
    style = f'fill="{GOLD}" font-weight="bold"' if bold else f'fill="{CHALK}"'
    style += f' font-size="{size}"' if size else ""
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{align}" {style}>{escape(text)}</text>'


def picture_of(width: float, height: float, label: str, *parts: str) -> Picture:
    """Wraps SVG elements in a picture of this size. `label` is for screen readers."""
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}"'
        f' viewBox="0 0 {width:g} {height:g}" style="max-width:100%;height:auto" role="img"'
        f' aria-label="{escape(label)}" font-family="system-ui,sans-serif" font-size="13">'
        f"{''.join(parts)}</svg>"
    )

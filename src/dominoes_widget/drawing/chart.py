"""A chance through a match, as a line chart."""

from collections.abc import Mapping, Sequence
from html import escape
from math import inf

from .svg import CHALK, CORAL, FELT, GOLD, MARGIN, RIM, WIDTH, Picture, picture_of, text_at

HEIGHT = 230
LEFT, RIGHT, TOP, BOTTOM = 54, WIDTH - MARGIN, 40, 200  # of the plot
LABEL_GAP = 28


def chance_chart(
    title: str,
    label: str,
    chances: Sequence[float],
    rounds: Mapping[int, int],
    marks: Mapping[int, str],
) -> Picture:
    """Draws a side's chance to win, move by move, with a dot on each mistake.

    `rounds` gives each round's first index in `chances`, and `marks` a tooltip by index.
    """

    def x(index: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * index / max(len(chances) - 1, 1), 1)

    def y(chance: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * chance, 1)

    faint = f'stroke="{CHALK}" opacity=".3"'
    parts = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="10" fill="{RIM}"/>',
        f'<path d="M{LEFT} {TOP}H{RIGHT}V{BOTTOM}H{LEFT}Z" fill="{FELT}"/>',
        f'<path d="M{LEFT} {y(0.5)}H{RIGHT}" stroke-dasharray="4" {faint}/>',
        text_at(MARGIN, 24, title, bold=True),
        text_at(LEFT - 6, BOTTOM + 20, "Round", "end"),
        *(text_at(LEFT - 6, y(share) + 4, f"{share:.0%}", "end") for share in (0, 0.5, 1)),
    ]
    labelled = -inf
    for number, first in rounds.items():
        if x(first) - labelled >= LABEL_GAP:
            labelled = x(first)
            parts.append(f'<path d="M{labelled} {TOP}V{BOTTOM + 6}" {faint}/>')
            parts.append(text_at(labelled + 4, BOTTOM + 20, str(number), "middle"))

    points = [f"{x(index)},{y(chance)}" for index, chance in enumerate(chances)]
    line = " ".join([*points, f"{RIGHT},{y(chances[-1])}"])
    parts.append(f'<polyline points="{line}" fill="none" stroke="{GOLD}" stroke-width="2"/>')
    for index, words in marks.items():
        parts.append(
            f'<circle cx="{x(index)}" cy="{y(chances[index])}" r="4.5" fill="{CORAL}"'
            f' stroke="{RIM}"><title>{escape(words)}</title></circle>'
        )
    if marks:
        parts.append(f'<circle cx="{RIGHT - 68}" cy="20" r="4.5" fill="{CORAL}"/>')
        parts.append(text_at(RIGHT - 58, 24, "mistake"))
    return picture_of(WIDTH, HEIGHT, label, *parts)

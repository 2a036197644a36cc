"""A chart of the winning chances that a player gave away in each match, beside the levels'."""

from collections.abc import Mapping, Sequence
from math import ceil, inf, isnan
from statistics import fmean

from .svg import CHALK, FELT, GOLD, MARGIN, RIM, Picture, picture_of, text_at

HEIGHT, LEFT, TOP, BOTTOM = 200, 42, 38, 172
LABEL_WIDTH, LABEL_HEIGHT = 66, 13
SMOOTHED = 5  # matches in each point of the line


def loss_chart(
    title: str, losses: Sequence[float], levels: Mapping[str, float], width: int
) -> Picture:
    """Draws a dot for each loss that is a number, and a line through their running mean."""
    known = {index: loss for index, loss in enumerate(losses) if not isnan(loss)}
    values, right = list(known.values()), width - LABEL_WIDTH
    most = max(ceil(100 * max(*values, *levels.values())), 1) / 100

    def x(index: int) -> float:
        return round(LEFT + (right - LEFT) * (index + 0.5) / len(losses), 1)

    def y(loss: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * loss / most, 1)

    parts = [
        f'<rect width="{width}" height="{HEIGHT}" rx="10" fill="{RIM}"/>',
        f'<path d="M{LEFT} {TOP}H{right}V{BOTTOM}H{LEFT}Z" fill="{FELT}"/>',
        text_at(MARGIN, 24, title, bold=True),
        *(text_at(LEFT - 6, y(loss) + 4, f"{loss:.0%}", "end") for loss in (0, most)),
        text_at(LEFT, BOTTOM + 18, "First match"),
        text_at(right, BOTTOM + 18, "Latest", "end"),
    ]
    label = inf
    for name, loss in sorted(levels.items(), key=lambda level: level[1]):
        label = min(y(loss) + 4, label - LABEL_HEIGHT)
        dashed = f'stroke="{CHALK}" stroke-dasharray="4" opacity=".5"'
        parts += f'<path d="M{LEFT} {y(loss)}H{right}" {dashed}/>', text_at(right + 5, label, name)
    line, reach = [], SMOOTHED // 2
    for n, (index, loss) in enumerate(known.items()):
        parts.append(f'<circle cx="{x(index)}" cy="{y(loss)}" r="2.5" fill="{GOLD}" opacity=".7"/>')
        line.append(f"{x(index)},{y(fmean(values[max(n - reach, 0) : n + reach + 1]))}")
    parts.append(
        f'<polyline points="{" ".join(line)}" fill="none" stroke="{GOLD}" stroke-width="2"/>'
    )
    words = f"{title}: {values[0]:.1%} in the first match, {values[-1]:.1%} in the latest"
    return picture_of(width, HEIGHT, words, *parts)

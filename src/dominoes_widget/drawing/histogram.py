"""How often each number of points was scored, as a row of bars for each side."""

from collections.abc import Mapping, Sequence

from .svg import FELT, GOLD, MARGIN, RIM, WIDTH, Picture, picture_of, text_at

LEFT, RIGHT, TOP, ROW, GAP = 130, WIDTH - MARGIN, 38, 48, 6
MAX_LABELS = 12


def histogram(title: str, labels: Sequence[str], rows: Mapping[str, Sequence[float]]) -> Picture:
    """Draws a row of bars for each of `rows`, with a share for each label, all to one scale."""
    step, tallest = (RIGHT - LEFT) / len(labels), max(map(max, rows.values())) or 1
    height = TOP + len(rows) * (ROW + GAP) + 22
    parts = [
        f'<rect width="{WIDTH}" height="{height}" rx="10" fill="{RIM}"/>',
        text_at(MARGIN, 24, title, bold=True),
    ]
    for index, (name, shares) in enumerate(rows.items()):
        base = TOP + index * (ROW + GAP) + ROW
        parts.append(f'<path d="M{LEFT} {base}H{RIGHT}v-{ROW}H{LEFT}Z" fill="{FELT}"/>')
        parts.append(text_at(MARGIN, base - ROW / 2 + 5, name))
        for place, (label, share) in enumerate(zip(labels, shares, strict=True)):
            bar = round((ROW - 3) * share / tallest, 1)
            parts.append(
                f'<rect x="{LEFT + step * place + 1:.1f}" y="{base - bar:.1f}" height="{bar}" '
                f'width="{step - 2:.1f}" fill="{GOLD}"><title>{label}: {share:.1%}</title></rect>'
            )
    every = -(-len(labels) // MAX_LABELS)
    for place in range(0, len(labels), every):
        parts.append(
            text_at(round(LEFT + step * (place + 0.5)), height - 10, labels[place], "middle")
        )
    return picture_of(WIDTH, height, title, *parts)

"""The results' charts as inline SVG. Matplotlib would keep the class waiting while it loads."""

import math
from collections import Counter
from html import escape
from itertools import count

from saddlepoint.web.fields import Fields

_COLOURS = ("#0067a3", "#b85000", "#007f5c", "#a8487f", "#6b5d00", "#555")  # as in style.css
_WIDTH, _HEIGHT = 340, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 328, 8, 138
_MOST_BARS, _MOST_DOTS = 40, 25

Range = tuple[float, float]


def figure_html(chart: Fields) -> str:
    marks, legend = _lines(chart) if chart["kind"] == "lines" else (_bars(chart), "")
    title, description = escape(chart["title"]), escape(chart["description"])
    return (
        f"<figure><figcaption><b>{title}.</b> {description}</figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}">{marks}</svg>'
        f"{legend}</figure>"
    )


def _x(value: float, span: Range) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * (value - span[0]) / (span[1] - span[0]), 1)


def _y(value: float, span: Range) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * (value - span[0]) / (span[1] - span[0]), 1)


def _ticks(span: Range, most: int) -> range:
    """Whole multiples of 1, 2 or 5 times a power of ten."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if span[1] - span[0] <= step * most)
    return range(math.ceil(span[0] / step) * step, math.floor(span[1]) + 1, step)


def _axes(across: Range, up: Range, x_label: str, y_label: str, is_percent: bool) -> str:
    scale, sign = (100, "%") if is_percent else (1, "")
    parts = [
        f'<text x="{_x(tick, across)}" y="{_BOTTOM + 13}" text-anchor="middle">{tick}</text>'
        for tick in _ticks(across, 10)
    ]
    for tick in _ticks((up[0] * scale, up[1] * scale), 5):
        y = _y(tick / scale, up)
        parts.append(
            f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#dde3ea"/>'
            f'<text x="{_LEFT - 5}" y="{y}" dy="3" text-anchor="end">{tick:,}{sign}</text>'
        )
    return "".join(parts) + (
        f'<text x="{(_LEFT + _RIGHT) / 2}" y="{_HEIGHT - 5}" text-anchor="middle">{escape(x_label)}</text>'
        f'<text transform="translate(10 {(_TOP + _BOTTOM) / 2}) rotate(-90)" text-anchor="middle">'
        f"{escape(y_label)}</text>"
    )


def _lines(chart: Fields) -> tuple[str, str]:
    """The marks and the legend. A dashed line has its solid line's colour, and needs no entry."""
    across, up = chart["x"], chart["y"]
    marks, legend = [_axes(across, up, chart["xLabel"], chart["yLabel"], chart["percent"])], []
    for line in chart["lines"]:
        colour, points = _COLOURS[line["style"]], [(_x(x, across), _y(y, up)) for x, y in line["points"]]
        stroke = f'fill="none" stroke="{colour}" stroke-width="1.4"' + ' stroke-dasharray="5 4"' * bool(
            line["dash"]
        )
        marks.append(f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" {stroke}/>')
        if not line["dash"] and len(points) <= _MOST_DOTS:
            marks += (f'<circle cx="{x}" cy="{y}" r="2" fill="{colour}"/>' for x, y in points)
        if not line["dash"]:
            key = f'<svg width="16" height="8" aria-hidden="true"><path d="M0 4H16" {stroke}/></svg>'
            legend.append(f"<span>{key} {escape(line['name'])}</span>")
    return "".join(marks), "".join(legend)


def _bars(chart: Fields) -> str:
    """If the counts are far apart, a bar pools several."""
    counts = {int(questions): games for questions, games in chart["counts"].items()}
    low, bars = min(counts), Counter[int]()
    width = (max(counts) - low) // _MOST_BARS + 1
    for questions, games in counts.items():
        bars[questions - (questions - low) % width] += games
    across, up = (low - 0.9, max(bars) + width - 0.1), (0, max(bars.values()))
    return _axes(across, up, "Questions", "Searches", is_percent=False) + "".join(
        f'<path d="M{_x(start - 0.4, across)} {_BOTTOM}V{_y(games, up)}H{_x(start + width - 0.6, across)}'
        f'V{_BOTTOM}z" fill="{_COLOURS[0]}"/>'
        for start, games in bars.items()
    )

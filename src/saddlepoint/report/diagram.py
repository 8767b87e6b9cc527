"""A line drawing with exact coordinates, and its form as a LaTeX picture.

The picture needs only the packages that every LaTeX installation has, and no other file.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import TypeAlias

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9")
BLACK, GREY = "#000000", "#BBBBBB"
REGION_OPACITY = 0.2

Point: TypeAlias = tuple[Fraction, Fraction]
Tick: TypeAlias = tuple[Fraction, str]

_SIDE = 200  # points, as are the other lengths
_MARGIN = 120
_LINE_HEIGHT = 12
_DOT, _NUMBERED_DOT = 8, 11


@dataclass(frozen=True)
class Layer:
    """Marks of one colour. A layer with a name is in the legend."""

    name: str
    colour: str
    width: float = 1
    segments: Sequence[tuple[Point, Point]] = ()
    regions: Sequence[tuple[Point, Point]] = ()
    """Rectangles, by their lower left and upper right corners."""
    dots: Sequence[Point] = ()
    numbered_dots: Sequence[tuple[Point, int]] = ()


@dataclass(frozen=True)
class Diagram:
    """Both axes run from 0 to 1, with a margin of 3/5 on each side. Later layers cover earlier ones."""

    layers: Sequence[Layer]
    x_label: str
    y_label: str
    x_ticks: Sequence[Tick]
    y_ticks: Sequence[Tick]
    end_labels: Sequence[Tick] = ()
    """Texts at the right edge, by their heights."""
    captions: Sequence[tuple[Point, str, str]] = field(default=(), kw_only=True)
    """Texts in the drawing, each with its place and its anchor. A diagram without ticks has no axes."""


def spaced(ticks: Sequence[Tick], gap: float) -> list[Tick]:
    """The ticks without those that would overlap an earlier one."""
    kept: list[Tick] = []
    for tick in ticks:
        if all(abs(tick[0] - place) >= gap for place, _ in kept):
            kept.append(tick)
    return kept


def latex_picture(diagram: Diagram, escaped: Callable[[str], str]) -> str:
    named = [layer for layer in diagram.layers if layer.name]
    below = 3 * _LINE_HEIGHT + (len(named) + 1) * _LINE_HEIGHT
    parts = [
        *(_region(*corners, layer.colour) for layer in diagram.layers for corners in layer.regions),
        *[rf"\put(0,0){{\framebox({_SIDE},{_SIDE}){{}}}}"] * bool(diagram.y_ticks),
        *(mark for layer in diagram.layers for mark in _marks(layer)),
        *(_labels(diagram, escaped) if diagram.y_ticks else ()),
    ]
    for point, anchor, text in diagram.captions:
        x, y = _at(point)
        parts.append(_text(x + 2, y + 2 * ("b" in anchor), anchor, rf"\scriptsize {escaped(text)}"))
    for row, layer in enumerate(named):
        y = -(4 + row) * _LINE_HEIGHT
        is_line = layer.segments or layer.regions
        parts.append(_line(0, y, 16, y, layer) if is_line else _dot(8, y, layer.colour))
        parts.append(_text(24, y, "l", escaped(layer.name)))
    size = f"({_SIDE + 2 * _MARGIN},{_SIDE + below + 2 * _LINE_HEIGHT})({-_MARGIN},{-below})"
    start = rf"\begin{{center}}\small\setlength{{\unitlength}}{{1pt}}\begin{{picture}}{size}"
    return "\n".join([start, *parts, r"\end{picture}\end{center}"])


def _marks(layer: Layer) -> Iterator[str]:
    for start, end in layer.segments:
        yield _line(*_at(start), *_at(end), layer)
    for point in layer.dots:
        yield _dot(*_at(point), layer.colour)
    for point, number in layer.numbered_dots:
        yield _dot(*_at(point), layer.colour, _NUMBERED_DOT)
        yield _text(*_at(point), "c", rf"\color{{white}}\scriptsize\bfseries {number}")


def _labels(diagram: Diagram, escaped: Callable[[str], str]) -> Iterator[str]:
    for x, text in spaced(diagram.x_ticks, 0.1):
        yield rf"\put({float(x * _SIDE):.2f},0){{\line(0,-1){{5}}}}"
        yield _text(float(x * _SIDE), -8, "t", escaped(text))
    for y, text in spaced(diagram.y_ticks, 0.05):
        yield rf"\put(0,{float(y * _SIDE):.2f}){{\line(-1,0){{5}}}}"
        yield _text(-8, float(y * _SIDE), "r", escaped(text))
    yield _text(_SIDE / 2, -2 * _LINE_HEIGHT, "t", escaped(diagram.x_label))
    beside = -18 - 5 * max(len(text) for _, text in diagram.y_ticks)
    yield _text(beside, _SIDE / 2, "r", rf"\rotatebox{{90}}{{{escaped(diagram.y_label)}}}")
    ends = sorted(diagram.end_labels, key=lambda label: -label[0])
    heights = accumulate((float(y * _SIDE) for y, _ in ends), lambda above, y: min(y, above - 10))
    for height, (_, text) in zip(heights, ends, strict=True):
        yield _text(_SIDE + 6, height, "l", escaped(text))


def _at(point: Point) -> tuple[float, float]:
    return float(point[0] * _SIDE), float(point[1] * _SIDE)


def _ink(colour: str, opacity: float = 1) -> str:
    shares = (1 - opacity * (1 - channel / 255) for channel in bytes.fromhex(colour[1:]))
    return rf"\color[rgb]{{{','.join(f'{share:.2f}' for share in shares)}}}"


def _text(x: float, y: float, anchor: str, text: str) -> str:
    return rf"\put({x:.2f},{y:.2f}){{\makebox(0,0)[{anchor}]{{{text}}}}}"


def _dot(x: float, y: float, colour: str, size: int = _DOT) -> str:
    return rf"\put({x:.2f},{y:.2f}){{{_ink(colour)}\circle*{{{size}}}}}"


def _line(x: float, y: float, to_x: float, to_y: float, layer: Layer) -> str:
    """A turned rule, since LaTeX's own lines have only a few slopes."""
    length, angle = math.hypot(to_x - x, to_y - y), math.degrees(math.atan2(to_y - y, to_x - x))
    rule = rf"\makebox(0,0)[l]{{{_ink(layer.colour)}\rule{{{length:.2f}pt}}{{{layer.width}pt}}}}"
    return rf"\put({x:.2f},{y:.2f}){{\rotatebox{{{angle:.3f}}}{{{rule}}}}}"


def _region(low: Point, high: Point, colour: str) -> str:
    (x, y), (to_x, to_y) = _at(low), _at(high)
    rule = rf"\rule{{{to_x - x:.2f}pt}}{{{to_y - y:.2f}pt}}"
    return rf"\put({x:.2f},{y:.2f}){{{_ink(colour, REGION_OPACITY)}{rule}}}"

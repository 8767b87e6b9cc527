"""From a frame's cells to exact grids, one for each player if the cells hold pairs."""

import math
import re
from collections.abc import Collection
from fractions import Fraction
from itertools import chain

import numpy as np

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.numbers import Ratio
from saddlepoint.core.text import quoted
from saddlepoint.exact.grid import Grid
from saddlepoint.formats.grids.frame import Frame
from saddlepoint.formats.grids.plain_decimals import plain_grid
from saddlepoint.formats.table.numbers import check_units, not_a_number, read_numbers
from saddlepoint.formats.table.numerals import CURRENCY, halves, is_number, is_payoff, readings

_THOUSANDS = re.compile(r"\d,\d{3}(?!\d)")
_CUT_NUMBER = re.compile(
    r"(?<![^\n])(?:[$£€][1-9]\d{0,2}\n\d{3}|\S*\d\n0\d\d)(?:[.,]\d+)?[^\d\n]{0,3}(?![^\n])"
)


def read_payoffs(frame: Frame) -> list[Grid]:
    table, rows = frame.table, [row.cells for row in frame.body]
    shape, options = (len(rows), len(rows[0])), table.options
    limits.CELLS.check(shape[0] * shape[1], "the table")
    if not (options.pairs or options.decimal == "comma" or table.stored) and (grid := plain_grid(rows)):
        return [grid]
    texts = {text: i for i, text in enumerate(dict.fromkeys(chain.from_iterable(rows)))}
    positions = np.fromiter(map(texts.__getitem__, chain.from_iterable(rows)), np.intp).reshape(shape)
    marked = [text for text in texts if not text.lstrip("-").isdecimal() or text[0] == "0"]
    sides: list[Collection[str]] = [texts]
    if pairs := _pairs(texts, marked, frame):
        table.notes.append("each cell holds both players' payoffs")
        sides, marked = list(zip(*pairs, strict=True)), list(chain.from_iterable(pairs))
    elif table.separator in ("comma", "space", "brackets") and not options.separator:
        _check_uncut(marked, frame)
    if not (options.decimal or table.is_marked) and all("/" in text for text in texts):
        _check_fractions(texts)
    ratios = read_numbers(dict.fromkeys(chain.from_iterable(sides)), table, frame.locate)
    if any(re.search(f"%|{CURRENCY}", text) for text in marked):
        # The user may insist on a grid whose columns each have a unit of their own.
        is_by_column = options.labels and not pairs and not table.header.cells
        for cells in zip(*rows, strict=True) if is_by_column else [tuple(ratios)]:
            check_units(cells, frame.locate)
            _check_percentages({text: ratios[text] for text in cells}, frame)
    return [Grid.gathered(list(map(ratios.__getitem__, side)), positions) for side in sides]


def _pairs(texts: Collection[str], marked: list[str], frame: Frame) -> list[tuple[str, str]] | None:
    """Each cell's two payoffs, or None if the cells are numbers."""
    options, separator = frame.table.options, frame.table.separator
    candidates = (text for text in marked if re.search(r"[,;]|\[", text))
    pairs = {text: pair for text in candidates if (pair := halves(text, options.decimal))}
    if not (pairs or options.pairs):
        return None
    single = next((text for text in texts if text not in pairs), None)
    first = next(iter(pairs), "(3; 0)" if options.decimal == "comma" else "(3, 0)")
    are_thousands = all(map(_THOUSANDS.search, pairs))
    # With thousands, brackets may be an accountant's negatives.
    are_bracketed = any(text[0] == "(" for text in pairs) and not are_thousands
    are_sure = options.pairs or not all(map(is_number, pairs))
    if single is not None:
        # A table of pairs in which one is cut short still has cells that no decimal would be, such as `5,0`.
        are_most = 2 * len(pairs) > len(texts) and not are_thousands
        is_cut = are_most and (options.pairs is None or any(text.endswith(",0") for text in pairs))
        if not are_sure and (options.decimal or separator == "semicolon" or not (are_bracketed or is_cut)):
            return None
        cause = f"{quoted(single)} is not a pair of payoffs like {quoted(first)}. Give both players' payoffs."
        cause += f" If commas mark decimals, {wording.use('decimal', 'comma')}." * (not are_sure)
        raise InputError(cause if is_payoff(single) else not_a_number(single), frame.locate(single))
    if are_sure or are_bracketed or (not are_thousands and options.decimal == "point"):
        return list(pairs.values())
    if options.decimal or (are_thousands and options.pairs is False and separator in ("comma", "brackets")):
        return None
    if separator == "semicolon":  # which is how spreadsheets save decimal commas
        sums = {sum(Fraction(*readings(half).point or (0, 1)) for half in pair) for pair in pairs.values()}
        if options.pairs is False and not len(sums) == 1 < len(pairs):
            return None
    elif options.pairs is None and not are_thousands:
        return list(pairs.values())
    numbers = wording.use("decimal", "comma") + f" or {wording.use('decimal', 'point')}" * are_thousands
    raise InputError(
        f"{quoted(first)} is ambiguous: it could be a pair of payoffs or one number. "
        f"For pairs, {wording.use('pairs', True)}. For numbers, {numbers}."
    )


def _check_fractions(texts: Collection[str]) -> None:
    """Some people write a pair as `4/4`. Fractions are in lowest terms, or share a denominator."""
    found = [re.fullmatch(r"-?(\d{1,9}) ?/ ?-?(\d{1,9})", text) for text in texts]
    parts = {one[0]: (int(one[1]), int(one[2])) for one in found if one}
    odd = next((text for text, (a, b) in parts.items() if b < 2 or math.gcd(a, b) > 1), None)
    if odd and len(parts) == len(texts) and len({bottom for _, bottom in parts.values()}) > 1:
        raise InputError(
            f"{quoted(odd)} could be a fraction or a pair of payoffs. Write a pair as {parts[odd]}. "
            f"For fractions, {wording.use('decimal', 'point')}."
        )


def _check_uncut(marked: list[str], frame: Frame) -> None:
    """Without quotes, `1,000` falls into `1` and `000`, and `$1,200` into `$1` and `200`."""
    separator = frame.table.separator
    if any(re.match(r"0\d\d|[$£€]", text) for text in marked):
        for i, row in enumerate(frame.body):
            cut = _CUT_NUMBER.search("\n".join(row.cells))
            if cut and (separator != "space" or "\n0" in cut[0]):
                amount = quoted(cut[0].replace("\n", " " if separator == "space" else ","))
                fix = wording.use("separator", "space" if separator == "space" else "comma")
                cause = f"{amount} may be one amount with thousands. Put it in quotes, or {fix} if it is two."
                raise InputError(cause, frame.line(i))


def _check_percentages(ratios: dict[str, Ratio], frame: Frame) -> None:
    """A number without a % sign may be a share such as 0.5, if the percentages are of that size."""
    sizes = [abs(Fraction(*ratio)) for text, ratio in ratios.items() if "%" in text]
    are_small = 10 * max(sizes, default=0) < 1
    for text, (top, bottom) in ratios.items() if sizes else ():
        if top and "%" not in text and (abs(top) >= bottom or are_small):
            cause = f"{quoted(text)} has no % sign, but other cells are percentages. Write all of them alike."
            raise InputError(cause, frame.locate(text))
    frame.table.notes += ["percentages are hundredths"] * bool(sizes)

"""Rows and columns of totals, averages and extremes, which are no moves."""

import re
from dataclasses import replace
from fractions import Fraction

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import listed, quoted
from saddlepoint.exact.grid import Grid
from saddlepoint.strategic.game import TableGame, simultaneous_game

_SUMMARY = re.compile(
    r"[*_(\[]*+(?:(?:grand|sub|row|col|column|overall)[-. ]{0,2})?"
    r"(?:(?P<total>totals?|sums?|summe|gesamt|totale|totaal|somme|suma|Σ)"
    r"|(?P<average>averages?|avg|means?|mittelwert|durchschnitt|moyenne|promedio)"
    r"|(?P<extreme>(?:min|max)(?:imum|ima|imin|imax)?|(?:worst|best)(?: case)?)|(?P<margin>all|overall))"
    r"(?: \([^()]*+\))?\W*+",
    re.I,
)
_MOST_ROUNDING = Fraction(1, 50)  # of the spread of the payoffs


def summary_kind(label: str) -> str:
    """Whether a label such as `Grand total` or `Row min` names a total, average, extreme or margin."""
    return (found.lastgroup or "") if (found := _SUMMARY.fullmatch(label)) else ""


def without_summaries(game: TableGame, may_be_written: bool = False, has_skipped: bool = False) -> TableGame:
    """Leave out the last moves that only summarise the others, and ask about those that may.

    In a file that Saddlepoint may have written, such a label can be a move's, so nothing goes unasked.
    """
    names = [list(map(str, side)) for side in game.moves]
    kinds = [list(map(summary_kind, side)) for side in names]
    if not any(map(any, kinds)):
        return game
    tables = game.tables if game.reading.pays_both else game.tables[:1]
    plain = [[i for i, kind in enumerate(side) if not kind] or [*range(len(side))] for side in kinds]
    kept, gone = [[*range(len(side))] for side in names], []
    for axis, side in enumerate(("row", "column")):
        grids, moves = [table.transposed() if axis else table for table in tables], plain[axis]
        for i in sorted({*kept[axis]} - {*moves}):
            name, kind, is_last = names[axis][i], kinds[axis][i], i > moves[-1] and len(moves) > 1
            fit = min(_fit(kind, grid, i, moves, plain[1 - axis]) for grid in grids) if moves[1:] else 0
            # A lone "Max" or "All" may well be a move, and fit by chance.
            is_plain = kind in ("total", "average") or kinds[1 - axis][-1] or " " in name
            is_sure = is_last and (fit == 1 or (has_skipped and kind in ("total", "average")))
            is_likely = kind == "total" or (
                is_last and kind in ("average", kinds[1 - axis][-1]) and kind != "extreme"
            )
            if is_sure and is_plain and not may_be_written:
                gone.append(f"{side} {quoted(name)}")
                kept[axis].remove(i)
            elif is_sure or (is_likely and (2 * fit >= 1 or "sub" in name.lower() or not may_be_written)):
                raise InputError(
                    f"{side} {quoted(name)} could be a total or another summary, or a move. To leave it out, "
                    f"{wording.use('skip', name)}. To keep it, {wording.use('labels', 'both')}."
                )
    if not gone:
        return game
    reading = replace(game.reading, notes=(*game.reading.notes, f"{listed(gone)} left out, as a summary"))
    moves_left = [tuple(side[i] for i in positions) for side, positions in zip(game.moves, kept, strict=True)]
    parts = [Grid.reduced(part.numerators, part.denominator) for part in (one.part(*kept) for one in tables)]
    return simultaneous_game(parts, moves_left, game.players, reading)


def _fit(kind: str, grid: Grid, row: int, moves: list[int], replies: list[int]) -> float:
    """The share of a row's entries that are such a summary of the moves, give or take rounding."""
    part, stated = grid.part(moves, replies), [grid[row, j] for j in replies]
    entries = part.numerators.astype(object)
    places = next((k for k in range(6) if all(10**k % one.denominator == 0 for one in stated)), 6)
    unit, spread = Fraction(1, 10**places), Fraction(entries.max() - entries.min(), part.denominator)
    formulas = [  # a sum of whole numbers is exact, and any other is off by the rounding of its terms
        ("total", entries.sum(axis=0), 1, unit * (len(moves) + 1) / 2 * (part.denominator > 1)),
        ("average", entries.sum(axis=0), len(moves), unit / 2),
        *(("extreme", tops, 1, Fraction(0)) for tops in (entries.min(axis=0), entries.max(axis=0))),
    ]
    fits = []
    for _, tops, divisor, rounding in (formula for formula in formulas if kind in (formula[0], "margin")):
        expected = (Fraction(top, divisor * part.denominator) for top in tops)
        misses = [abs(one - given) for one, given in zip(expected, stated, strict=True)]
        fits.append(sum(miss <= min(rounding, spread * _MOST_ROUNDING) for miss in misses) / len(misses))
    return max(fits)

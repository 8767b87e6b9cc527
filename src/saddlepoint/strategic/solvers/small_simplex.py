"""The simplex method for one small matrix game, in floats, written so that numba can compile it.

The payoffs are mapped onto [1, 2] to give B, and the program is to maximise sum(y) subject to B y <= 1 and
y >= 0. The second player's mix is y rescaled, and the first player's is the dual solution rescaled.

`floats` begins with the condensed tableau, in row-major order. Its last column holds the basic variables'
values, and its last row the reduced costs. `integers` holds the variable of each of its columns, and then of
each of its rows. Variable j < columns is y[j], and variable columns + i is the slack of row i.

Nothing here is proved, so a caller must measure the answer for itself.
"""

import numpy as np
from numpy.typing import NDArray

from saddlepoint.exact.limbs import Floats
from saddlepoint.runtime.compiled import kernel

Integers = NDArray[np.int64]

ULP = 2.0**-52
# Each attempt takes tableau entries below its level for rounding noise.
NOISE_LEVELS = (1e-11, 1e-14, 1e-8, 1e-16, 1e-5)
PIVOTS_PER_MOVE = 20  # far more than any game needs unless the method cycles


@kernel
def workspace(rows: int, columns: int) -> tuple[Floats, Integers]:
    """Scratch arrays for any game of up to this size."""
    size = (rows + 1) * (columns + 1) + rows * columns + rows + columns
    return np.empty(size, np.float64), np.empty(rows + columns, np.int64)


@kernel
def solve_small_game(
    payoffs: Floats,
    rows: int,
    columns: int,
    first: Floats,
    second: Floats,
    floats: Floats,
    integers: Integers,
) -> float:
    """Write both players' mixes and return the value. `payoffs` begins with the game in row-major order.

    While the gap is more than a few ulps, this tries again and keeps each player's best mix. The later
    attempts alternate between the game and its negated transpose, at each level of noise.
    """
    value, low, high = _best_pure(payoffs, rows, columns, first, second)
    if not low < high:
        return value
    _simplex(payoffs, rows, columns, first, second, floats, integers, low, high, NOISE_LEVELS[0])
    lower, upper = _floor(payoffs, rows, columns, first), _ceiling(payoffs, rows, columns, second)
    close = (3 + (rows + columns) / 4) * ULP * max(high, -low)  # about what rounding adds to the two sums
    if upper / 2 - lower / 2 <= close / 2:
        return lower / 2 + upper / 2
    spare = floats[(rows + 1) * (columns + 1) :]
    x, y, swapped = spare[:rows], spare[rows : rows + columns], spare[rows + columns :]
    for i in range(rows):
        for j in range(columns):
            swapped[j * rows + i] = -payoffs[i * columns + j]
    for attempt in range(1, 2 * len(NOISE_LEVELS)):
        noise = NOISE_LEVELS[attempt // 2]
        if attempt % 2:
            _simplex(swapped, columns, rows, y, x, floats, integers, -high, -low, noise)
        else:
            _simplex(payoffs, rows, columns, x, y, floats, integers, low, high, noise)
        floor, ceiling = _floor(payoffs, rows, columns, x), _ceiling(payoffs, rows, columns, y)
        if floor > lower:
            lower = floor
            for i in range(rows):
                first[i] = x[i]
        if ceiling < upper:
            upper = ceiling
            for j in range(columns):
                second[j] = y[j]
        if upper / 2 - lower / 2 <= close / 2:
            break
    return lower / 2 + upper / 2


@kernel
def _best_pure(
    payoffs: Floats, rows: int, columns: int, first: Floats, second: Floats
) -> tuple[float, float, float]:
    """Write the safest pure strategies. Return the maximin, and the least and the greatest payoff.

    At a saddle point all three are the value.
    """
    low, high, maximin, minimax, row, column = np.inf, -np.inf, -np.inf, np.inf, 0, 0
    for i in range(rows):
        first[i], least = 0.0, np.inf
        for j in range(columns):
            least = min(least, payoffs[i * columns + j])
        low = min(low, least)
        if least > maximin:
            maximin, row = least, i
    for j in range(columns):
        second[j], greatest = 0.0, -np.inf
        for i in range(rows):
            greatest = max(greatest, payoffs[i * columns + j])
        high = max(high, greatest)
        if greatest < minimax:
            minimax, column = greatest, j
    first[row], second[column] = 1.0, 1.0
    return (maximin, maximin, maximin) if maximin == minimax else (maximin, low, high)


@kernel
def _simplex(
    payoffs: Floats,
    rows: int,
    columns: int,
    first: Floats,
    second: Floats,
    tableau: Floats,
    variables: Integers,
    low: float,
    high: float,
    noise: float,
) -> None:
    """One attempt at a game whose payoffs run from `low` to `high`."""
    # A power of two keeps the spread and its reciprocal finite.
    largest, width = max(high, -low), columns + 1
    unit = 2.0**-600 if largest > 1e150 else 2.0**600 if largest < 1e-150 else 1.0
    base, scale, costs = low * unit, 1 / (high * unit - low * unit), rows * width
    for i in range(rows):
        for j in range(columns):
            tableau[i * width + j] = (payoffs[i * columns + j] * unit - base) * scale + 1
        tableau[i * width + columns], variables[columns + i] = 1.0, columns + i
    for j in range(columns):
        tableau[costs + j], variables[j] = -1.0, j
    tableau[costs + columns] = 0.0

    for _ in range(PIVOTS_PER_MOVE * (rows + columns)):
        column, steepest = -1, -max(ULP, noise / 10_000)
        for j in range(columns):
            if tableau[costs + j] < steepest:
                column, steepest = j, tableau[costs + j]
        row = -1 if column < 0 else _leaving(tableau, rows, columns, column, noise)
        if row < 0:
            break
        _pivot(tableau, rows + 1, width, row, column)
        variables[column], variables[columns + row] = variables[columns + row], variables[column]

    # One step of iterative refinement. Where a basic y meets a slack, the tableau holds the basis's inverse.
    _read(tableau, variables, rows, columns, first, second)
    for c in range(columns):
        i = variables[c] - columns
        if i >= 0:
            residual = 1.0
            for j in range(columns):
                residual -= ((payoffs[i * columns + j] * unit - base) * scale + 1) * second[j]
            for r in range(rows):
                tableau[r * width + columns] += tableau[r * width + c] * residual
    for r in range(rows):
        j = variables[columns + r]
        if j < columns:
            residual = 1.0
            for i in range(rows):
                residual -= ((payoffs[i * columns + j] * unit - base) * scale + 1) * first[i]
            for c in range(columns):
                tableau[costs + c] += tableau[r * width + c] * residual
    _read(tableau, variables, rows, columns, first, second)
    _normalise(first, rows)
    _normalise(second, columns)


@kernel
def _leaving(tableau: Floats, rows: int, columns: int, column: int, noise: float) -> int:
    """Harris's ratio test, which takes the largest pivot among the rows that nearly tie. -1 if none fits."""
    width, slack, longest = columns + 1, noise / 10_000, np.inf
    for i in range(rows):
        entry = tableau[i * width + column]
        if entry > noise:
            longest = min(longest, (max(tableau[i * width + columns], 0.0) + slack) / entry)
    row, largest, longest = -1, noise, longest * (1 + 2 * ULP)
    for i in range(rows):
        entry = tableau[i * width + column]
        if entry > largest and tableau[i * width + columns] <= longest * entry:
            row, largest = i, entry
    return row


@kernel
def _pivot(tableau: Floats, height: int, width: int, row: int, column: int) -> None:
    # Unsigned indices spare the compiled code its tests for negative ones.
    start, count = np.uint64(row * width), np.uint64(width)
    inverse = 1 / tableau[row * width + column]
    tableau[row * width + column] = 1.0
    for j in range(count):
        tableau[start + j] *= inverse
    for i in range(height):
        if i != row:
            factor, here = tableau[i * width + column], np.uint64(i * width)
            tableau[i * width + column] = 0.0
            for j in range(count):
                tableau[here + j] -= factor * tableau[start + j]


@kernel
def _read(tableau: Floats, variables: Integers, rows: int, columns: int, x: Floats, y: Floats) -> None:
    """Write the tableau's dual solution and its primal one."""
    for c in range(columns):
        if variables[c] < columns:
            y[variables[c]] = 0.0
        else:
            x[variables[c] - columns] = tableau[rows * (columns + 1) + c]
    for r in range(rows):
        if variables[columns + r] < columns:
            y[variables[columns + r]] = tableau[r * (columns + 1) + columns]
        else:
            x[variables[columns + r] - columns] = 0.0


@kernel
def _normalise(weights: Floats, count: int) -> None:
    """Make a mix of the weights, whatever rounding did to them."""
    total = 0.0
    for i in range(count):
        weights[i] = weights[i] if ULP / 2 < weights[i] < 2 else 0.0
        total += weights[i]
    if total == 0:
        weights[0] = total = 1.0
    for i in range(count):
        weights[i] /= total


@kernel
def _floor(payoffs: Floats, rows: int, columns: int, first: Floats) -> float:
    least = np.inf
    for j in range(columns):
        total = 0.0
        for i in range(rows):
            total += first[i] * payoffs[i * columns + j]
        least = min(least, total)
    return least


@kernel
def _ceiling(payoffs: Floats, rows: int, columns: int, second: Floats) -> float:
    greatest = -np.inf
    for i in range(rows):
        total = 0.0
        for j in range(columns):
            total += payoffs[i * columns + j] * second[j]
        greatest = max(greatest, total)
    return greatest

"""The simplex method on a tableau of integers, for a tiny game (Edmonds's integer pivoting).

With the payoffs shifted to a positive B, the program is to maximise sum(y) subject to B y <= 1 and y >= 0.
The tableau's last column holds the basic variables' values, and its last row the reduced costs. Every entry
is a numerator over the last pivot, which divides exactly, so no step looks for a common factor.
"""

from saddlepoint.core.strategy import lowest_terms

_MOST_BITS = 400  # in a payoff; Python divides longer integers far more slowly than FLINT


def unique_optimum(payoffs: list[list[int]]) -> tuple[list[int], list[int]] | None:
    """Both players' weights, or None if the payoffs are long or a tie leaves a choice of vertices."""
    m, n, shift = len(payoffs), len(payoffs[0]), 1 - min(map(min, payoffs))
    if (max(map(max, payoffs)) + shift).bit_length() > _MOST_BITS:
        return None
    tableau = [[entry + shift for entry in row] + [1] for row in payoffs] + [[-1] * n + [0]]
    # Variable i < m is the slack of row i, and variable m + j is y[j].
    basic, nonbasic, last = list(range(m)), list(range(m, m + n)), 1
    while (steepest := min(tableau[m][:n])) < 0:
        column, leaving, pivot, room = tableau[m].index(steepest), 0, 0, 1
        for i, row in enumerate(tableau[:m]):
            if row[n] * pivot < room * row[column]:
                leaving, pivot, room = i, row[column], row[n]
        pivot_row = tableau[leaving]
        for i, row in enumerate(tableau):
            if i != leaving:
                factor = row[column]
                row[:] = [(a * pivot - factor * b) // last for a, b in zip(row, pivot_row, strict=True)]
                row[column] = -factor
                if not row[n]:  # the pivots could cycle from here
                    return None
        pivot_row[column], last = last, pivot
        basic[leaving], nonbasic[column] = nonbasic[column], basic[leaving]
    if not steepest:
        return None
    prices = dict(zip(nonbasic, tableau[m], strict=False))
    values = {variable: row[n] for variable, row in zip(basic, tableau, strict=False)}
    return lowest_terms([prices.get(i, 0) for i in range(m)]), lowest_terms(
        [values.get(m + j, 0) for j in range(n)]
    )

"""Plain Fraction arithmetic that judges the library from outside."""

from fractions import Fraction


def table_of(game):
    height, width = game.table.shape
    return [[game.table[i, j] for j in range(width)] for i in range(height)]


def fractions(text):
    """`"1 2; 3 1/2"` as rows of Fractions."""
    return [[Fraction(word) for word in row.split()] for row in text.split(";")]


def guarantees(matrix, solution):
    x, y = (list(mix.values()) for mix in solution.mixes)
    assert sum(x) == sum(y) == 1 and min(x + y) >= 0
    lower = min(
        sum(p * a for p, a in zip(x, column, strict=True) if p) for column in zip(*matrix, strict=True)
    )
    upper = max(sum(q * a for q, a in zip(y, row, strict=True) if q) for row in matrix)
    return lower, upper

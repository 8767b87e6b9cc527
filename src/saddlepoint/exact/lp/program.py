"""A linear program with exact coefficients."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from flint import fmpq

Exact: TypeAlias = int | fmpq
Sparse: TypeAlias = dict[int, fmpq]


class NoOptimum(Exception):
    """The program is infeasible or unbounded."""


@dataclass(frozen=True)
class Program:
    """Maximise `objective . x` subject to `row . x <= bound` for each row, and `x >= 0`.

    Rows in `equations` hold with equality, and variables in `free` may be negative. A basis numbers
    the slack of row `i` as variable `len(columns) + i`.
    """

    columns: Sequence[Mapping[int, Exact]]
    bounds: Sequence[Exact]
    objective: Mapping[int, Exact]
    equations: frozenset[int] = frozenset()
    free: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Optimum:
    value: fmpq
    point: list[fmpq]
    prices: list[fmpq]
    """The dual solution: one price for each row."""


def scaled_objective(coefficients: Sequence[Exact]) -> dict[int, Exact]:
    top = max(abs(fmpq(entry)) for entry in coefficients) or fmpq(1)
    return {j: entry / top for j, entry in enumerate(coefficients) if entry}

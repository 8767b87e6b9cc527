"""From each pair's wins, losses and ties to matchups."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, quoted
from saddlepoint.formats.table.cells import Table
from saddlepoint.rankings.matchups import Counts, Matchups, Pair
from saddlepoint.rankings.reading.names import alike_names
from saddlepoint.rankings.reading.outcomes import Outcome


def add(totals: dict[Pair, Outcome], pair: Pair, outcome: Outcome) -> None:
    if known := totals.get(pair):
        outcome = known[0] + outcome[0], known[1] + outcome[1], known[2] + outcome[2]
    totals[pair] = outcome


def matchups_of(
    names: tuple[str, ...], totals: Mapping[Pair, Outcome], table: Table, weight: float
) -> Matchups:
    """A pair's totals in either order are added up. With the `weight` 0 they are rates, not counts."""
    met, mirrors = dict[Pair, Outcome](), 0.0
    for (i, j), (won, lost, tied) in totals.items():
        if i == j:
            mirrors += float(won + lost + tied)
        elif won or lost or tied:
            add(met, *(((i, j), (won, lost, tied)) if i < j else ((j, i), (lost, won, tied))))
    if mirrors and weight:
        table.notes.append(f"{counted(round(mirrors), 'game')} of an entry against itself left out")
    if not met:
        raise InputError("there is no game between two different entries. Add some results.")
    pairs = np.array(list(met))
    has_played = np.bincount(pairs.ravel(), minlength=len(names)) > 0
    if idle := [quoted(name) for name in compress(names, ~has_played)]:
        table.notes.append(f"{counted(len(idle), 'name')} without a result left out, such as {idle[0]}")
    names, (first, second) = tuple(compress(names, has_played)), (np.cumsum(has_played) - 1)[pairs].T
    rate = cache(lambda won, lost, tied: Fraction(2 * won + tied, 2 * (won + lost + tied)))
    rates = {
        (i, j): rate(*one) for i, j, one in zip(first.tolist(), second.tolist(), met.values(), strict=True)
    }
    if not weight:
        return Matchups(names, rates, None, table.reading())
    wins, losses, ties = np.array(list(met.values()), float).T
    cells, shape = (np.r_[first, second], np.r_[second, first]), (len(names),) * 2
    by_winner, by_either = (csr_array((np.r_[both], cells), shape) for both in ((wins, losses), (ties, ties)))
    counts = Counts(by_winner, by_either, weight)
    table.notes += alike_names(dict(zip(names, counts.totals, strict=True)))
    size = f"{counted(round(counts.games.sum() / 2), 'game')} among {len(names):,} entries"
    return Matchups(names, rates, counts, table.reading(size))


def counted_once(
    totals: dict[Pair, Outcome], names: tuple[str, ...], table: Table, are_totals: bool
) -> dict[Pair, Outcome]:
    """Some tables give each game twice, once from each side."""
    both = [(i, j) for i, j in totals if i > j and (j, i) in totals]
    twice = {(i, j) for i, j in both if totals[i, j] == (totals[j, i][1], totals[j, i][0], totals[j, i][2])}
    if twice and len(twice) == len(both) and 4 * len(both) > sum(i != j for i, j in totals):
        table.notes.append("results that are given from both sides counted once")
        return {pair: outcome for pair, outcome in totals.items() if pair not in twice}
    most_agree = len(both) > len(twice) > len(both) / 2
    if are_totals and most_agree and sum(sum(totals[pair]) for pair in twice) > 2 * len(twice):
        first, second = (quoted(names[i]) for i in next(pair for pair in both if pair not in twice))
        raise InputError(
            f"most pairs have the same games from both sides, but not {first} and {second}. Correct them."
        )
    table.notes += ["a pair's lines from both sides added up"] * bool(both)
    return totals

"""The inner loops of CFR on a public tree, written so that numba compiles them to vector instructions.

Each row of an array has a single-precision entry for every hand. One player is the traverser. The way down
carries the other's reach, and the way up carries the traverser's counterfactual values.
"""

from typing import Any, NamedTuple

import numpy as np

from saddlepoint.runtime.compiled import kernel

FOLD, SHOWDOWN, DEAL = 2, 3, 4  # as in `public_game`; compiled code is cached by its own constants
DOWN, UP = 1, 2
WIDTH = 56  # of a row of sums by card, which ends with the row's total
_TOTAL, _ZERO, _HALF, _TINY = WIDTH - 1, np.float32(0), np.float32(0.5), np.float32(1e-18)


class Street(NamedTuple):
    """The arrays of one street. Boards here are the solved ones."""

    kinds: Any
    firsts: Any
    counts: Any
    """For each node, its number of children."""
    pays: Any
    """For each player and ending, what they win by it, or by the better hand."""
    roots: Any
    cards: Any
    """Two rows, with each hand's two cards."""
    is_open: Any
    """For each board and hand, 1 unless the board blocks the hand."""
    cells: Any
    """For each board, three rows with each hand's places in the table of sums by strength and by card."""
    ranks: Any
    """For each board, its number of different strengths."""
    twins: Any
    """For each board and symmetry, the chance of the board that this symmetry turns into it, or 0."""
    symmetries: Any
    regrets: Any
    """By board, by the node that a move leads to, and by hand. So is `summed`, the weighted reaches."""
    summed: Any


class Scratch(NamedTuple):
    reach: Any
    values: Any
    sources: Any
    """For each node, the row of `reach` that holds its reach, since the traverser's moves change none."""
    spare: Any
    table: Any


def sweep(
    street: Street,
    scratch: Scratch,
    boards: Any,
    player: int,
    ways: int,
    rates: Any,
    entering: Any,
    leaving: Any,
) -> None:
    """Traverse each tree on these boards, from the reaches `entering`, and add their values to `leaving`.

    `rates` has the iteration's weight, the discounts of positive and of negative regrets, and the least that
    the other player's regrets count as. With a weight of 0 nothing is learned, and the values are those of a
    best response to the average strategy.
    """
    for board in boards:
        is_open = street.is_open[board]
        for tree in range(len(street.roots) - 1):
            begin, end = street.roots[tree], street.roots[tree + 1]
            base = begin if ways == DOWN + UP else 0  # one tree's rows then stay in the cache
            if ways & DOWN:
                _multiply(scratch.reach[begin - base], entering[tree], is_open)
                _down(street, scratch, board, player, begin, end, base, rates)
            if ways & UP:
                _up(street, scratch, board, player, begin, end, base, rates)
                values, total = scratch.values[begin - base], leaving[tree]
                _multiply(scratch.spare, values, is_open)
                for symmetry in range(len(street.symmetries)):
                    chance, images = street.twins[board, symmetry], street.symmetries[symmetry]
                    if chance and symmetry:
                        for h in range(len(total)):
                            total[h] += chance * scratch.spare[images[h]]
                    elif chance:
                        _add(total, scratch.spare, chance)


@kernel
def _multiply(target: Any, first: Any, second: Any) -> None:
    for h in range(len(target)):
        target[h] = first[h] * second[h]


@kernel
def _add(target: Any, source: Any, factor: Any) -> None:
    for h in range(len(target)):
        target[h] += factor * source[h]


@kernel
def _positive_total(total: Any, amounts: Any, first: int, count: int, least: Any) -> None:
    total[:] = _ZERO
    for child in range(first, first + count):
        own = amounts[child]
        for h in range(len(total)):
            total[h] += max(own[h], least)


@kernel
def _down(
    street: Street, scratch: Scratch, board: int, player: int, begin: int, end: int, base: int, rates: Any
) -> None:
    sources, share, weight, least = scratch.sources, scratch.spare, rates[0], max(rates[3], _TINY)
    amounts = street.regrets[board] if weight else street.summed[board]
    sources[begin] = begin - base
    for node in range(begin, end):
        first, count = street.firsts[node], street.counts[node]
        if street.kinds[node] == player:
            sources[first : first + count] = sources[node]
        elif street.kinds[node] == 1 - player:
            reach = scratch.reach[sources[node]]
            _positive_total(share, amounts, first, count, least)
            for h in range(len(share)):
                share[h] = reach[h] / share[h]
            for child in range(first, first + count):
                sources[child] = child - base
                own, onward, summed = amounts[child], scratch.reach[child - base], street.summed[board, child]
                for h in range(len(share)):
                    # A reach that is next to nothing becomes 0, since subnormal numbers are slow.
                    amount = share[h] * max(own[h], least)
                    onward[h] = amount if amount > 1e6 * _TINY else _ZERO
                _add(summed, onward, weight)


@kernel
def _up(
    street: Street, scratch: Scratch, board: int, player: int, begin: int, end: int, base: int, rates: Any
) -> None:
    for node in range(end - 1, begin - 1, -1):
        kind, first, count = street.kinds[node], street.firsts[node], street.counts[node]
        values, reach = scratch.values[node - base], scratch.reach[scratch.sources[node]]
        if kind == FOLD:
            _fold(values, reach, street.cards, scratch.table, street.pays[player, node])
        elif kind == SHOWDOWN:
            _showdown(
                values,
                reach,
                street.cells[board],
                street.ranks[board],
                scratch.table,
                street.pays[player, node],
            )
        elif kind == player and rates[0]:
            _learn(values, scratch, street.regrets[board], first, count, base, rates[1], rates[2])
        elif kind != DEAL:
            values[:] = -np.inf if kind == player else _ZERO
            for child in range(first, first + count):
                own = scratch.values[child - base]
                if kind == player:
                    for h in range(len(values)):
                        values[h] = max(values[h], own[h])
                else:
                    _add(values, own, np.float32(1))


@kernel
def _learn(
    values: Any, scratch: Scratch, regrets: Any, first: int, count: int, base: int, above: Any, below: Any
) -> None:
    total = scratch.spare
    _positive_total(total, regrets, first, count, _TINY)
    values[:] = _ZERO
    for child in range(first, first + count):
        own, regret = scratch.values[child - base], regrets[child]
        for h in range(len(values)):
            values[h] += max(regret[h], _TINY) * own[h]
    for h in range(len(values)):
        values[h] /= total[h]
    for child in range(first, first + count):
        own, regret = scratch.values[child - base], regrets[child]
        for h in range(len(values)):
            amount = regret[h] * (above if regret[h] > 0 else below) + (own[h] - values[h])
            regret[h] = amount if abs(amount) > _TINY else _ZERO


@kernel
def _fold(values: Any, reach: Any, cards: Any, table: Any, pay: Any) -> None:
    """A hand meets all the reach, less that of its two cards, which counts its own twice."""
    firsts, seconds, sums = cards[0], cards[1], table[:WIDTH]
    sums[:] = _ZERO
    for h in range(len(values)):
        sums[firsts[h]] += reach[h]
        sums[seconds[h]] += reach[h]
    total = sums.sum() * _HALF
    for h in range(len(values)):
        values[h] = pay * (total - sums[firsts[h]] - sums[seconds[h]] + reach[h])


@kernel
def _showdown(values: Any, reach: Any, cells: Any, ranks: int, table: Any, pay: Any) -> None:
    """Each rank has a row of reach by card. Sums along the ranks then give wins less losses."""
    firsts, seconds, totals, width = cells[0], cells[1], cells[2], np.uint64(WIDTH)
    table[: (ranks + 1) * WIDTH] = _ZERO
    for h in range(len(values)):
        table[firsts[h] + width] += reach[h]
        table[seconds[h] + width] += reach[h]
        table[totals[h] + width] += reach[h]
    for cell in range(np.uint64(ranks * WIDTH)):
        table[cell + width] += table[cell]
    # Row k now has the reach below rank k. Wins less losses are rows k and k + 1, less the last.
    last = table[ranks * WIDTH : (ranks + 1) * WIDTH].copy()
    for rank in range(ranks):
        row = np.uint64(rank * WIDTH)
        half = _HALF * (
            table[row + np.uint64(_TOTAL)] + table[row + width + np.uint64(_TOTAL)] - last[_TOTAL]
        )
        for card in range(width):
            table[row + card] = pay * (half + last[card] - table[row + card] - table[row + card + width])
    for h in range(len(values)):
        values[h] = table[firsts[h]] + table[seconds[h]]

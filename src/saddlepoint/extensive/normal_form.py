"""The reduced normal form of a tree: one simultaneous choice of pure strategies.

See Kuhn, "Extensive Games and the Problem of Information" (1953). The table is filled in from pairs of
sequences, as in von Stengel, "Efficient Computation of Behavior Strategies" (1996).
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.game import Reading
from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.text import distinct, listed
from saddlepoint.exact.grid import Grid, over_one_denominator
from saddlepoint.exact.limbs import SMALL
from saddlepoint.extensive.histories import histories
from saddlepoint.extensive.sequence_form import sequences
from saddlepoint.rules.graph import CHANCE, END, TreeGame, once_per_game
from saddlepoint.strategic.game import GeneralGame, MatrixGame, simultaneous_game

_LARGEST_COUNT = 10**1000


def strategy_count(game: TreeGame, player: int) -> int:
    """The number of reduced pure strategies, up to 10**1000. With imperfect recall there may be fewer."""
    if game.perfect_information:
        # `counts[node]` is for the subtree there: a sum over own moves, and a product over anyone else's.
        counts: list[int] = []
        for node, mover in enumerate(game.nodes.movers):
            total = int(mover != player)
            for child in game.nodes.children(node):
                total = min(
                    total + counts[child] if mover == player else total * counts[child], _LARGEST_COUNT
                )
            counts.append(total)
        return counts[-1]
    own = sequences(game)[player]
    # `counts[s]` is the number of ways to go on after sequence s: the product, over the information sets
    # that follow it, of the sum over their moves. Later sets come first, so each sum is complete.
    counts = [1] * len(own)
    for k, parent in reversed(list(enumerate(own.parents))):
        counts[parent] = min(counts[parent] * sum(counts[own.starts[k] : own.starts[k + 1]]), _LARGEST_COUNT)
    return counts[0]


def normal_form(game: TreeGame) -> MatrixGame | GeneralGame:
    """A reduced pure strategy has a move for each information set that its own moves do not rule out."""
    _check_size([strategy_count(game, player) for player in range(len(game.players))])
    histories(game)  # refuses a game with too many lines of play
    sequences_of = [_OwnSequences() for _ in game.players]
    weighted = _follow_every_play(game, sequences_of)
    strategies = [own.strategies(game, player) for player, own in enumerate(sequences_of)]
    shape = [len(labels) for labels, _ in strategies]
    _check_size(shape)
    tables = []
    for player in range(len(game.players)):
        ratios = [payoffs[player].as_integer_ratio() for payoffs in weighted.values()]
        numerators, denominator = over_one_denominator(ratios, math.prod(shape))
        table = np.zeros(shape, np.int64 if sum(map(abs, numerators)) < SMALL else object)
        # `ends` has a sequence for each player. Its payoff goes to every cell whose strategies play them all.
        for ends, numerator in zip(weighted, numerators, strict=True):
            table[
                np.ix_(*(followers[end] for (_, followers), end in zip(strategies, ends, strict=True)))
            ] += numerator
        tables.append(Grid.reduced(table, denominator))
    moves = [distinct(labels) for labels, _ in strategies]
    return simultaneous_game(tables, moves, game.players, Reading(game.reading.title))


@once_per_game
def pure_strategies(game: TreeGame) -> list[list[dict[tuple[int, int], int]]]:
    """For each player, the normal form's strategies, as a move by information set and visit.

    With nothing hidden, the visit is the place of a line of play in depth-first order, from 1. Otherwise
    it is 0.
    """
    sequences_of = [_OwnSequences() for _ in game.players]
    _follow_every_play(game, sequences_of)
    return [[chosen for chosen, _ in own.choices(game, player)] for player, own in enumerate(sequences_of)]


def counts_text(counts: list[int]) -> str:
    texts = [
        f"{count:,}" if count < 10**15 else "over " * (count >= _LARGEST_COUNT) + decimal_text(count, 3)
        for count in counts
    ]
    return listed(texts)


def _check_size(counts: list[int]) -> None:
    if math.prod(counts) > limits.CELLS.value or max(counts) > limits.PURE_STRATEGIES.value:
        limit = limits.CELLS if math.prod(counts) > limits.CELLS.value else limits.PURE_STRATEGIES
        subject = f"the players have {counts_text(counts)} pure strategies, so the normal form"
        raise limit.passed(subject, fix="Write .efg, or solve the tree as it is.")


class _OwnSequences:
    """One player's own moves along every play. Sequence 0 is the empty one."""

    def __init__(self) -> None:
        self.onward: list[dict[tuple[int, int], int]] = [{}]
        """For each sequence and each information set that may come next, the sequence of its first move."""

    def enter(self, sequence: int, infoset: tuple[int, int], moves: int) -> int:
        if infoset not in self.onward[sequence]:
            self.onward[sequence][infoset] = len(self.onward)
            self.onward += [{} for _ in range(moves)]
        return self.onward[sequence][infoset]

    def strategies(self, game: TreeGame, player: int) -> tuple[list[str], dict[int, list[int]]]:
        """Each pure strategy's label, and for each sequence the strategies that play all its moves."""
        labels: list[str] = []
        followers = defaultdict(list)
        for chosen, played in self.choices(game, player):
            for sequence in played:
                followers[sequence].append(len(labels))
            choices = ((game.information_sets[player][entry], move) for (entry, _), move in chosen.items())
            labels.append("; ".join(f"{one.at}: {one.names[move]}" for one, move in choices) or "no choice")
            limits.PURE_STRATEGIES.check(len(labels), "the normal form")
        return labels, followers

    def choices(self, game: TreeGame, player: int) -> Iterator[tuple[dict[tuple[int, int], int], list[int]]]:
        # Each item is a partial strategy: its move at each information set so far, the sequences that it
        # plays, and the information sets that it can reach but has no move for yet.
        stack = [({}, [0], list(self.onward[0].items())[::-1])]  # type: ignore[var-annotated]
        while stack:
            chosen, played, waiting = stack.pop()
            if not waiting:
                yield chosen, played
                continue
            infoset, first = waiting[-1]
            moves = [chosen[infoset]] if infoset in chosen else range(len(game.options[player][infoset[0]]))
            for move in reversed(moves):
                opened = list(self.onward[first + move].items())[::-1]
                stack.append((chosen | {infoset: move}, [*played, first + move], waiting[:-1] + opened))


def _follow_every_play(
    game: TreeGame, sequences_of: list[_OwnSequences]
) -> dict[tuple[int, ...], list[Fraction]]:
    """For each combination of the players' sequences, the payoffs of its plays, weighted by chance."""
    weighted: dict[tuple[int, ...], list[Fraction]] = {}
    stack, visits = [(game.nodes.root, (0,) * len(sequences_of), Fraction(1))], 0
    while stack:
        node, ends, chance = stack.pop()
        mover, entry, children = game.nodes.movers[node], game.nodes.entries[node], game.nodes.children(node)
        visits += 1
        if mover == END:
            before = weighted.get(ends) or [Fraction(0)] * len(sequences_of)
            weighted[ends] = [
                old + chance * new for old, new in zip(before, game.outcomes[entry], strict=True)
            ]
        elif mover == CHANCE:
            odds = game.lotteries[entry].odds
            drawn = [(child, ends, chance * share) for child, share in zip(children, odds, strict=True)]
            stack += reversed(drawn)
        else:
            # With nothing hidden, a position reached in two ways is two information sets, as in .efg.
            first = sequences_of[mover].enter(
                ends[mover], (entry, visits * game.perfect_information), len(children)
            )
            moved = ((*ends[:mover], first + move, *ends[mover + 1 :]) for move in range(len(children)))
            stack += [(child, after, chance) for child, after in zip(children, moved, strict=True)][::-1]
    return weighted

"""The sequence form of a tree game, and the test for perfect recall that it rests on.

See von Stengel, "Efficient Computation of Behavior Strategies" (1996).

A sequence is the list of a player's own moves on the way to a node. With perfect recall the last of them
determines the others, so sequences are numbered by their last move. Sequence 0 is the empty one, and move
`m` of information set `k` ends sequence `starts[k] + m`.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from saddlepoint.core.errors import ScopeError
from saddlepoint.core.game import not_constant_sum, wrong_player_count
from saddlepoint.core.number_text import short_text
from saddlepoint.core.text import quoted
from saddlepoint.exact.grid import over_one_denominator
from saddlepoint.exact.limbs import SMALL, Integers, integers
from saddlepoint.extensive.histories import Indices, histories
from saddlepoint.rules.checks import forgetting
from saddlepoint.rules.graph import CHANCE, END, TreeGame, after_text, once_per_game


@dataclass(frozen=True, repr=False)
class Sequences:
    """One player's sequences.

    Attributes:
        starts: The first sequence of each information set, and then the number of sequences.
        parents: For each information set, the sequence that leads to it.
        of_history: For each of the game's `histories`, the player's sequence so far.
    """

    starts: list[int]
    parents: list[int]
    of_history: Indices
    forgetting: tuple[int, int] | None
    """Two histories that the player cannot tell apart, although their own moves in them differ."""

    def __len__(self) -> int:
        return self.starts[-1]

    @cached_property
    def depths(self) -> list[int]:
        """The number of moves in each sequence."""
        depths = [0]
        for parent, (start, end) in zip(self.parents, pairwise(self.starts), strict=True):
            depths += [depths[parent] + 1] * (end - start)
        return depths


@dataclass(frozen=True, repr=False)
class SequenceForm:
    """A sparse matrix of the first player's payoffs, weighted by chance, for each pair of sequences.

    Entry `i` is `numerators[i] / denominator`. It stands in row `cells[0][i]`, a sequence of the first
    player, and column `cells[1][i]`, a sequence of the second.
    """

    sequences: tuple[Sequences, ...]
    cells: tuple[Indices, Indices]
    numerators: Integers
    denominator: int


@once_per_game
def sequences(game: TreeGame) -> tuple[Sequences, ...]:
    return tuple(_sequences(game, player) for player in range(len(game.players)))


def _sequences(game: TreeGame, player: int) -> Sequences:
    lines = histories(game)
    starts = list(accumulate(map(len, game.options[player]), initial=1))
    first_move, last = np.array(starts, np.int32), np.zeros(len(lines.node), np.int32)
    for level in lines.levels[1:]:
        above = lines.parent[level]
        moved = lines.mover[above] == player
        # An own move starts a new sequence, and any other history keeps its parent's. Multiplying by
        # `moved` keeps the other movers' entries from indexing past the end of `first_move`.
        last[level] = np.where(
            moved, first_move[lines.entry[above] * moved] + lines.branch[level], last[above]
        )
    # `example[k]` is the first history in information set k. With perfect recall, every other history in
    # that set has the same sequence.
    own = np.flatnonzero(lines.mover == player)
    example = own[np.unique(lines.entry[own], return_index=True)[1]]
    mismatched = own[last[own] != last[example][lines.entry[own]]]
    forgetting = (int(example[lines.entry[mismatched[0]]]), int(mismatched[0])) if len(mismatched) else None
    return Sequences(starts, last[example].tolist(), last, forgetting)


@once_per_game
def sequence_form(game: TreeGame) -> SequenceForm:
    lines, (first, second) = histories(game), sequences(game)
    leaves = lines.mover == END
    chances, chance_of = history_chances(game)
    # A leaf's kind is its probability and its outcome, packed into one integer. There are few kinds, so
    # the slow product of Fractions is taken once for each, and `kind_of` spreads it over the leaves.
    kinds, kind_of = _distinct(chance_of[leaves], lines.entry[leaves], len(game.outcomes))
    weighted = [
        chances[k // len(game.outcomes)] * game.outcomes[k % len(game.outcomes)][0] for k in kinds.tolist()
    ]
    numerators, denominator = over_one_denominator(
        [value.as_integer_ratio() for value in weighted], len(kind_of)
    )
    ends = first.of_history[leaves], second.of_history[leaves]
    return summed_form((first, second), ends, kind_of, numerators, denominator)


def summed_form(
    own: tuple[Sequences, ...],
    ends: tuple[Indices, Indices],
    kind_of: Indices,
    numerators: list[int],
    denominator: int,
) -> SequenceForm:
    """Leaf i has the sequences `ends[0][i]` and `ends[1][i]`, and the amount `numerators[kind_of[i]]`."""
    fits = max(map(abs, numerators)) * len(kind_of) < SMALL
    amounts, width = np.array(numerators, np.int64 if fits else object)[kind_of], len(own[1])
    # Each leaf's two sequences are packed as row * width + column, and leaves in one cell are added up.
    cells, cell_of = _distinct(*ends, width)
    sums = np.zeros(len(cells), amounts.dtype)
    np.add.at(sums, cell_of, amounts)
    rows, columns = (part.astype(np.int32) for part in np.divmod(cells[sums != 0], width))
    return SequenceForm(own, (rows, columns), integers(sums[sums != 0]), denominator)


def _distinct(rows: Indices, columns: Indices, width: int) -> tuple[Integers, Indices]:
    """The distinct values of `row * width + column`, and which of them each pair has."""
    packed = rows.astype(np.int64)
    packed *= width
    packed += columns
    order = np.argsort(packed)  # `np.unique` would hold several more copies at once
    packed.sort()
    is_new = np.append(True, packed[1:] != packed[:-1])
    which = np.empty(len(packed), np.int32)
    which[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return packed[is_new], which


def history_chances(game: TreeGame) -> tuple[list[Fraction], Indices]:
    """The distinct products of chance's odds along a history, and which one each history has."""
    lines, known = histories(game), {(1, 1): 0}  # a long Fraction is slow to hash
    chances, chance_of = [Fraction(1)], np.zeros(len(lines.node), np.int32)
    # All the lotteries' probabilities in one list, where those of lottery k begin at `first_odds[k]`.
    odds = [share for lottery in game.lotteries for share in lottery.odds]
    first_odds = np.array(list(accumulate((len(lottery.odds) for lottery in game.lotteries), initial=0)))
    for level in lines.levels[1:]:
        above = lines.parent[level]
        chance_of[level] = chance_of[above]
        if len(drawn := np.flatnonzero(lines.mover[above] == CHANCE)):
            # `drawn` has the histories of this level that a chance move leads to, and `edges` that move's
            # index in `odds`. A step packs the product so far with that index, so each is multiplied once.
            edges = first_odds[lines.entry[above[drawn]]] + lines.branch[level][drawn]
            steps, step_of = _distinct(chance_of[above[drawn]], edges, len(odds))
            pairs = (divmod(step, len(odds)) for step in steps.tolist())
            products = [chances[before] * odds[edge] if before else odds[edge] for before, edge in pairs]
            indices = []
            for product in products:
                indices.append(known.setdefault(product.as_integer_ratio(), len(chances)))
                if indices[-1] == len(chances):
                    chances.append(product)
            chance_of[level.start + drawn] = np.array(indices)[step_of]
    return chances, chance_of


def tree_refusal(game: TreeGame) -> ScopeError | None:
    """Why the game is outside what Saddlepoint solves, if it is."""
    if len(game.players) != 2:
        return wrong_player_count(len(game.players))
    return uneven_totals(game) or imperfect_recall(game)


def uneven_totals(game: TreeGame) -> ScopeError | None:
    totals = [sum(outcome, Fraction(0)) for outcome in game.outcomes]
    if len(set(totals)) == 1:
        return None
    leaves = {game.nodes.entries[node]: node for node, mover in enumerate(game.nodes.movers) if mover == END}
    other = next(entry for entry, total in enumerate(totals) if total != totals[0])
    first, second = (f"{short_text(totals[k])} {after_text(game.moves_to(leaves[k]))}" for k in (0, other))
    return not_constant_sum(first, second)


def imperfect_recall(game: TreeGame) -> ScopeError | None:
    if game.perfect_information:
        return None
    for player, own in enumerate(sequences(game)):
        if own.forgetting:
            lines = histories(game)
            first, second = (after_text(lines.moves_to(game, history)) for history in own.forgetting)
            view = quoted(game.information_sets[player][lines.entry[own.forgetting[0]]].at)
            return forgetting(
                game.players[player], view, first, second, len(game.players) == 2 and _hides_a_last_move(game)
            )
    return None


def _hides_a_last_move(game: TreeGame) -> bool:
    """Whether all of a player's moves somewhere lead into one information set of another player."""
    nodes = game.nodes
    for node, mover in enumerate(nodes.movers):
        if mover >= 0 and len(children := nodes.children(node)) > 1:
            (follower, _), *others = {(nodes.movers[child], nodes.entries[child]) for child in children}
            if not others and follower >= 0 and follower != mover:
                return True
    return False

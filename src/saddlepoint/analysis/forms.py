"""A tree as one simultaneous choice of plans."""

import math
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from saddlepoint.model import limits
from saddlepoint.model.grid import Grid, over_one_denominator
from saddlepoint.model.histories import histories
from saddlepoint.model.limbs import SMALL
from saddlepoint.model.matrix import GeneralGame, MatrixGame, Reading, simultaneous_game
from saddlepoint.model.number_text import decimal_text
from saddlepoint.model.sequences import sequences
from saddlepoint.model.text import distinct, listed
from saddlepoint.model.tree import CHANCE, END, TreeGame

_COUNTLESS = 10**1000


def plan_count(game: TreeGame, player: int) -> int:
    """How many reduced plans the player has, up to 10**1000. With imperfect recall there may be fewer."""
    if game.perfect_information:
        counts: list[int] = []
        for node, mover in enumerate(game.nodes.movers):
            total = int(mover != player)
            for child in game.nodes.children(node):
                total = min(total + counts[child] if mover == player else total * counts[child], _COUNTLESS)
            counts.append(total)
        return counts[-1]
    own = sequences(game)[player]
    counts = [1] * len(own)
    for k, parent in reversed(list(enumerate(own.parents))):
        counts[parent] = min(counts[parent] * sum(counts[own.starts[k] : own.starts[k + 1]]), _COUNTLESS)
    return counts[0]


def normal_form(game: TreeGame) -> MatrixGame | GeneralGame:
    """A reduced plan names a move for each decision that the plan's own moves do not rule out."""
    _check_size([plan_count(game, player) for player in range(len(game.players))])
    histories(game)  # refuses a game with too many lines of play
    trails = [_Trails() for _ in game.players]
    earned = _follow_every_play(game, trails)
    plans = [own.plans(game, player) for player, own in enumerate(trails)]
    shape = [len(labels) for labels, _ in plans]
    _check_size(shape)
    tables = []
    for player in range(len(game.players)):
        ratios = [payoffs[player].as_integer_ratio() for payoffs in earned.values()]
        tops, denominator = over_one_denominator(ratios, math.prod(shape))
        table = np.zeros(shape, np.int64 if sum(map(abs, tops)) < SMALL else object)
        for ends, top in zip(earned, tops, strict=True):
            table[np.ix_(*(followers[end] for (_, followers), end in zip(plans, ends, strict=True)))] += top
        tables.append(Grid.reduced(table, denominator))
    moves = [distinct(labels) for labels, _ in plans]
    return simultaneous_game(tables, moves, game.players, Reading(game.reading.title))


def _check_size(counts: list[int]) -> None:
    if math.prod(counts) > limits.CELLS.value or max(counts) > limits.PLANS.value:
        texts = [
            f"{count:,}" if count < 10**15 else "over " * (count >= _COUNTLESS) + decimal_text(count, 3)
            for count in counts
        ]
        limit = limits.CELLS if math.prod(counts) > limits.CELLS.value else limits.PLANS
        subject = f"the players have {listed(texts)} plans, so the normal form"
        raise limit.passed(subject, mend="Write .efg, or solve the tree as it is.")


class _Trails:
    """One player's own moves along every play. Trail 0 is no move yet."""

    def __init__(self) -> None:
        self.onward: list[dict[tuple[int, int], int]] = [{}]
        """From each trail, for each decision that may come next, the trail of its first move."""

    def enter(self, trail: int, decision: tuple[int, int], moves: int) -> int:
        if decision not in self.onward[trail]:
            self.onward[trail][decision] = len(self.onward)
            self.onward += [{} for _ in range(moves)]
        return self.onward[trail][decision]

    def plans(self, game: TreeGame, player: int) -> tuple[list[str], dict[int, list[int]]]:
        """Each plan's label, and for each trail the plans that may follow it."""
        labels: list[str] = []
        followers = defaultdict(list)
        for chosen, trails in self._choices(game, player):
            for trail in trails:
                followers[trail].append(len(labels))
            decisions = ((game.decisions[player][entry], move) for (entry, _), move in chosen.items())
            labels.append("; ".join(f"{one.at}: {one.names[move]}" for one, move in decisions) or "no choice")
            limits.PLANS.check(len(labels), "the normal form")
        return labels, followers

    def _choices(self, game: TreeGame, player: int) -> Iterator[tuple[dict[tuple[int, int], int], list[int]]]:
        stack = [({}, [0], list(self.onward[0].items())[::-1])]  # type: ignore[var-annotated]
        while stack:
            chosen, trails, waiting = stack.pop()
            if not waiting:
                yield chosen, trails
                continue
            decision, first = waiting[-1]
            moves = (
                [chosen[decision]] if decision in chosen else range(len(game.options[player][decision[0]]))
            )
            for move in reversed(moves):
                opened = list(self.onward[first + move].items())[::-1]
                stack.append((chosen | {decision: move}, [*trails, first + move], waiting[:-1] + opened))


def _follow_every_play(game: TreeGame, trails: list[_Trails]) -> dict[tuple[int, ...], list[Fraction]]:
    """For each combination of the players' trails, the payoffs of its plays, weighted by chance."""
    earned: dict[tuple[int, ...], list[Fraction]] = {}
    stack, visits = [(game.nodes.root, (0,) * len(trails), Fraction(1))], 0
    while stack:
        node, ends, chance = stack.pop()
        mover, entry, children = game.nodes.movers[node], game.nodes.entries[node], game.nodes.children(node)
        visits += 1
        if mover == END:
            before = earned.get(ends) or [Fraction(0)] * len(trails)
            earned[ends] = [old + chance * new for old, new in zip(before, game.outcomes[entry], strict=True)]
        elif mover == CHANCE:
            odds = game.lotteries[entry].odds
            drawn = [(child, ends, chance * share) for child, share in zip(children, odds, strict=True)]
            stack += reversed(drawn)
        else:
            # With nothing hidden, a position reached in two ways is two decisions, as in the written tree.
            first = trails[mover].enter(
                ends[mover], (entry, visits * game.perfect_information), len(children)
            )
            moved = ((*ends[:mover], first + move, *ends[mover + 1 :]) for move in range(len(children)))
            stack += [(child, after, chance) for child, after in zip(children, moved, strict=True)][::-1]
    return earned

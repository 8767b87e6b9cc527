"""A game for every value of one letter."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from flint import fmpq

from saddlepoint.core.game import Game, Reading
from saddlepoint.core.numbers import reduced
from saddlepoint.exact.formulas import ONE, Formula
from saddlepoint.exact.grid import Grid
from saddlepoint.exact.real_line import Cell, Point, poles, zeros
from saddlepoint.extensive.subgames import starts_subgame
from saddlepoint.rules.graph import CHANCE, END, TreeGame
from saddlepoint.strategic.game import simultaneous_game

Label = TypeVar("Label")
Formulas: TypeAlias = tuple[Formula, ...]
Profile: TypeAlias = tuple[tuple[Formulas, ...], ...]
"""For each player and each of their information sets, the moves' probabilities."""


class Fault(NamedTuple):
    """Why there is no game: a payoff or a probability has a pole, or a probability is negative."""

    formula: Formula
    is_pole: bool
    is_probability: bool


@dataclass(frozen=True, eq=False)
class Family:
    """`game` is the game at one value of the letter, and `tree` is that as a tree. Both serve for names."""

    letter: str
    game: Game
    tree: TreeGame
    outcomes: list[Formulas]
    """In place of the tree's. Costs have been negated, as there."""
    odds: list[Formulas]
    probabilities: Sequence[Formula]
    """All that depend on the letter, even those that a table's cells average over."""
    span: Cell
    """The values that were asked for, without their ends."""
    settings: tuple[tuple[str, str], ...] = ()
    holes: Sequence[Formula] = ()
    """Quotients that the game's text divides by zero in, even if they then cancel."""

    def at(self, number: fmpq) -> Game:
        """With payoffs in place of any costs."""
        tree = self.tree_at(number)
        if not self.game.is_one_shot:
            return tree
        moves = [own for [own] in tree.options]
        places = np.array([self._entry(cell) for cell in product(*(range(len(own)) for own in moves))])
        columns = ([pay.as_integer_ratio() for pay in own] for own in zip(*tree.outcomes, strict=True))
        tables = [Grid.gathered(own, places.reshape(list(map(len, moves)))) for own in columns]
        return simultaneous_game(tables, moves, tree.players, Reading())

    def tree_at(self, number: fmpq) -> TreeGame:
        outcomes, odds = (
            [tuple(reduced(one.at(number)) for one in own) for own in side]
            for side in (self.outcomes, self.odds)
        )
        lotteries = [old._replace(odds=new) for old, new in zip(self.tree.lotteries, odds, strict=True)]
        return replace(self.tree, outcomes=outcomes, lotteries=lotteries, minimise=False)

    def stated(self, payoff: Formula) -> Formula:
        return -payoff if self.game.minimise else payoff

    def named(self, formula: Formula) -> Formula:
        return replace(formula, letter=self.letter)

    def cell(self, moves: Iterable[int]) -> Formulas:
        """A table's payoffs."""
        return self.outcomes[self._entry(moves)]

    def _entry(self, moves: Iterable[int]) -> int:
        node = self.tree.start
        for move in moves:
            node = self.tree.after(node, move)
        return self.tree.nodes.entries[node]

    def shares(self, profile: Profile, node: int) -> Formulas:
        mover, entry = self.tree.turn(node)
        return self.odds[entry] if mover == CHANCE else profile[mover][entry]

    def reach(self, profile: Profile, movers: Iterable[int]) -> dict[int, Formula]:
        """How likely these movers make each node, from the start of the smallest subgame that holds it."""
        tree, starts, counted, reach = self.tree, starts_subgame(self.tree), set(movers), dict[int, Formula]()
        for node in reversed(range(len(tree.nodes))):
            if (mover := tree.nodes.movers[node]) != END:
                own, children = reach.setdefault(node, ONE), tree.nodes.children(node)
                shares = self.shares(profile, node) if mover in counted else [ONE] * len(children)
                reach |= {
                    child: own * p for child, p in zip(children, shares, strict=True) if not starts[child]
                }
        return reach

    @cached_property
    def domain(self) -> list[tuple[Cell, Fault | None]]:
        """The values asked for, in order, cut where the game begins or ceases to exist."""
        payoffs = dict.fromkeys(
            one for outcome in self.outcomes for one in outcome if one.bottom.degree() > 0
        )
        faults = [Fault(one, True, False) for one in (*payoffs, *self.holes)]
        faults += [Fault(one, is_pole, True) for is_pole in (True, False) for one in self.probabilities]
        points = [p for one, is_pole, _ in faults for p in (poles(one) if is_pole else zeros(one))]
        low, high = ([Cell(end, end)] if end else [] for end in self.span)

        def fault_at(point: Point) -> Fault | None:
            return next(
                (one for one in faults if point.sign(one.formula) == (None if one.is_pole else -1)), None
            )

        cells = [*low, *self.span.split(points), *high]
        return list(merged((cell, fault_at(cell.inner)) for cell in cells))


def runs(parts: Iterable[tuple[Cell, Label]]) -> list[tuple[list[Cell], Label]]:
    """The cells in groups that have equal labels and no gap."""
    found: list[tuple[list[Cell], Label]] = []
    for cell, label in parts:
        if found and found[-1][1] == label and found[-1][0][-1].touches(cell):
            found[-1][0].append(cell)
        else:
            found.append(([cell], label))
    return found


def merged(parts: Iterable[tuple[Cell, Label]]) -> Iterator[tuple[Cell, Label]]:
    """Each run becomes one interval, apart from a point at either end of it."""
    for (first, *rest), label in runs(parts):
        last = rest[-1] if rest else first
        joined = [first] * bool(first.point) + [Cell(first.low, last.high)] + [last] * bool(last.point)
        yield from ((cell, label) for cell in dict.fromkeys(joined))

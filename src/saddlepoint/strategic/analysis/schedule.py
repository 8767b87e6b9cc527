"""A mixed strategy in round steps that people can act on, and a schedule drawn from it."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest
from itertools import accumulate

from saddlepoint.core import limits
from saddlepoint.core.number_text import friendly_text
from saddlepoint.core.numbers import fraction
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy, pure
from saddlepoint.core.text import counted
from saddlepoint.exact.rounding import rounded_counts
from saddlepoint.runtime.randomness import draw, stream
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import guarantee, own_payoffs

_SENSITIVE_CELLS = 5


@dataclass(frozen=True, repr=False)
class Plan:
    """A mixed strategy in round steps, and a schedule. Amounts are the player's own payoffs or costs.

    Attributes:
        mix: The strategy as `{label: Fraction}`.
        guarantee: Its expected payoff against a best response.
        schedule: The move for each day.
        sensitive: The entries on which the value depends most, each as its row, its column and the rate at
            which it changes the value.
        value: What the exact optimal strategy guarantees.
        rounded: What plain rounding of that strategy guarantees.
        even: What playing all moves equally often guarantees.
        fixed: What the best pure strategy guarantees.
        best: Whether `mix` is proved to be the best in these steps. If not, the search ran out of time.
        gap: A proved bound on how much better another strategy in these steps could do.

    Examples:
        >>> import saddlepoint as sp
        >>> week = sp.plan("biased-match", "1/10", days=7)
        >>> week.guarantee, week.value, len(week.schedule)
        (Fraction(-4, 5), Fraction(-5, 7), 7)
    """

    game: MatrixGame
    player: int
    mix: dict[Hashable, Fraction]
    guarantee: Fraction
    value: Fraction
    rounded: Fraction
    fixed: Fraction
    even: Fraction
    gap: Fraction
    sensitive: list[tuple[Hashable, Hashable, Fraction]]
    schedule: list[Hashable]
    seed: int | None

    @property
    def best(self) -> bool:
        """Whether the mix is proved to be the best in its steps. If not, the search ran out of time."""
        return not self.gap

    def __repr__(self) -> str:
        return f"<Plan: guarantee {friendly_text(self.guarantee)}, {counted(len(self.schedule), 'day')}>"


def make_plan(
    game: MatrixGame, solution: Solution, player: int, steps: int | None, days: int, seed: int | None
) -> Plan:
    [weights], [replies] = (solution.strategies[seat].weights for seat in (player, 1 - player))
    payoffs, rounded, gap = own_payoffs(game, player), weights, 0
    safest = int(payoffs.min(axis=1).argmax())
    if steps:
        from saddlepoint.strategic.solvers.branch_and_bound import best_counts

        rounded = rounded_counts(weights, steps)
        weights, gap = best_counts(payoffs, rounded, replies, limits.PLAN_SECONDS.value)
    source = random.SystemRandom() if seed is None else stream(seed, "schedule")
    totals = list(accumulate(weights))

    def guaranteed(mix: Sequence[int]) -> Fraction:
        return game.own_result(player, guarantee(game, player, [mix]))

    return Plan(
        game,
        player,
        mix=Strategy(game.information_sets[player], [weights]).mix(0),
        guarantee=guaranteed(weights),
        value=game.own_result(player, solution.payoff),
        rounded=guaranteed(rounded),
        fixed=guaranteed(pure(safest, len(payoffs))),
        even=guaranteed([1] * len(payoffs)),
        gap=fraction(gap, sum(weights) * game.table.denominator),
        sensitive=_sensitive(solution),
        schedule=[game.moves[player][draw(source, totals)] for _ in range(days)],
        seed=seed,
    )


def _sensitive(solution: Solution) -> list[tuple[Hashable, Hashable, Fraction]]:
    """A cell moves the value at the rate at which optimal play lands on it."""
    rows, columns = (
        nlargest(_SENSITIVE_CELLS, mix.items(), key=lambda item: item[1]) for mix in solution.mixes
    )
    cells = [(row, column, p * q) for row, p in rows for column, q in columns if p and q]
    return nlargest(_SENSITIVE_CELLS, cells, key=lambda cell: cell[2])

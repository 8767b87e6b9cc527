"""The rewards and discounts in a play of a stochastic game."""

from fractions import Fraction

from flint import fmpq

from saddlepoint.core.numbers import rational, reduced
from saddlepoint.rules.graph import Graph, once_per_game

_NEGLIGIBLE = 10**9  # an amount this many times smaller than the game's smallest cannot matter


@once_per_game
def exact_payments(graph: Graph) -> list[tuple[fmpq, fmpq]]:
    return [(rational(reward), rational(discount)) for reward, discount in graph.payments]


@once_per_game
def _precision(graph: Graph) -> int:
    """A power of 10. Once discounts have divided all later payoffs by this, they cannot matter."""
    sizes = [abs(amount) for amount, *_ in (*graph.outcomes, *graph.payments) if amount] or [Fraction(1)]
    precision, needed = _NEGLIGIBLE, _NEGLIGIBLE * max(sizes) / min(sizes)
    while precision < needed:
        precision *= 10
    return precision


class RewardsSoFar:
    """The first player's rewards so far in one play, and the discount of whatever comes next."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.payments, self.precision = graph, exact_payments(graph), _precision(graph)
        self.total, self.discount, self.has_faded = fmpq(0), fmpq(1), False

    def take(self, kind: int) -> None:
        reward, discount = self.payments[kind]
        if reward:
            self.total += self.discount * reward
        if discount != 1:
            self.discount *= discount
            if self.discount.q > (fine := self.precision**2):
                self.discount = fmpq(self.discount.p * fine // self.discount.q, fine)
            self.has_faded = self.discount * self.precision < 1

    def payoff(self, ending: Fraction = Fraction(0)) -> Fraction:
        return reduced(self.total + self.discount * rational(ending))

"""The Markov chain that two stationary strategies make of a stochastic game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from graphlib import TopologicalSorter
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpq_mat

from saddlepoint.core.numbers import reduced
from saddlepoint.extensive.analysis.reach import ChancePolicy, reachable
from saddlepoint.play.rewards import exact_payments
from saddlepoint.rules.best_response import Policy
from saddlepoint.rules.graph import CHANCE, END, Graph

_MOST_STEPS = 300_000
_MOST_WORK = 3_000_000  # products of short fractions
_LARGEST_CLASS = 300  # positions that can all lead to each other
_LONGEST_BITS = 10_000

Mass: TypeAlias = defaultdict[int, fmpq]
"""The probability of coming to a position, by the index of the account so far."""


class Step(NamedTuple):
    target: int
    kind: int
    share: fmpq


class _Accounts(dict[tuple[int, int], int]):
    """Maps an account and the kind of a move to the next account. Fractions would be slow keys."""

    def __init__(self, graph: Graph) -> None:
        self.payments, self.amounts = exact_payments(graph), [(fmpq(0), fmpq(1))]
        """For each account, the rewards and the discount so far."""
        self.indices, self.work = {self.amounts[0]: 0}, 0

    def __missing__(self, key: tuple[int, int]) -> int:
        (total, discount), (reward, factor) = self.amounts[key[0]], self.payments[key[1]]
        amounts = (total + discount * reward, discount * factor)
        self.work += 20 + amounts[1].height_bits() // 10
        if (account := self.indices.setdefault(amounts, len(self.amounts))) == len(self.amounts):
            self.amounts.append(amounts)
        return self.setdefault(key, account)


def _steps(graph: Graph, policies: Mapping[int, Policy], position: int) -> list[Step]:
    mover, entry = graph.turn(position)
    weights = () if mover == END else policies[mover][entry]
    total = sum(weights)
    return [
        Step(graph.after(position, k), graph.payment_at(position, k), fmpq(weight, total))
        for k, weight in enumerate(weights)
        if weight
    ]


def stalled_positions(graph: Graph, policies: Sequence[Policy], start: int) -> set[int]:
    """All that can follow `start`, if play from there can neither end nor bring a reward. Otherwise none."""
    positions = set()
    for position in reachable(
        graph, movers := {CHANCE: ChancePolicy(graph), **dict(enumerate(policies))}, start
    ):
        steps = _steps(graph, movers, position)
        if not steps or any(graph.payments[step.kind].reward for step in steps):
            return set()
        positions.add(position)
    return positions


def payoff_distribution(graph: Graph, policies: Sequence[Policy]) -> dict[Fraction, Fraction] | None:
    """The probability of each payoff. None if a reward or a discount can recur, or if it is too much work."""
    chain, work = dict[int, list[Step]](), 0
    for position in reachable(graph, movers := {CHANCE: ChancePolicy(graph), **dict(enumerate(policies))}):
        chain[position] = _steps(graph, movers, position)
        if (work := work + len(chain[position])) > _MOST_STEPS:
            return None
    masses = defaultdict[int, Mass](lambda: defaultdict(fmpq))
    masses[graph.start][0] = fmpq(1)
    shares, accounts = defaultdict[fmpq, fmpq](fmpq), _Accounts(graph)
    for members in _classes(chain):
        inner = [step for position in members for step in chain[position] if step.target in members]
        if len(inner) == sum(len(chain[position]) for position in members):  # play ends or stays here
            if any(graph.payments[step.kind].reward for step in inner):
                return None
            ending = 0 if inner else graph.outcomes[graph.turn(next(iter(members)))[1]][0]
            for position in members:
                for account, mass in masses.pop(position, {}).items():
                    total, discount = accounts.amounts[account]
                    shares[total + discount * fmpq(*ending.as_integer_ratio())] += mass
            continue
        if inner:
            if len(members) > _LARGEST_CLASS or any(
                graph.payments[step.kind] != graph.payments[0] for step in inner
            ):
                return None
            work += len(members) ** 2 * sum(len(masses[position]) for position in members) // 10
            if work > _MOST_WORK:
                return None
            _count_visits(chain, members, masses)
        for position in members:
            arrived = masses.pop(position)
            bits = max(mass.height_bits() for mass in arrived.values())
            work += len(arrived) * len(chain[position]) * (1 + bits // 200)
            if work + accounts.work > _MOST_WORK or bits > _LONGEST_BITS:
                return None
            for target, kind, share in chain[position]:
                if target not in members:
                    there = masses[target]
                    for account, mass in arrived.items():
                        there[accounts[account, kind]] += mass * share
    return {reduced(payoff): reduced(share) for payoff, share in sorted(shares.items())}


def _classes(chain: dict[int, list[Step]]) -> Iterator[dict[int, int]]:
    """The communicating classes in an order of play, each with an index for each of its positions."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    index = {position: k for k, position in enumerate(chain)}
    links = [(k, k) for k in index.values()]
    links += [(index[position], index[step.target]) for position, steps in chain.items() for step in steps]
    graph = coo_array(([1] * len(links), tuple(zip(*links, strict=True))))
    labels = connected_components(graph, connection="strong")[1].tolist()
    members, earlier = defaultdict[int, dict[int, int]](dict), {label: set[int]() for label in labels}
    for position, label in zip(chain, labels, strict=True):
        members[label][position] = len(members[label])
    for source, target in links:
        if labels[source] != labels[target]:
            earlier[labels[target]].add(labels[source])
    return (members[label] for label in TopologicalSorter(earlier).static_order())


def _count_visits(chain: dict[int, list[Step]], members: dict[int, int], masses: dict[int, Mass]) -> None:
    """Replace the probabilities of entering a transient class with the expected visits to its positions."""
    keys = list({key for position in members for key in masses[position]})
    system = fmpq_mat(len(members), len(members))
    for position, k in members.items():
        system[k, k] += 1
        for step in chain[position]:
            if step.target in members:
                system[members[step.target], k] -= step.share
    visits = system.solve(fmpq_mat([[masses[position][key] for key in keys] for position in members]))
    for position, k in members.items():
        masses[position].update((key, visits[k, column]) for column, key in enumerate(keys))

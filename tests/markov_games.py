"""Stochastic games from a dict of states, and random ones."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from saddlepoint import Chance, Choice, End, Simultaneous, Transition


@dataclass(frozen=True)
class Markov:
    """Each state is a payoff, ("max" or "min", edges), ("chance", edges, weights) or ("both", rows of edges).

    An edge is a state's name, or (name, reward, discount).
    """

    name: object
    states: dict = field(compare=False, repr=False)

    def turn(self):
        if not isinstance(state := self.states[self.name], tuple):
            return End(state)
        kind, edges, *weights = state
        if kind == "both":
            return Simultaneous(range(len(edges)), range(len(edges[0])))
        if kind == "chance":
            return Chance(dict(enumerate(*weights)))
        return Choice(kind == "min", range(len(edges)), view=self)

    def after(self, move):
        kind, edges, *_ = self.states[self.name]
        name, reward, discount = full(edges[move[0]][move[1]] if kind == "both" else edges[move])
        return Transition(Markov(name, self.states), reward, discount)


def full(edge):
    return edge if isinstance(edge, tuple) else (edge, 0, 1)


def markov(**states):
    return Markov(next(iter(states)), states)


def random_markov(source, count, kinds, is_cyclic, paying=0.3):
    """Cycles pay only on discounted edges, so that no game is refused."""

    def edge(name):
        target = source.randrange(0 if is_cyclic else name + 1, count + 2)
        if source.random() >= paying:
            return target
        return (
            target,
            source.randint(-3, 3),
            source.choice([Fraction(1, 2), Fraction(9, 10), 0 if is_cyclic else 1]),
        )

    states = {count: source.randint(0, 4), count + 1: source.randint(-4, 0)}
    for name in range(count):
        kind, width = source.choice(kinds), source.randint(2, 3)
        edges = [edge(name) for _ in range(width)]
        if kind == "both":
            edges = [edges, *([edge(name) for _ in edges] for _ in range(source.randint(1, 2)))]
        states[name] = (kind, edges, [source.randint(1, 3) for _ in edges])[: 2 + (kind == "chance")]
    return Markov(0, states)


def chain_value(game, mixes):
    """The expected payoff by linear algebra, given the weights of each state's edges."""
    from flint import fmpq, fmpq_mat

    def rational(number):
        return fmpq(*Fraction(number).as_integer_ratio())

    flows, rewards = {}, {}
    for name, state in game.states.items():
        flows[name], rewards[name] = {}, rational(0 if isinstance(state, tuple) else state)
        if isinstance(state, tuple):
            weights = state[2] if state[0] == "chance" else mixes[name]
            edges = [edge for row in state[1] for edge in row] if state[0] == "both" else state[1]
            for (target, reward, discount), weight in zip(map(full, edges), weights, strict=True):
                share = rational(weight) / rational(sum(weights))
                rewards[name] += share * rational(reward)
                flows[name][target] = flows[name].get(target, 0) + share * rational(discount)
    paid = {name for name in flows if rewards[name]}
    for _ in flows:  # a state from which no reward can be reached is worth 0
        paid |= {name for name, flow in flows.items() if any(flow[target] for target in flow.keys() & paid)}
    if game.name not in paid:
        return Fraction(0)
    names = list(paid)
    matrix = fmpq_mat([[int(a == b) - flows[a].get(b, 0) for b in names] for a in names])
    value = matrix.solve(fmpq_mat([[rewards[name]] for name in names]))[names.index(game.name), 0]
    return Fraction(int(value.p), int(value.q))


def pure_strategies(game, player):
    """Each is {state: weights of the player's moves}."""
    counts = {
        name: len(state[1][0] if state[0] == "both" and player else state[1])
        for name, state in game.states.items()
        if isinstance(state, tuple) and state[0] in ("both", ("max", "min")[player])
    }
    for moves in product(*map(range, counts.values())):
        yield {
            name: [int(k == move) for k in range(counts[name])]
            for name, move in zip(counts, moves, strict=True)
        }


def payoff(game, first, second):
    mixes = {
        name: [a * b for a in first.get(name, [1]) for b in second.get(name, [1])] for name in game.states
    }
    return chain_value(game, mixes)


def true_guarantee(game, player, strategy):
    """By brute force over the opponent's pure stationary strategies, among which is a best response."""
    own = next(pure_strategies(game, player))
    own |= {
        infoset.view.name: weights
        for infoset, weights in zip(strategy.information_sets, strategy.weights, strict=True)
    }
    if player:
        return max(payoff(game, reply, own) for reply in pure_strategies(game, 0))
    return min(payoff(game, own, reply) for reply in pure_strategies(game, 1))

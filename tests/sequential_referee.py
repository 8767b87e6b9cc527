"""Random trees for any number of players, and brute-force judges that read only their rules."""

import random
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from saddlepoint import Chance, Choice, End

TINY = Fraction(1, 10**30)


@dataclass(frozen=True)
class HiddenGame:
    """Who moves may depend on hidden moves, so an information set can hold nodes of several depths."""

    seed: int
    players: int = 2
    depth: int = 4
    most: int = 9
    is_zero_sum: bool = False
    moves: tuple = ()  # each is (mover, move, who saw it)

    def _rules(self):
        rng = random.Random(f"{self.seed} {self.moves}")
        mover = rng.choice(["chance", *2 * list(range(self.players))] + ["end"] * bool(self.moves))
        return mover, tuple(k for k in range(self.players) if k == mover or rng.random() < 0.35), rng

    def _view(self, player):
        return tuple(f"{mover}{move}" for mover, move, saw in self.moves if player in saw)

    def turn(self):
        mover, _, rng = self._rules()
        if mover == "end" or len(self.moves) == self.depth:
            paid = tuple(rng.randint(0, self.most) for _ in range(self.players))
            return End((paid[0], -paid[0]) if self.is_zero_sum else paid)
        if mover == "chance":
            return Chance({"a": rng.randint(1, 3), "b": rng.randint(1, 3)})
        count = random.Random(f"{self.seed} {mover} {self._view(mover)}").choice([2, 2, 2, 3])
        return Choice(mover, "abc"[:count], view=self._view(mover))

    def after(self, move):
        mover, saw, _ = self._rules()
        return replace(self, moves=(*self.moves, (mover, move, saw)))


class Referee:
    """A node is a tuple of payoffs, or `[key, {move: node}]`. A chance move's key is its own."""

    def __init__(self, opening):
        self.sets, self.chance = defaultdict(list), {}
        self.root = self._grown(opening, ())

    def _grown(self, state, line):
        if isinstance(turn := state.turn(), End):
            return turn.payoff if isinstance(turn.payoff, tuple) else (turn.payoff, -turn.payoff)
        is_chance = isinstance(turn, Chance)
        node = [key := ("chance", line) if is_chance else (turn.player, turn.view), {}]
        if is_chance:
            self.chance[key] = {m: Fraction(w, sum(turn.weights.values())) for m, w in turn.weights.items()}
        else:
            self.sets[key].append((node, line))
        for move in turn.weights if is_chance else turn.moves:
            node[1][move] = self._grown(state.after(move), (*line, (key, move)))
        return node

    def mixes(self, result):
        return {(player, view): result.strategies[player](view) for player, view in self.sets}

    def pure_profiles(self, keys):
        moves = [self.sets[key][0][0][1] for key in keys]
        return ({key: {m: 1} for key, m in zip(keys, ms, strict=True)} for ms in product(*moves))

    def value(self, node, player, mixes):
        if isinstance(node, tuple):
            return node[player]
        odds = self.chance.get(node[0]) or mixes[node[0]]
        return sum(p * self.value(node[1][move], player, mixes) for move, p in odds.items() if p)

    def beliefs(self, mixes, mistake):
        """By Bayes' rule, if a move that is not played has the probability `mistake(key, move)`."""

        def reach(line):
            share = Fraction(1)
            for key, move in line:
                share *= (self.chance.get(key) or mixes[key]).get(move) or mistake(key, move)
            return share

        shares = {key: [reach(line) for _, line in nodes] for key, nodes in self.sets.items()}
        return {key: [share / sum(own) for share in own] for key, own in shares.items()}

    def gain(self, mixes, beliefs):
        """The most that a player gains from some information set on, by any change of all later moves."""
        most = 0
        for key, nodes in self.sets.items():

            def worth(changed, key=key, nodes=nodes):
                steps = zip(beliefs[key], nodes, strict=True)
                return sum(p * self.value(node, key[0], mixes | changed) for p, (node, _) in steps)

            later = [k for k, own in self.sets.items() if k[0] == key[0] and key in (k, *dict(own[0][1]))]
            most = max(most, max(map(worth, self.pure_profiles(later))) - worth({}))
        return most

    def outcome(self, mixes, node=None, line=(), share=1):
        if isinstance(node := node or self.root, tuple):
            return frozenset([(line, share)])
        odds = (self.chance.get(node[0]) or mixes[node[0]]).items()
        return frozenset().union(
            *(self.outcome(mixes, node[1][m], (*line, m), share * p) for m, p in odds if p)
        )

    def blunders(self, mixes):
        """The sets with a move in use that pays less than another can, and never more, at every node."""

        def ends(node, player):
            return (
                [node[player]]
                if isinstance(node, tuple)
                else [e for n in node[1].values() for e in ends(n, player)]
            )

        found = []
        for key, nodes in self.sets.items():
            spans = {move: [ends(node[1][move], key[0]) for node, _ in nodes] for move in mixes[key]}
            for used, other in product([move for move, p in mixes[key].items() if p], spans):
                pairs = list(zip(spans[used], spans[other], strict=True))
                if all(max(a) <= min(b) for a, b in pairs) and any(max(a) < max(b) for a, b in pairs):
                    found.append(key)
        return found

    def check_sequential(self, one, slack=0):
        """The beliefs are those of the trembles, and nobody gains anywhere."""
        mixes, trembles, stated = self.mixes(one), one.belief_system.trembles, {}
        places = {}
        for player, strategy in enumerate(one.strategies):
            for k, infoset in enumerate(strategy.information_sets):
                places[player, infoset.view] = player, k, infoset.moves
                stated[player, infoset.view] = one.beliefs(player).get(infoset.at, (1,))

        def mistake(key, move):
            player, k, moves = places[key]
            weight, order = trembles.get((player, k, moves.index(move)), (1, 1))
            return weight * TINY**order

        for key, shares in self.beliefs(mixes, mistake).items():
            assert all(abs(a - b) < 1e-12 for a, b in zip(shares, stated[key], strict=True))
        assert self.gain(mixes, stated) <= slack

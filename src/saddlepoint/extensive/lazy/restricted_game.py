"""The part of a tree that the double oracle has explored, in sequence form.

Each player is allowed some moves at each information set, at first only the default one. For each player
there is one `Side`: all plays in which that player keeps to the allowed moves, and the opponent does
anything. It grows as moves are allowed, so the rules are called only once for each of its nodes. A best
response is a pass over one side's plays, and the restricted game has the plays that lie on both sides.
"""

from array import array
from collections.abc import Hashable

import numpy as np
from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.exact.grid import over_one_denominator
from saddlepoint.exact.limbs import Floats
from saddlepoint.extensive.histories import Indices
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.sequence_form import Sequences, summed_form
from saddlepoint.rules.states import Choice, End, State
from saddlepoint.rules.walk import START, Line, Walk, default_move, located
from saddlepoint.runtime.progress import report

_REPORT_EVERY = 2**12

Step = tuple[State, Line, int, int, int]
"""A state, the line that makes one more move from it, both sides' sequences after that, and chance's odds."""


class Side:
    def __init__(self) -> None:
        self.allowed: dict[int, list[int]] = {}
        """The moves at each of the player's information sets. A set comes after the one that leads to it."""
        self.histories: dict[int, list[tuple[State, Line, int, int]]] = {}
        """The states of each of those sets, with the opponent's sequence and chance's odds."""
        self.own, self.other, self.kinds = array("i"), array("i"), array("i")
        """For each play, the player's sequence, the opponent's, and its index in `Exploration.amounts`."""


class Exploration(Walk):
    """Sequences are numbered as in `sequence_form`, over the information sets that either side has met."""

    def __init__(self, game: LazyTree) -> None:
        super().__init__(game.opening, game.total)
        self.sides, self.visits = (Side(), Side()), 0
        self.starts, self.parents = (array("i", [1]), array("i", [1])), (array("i"), array("i"))
        self.depths, self._depth_after = (array("i"), array("i")), (array("i", [0]), array("i", [0]))
        self.amounts: list[fmpq] = []
        """The distinct products of chance's odds and the first player's payoff."""
        self._chances, self._chance_of = [fmpq(1)], dict[tuple[int, int], list[int]]()
        self._chance_index: dict[tuple[int, int], int] = {}
        self._kinds: dict[tuple[int, int], int] = {}
        for player in (0, 1):
            self._walk(player, [(game.opening, START, 0, 0, 0)])

    def allow(self, player: int, entry: int, move: int) -> None:
        side, label = self.sides[player], self.options[player][entry][move]
        side.allowed[entry].append(move)
        sequence = self.starts[player][entry] + move
        self._walk(
            player,
            [
                (state, (line[0] + 1, label, line), sequence, other, chance)
                for state, line, other, chance in side.histories[entry]
            ],
        )

    def _walk(self, player: int, waiting: list[Step]) -> None:
        side, line, visits = self.sides[player], START, self.visits
        with located(lambda: line):
            while waiting:
                state, line, own, other, chance = waiting.pop()
                if not (visits := visits + 1) % _REPORT_EVERY:
                    limits.NODES.check(visits, "the explored part of the tree")
                    report(f"exploring the tree, {visits:,} nodes")
                turn = state.turn() if line is START else (state := state.after(line[1])).turn()
                if isinstance(turn, End):
                    side.own.append(own)
                    side.other.append(other)
                    side.kinds.append(self._kind(chance, self.payoff(turn, line)))
                    continue
                depth = line[0] + 1
                if not isinstance(turn, Choice):
                    odds = self.odds(turn, line)
                    for (move, _), product in zip(odds, self._products(chance, odds), strict=True):
                        waiting.append((state, (depth, move, line), own, other, product))
                    continue
                entry = self._sequence_entry(turn, state, line, own if turn.player == player else other)
                moves, start = self.options[turn.player][entry], self.starts[turn.player][entry]
                if turn.player != player:
                    for sequence, move in enumerate(moves, start):
                        waiting.append((state, (depth, move, line), own, sequence, chance))
                    continue
                if entry not in side.allowed:
                    side.allowed[entry], side.histories[entry] = [default_move(state, moves)], []
                side.histories[entry].append((state, line, other, chance))
                for k in side.allowed[entry]:
                    waiting.append((state, (depth, moves[k], line), start + k, other, chance))
        self.visits = visits

    def _sequence_entry(self, turn: Choice, state: State, line: Line, sequence: int) -> int:
        entry, player = self.entry(turn, state, line), turn.player
        if entry == len(parents := self.parents[player]):
            count, depth = len(self.options[player][entry]), self._depth_after[player][sequence]
            parents.append(sequence)
            self.starts[player].append(self.starts[player][-1] + count)
            self.depths[player].append(depth)
            self._depth_after[player].extend([depth + 1] * count)
        elif parents[entry] != sequence:
            raise self.forgets(player, entry, line)
        return entry

    def _products(self, chance: int, odds: list[tuple[Hashable, fmpq]]) -> list[int]:
        """The walk keeps each list of odds and each payoff for good, so their identities can be keys."""
        if (key := (chance, id(odds))) not in self._chance_of:
            self._chance_of[key] = products = []
            for _, share in odds:
                product = self._chances[chance] * share
                index = self._chance_index.setdefault((int(product.p), int(product.q)), len(self._chances))
                self._chances += [product] * (index == len(self._chances))
                products.append(index)
        return self._chance_of[key]

    def _kind(self, chance: int, payoff: fmpq) -> int:
        if (kind := self._kinds.get(key := (chance, id(payoff)))) is None:
            kind = self._kinds[key] = len(self.amounts)
            self.amounts.append(self._chances[chance] * payoff)
        return kind

    def move_values(self, player: int, plan: Floats, amounts: Floats) -> tuple[Floats, Floats, float]:
        """What the opponent's sequences earn against this plan if best play follows, and how often.

        Last come the earnings of the best response. `amounts` are the opponent's own, by kind of play.
        """
        side, responder = self.sides[player], 1 - player
        starts, parents, depths = (
            np.array(part[responder]) for part in (self.starts, self.parents, self.depths)
        )
        reach, other = plan[np.array(side.own)], np.array(side.other)
        values = np.bincount(other, reach * amounts[np.array(side.kinds)], starts[-1])
        masses = np.bincount(other, reach, starts[-1])
        order = np.argsort(depths, kind="stable")
        for sets in reversed(np.split(order, np.cumsum(np.bincount(depths))[:-1]) if len(order) else []):
            # `moves` has the sequences of these information sets end to end, beginning at `firsts`.
            counts = starts[sets + 1] - starts[sets]
            firsts = np.cumsum(counts) - counts
            moves = np.repeat(starts[sets] - firsts, counts) + np.arange(counts.sum())
            np.add.at(values, parents[sets], np.maximum.reduceat(values[moves], firsts))
            np.add.at(masses, parents[sets], masses[starts[sets]])
        return values, masses, float(values[0])  # type: ignore[return-value]


class RestrictedGame:
    """An information set with one allowed move is no choice, so its sequence is merged with its parent.

    Attributes:
        choices: For each player, the information sets that have a choice, with their moves.
        merged: For each player and sequence, its number in the restricted game, or -1 if it is not allowed.
    """

    def __init__(self, explored: Exploration) -> None:
        self.choices: list[list[tuple[int, list[int]]]] = [[], []]
        self.merged: list[Indices] = []
        sequences = tuple(self._merge(explored, player) for player in (0, 1))
        side = explored.sides[0]
        rows, columns = self.merged[0][np.array(side.own)], self.merged[1][np.array(side.other)]
        is_shared = columns >= 0
        ratios = [(int(amount.p), int(amount.q)) for amount in explored.amounts]
        numerators, denominator = over_one_denominator(ratios, len(ratios))
        ends, kind_of = (rows[is_shared], columns[is_shared]), np.array(side.kinds)[is_shared]
        self.form = summed_form(sequences, ends, kind_of, numerators, denominator)

    def _merge(self, explored: Exploration, player: int) -> Sequences:
        numbers, starts, parents = {0: 0}, [1], []
        for entry, moves in explored.sides[player].allowed.items():
            start, parent = explored.starts[player][entry], numbers[explored.parents[player][entry]]
            if len(moves) == 1:
                numbers[start + moves[0]] = parent
                continue
            numbers.update((start + move, number) for number, move in enumerate(moves, starts[-1]))
            starts.append(starts[-1] + len(moves))
            parents.append(parent)
            self.choices[player].append((entry, list(moves)))
        merged = np.full(explored.starts[player][-1], -1, np.int32)
        merged[list(numbers)] = list(numbers.values())
        self.merged.append(merged)
        return Sequences(starts, parents, np.zeros(0, np.int32), None)

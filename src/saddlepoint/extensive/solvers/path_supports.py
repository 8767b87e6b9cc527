"""Every set of moves that a two-player tree's Nash equilibria can play on their path.

The search decides one move after another, from the root. A move in use has a positive probability in its
player's plan, and is a best response to the other plan. Both conditions are linear in one plan, so two linear
programs show whether the decisions so far can hold.
"""

from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from itertools import compress, count, product
from typing import NamedTuple

from flint import fmpq

from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program
from saddlepoint.extensive.sequence_form import sequence_form, sequences
from saddlepoint.extensive.sequential_proof import members
from saddlepoint.extensive.solvers.linear_program import behaviour, security_program
from saddlepoint.extensive.solvers.trembles import Behaviour
from saddlepoint.rules.graph import CHANCE, END, Outcome, TreeGame

Move = tuple[int, int]
"""A player and the sequence that the move ends."""


class Support(NamedTuple):
    weights: dict[tuple[int, int], list[int]]
    """For each information set on the path, 1 for each move in use."""
    corners: Callable[[], list[Behaviour]]
    """Extreme equilibria with at most these moves. There is only one if they all have the same outcome."""


def hopeless_moves(game: TreeGame) -> set[Move]:
    """Those that are sure to pay less than another, if nobody makes such a move later."""
    sides, sets, hopeless, known = sequences(game), members(game), set[Move](), -1
    while known < len(hopeless):
        known, worst, best = len(hopeless), list[Outcome](), list[Outcome]()
        for node in range(len(game.nodes)):
            (mover, entry), below = game.turn(node), game.nodes.children(node)
            if mover >= 0:
                moves = [(mover, sides[mover].starts[entry] + k) for k in range(len(below))]
                if node == sets[mover, entry][-1]:
                    ends = list(zip(*map(game.nodes.children, sets[mover, entry]), strict=True))
                    for (move, own), other in product(zip(moves, ends, strict=True), ends):
                        if all(best[a][mover] < worst[b][mover] for a, b in zip(own, other, strict=True)):
                            hopeless.add(move)
                below = [child for child, move in zip(below, moves, strict=True) if move not in hopeless]
            for bounds, end in ((worst, min), (best, max)):
                columns = zip(*(bounds[child] for child in below), strict=True)
                bounds.append(game.outcomes[entry] if mover == END else tuple(map(end, columns)))
    return hopeless


class PathSearch:
    def __init__(self, game: TreeGame, on_case: Callable[[], None]) -> None:
        self.game, self.sides, self.on_case = game, sequences(game), on_case
        # A player's program holds down the other's payoff, so its inequalities are the other's incentives.
        against: list[list[Outcome]] = [
            [(-one[1],) for one in game.outcomes],
            [one[:1] for one in game.outcomes],
        ]
        self.programs = [
            security_program(sequence_form(replace(game, outcomes=outcomes)), player)
            for player, outcomes in enumerate(against)
        ]

    def supports(self, unused: Set[Move]) -> Iterator[Support]:
        """Those without these moves."""
        stack: list[tuple[Set[Move], Set[Move], list[list[fmpq] | None]]] = [(set(), unused, [None, None])]
        while stack:
            used, unused, plans = stack.pop()
            self.on_case()
            reached, move = self._path(used, unused)
            for player in (0, 1):
                if not (move and plans[player]):
                    plans[player] = self._plan(player, used, unused, None if move else reached)
                if not plans[player]:
                    break
            else:
                if not move:
                    yield self._support(used, unused, reached)
                    continue
                # A plan that already fits a decision needs no new program.
                player, own = move[0], plans[move[0]]
                is_played, order = bool(own and own[move[1]]), slice(None, None, -1 if player else 1)
                stack.append((used, unused | {move}, [None if is_played else own, plans[1 - player]][order]))
                stack.append((used | {move}, unused, [own if is_played else None, None][order]))

    def _moves(self, player: int, entry: int) -> list[Move]:
        return [(player, s) for s in range(*self.sides[player].starts[entry : entry + 2])]

    def _path(self, used: Set[Move], unused: Set[Move]) -> tuple[set[tuple[int, int]], Move | None]:
        """The information sets that the moves in use reach, or the first move there that is undecided."""
        game, reached, waiting = self.game, set(), [self.game.start]
        for node in waiting:
            (mover, entry), below = game.turn(node), game.nodes.children(node)
            if mover == CHANCE:
                waiting += compress(below, game.lotteries[entry].odds)
            elif mover != END:
                reached.add((mover, entry))
                for move, child in zip(self._moves(mover, entry), below, strict=True):
                    if move not in used and move not in unused:
                        return reached, move
                    waiting += [child] * (move in used)
        return reached, None

    def _program(
        self, player: int, used: Set[Move], unused: Set[Move], reached: Set[tuple[int, int]] | None
    ) -> Program:
        """Once the whole path is `reached`, the opponent's sets that the plan avoids are worth nothing."""
        program, other = self.programs[player], 1 - player
        tight, gone = {0, *(s for who, s in used if who == other)}, {s for who, s in unused if who == player}
        for k, parent in enumerate(self.sides[other].parents):
            if reached is not None and parent in tight and (other, k) not in reached:
                gone.add(len(self.sides[player]) + k + 1)
        columns = [{} if j in gone else column for j, column in enumerate(program.columns)]
        return replace(
            program, columns=columns, equations=program.equations | tight, free=program.free - gone
        )

    def _plan(
        self, player: int, used: Set[Move], unused: Set[Move], reached: Set[tuple[int, int]] | None
    ) -> list[fmpq] | None:
        """One in which the least likely move in use is as likely as it can be, unless that is 0."""
        program = self._program(player, used, unused, reached)
        rows = dict(
            zip((0, *(s for who, s in used if who == player)), count(len(program.bounds)), strict=False)
        )
        columns = [
            {**column, rows[j]: -1} if j in rows else column for j, column in enumerate(program.columns)
        ]
        least: dict[int, Exact] = dict.fromkeys(rows.values(), 1)
        # With a total of at most 1 in place of 1, there is always an optimum, which LP duality then proves.
        equations = program.equations - {len(self.sides[1 - player])}
        bounds = [*program.bounds, *[0] * len(rows)]
        optimum = maximise(Program([*columns, least], bounds, {len(columns): 1}, equations, program.free))
        return optimum.point if optimum.value else None

    def _support(self, used: Set[Move], unused: Set[Move], reached: Set[tuple[int, int]]) -> Support:
        weights = {key: [int(move in used) for move in self._moves(*key)] for key in reached}

        def extremes(player: int) -> list[list[list[int]]]:
            program = self._program(player, used, unused, reached)
            own = [s for who, s in used if who == player]
            mixed = [move for key, mix in weights.items() if sum(mix) > 1 for move in self._moves(*key)]
            aims = [{s: sign} for s in own if (player, s) in mixed for sign in (1, -1)] or [{}]
            points = (maximise(replace(program, objective=aim)).point for aim in aims)
            plans = {tuple(point[s] for s in own): point for point in points}
            return [behaviour(self.sides[player], plan) for plan in plans.values()]

        return Support(weights, lambda: list(map(list, product(extremes(0), extremes(1)))))

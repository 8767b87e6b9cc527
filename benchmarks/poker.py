"""Hold'em with any two cards, beside the same discounted CFR in plain numpy."""

import sys

import numpy as np

import saddlepoint as sp
from benchmarks.measure import VERSUS, peak_megabytes, row, seconds, table, versus
from saddlepoint.holdem.proof import Play
from saddlepoint.holdem.public_game import DEAL, FOLD, SHOWDOWN

GAP, TIMED = 0.1, 3  # the iterations of the baseline that are timed


class Plain(Play):
    """It borrows the proof's payoffs, which are numpy too, and keeps regrets by node and board."""

    def __init__(self, game) -> None:
        super().__init__(game, [])
        self.regrets, self.summed, self.step = {}, {}, 0

    def iterate(self) -> None:
        self.step += 1
        for player in (0, 1):
            self.learn(player, 0, 0, range(1), self.game.weights[1 - player][None])

    def learn(self, player: int, depth: int, node: int, boards: range, reach: np.ndarray) -> np.ndarray:
        street = self.game.betting[depth]
        (kind, _, moves), first = street.turns[node], street.firsts[node]
        if kind in (FOLD, SHOWDOWN):
            return self.values(player, depth, node, boards, reach, False)
        if kind == DEAL:
            root = self.game.betting[depth + 1].roots[first]
            return self._dealt(depth, boards, reach, lambda *rest: self.learn(player, depth + 1, root, *rest))
        key, shape = (depth, node, boards), (len(moves), *reach.shape)
        regrets = self.regrets.setdefault(key, np.zeros(shape))
        mixes = np.maximum(regrets, 1e-30)
        mixes /= mixes.sum(axis=0)
        if kind != player:
            self.summed[key] = self.summed.get(key, 0) + self.step**3 * reach * mixes
            return sum(
                self.learn(player, depth, first + k, boards, reach * mix) for k, mix in enumerate(mixes)
            )
        own = np.array([self.learn(player, depth, first + k, boards, reach) for k in range(len(moves))])
        values, power = (own * mixes).sum(axis=0), (self.step - 1) ** 1.5
        regrets *= np.where(regrets > 0, power / (power + 1), 0.5)
        regrets += own - values
        return values


def beside_numpy(board: str) -> tuple[object, ...]:
    solved = []
    ours = seconds(lambda: solved.append(sp.poker(board, tolerance=GAP)))
    spot = solved[-1]
    assert spot.upper - spot.lower <= GAP
    (plain := Plain(spot.play.game)).iterate()
    theirs = seconds(plain.iterate, runs=TIMED) * spot.iterations
    versus(f"`{board}`", ours, "Plain numpy, scaled to as many iterations", theirs, None)
    command = sys.executable, "-m", "saddlepoint", "poker", "--board", board, "--tolerance", GAP
    return f"`{board}`", spot.iterations, f"{peak_megabytes(*command):.0f} MB"


def main() -> None:
    sp.poker("Ks9d6h4c2s")
    table("Poker", *VERSUS)
    sizes = [beside_numpy(board) for board in ("Ks9d6h4c2s", "Ks9d6h4c")]
    table("Poker's iterations and memory", "Board", "Iterations", "Peak memory")
    for cells in sizes:
        row(*cells)

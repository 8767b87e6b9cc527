"""Markov games and sequence forms as arrays, beside a few lines of numpy and beside OpenSpiel."""

import numpy as np
from scipy.sparse import csr_array

import saddlepoint as sp
from benchmarks.measure import VERSUS, seconds, table, version, versus

MOVES, GAP = 4, 1e-9


def random_game(states: int, is_sparse: bool) -> tuple[np.ndarray, object]:
    draw, cells = np.random.default_rng(states), states * MOVES**2
    rewards = draw.normal(size=(states, MOVES, MOVES))
    if not is_sparse:
        return rewards, draw.dirichlet(np.ones(states), cells)
    places = np.repeat(np.arange(cells), 3), draw.integers(states, size=3 * cells)
    return rewards, csr_array((draw.dirichlet(np.ones(3), cells).ravel(), places), shape=(cells, states))


def by_shapley(rewards: np.ndarray, odds, discount: float, measure) -> None:
    values = np.zeros(len(rewards))
    while True:
        before, values = (
            values,
            sp.solve_many(rewards + discount * (odds @ values).reshape(rewards.shape)).values,
        )
        if measure(values - before) * discount / (1 - discount) <= GAP:
            return


def beside_shapley(states: int, is_sparse: bool, discount: float) -> None:
    rewards, odds = random_game(states, is_sparse)
    solution = sp.solve(game := sp.MarkovGame(rewards, odds, discount))
    assert solution.upper - solution.lower <= GAP
    job = f"{states:,} {'sparse' if is_sparse else 'dense'} states, discount {discount}"
    ours = seconds(lambda: sp.solve(game))
    for name, measure in (
        ("largest change", lambda change: abs(change).max()),
        ("spread of changes", np.ptp),
    ):
        theirs = seconds(lambda measure=measure: by_shapley(rewards, odds, discount, measure), runs=1)
        versus(job, ours, f"Shapley's iteration, stopped by the {name}", theirs, 1)


def beside_openspiel(name: str, theirs: str, target: float) -> None:
    form, peer = sp.sequence_form(name), None
    pair = [form.array(player, "uniform") for player in (0, 1)]
    form.exploitability(*pair)
    ours = seconds(lambda: [form.exploitability(*pair) for _ in range(100)]) / 100
    if version("open_spiel"):
        import pyspiel

        game = pyspiel.load_game(theirs)
        policy = pyspiel.UniformRandomPolicy(game)
        peer = seconds(lambda: pyspiel.exploitability(game, policy), runs=1)
    verdict = "met" if ours <= target else "MISSED"
    versus(
        f"Exploitability in `{name}` ({1000 * target:g} ms, {verdict})", ours, "OpenSpiel, in C++", peer, None
    )


def main() -> None:
    table("Arrays", *VERSUS)
    for discount in (0.9, 0.99):
        beside_shapley(5000, True, discount)
        beside_shapley(300, False, discount)
    beside_openspiel("leduc", "leduc_poker", 0.001)
    beside_openspiel("liars-dice", "liars_dice", 0.01)

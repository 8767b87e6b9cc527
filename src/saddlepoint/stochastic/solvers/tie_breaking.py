"""Choosing among optimal moves, so that an opponent's mistakes are costly.

The solver's moves are optimal in every state, but it breaks ties blindly. Here a move gives way to one that
is worth as much against every reply. Floats make the choice, and so the result is proved again.
"""

from contextlib import suppress

import numpy as np

from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights, float_shares, own_sign
from saddlepoint.exact.limbs import Floats
from saddlepoint.stochastic.end_components import end_components
from saddlepoint.stochastic.game import USUAL_GAP, Indices, StochasticGame
from saddlepoint.stochastic.solvers.certificates import Process
from saddlepoint.stochastic.solvers.guarantees import precision_for, short_bound
from saddlepoint.stochastic.solvers.model import Model, float_model
from saddlepoint.stochastic.solvers.rational import TooCostly
from saddlepoint.stochastic.solvers.value_iteration import solve_floats
from saddlepoint.stochastic.stages import Stages, members, owners, process_against, stages_of

_TIE = 1e-13  # of the largest reward
_LEAK = 2.0**-30  # which keeps a move that stalls from tying with one that wins
_IMPATIENCE = 2.0**-20  # a discount that makes an early win better than a late one
_ROUNDS = 10  # of policy iteration
_FINER = 1000  # than the solver's proof, so that an equally good strategy gets no lower a bound
_MOST_BITS = 2**14


def punishing_strategy(game: StochasticGame, solution: Solution, player: int) -> Weights:
    stages, given = stages_of(game), solution.strategies[player].weights
    model, starts = float_model(stages), stages.move_starts[player]
    # Moves are numbered through all states. `places` has those of each information set in turn.
    places, set_starts = members(starts, game.deciding[player])
    shares = np.ones(starts[-1])
    shares[places] = float_shares(given)
    leaking = model.leaking(end_components(stages)[1], _LEAK)
    worth = own_sign(player) * leaking.cell_values(solve_floats(leaking).values)
    old, new = _substitutes(model, player, worth, played := np.flatnonzero(shares))
    if np.array_equal(old, new):
        return given
    chosen = _best_against_random(model, player, shares, old, new)
    weights, steps = list(given), np.zeros(len(shares), np.int64)
    steps[played] = chosen - played
    for entry in np.unique(owners(set_starts)[steps[places] != 0]).tolist():
        weights[entry] = mix = [0] * len(given[entry])
        for move, step in enumerate(steps[places[set_starts[entry] : set_starts[entry + 1]]].tolist()):
            mix[move + step] += given[entry][move]
    return weights if _keeps_guarantee(game, stages, solution, player, weights) else given


def _substitutes(model: Model, player: int, worth: Floats, played: Indices) -> tuple[Indices, Indices]:
    """Pairs of a played move and one of the best that are worth as much against every reply, in order."""
    starts, moves = model.move_starts[player], model.cell_moves()[player]
    old, new = played[owners((pairs := members(starts, owners(starts)[played]))[1])], pairs[0]
    worth = worth[np.argsort(moves, kind="stable")]
    cell_starts = np.append(0, np.cumsum(np.bincount(moves)))
    cells, packed = members(cell_starts, new)
    gains = worth[cells] - worth[members(cell_starts, old)[0]]
    is_safe = np.minimum.reduceat(gains, packed[:-1]) >= -_TIE
    totals = np.where(is_safe, np.add.reduceat(gains, packed[:-1]), -np.inf)
    best = _best_places(totals, old)
    return old[best], new[best]


def _best_places(scores: Floats, groups: Indices) -> Indices:
    """The places of the highest scores in each group. The groups must be sorted."""
    _, firsts, numbers = np.unique(groups, return_index=True, return_inverse=True)
    return np.flatnonzero(scores >= np.maximum.reduceat(scores, firsts)[numbers] - _TIE)


def _best_against_random(model: Model, player: int, shares: Floats, old: Indices, new: Indices) -> Indices:
    """For each played move, the substitute that policy iteration chooses."""
    model = model.leaking(np.ones(len(model.rewards), bool), _IMPATIENCE)
    moves, state_of, one = model.cell_moves()[player], owners(model.cell_starts), np.ones_like(model.rows)
    at_random = 1 / (model.rows if player else model.columns)[state_of]
    chosen = played = np.unique(old)
    for _ in range(_ROUNDS):
        odds = np.bincount(chosen, shares[played], len(shares))[moves] * at_random
        rewards, factors = np.bincount(state_of, odds * model.rewards), odds[owners(model.starts)]
        chain = Model(
            one, one, model.starts[model.cell_starts], model.targets, rewards, factors * model.factors
        )
        means = np.bincount(moves, at_random * model.cell_values(solve_floats(chain).values))
        best = _best_places(own_sign(player) * means[new].astype(float), old)
        before, chosen = chosen, new[best[np.unique(old[best], return_index=True)[1]]]
        if np.array_equal(before, chosen):
            break
    return chosen


def _keeps_guarantee(
    game: StochasticGame, stages: Stages, solution: Solution, player: int, weights: Weights
) -> bool:
    process = Process(process_against(game, stages, player, weights))
    promised = own_sign(player) * solution.guarantees[player]
    if not solution.exact:
        return short_bound(process, precision_for(stages, USUAL_GAP) / _FINER) >= promised
    with suppress(TooCostly):
        return process.value(_MOST_BITS) >= promised
    return False

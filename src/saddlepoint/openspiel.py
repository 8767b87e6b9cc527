"""Handing answers back to OpenSpiel."""

from typing import Any

from saddlepoint.core.errors import InputError
from saddlepoint.core.solution import Solution
from saddlepoint.formats.libraries.openspiel.rules import Source
from saddlepoint.results.equilibria import Equilibria, Equilibrium

__all__ = ["policy"]


def policy(solution: Solution | Equilibria, index: int = 0) -> Any:
    """Turn the answer for one of OpenSpiel's games into a policy that OpenSpiel's algorithms take.

    Args:
        solution: What `solve` or `equilibria` returned for an OpenSpiel game or an `openspiel:` name.
        index: Which of several equilibria to take.

    Returns:
        An `open_spiel.python.policy.Policy` for all players, with float probabilities. It plays uniformly
        at information states that the solution does not list.

    Examples:
        >>> import saddlepoint as sp
        >>> policy = sp.openspiel.policy(sp.solve("openspiel:matrix_mp"))
        >>> policy.action_probabilities(policy.game.new_initial_state(), 0)
        {0: 0.5, 1: 0.5}
    """
    if isinstance(solution, Equilibrium):
        raise InputError("one equilibrium does not know its game. Write policy(found, 2) for found[2].")
    if not isinstance(solution, Solution | Equilibria):
        raise InputError(f"this {type(solution).__name__} is no solution. Pass what `solve` returns.")
    if not isinstance(source := solution.game.reading.source, Source):
        raise InputError("this game did not come from OpenSpiel. Solve one such as openspiel:kuhn_poker.")
    answers = [solution] if isinstance(solution, Solution) else solution.equilibria
    if not (hasattr(index, "__index__") and -len(answers) <= index < len(answers)):
        raise InputError(f"must be a whole number from 0 to {len(answers) - 1}.", "index")
    if isinstance(solution, Equilibria) and solution.concept == "correlated":
        raise InputError("a correlated equilibrium has no strategy for each player. Pass Nash equilibria.")
    from saddlepoint.formats.libraries.openspiel.policy import SolvedPolicy

    return SolvedPolicy(source, answers[index].strategies, solution.game.is_one_shot)

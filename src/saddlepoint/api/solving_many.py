"""Solving many matrix games at once."""

from numpy.typing import ArrayLike

from saddlepoint.formats.stacks import read_stack
from saddlepoint.strategic.solvers.many import solve_stack
from saddlepoint.strategic.stack import Solutions


def solve_many(games: ArrayLike) -> Solutions:
    """Solve a stack of zero-sum matrix games in floating point, on all cores.

    Each answer's gap is measured by code apart from the solver. A game that floats got wrong is solved again,
    exactly if need be.

    Args:
        games: An array or nested lists of shape (k, m, n), which holds the row player's payoffs in k games.

    Returns:
        The float arrays `values`, `first`, `second` and `gaps`, each with an entry for every game.

    Examples:
        >>> import saddlepoint as sp
        >>> found = sp.solve_many([[[10, -5], [-5, 1]], [[3, 0], [0, 1]]])
        >>> found.values.round(6), found.first[1].round(6)
        (array([-0.714286,  0.75    ]), array([0.25, 0.75]))
    """
    return solve_stack(read_stack(games))

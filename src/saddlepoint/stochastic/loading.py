"""Deciding whether a game's rules make a tree or a stochastic game."""

from saddlepoint.core import limits
from saddlepoint.core.errors import ScopeError
from saddlepoint.core.game import Game
from saddlepoint.extensive.lazy.loading import load_rules as load_tree
from saddlepoint.rules.checks import NotATree, Unending
from saddlepoint.rules.states import State
from saddlepoint.stochastic.compiler import Hidden, NeedsTree, compile_states
from saddlepoint.stochastic.shape import (
    explore,
    refuse_endless_counting,
    refuse_endless_growth,
    sampled_secret,
)
from saddlepoint.stochastic.unfolding import HiddenCycle, InTurn

_PATIENCE = 10  # times the limit on depth: the states among which a longer cycle is looked for


def load_rules(opening: State) -> Game:
    """Plain rules make a tree. Others make a stochastic game if they are zero-sum and hide nothing."""
    try:
        return load_tree(opening)
    except NotATree:
        pass
    except Unending:
        if not explore(opening, _PATIENCE * limits.DEPTH.value).cycle:
            raise
    if not (secret := sampled_secret(opening)):
        refuse_endless_growth(opening)
        refuse_endless_counting(opening)
        try:
            return compile_states(opening)
        except Hidden as found:
            secret = found.cause.removesuffix(".")
        except NeedsTree:
            pass
    try:
        return load_tree(InTurn(opening, secret) if secret else _with_own_payoffs(opening))
    except HiddenCycle as error:
        raise HiddenCycle(error.cause) from None  # it names its own place


def _with_own_payoffs(opening: State) -> InTurn:
    shape = explore(opening, limits.STATES.value)
    if shape.cycle:
        raise ScopeError(
            f"{shape.cycle}, and some End has payoffs that do not add up to 0. States may recur only in a "
            "zero-sum game. Give End just the first player's payoff, such as 1 for a win and -1 for a loss, "
            "or count the moves in the state and end the game at some count."
        )
    if not (shape.secret or shape.nodes):
        raise limits.STATES.passed("the game", fix="Make sure that it has finitely many.")
    return InTurn(opening, shape.secret, () if shape.merges else None)

"""The forms of game. Shared code asks `form_of(game, Solving)` and the like for its operations."""

from typing import Any, TypeVar, cast

from saddlepoint.core.errors import ScopeError
from saddlepoint.core.game import Game, no_table
from saddlepoint.forms.protocols import Explicit, FindingEquilibria, Form, Responding, Solving

__all__ = ["Explicit", "FindingEquilibria", "Form", "Responding", "Solving", "form_of"]

Group = TypeVar("Group", bound=Form)


def form_of(game: Game, group: type[Group]) -> Group:
    if group not in type(form := _form(game)).__mro__:
        raise ScopeError("this is not available for such a game.") if game.is_explicit else no_table()
    return cast(Group, form)


def _form(game: Any) -> Form:
    match kind := getattr(game, "kind", None):
        case "matrix" | "general":
            from saddlepoint.forms.tables import GeneralForm, MatrixForm

            return MatrixForm(game) if kind == "matrix" else GeneralForm(game)
        case "tree" if game.is_unrolled:
            from saddlepoint.forms.trees import TreeForm

            return TreeForm(game)
        case "tree":
            from saddlepoint.forms.lazy_trees import LazyTreeForm

            return LazyTreeForm(game)
        case "stochastic" if not game.is_unrolled:
            from saddlepoint.forms.markov_arrays import MarkovForm

            return MarkovForm(game)
        case "stochastic":
            from saddlepoint.forms.stochastic import StochasticForm

            return StochasticForm(game)
        case "oracle":
            from saddlepoint.forms.oracles import OracleForm

            return OracleForm(game)
    raise ScopeError(f"a {type(game).__name__} is no form of game that Saddlepoint knows.")

"""The operations that each form of game provides. `api/forms.py` has the table of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

from saddlepoint.core.errors import ScopeError
from saddlepoint.core.game import Game, no_table
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy, Weights
from saddlepoint.forms.claims import Claim, Verdict
from saddlepoint.forms.equilibria import Equilibria, Equilibrium, Profile, Scope
from saddlepoint.forms.proof import Guarantee

if TYPE_CHECKING:
    from saddlepoint.forms.analyses import Classification, Exploit


@dataclass(frozen=True)
class Lazy:
    """A function that is imported when it is first called, which keeps start-up short."""

    path: str
    """Its module within the package, and its name."""

    def load(self) -> Callable[..., Any]:
        module, _, name = self.path.rpartition(".")
        return getattr(import_module(f"saddlepoint.{module}"), name)  # type: ignore[no-any-return]

    def __call__(self, *arguments: Any) -> Any:
        return self.load()(*arguments)


def _unavailable(game: Game, *_: object) -> NoReturn:
    raise ScopeError("this is not available for such a game.") if game.is_explicit else no_table()


def _nothing(*_: object) -> None:
    return None


def unchanged(game: Any) -> Any:
    return game


@dataclass(frozen=True)
class Form:
    """Each operation takes a game of this form first. One that the form leaves out raises a ScopeError."""

    # Solving
    refusal: Callable[[Any], ScopeError | None] = _nothing
    """Why the game has no value to solve for, if it has none."""
    solve: Callable[[Any, Fraction | None], Solution] = _unavailable
    """The exact solution, or one within a tolerance."""

    # Proving
    guarantee: Guarantee = _unavailable
    verify: Callable[[Any, Claim], Verdict] = _unavailable
    payoff_range: Callable[[Any], tuple[Fraction, Fraction] | None] = _nothing
    """The least and the most that a play can pay the first player, where that is known at once."""

    # Equilibria of any game, constant-sum or not
    for_equilibria: Callable[[Any], Any] = unchanged
    """The game whose form has the operations below."""
    nash: Callable[[Any, Scope], Equilibria] = _unavailable
    assess: Callable[[Any, Profile], Equilibrium] = _unavailable
    """The proof: a profile's payoffs, and each player's gain from a best response."""
    from_mixes: Callable[[Any, Sequence[Sequence[int]]], Profile] = _unavailable
    """The profile that plays as these mixes over the moves of `as_table` do."""
    concept_table: Callable[[Any], Any] = _nothing
    """`as_table` for the concepts other than Nash's, if the form refuses more games for them."""
    equilibrium_tables: Callable[[Any, Equilibrium, bool], Sequence[Any] | None] = _nothing
    """A table for each player, if the form has more to show than `strategy_table` does."""
    explain_equilibria: Callable[[Any, Equilibria], Sequence[Any]] = _unavailable
    draw_equilibria: Callable[[Any, Equilibria, Any], None] = _unavailable

    # Storing
    stored_keys: Callable[[Any], dict[str, Any] | None] = _nothing
    """What this form adds to a solution's JSON."""
    as_table: Callable[[Any], Any] = _unavailable
    as_tree: Callable[[Any], Any] = _unavailable

    # Reporting. The first three give blocks of a document.
    describe: Callable[[Any], Sequence[Any] | None] = _nothing
    report: Callable[[Any, Solution, bool], Sequence[Any]] = _unavailable
    """The solution, with every move if the last argument is true."""
    explain: Callable[[Any, Solution], Sequence[Any]] = _unavailable
    strategy_table: Callable[[Any, int, Strategy, bool], Any] = _unavailable
    draw: Callable[[Any, Solution, Any], None] = _unavailable

    # Playing
    solve_for_play: Callable[[Any], Solution] = _unavailable
    """The exact solution, or close bounds for a game that is too large for one."""
    best_response: Callable[[Any, int, Weights], Weights] = _unavailable
    """A pure strategy of this player's that does best against the opponent's weights."""
    optimal_opponent: Callable[[Any, Solution, int], Weights] = _unavailable
    """Among a player's optimal strategies, one that does best against random play."""

    # Analysing
    classify: Callable[[Any], "Classification"] = _unavailable
    exploit: Callable[[Any, Solution, int, Any, Fraction | None, Weights | None], "Exploit"] = _unavailable

"""What a form of game can do, in five groups. A form has the groups that its class inherits.

A form imports at once only what `solve` needs, and the rest on first use, which keeps start-up short.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Protocol

from saddlepoint.core.errors import ScopeError
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy, Weights
from saddlepoint.report.document import Block, Table
from saddlepoint.results.claims import Claim, Verdict
from saddlepoint.results.equilibria import Equilibria, Equilibrium, Profile, Scope, Trembles
from saddlepoint.strategic.game import TableGame

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from saddlepoint.results.analyses import Classification, Exploit
    from saddlepoint.rules.graph import Graph, TreeGame


class Form(Protocol):
    """The operations on one game."""

    def refusal(self) -> ScopeError | None:
        """Why the game has no value to solve for, if it has none."""
        return None

    def describe(self) -> Sequence[Block]:
        return ()


class Solving(Form, Protocol):
    """A game that may have a value."""

    def solve(self, tolerance: Fraction | None) -> Solution:
        """The exact solution, or one within the tolerance."""

    def solve_for_play(self) -> Solution:
        """The exact solution, or close bounds for a game that is too large for one."""
        return self.solve(None)

    def verify(self, claim: Claim) -> Verdict: ...

    def payoff_range(self) -> tuple[Fraction, Fraction] | None:
        """The least and the most that a play can pay the first player, where that is known at once."""
        return None

    def stored_keys(self) -> dict[str, Any]:
        """What this form adds to a solution's JSON."""
        return {}

    def report(self, solution: Solution, full: bool) -> Sequence[Block]: ...

    def explain(self, solution: Solution) -> Sequence[Block]: ...

    def draw(self, solution: Solution, figure: "Figure") -> None: ...


class Explicit(Form, Protocol):
    """A game whose moves are all at hand."""

    def as_table(self) -> TableGame: ...

    def as_tree(self) -> "TreeGame": ...

    def graph(self) -> "Graph":
        """What play and evaluation read."""
        return self.as_tree()

    def strategy_table(self, player: int, strategy: Strategy, full: bool) -> Table: ...

    def classify(self) -> "Classification": ...


class Responding(Form, Protocol):
    """Best responses in an explicit game that has a value."""

    def guarantee(self, player: int, weights: Weights) -> Fraction:
        """The first player's payoff against a best response to this player's strategy."""

    def best_response(self, player: int, opponent: Weights) -> Weights: ...

    def optimal_opponent(self, solution: Solution, player: int) -> Weights:
        """Among the player's optimal strategies, one that profits by mistakes. A tree's solution has it."""
        return solution.strategies[player].weights

    def exploit(
        self, solution: Solution, player: int, opponent: Any, risk: Fraction | None, mine: Weights | None
    ) -> "Exploit": ...


class FindingEquilibria(Explicit, Protocol):
    """A table or a tree, with any number of players and any payoffs."""

    def nash(self, scope: Scope, tolerance: Fraction | None = None) -> Equilibria: ...

    def assess(self, profile: Profile, trembles: Trembles | None = None) -> Equilibrium:
        """The proof: a profile's payoffs, and each player's gain from a best response."""

    def concept_table(self) -> TableGame:
        """`as_table` for the concepts other than Nash's, which may refuse more games."""
        return self.as_table()

    def from_mixes(self, mixes: Sequence[Sequence[int]]) -> Profile:
        """The profile that plays as these mixes over the moves of that table do."""

    def own_sets(self, player: int, weights: Weights) -> Sequence[int]:
        """The information sets that the player's own moves do not rule out."""
        return [0]

    def equilibrium_tables(self, one: Equilibrium, full: bool) -> Sequence[Table]:
        return [self.strategy_table(player, strategy, full) for player, strategy in enumerate(one.strategies)]

    def report_equilibria(self, found: Equilibria, full: bool) -> list[Block]:
        from saddlepoint.report.equilibria import equilibria_report

        return [*equilibria_report(found, self, full), *self.describe()]

    def set_text(self, player: int, infoset: int) -> str:
        return ""

    def equilibrium_notes(self, one: Equilibrium) -> Sequence[str]:
        return ()

    def explain_equilibria(self, found: Equilibria) -> Sequence[Block]: ...

    def draw_equilibria(self, found: Equilibria, figure: "Figure") -> None: ...

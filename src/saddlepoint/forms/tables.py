"""The forms of games in strategic form."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from saddlepoint.core.errors import ScopeError
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy, Weights
from saddlepoint.forms.protocols import FindingEquilibria, Responding, Solving
from saddlepoint.report.document import Block, Table
from saddlepoint.results.analyses import Classification, Exploit
from saddlepoint.results.claims import Claim, Verdict
from saddlepoint.results.equilibria import Equilibria, Equilibrium, Profile, Scope, Trembles
from saddlepoint.rules.graph import TreeGame
from saddlepoint.strategic.as_tree import as_tree
from saddlepoint.strategic.game import GeneralGame, MatrixGame, TableGame
from saddlepoint.strategic.proof import best_response, guarantee
from saddlepoint.strategic.report.text import describe_matrix, report_matrix, support_table


@dataclass
class _TableForm(FindingEquilibria):
    game: TableGame

    def as_table(self) -> TableGame:
        return self.game

    def as_tree(self) -> TreeGame:
        return as_tree(self.game)

    def strategy_table(self, player: int, strategy: Strategy, full: bool) -> Table:
        return support_table(self.game, player, strategy, full)

    def assess(self, profile: Profile, trembles: Trembles | None = None) -> Equilibrium:
        from saddlepoint.strategic.equilibrium_proof import assess

        return assess(self.game, profile)

    def from_mixes(self, mixes: Sequence[Sequence[int]]) -> Profile:
        return [[mix] for mix in mixes]

    def explain_equilibria(self, found: Equilibria) -> Sequence[Block]:
        from saddlepoint.strategic.report.equilibria_explanation import explain_table

        return explain_table(self.game, found)

    def draw_equilibria(self, found: Equilibria, figure: Any) -> None:
        from saddlepoint.strategic.report.equilibria_plots import draw_table

        draw_table(self.game, found, figure)


@dataclass
class GeneralForm(_TableForm):
    game: GeneralGame

    def refusal(self) -> ScopeError | None:
        return self.game.refusal()

    def describe(self) -> Sequence[Block]:
        from saddlepoint.strategic.report.general import describe_general

        return describe_general(self.game)

    def nash(self, scope: Scope, tolerance: Fraction | None = None) -> Equilibria:
        from saddlepoint.strategic.solvers.nash import nash_of_table

        return nash_of_table(self.game, scope)

    def classify(self) -> Classification:
        from saddlepoint.strategic.analysis.classification import classify_general

        return classify_general(self.game)


@dataclass
class MatrixForm(_TableForm, Solving, Responding):
    game: MatrixGame

    def describe(self) -> Sequence[Block]:
        return describe_matrix(self.game)

    def solve(self, tolerance: Fraction | None) -> Solution:
        from saddlepoint.strategic.solvers.pipeline import solve_matrix

        return solve_matrix(self.game, tolerance)

    def verify(self, claim: Claim) -> Verdict:
        from saddlepoint.strategic.verification import verify_matrix

        return verify_matrix(self.game, claim)

    def stored_keys(self) -> dict[str, Any]:
        rows, columns = self.game.names
        return {"saddle_points": [[rows[i], columns[j]] for i, j in self.game.saddle_cells]}

    def report(self, solution: Solution, full: bool) -> Sequence[Block]:
        return report_matrix(self.game, solution, full)

    def explain(self, solution: Solution) -> Sequence[Block]:
        from saddlepoint.strategic.report.explanation import explain_matrix

        return explain_matrix(self.game, solution)

    def draw(self, solution: Solution, figure: Any) -> None:
        from saddlepoint.strategic.report.plots import draw_matrix

        draw_matrix(self.game, solution, figure)

    def guarantee(self, player: int, weights: Weights) -> Fraction:
        return guarantee(self.game, player, weights)

    def best_response(self, player: int, opponent: Weights) -> Weights:
        return best_response(self.game, player, opponent)

    def optimal_opponent(self, solution: Solution, player: int) -> Weights:
        from saddlepoint.strategic.analysis.exploitation import optimal_mix

        return optimal_mix(self.game, solution, player)

    def exploit(
        self, solution: Solution, player: int, opponent: Any, risk: Fraction | None, mine: Weights | None
    ) -> Exploit:
        from saddlepoint.strategic.analysis.exploitation import exploit_matrix

        return exploit_matrix(self.game, solution, player, opponent, risk, mine)

    def nash(self, scope: Scope, tolerance: Fraction | None = None) -> Equilibria:
        from saddlepoint.strategic.solvers.nash import nash_of_matrix

        return nash_of_matrix(self.game, scope)

    def classify(self) -> Classification:
        from saddlepoint.strategic.analysis.classification import classify_matrix

        return classify_matrix(self.game)

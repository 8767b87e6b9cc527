"""The form of a tree that is unrolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from saddlepoint.core.errors import ScopeError
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy, Weights
from saddlepoint.extensive.analysis.reach import own_sets
from saddlepoint.extensive.proof import guarantee, response_weights, verify_tree
from saddlepoint.extensive.report.text import (
    behaviour_table,
    describe_tree,
    equilibrium_tables,
    report_tree,
    view_text,
)
from saddlepoint.extensive.sequence_form import tree_refusal
from saddlepoint.extensive.solvers.pipeline import solve_for_play, solve_tree
from saddlepoint.forms.protocols import FindingEquilibria, Responding, Solving
from saddlepoint.report.document import Block, Table
from saddlepoint.results.analyses import Classification, Exploit
from saddlepoint.results.claims import Claim, Verdict
from saddlepoint.results.equilibria import Equilibria, Equilibrium, Profile, Scope, Trembles
from saddlepoint.rules.graph import TreeGame
from saddlepoint.strategic.game import TableGame


@dataclass
class TreeForm(Solving, Responding, FindingEquilibria):
    game: TreeGame

    def refusal(self) -> ScopeError | None:
        return tree_refusal(self.game)

    def describe(self) -> Sequence[Block]:
        return describe_tree(self.game)

    def solve(self, tolerance: Fraction | None) -> Solution:
        return solve_tree(self.game, tolerance)

    def solve_for_play(self) -> Solution:
        return solve_for_play(self.game)

    def verify(self, claim: Claim) -> Verdict:
        return verify_tree(self.game, claim)

    def payoff_range(self) -> tuple[Fraction, Fraction] | None:
        return min(self.game.outcomes)[0], max(self.game.outcomes)[0]

    def report(self, solution: Solution, full: bool) -> Sequence[Block]:
        return report_tree(self.game, solution, full)

    def explain(self, solution: Solution) -> Sequence[Block]:
        from saddlepoint.extensive.report.explanation import explain_tree

        return explain_tree(self.game, solution)

    def draw(self, solution: Solution, figure: Any) -> None:
        from saddlepoint.extensive.report.plots import draw_tree

        draw_tree(self.game, solution, figure)

    def as_table(self) -> TableGame:
        from saddlepoint.extensive.normal_form import normal_form

        return normal_form(self.game)

    def as_tree(self) -> TreeGame:
        return self.game

    def strategy_table(self, player: int, strategy: Strategy, full: bool) -> Table:
        return behaviour_table(self.game, player, strategy, full)

    def classify(self) -> Classification:
        from saddlepoint.extensive.analysis.classification import classify_tree

        return classify_tree(self.game)

    def guarantee(self, player: int, weights: Weights) -> Fraction:
        return guarantee(self.game, player, weights)

    def best_response(self, player: int, opponent: Weights) -> Weights:
        return response_weights(self.game, player, opponent)

    def exploit(
        self, solution: Solution, player: int, opponent: Any, risk: Fraction | None, mine: Weights | None
    ) -> Exploit:
        from saddlepoint.extensive.analysis.exploitation import exploit_tree

        return exploit_tree(self.game, solution, player, opponent, risk, mine)

    def nash(self, scope: Scope, tolerance: Fraction | None = None) -> Equilibria:
        from saddlepoint.extensive.solvers.nash import nash_of_tree

        return nash_of_tree(self.game, scope, tolerance)

    def assess(self, profile: Profile, trembles: Trembles | None = None) -> Equilibrium:
        from saddlepoint.extensive.solvers.nash import assess_tree

        return assess_tree(self.game, profile, trembles)

    def concept_table(self) -> TableGame:
        from saddlepoint.extensive.solvers.nash import concept_table

        return concept_table(self.game)

    def from_mixes(self, mixes: Sequence[Sequence[int]]) -> Profile:
        from saddlepoint.extensive.solvers.nash import from_mixes

        return from_mixes(self.game, mixes)

    def own_sets(self, player: int, weights: Weights) -> Sequence[int]:
        return own_sets(self.game, player, weights)

    def set_text(self, player: int, infoset: int) -> str:
        return view_text(self.game, player, infoset)

    def equilibrium_notes(self, one: Equilibrium) -> Sequence[str]:
        from saddlepoint.extensive.report.signalling import signalling_lines

        return signalling_lines(self.game, one)

    def equilibrium_tables(self, one: Equilibrium, full: bool) -> Sequence[Table]:
        return equilibrium_tables(self.game, one, full)

    def explain_equilibria(self, found: Equilibria) -> Sequence[Block]:
        from saddlepoint.extensive.report.equilibrium_explanation import explain_equilibria

        return explain_equilibria(self.game, found)

    def draw_equilibria(self, found: Equilibria, figure: Any) -> None:
        from saddlepoint.extensive.report.equilibrium_plots import draw_equilibria

        draw_equilibria(self.game, found, figure)

"""The form of a stochastic game."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy, Weights
from saddlepoint.extensive.normal_form import normal_form
from saddlepoint.forms.protocols import Explicit, Responding, Solving
from saddlepoint.report.document import Block, Table
from saddlepoint.results.analyses import Classification, Exploit
from saddlepoint.results.claims import Claim, Verdict
from saddlepoint.rules.graph import Graph, TreeGame
from saddlepoint.rules.unfolding import unfold
from saddlepoint.stochastic.analysis.exploitation import exploit_stochastic
from saddlepoint.stochastic.game import StochasticGame
from saddlepoint.stochastic.proof import payoff_range
from saddlepoint.stochastic.report.text import behaviour_table, describe_stochastic, report_stochastic
from saddlepoint.stochastic.solvers.guarantees import best_response, guarantee
from saddlepoint.stochastic.solvers.pipeline import solve_stochastic
from saddlepoint.stochastic.solvers.tie_breaking import punishing_strategy
from saddlepoint.stochastic.verification import verify_stochastic
from saddlepoint.strategic.game import TableGame


@dataclass
class StochasticForm(Solving, Explicit, Responding):
    game: StochasticGame

    def describe(self) -> Sequence[Block]:
        return describe_stochastic(self.game)

    def solve(self, tolerance: Fraction | None) -> Solution:
        return solve_stochastic(self.game, tolerance)

    def verify(self, claim: Claim) -> Verdict:
        return verify_stochastic(self.game, claim)

    def payoff_range(self) -> tuple[Fraction, Fraction] | None:
        return payoff_range(self.game)

    def stored_keys(self) -> dict[str, Any]:
        return {"format": 2}

    def report(self, solution: Solution, full: bool) -> Sequence[Block]:
        return report_stochastic(self.game, solution, full)

    def explain(self, solution: Solution) -> Sequence[Block]:
        from saddlepoint.stochastic.report.explanation import explain_stochastic

        return explain_stochastic(self.game, solution)

    def draw(self, solution: Solution, figure: Any) -> None:
        from saddlepoint.stochastic.report.plots import draw_stochastic

        draw_stochastic(self.game, solution, figure)

    def as_table(self) -> TableGame:
        return normal_form(self.as_tree())

    def as_tree(self) -> TreeGame:
        return unfold(self.game)

    def graph(self) -> Graph:
        return self.game

    def strategy_table(self, player: int, strategy: Strategy, full: bool) -> Table:
        return behaviour_table(self.game, player, strategy, full)

    def classify(self) -> Classification:
        from saddlepoint.stochastic.analysis.classification import classify_stochastic

        return classify_stochastic(self.game)

    def guarantee(self, player: int, weights: Weights) -> Fraction:
        return guarantee(self.game, player, weights)

    def best_response(self, player: int, opponent: Weights) -> Weights:
        return best_response(self.game, player, opponent)

    def optimal_opponent(self, solution: Solution, player: int) -> Weights:
        return punishing_strategy(self.game, solution, player)

    def exploit(
        self, solution: Solution, player: int, opponent: Any, risk: Fraction | None, mine: Weights | None
    ) -> Exploit:
        return exploit_stochastic(self.game, solution, player, opponent, risk, mine)

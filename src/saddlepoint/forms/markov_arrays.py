"""The form of a Markov game that is given as arrays. Other jobs get its graph from `whole`."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from saddlepoint.core.solution import Solution
from saddlepoint.forms.protocols import Solving
from saddlepoint.forms.stochastic import StochasticForm
from saddlepoint.report.document import Block, Section
from saddlepoint.results.claims import Claim, Verdict
from saddlepoint.stochastic.arrays.game import MarkovGame
from saddlepoint.stochastic.arrays.solver import solve_arrays, verify_arrays
from saddlepoint.stochastic.report.text import answer_lines


@dataclass
class MarkovForm(Solving):
    game: MarkovGame

    def solve(self, tolerance: Fraction | None) -> Solution:
        return solve_arrays(self.game, tolerance)

    def verify(self, claim: Claim) -> Verdict:
        return verify_arrays(self.game, claim)

    def stored_keys(self) -> dict[str, Any]:
        return {"format": 2}

    def report(self, solution: Solution, full: bool) -> Sequence[Block]:
        return [
            Section([*answer_lines(solution), "`values`, `q` and `arrays` hold the answer for every state."])
        ]

    def explain(self, solution: Solution) -> Sequence[Block]:
        return StochasticForm(whole := self.game.whole()).explain(solution.over(whole))

    def draw(self, solution: Solution, figure: Any) -> None:
        StochasticForm(whole := self.game.whole()).draw(solution.over(whole), figure)

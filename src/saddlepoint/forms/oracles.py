"""The form of a game that is given by best responses."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from saddlepoint.core.game import no_table
from saddlepoint.core.solution import Solution
from saddlepoint.forms.protocols import Solving
from saddlepoint.oracle.double_oracle import solve_by_oracles
from saddlepoint.oracle.game import OracleGame
from saddlepoint.oracle.proof import verify_oracle
from saddlepoint.oracle.report import report_oracle
from saddlepoint.report.document import Block
from saddlepoint.results.claims import Claim, Verdict


@dataclass
class OracleForm(Solving):
    game: OracleGame

    def solve(self, tolerance: Fraction | None) -> Solution:
        return solve_by_oracles(self.game, tolerance)

    def verify(self, claim: Claim) -> Verdict:
        return verify_oracle(self.game, claim)

    def report(self, solution: Solution, full: bool) -> Sequence[Block]:
        return report_oracle(self.game, solution, full)

    def explain(self, solution: Solution) -> Sequence[Block]:
        raise no_table()

    def draw(self, solution: Solution, figure: Any) -> None:
        from saddlepoint.oracle.plots import draw_oracle

        draw_oracle(self.game, solution, figure)

"""The form of a tree that is held as its rules. Other jobs unroll it first, with `whole`."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from saddlepoint.core.solution import Solution
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.lazy.pipeline import solve_lazy
from saddlepoint.extensive.lazy.proof import verify_lazy
from saddlepoint.extensive.lazy.report import describe_lazy, explain_lazy, report_lazy
from saddlepoint.extensive.solvers.pipeline import CLOSE_ENOUGH
from saddlepoint.forms.protocols import Solving
from saddlepoint.report.document import Block
from saddlepoint.results.claims import Claim, Verdict
from saddlepoint.results.proof import declared_range


@dataclass
class LazyTreeForm(Solving):
    game: LazyTree

    def describe(self) -> Sequence[Block]:
        return describe_lazy(self.game)

    def solve(self, tolerance: Fraction | None) -> Solution:
        return solve_lazy(self.game, tolerance)

    def solve_for_play(self) -> Solution:
        return self.solve(CLOSE_ENOUGH)

    def verify(self, claim: Claim) -> Verdict:
        return verify_lazy(self.game, claim)

    def payoff_range(self) -> tuple[Fraction, Fraction] | None:
        return declared_range(self.game)

    def stored_keys(self) -> dict[str, Any]:
        return {"format": 2, "partial": True}

    def report(self, solution: Solution, full: bool) -> Sequence[Block]:
        return report_lazy(self.game, solution, full)

    def explain(self, solution: Solution) -> Sequence[Block]:
        return explain_lazy(self.game, solution)

    def draw(self, solution: Solution, figure: Any) -> None:
        from saddlepoint.extensive.report.plots import draw_gaps

        draw_gaps(self.game, solution, figure)

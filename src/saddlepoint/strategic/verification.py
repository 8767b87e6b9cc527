"""The check of a stored solution of a matrix game."""

from dataclasses import replace

from saddlepoint.results.claims import Claim, Verdict, check_claim
from saddlepoint.strategic.analysis.optima import false_claims
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import guarantee
from saddlepoint.strategic.solvers.pipeline import solve_matrix


def verify_matrix(game: MatrixGame, claim: Claim) -> Verdict:
    verdict = check_claim(game, claim, guarantee)
    if not (verdict.ok and any(claim.optima)):
        return verdict
    solution = solve_matrix(game)
    problems = (
        problem
        for player, optima in enumerate(claim.optima)
        if optima
        for problem in false_claims(game, solution, player, claim.mixes[player][0].moves, optima)
    )
    return replace(verdict, problems=tuple(problems))

"""Checking a stored solution of a stochastic game from its strategies alone."""

from fractions import Fraction

from saddlepoint.core.strategy import Weights, own_sign
from saddlepoint.results.claims import Claim, Verdict, check_claim
from saddlepoint.stochastic.game import USUAL_GAP, StochasticGame
from saddlepoint.stochastic.solvers.certificates import Process
from saddlepoint.stochastic.solvers.guarantees import precision_for
from saddlepoint.stochastic.stages import process_against, stages_of

_FINER = Fraction(1, 10**15)


def verify_stochastic(game: StochasticGame, claim: Claim) -> Verdict:
    """Each guarantee is narrowed until it confirms the claimed bound or is clearly short of it."""
    stages = stages_of(game)
    usual = precision_for(stages, min(abs(claim.upper - claim.lower) or USUAL_GAP, USUAL_GAP))

    def guarantee(game: StochasticGame, player: int, weights: Weights) -> Fraction:
        process, sign = Process(process_against(game, stages, player, weights)), own_sign(player)
        claimed = -claim.upper if player else claim.lower
        for precision in (usual, usual * _FINER):
            if (bound := process.bound(precision)) is None:
                break
            short = bound // (precision / 10) * (precision / 10)
            if bound >= claimed:
                return sign * max(short, claimed)
            if bound + 10 * precision < claimed:
                return sign * short
        return sign * process.value()

    return check_claim(game, claim, guarantee)

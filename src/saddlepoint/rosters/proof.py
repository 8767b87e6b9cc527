"""Checking that a coverage is optimal, without listing the assignments of teams to sites."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from flint import fmpq

from saddlepoint.core.errors import ProofError
from saddlepoint.rosters.coverage import Coverage, total
from saddlepoint.rosters.problem import Problem


class Attack(NamedTuple):
    """What an attacker who maximises gain does. Ties go the defender's way, except in `most_loss`."""

    site: int
    loss: fmpq
    gain: fmpq
    most_loss: fmpq
    tied: list[int]


def proved_worst_case(problem: Problem, stakes: Sequence[fmpq], coverage: Coverage) -> fmpq:
    """The largest exposed stake, if no other coverage lowers it, or the next largest, and so on.

    To lower a site's exposed stake, a site above its minimum must give up some coverage. That is no
    improvement if the giver's exposed stake rises, and was at least as high already.
    """
    _check_feasible(problem, coverage)
    sites, shares = range(len(stakes)), coverage.fixed
    takers = [i for i in sites if shares[i] != 1 and stakes[i] * problem.detection[i]]
    givers = [i for i in sites if shares[i] != problem.minimums[i]]
    if takers and givers:
        _require(all(stakes[i] * problem.detection[i] for i in givers))
        _require(coverage.ends(stakes, takers)[-1][0] <= coverage.ends(stakes, givers)[0][0])
    return coverage.worst(stakes)


def best_attack(problem: Problem, gains: Sequence[fmpq], coverage: Coverage) -> Attack:
    gain = coverage.worst(gains)
    # Among the sites that are held to the level, the ratios compare as the gains do, and are short.
    ratios = {i: gains[i] / coverage.stakes[i] for i in coverage.held}
    ratio = gain / coverage.level if coverage.level else None
    tied = [
        i
        for i in range(len(gains))
        if (ratios[i] == ratio if i in ratios and ratio is not None else coverage.exposed(i, gains) == gain)
    ]
    (loss, site), *_ = losses = coverage.ends(problem.values, tied)
    return Attack(site, loss, gain, losses[-1][0], tied)


def proved_commitment(
    problem: Problem, gains: Sequence[fmpq], coverage: Coverage, deterrent: Coverage
) -> Attack:
    """The attack on this coverage, if no other coverage loses less to an attacker who maximises gain.

    The deterrent shows the least gain that an attacker can be held to. So any attack is on a site that can
    offer that much, and costs at least that gain times the site's ratio of value to gain.
    """
    _check_feasible(problem, coverage)
    least_gain, attack = proved_worst_case(problem, gains, deterrent), best_attack(problem, gains, coverage)
    if problem.teams < len(gains) and attack.loss:  # with a team for every site there is no other coverage
        offers = sorted(
            (gain * (1 - problem.detection[i] * problem.minimums[i]), problem.values[i] / gain)
            for i, gain in enumerate(gains)
            if gain
        )
        tempting = offers[bisect_left(offers, least_gain, key=itemgetter(0)) :]
        _require(attack.loss == least_gain * min(ratio for _, ratio in tempting))
    return attack


def _check_feasible(problem: Problem, coverage: Coverage) -> None:
    _require(list(coverage.detection) == problem.detection and len(coverage) == len(problem.values))
    fixed = [(i, share) for i, share in enumerate(coverage.fixed) if share is not None]
    _require(all(problem.minimums[i] <= share <= 1 for i, share in fixed))
    held = [(coverage.stakes[i], problem.detection[i], problem.minimums[i]) for i in coverage.held]
    if held:
        _require(all(stake > 0 and rate > 0 for stake, rate, _ in held))
        _require(max(stake * (1 - rate) for stake, rate, _ in held) <= coverage.level)
        _require(coverage.level <= min(stake * (1 - rate * least) for stake, rate, least in held))
    intercept = total(share for _, share in fixed) + total(1 / rate for _, rate, _ in held)
    _require(intercept - problem.teams == coverage.level * total(1 / (s * rate) for s, rate, _ in held))


def _require(holds: bool) -> None:
    if not holds:
        raise ProofError("the coverage failed its proof. Please report this bug.")

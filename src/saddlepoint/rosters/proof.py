"""Checking that a coverage is optimal, without listing the assignments of teams to sites."""

from typing import NamedTuple

from flint import fmpq

from saddlepoint.core.errors import ProofError
from saddlepoint.rosters.coverage import Coverage
from saddlepoint.rosters.linear import FULL, IDENTITY, ONE, Line, Point, is_at_most, summed
from saddlepoint.rosters.problem import Attacker, Problem


class Attack(NamedTuple):
    """The costliest attack that an attacker who maximises gain may make."""

    site: int
    loss: fmpq
    gain: fmpq
    """What the attacker is sure to be offered somewhere."""
    choices: list[int]
    """The sites that are within the margin of that, or tied with it."""


def proved_worst_case(problem: Problem, coverage: Coverage) -> fmpq:
    """The largest loss, if no other coverage lowers it, or the next largest, and so on.

    To lower a site's loss, a site above its minimum must give up some coverage. That is no improvement if
    the giver's loss rises, and was at least as high already.
    """
    _check_feasible(problem, coverage)
    _require(coverage.total == problem.teams)
    point, losses = coverage.point, list(enumerate(coverage.payoffs(problem.losses)))
    takers = [(i, loss) for i, loss in losses if problem.losses[i].slope and coverage.compare(i, ONE)]
    givers = [(i, loss) for i, loss in losses if coverage.compare(i, problem.minimums[i])]
    if takers and givers:
        _require(all(problem.losses[i].slope for i, _ in givers))
        _require(point.compare(point.extremes(takers)[0][1], point.extremes(givers, -1)[0][1]) <= 0)
    return point.extremes(losses)[0][1].at(coverage.level)


def worst_attack(problem: Problem, attacker: Attacker, coverage: Coverage) -> Attack:
    """Only an exact tie, under a margin of 0, goes the defender's way."""
    point, losses = coverage.point, coverage.payoffs(problem.losses)
    best = point.extremes(enumerate(coverage.payoffs(attacker.least)))
    bound, gains = best[0][1].less(Line(attacker.margin)), coverage.payoffs(attacker.most)
    tempting = [i for i, gain in enumerate(gains) if point.compare(gain, bound) > 0]
    friendly = point.extremes(((i, losses[i]) for i, _ in best), -1)[0]
    site, loss = point.extremes([friendly, *((i, losses[i]) for i in tempting)])[0]
    choices = sorted({*tempting, *(i for i, _ in best)})
    return Attack(site, loss.at(coverage.level), best[0][1].at(coverage.level), choices)


def proved_commitment(problem: Problem, attacker: Attacker, coverage: Coverage) -> Attack:
    """The worst attack on this coverage, if any smaller loss would take more teams than there are.

    The site that offers most can be attacked, so it must be guarded down to that loss. This caps the best
    offer. Every site must then be guarded down to that loss, or down to the cap less the margin.
    """
    _check_feasible(problem, coverage)
    attack = worst_attack(problem, attacker, coverage)
    point = Point(attack.loss, just_below=True)

    def least_coverage(payoffs: list[Line], bound: Line) -> dict[int, Line]:
        """For each site whose payoff can be held to the bound."""
        found = {}
        for i, (payoff, minimum) in enumerate(zip(payoffs, map(Line, problem.minimums), strict=True)):
            if point.compare(payoff.of(FULL), bound) <= 0:
                share = payoff.inverse().of(bound) if payoff.slope else minimum
                found[i] = share if point.compare(share, minimum) > 0 else minimum
        return found

    safe = least_coverage(problem.losses, IDENTITY)
    if best := point.extremes((i, attacker.least[i].of(share)) for i, share in safe.items()):
        dull = least_coverage(attacker.most, best[0][1].less(Line(attacker.margin)))
        cheaper = {i: one for i, one in dull.items() if i not in safe or point.compare(one, safe[i]) < 0}
        if len(needed := safe | cheaper) == len(coverage):
            # One of the sites that offer the cap is attacked, or all of them if the best offer is lower.
            savings = ((i, safe[i].less(needed[i])) for i, _ in best)
            teams = summed([*needed.values(), point.extremes(savings, -1)[0][1]])
            _require(point.compare(teams, Line(fmpq(problem.teams))) > 0)
    return attack


def _check_feasible(problem: Problem, coverage: Coverage) -> None:
    _require(len(coverage) == len(problem.losses) and is_at_most(coverage.total, fmpq(problem.teams)))
    for i, least in enumerate(problem.minimums):
        _require(coverage.compare(i, ONE) <= 0 <= coverage.compare(i, least))


def _require(holds: bool) -> None:
    if not holds:
        raise ProofError("the coverage failed its proof. Please report this bug.")

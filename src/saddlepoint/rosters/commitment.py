"""The coverage that loses least to an attacker who maximises gain, to within a margin.

To hold the loss to a level, one site is the bait: of those that can be held to the level, the one that then
offers most. Every other site is either held to the level too, or guarded until it offers at least the margin
less than the bait, whichever takes less. The total coverage falls as the level rises, in linear pieces, and
the answer is the least level for which the teams suffice. Floats guess it, and an exact search settles it.
With a margin of 0 this is the strong Stackelberg equilibrium.
"""

from itertools import count
from typing import NamedTuple

import numpy as np
from flint import fmpq

from saddlepoint.core.numbers import reduced
from saddlepoint.exact.limbs import Floats
from saddlepoint.rosters.coverage import Coverage
from saddlepoint.rosters.linear import FULL, IDENTITY, ONE, Line, Point, summed
from saddlepoint.rosters.problem import Attacker, Problem
from saddlepoint.rosters.water_filling import water_fill

_HALVINGS, _SLACK = 80, 1e-12


class _Piece(NamedTuple):
    """The least coverage of each site, for the levels from `start` up to the one that was probed."""

    shares: list[Line]
    bait: int
    start: fmpq


class _Probe(Point):
    """A point just below a level, which notes how far down all of its comparisons stay as they are."""

    def __init__(self, level: fmpq, start: fmpq) -> None:
        super().__init__(level, just_below=True)
        self.start = start

    def side_of(self, root: fmpq) -> int:
        if self.start < root < self.x:
            self.start = root
        return super().side_of(root)


def commitment(problem: Problem, attacker: Attacker) -> Coverage:
    offers = [gain.at(least) for gain, least in zip(attacker.least, problem.minimums, strict=True)]
    low = min(loss.at(ONE) for loss in problem.losses)
    high = max(loss.intercept for loss in problem.losses)
    best = _Piece(list(map(Line, problem.minimums)), offers.index(max(offers)), high)
    for step in count():
        # The teams suffice at `high`, and not below `low`.
        level = high if step % 2 else (low + high) / 2 if step else min(_guess(problem, attacker), high)
        probe = _Probe(level, low)
        piece = _piece(problem, attacker, probe)
        needed = summed(piece.shares) if piece else None
        teams = Line(fmpq(problem.teams))
        if not (piece and needed) or Point(level, just_below=True).compare(needed, teams) > 0:
            if level == high:
                break
            low = max(low, level)
        elif needed.at(piece.start) > problem.teams:
            return Coverage(piece.shares, needed.inverse().at(fmpq(problem.teams)))
        else:
            best, high = piece, piece.start
    return _with_spare_teams(problem, attacker, best)


def _piece(problem: Problem, attacker: Attacker, probe: _Probe) -> _Piece | None:
    """None if no coverage holds the loss to the level."""

    def needed(payoff: Line, bound: Line, least: fmpq) -> Line | None:
        if probe.compare(Line(payoff.at(least)), bound) <= 0:
            return Line(least)
        return payoff.inverse().of(bound) if probe.compare(Line(payoff.at(ONE)), bound) <= 0 else None

    held = [
        needed(loss, IDENTITY, least) for loss, least in zip(problem.losses, problem.minimums, strict=True)
    ]
    baits = probe.extremes((i, attacker.least[i].of(share)) for i, share in enumerate(held) if share)
    if not baits:
        return None
    bound, shares = baits[0][1].less(Line(attacker.margin)), []
    for share, gain, least in zip(held, attacker.most, problem.minimums, strict=True):
        deterring = needed(gain, bound, least)
        if share is None or (deterring and probe.compare(deterring, share) < 0):
            share = deterring
        if share is None:
            return None
        shares.append(share)
    # Where coverage does not change a bait's gain, it may have been counted as deterred, but must be held.
    bait = probe.extremes(((i, (held[i] or FULL).less(shares[i])) for i, _ in baits), -1)[0][0]
    shares[bait] = held[bait] or FULL
    return _Piece(shares, bait, probe.start)


def _with_spare_teams(problem: Problem, attacker: Attacker, piece: _Piece) -> Coverage:
    """Spare teams lower the largest losses. The bait gets only as much as leaves the attack in its place."""
    least, bait = [share.at(piece.start) for share in piece.shares], attacker.least[piece.bait]
    costly = (i for i, loss in enumerate(problem.losses) if loss.at(least[i]) > piece.start)
    offer = max((attacker.most[i].at(least[i]) + attacker.margin for i in costly), default=None)
    most, others = [ONE] * len(least), zip(attacker.least, problem.losses, strict=True)
    if offer is not None and not any(
        gain.at(ONE) >= offer and loss.at(share) <= piece.start
        for (gain, loss), share in zip(others, least, strict=True)
    ):
        most[piece.bait] = bait.inverse().at(offer)
    return water_fill(problem.losses, least, most, problem.teams)


def _guess(problem: Problem, attacker: Attacker) -> fmpq:
    """A level just above the least one, by bisection in floats."""
    losses, lowest, highest = (
        np.array([[float(reduced(part)) for part in line] for line in lines]).T
        for lines in (problem.losses, attacker.least, attacker.most)
    )
    minimums, margin = np.array(list(map(reduced, problem.minimums)), float), float(reduced(attacker.margin))

    def needed(payoffs: Floats, bound: float) -> Floats:
        shares = np.where(
            payoffs[0] + payoffs[1] * minimums <= bound, minimums, (bound - payoffs[0]) / payoffs[1]
        )
        return np.where((shares >= 0) & (shares <= 1), shares, np.inf)

    low, high = float(losses.sum(axis=0).min()), float(losses[0].max())
    with np.errstate(all="ignore"):
        for _ in range(_HALVINGS):
            held = needed(losses, level := (low + high) / 2)
            offer = np.where(held <= 1, lowest[0] + lowest[1] * held, -np.inf).max()
            is_enough = np.minimum(held, needed(highest, offer - margin)).sum() <= problem.teams
            low, high = (low, level) if is_enough else (level, high)
    return fmpq(*(high + abs(high) * _SLACK).as_integer_ratio())

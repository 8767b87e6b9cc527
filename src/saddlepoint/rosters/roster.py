"""From a list of sites to a roster, with the comparisons that a manager asks for."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.errors import warn
from saddlepoint.core.game import Displayed
from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.numbers import reduced
from saddlepoint.core.text import counted
from saddlepoint.exact.rounding import rounded_counts
from saddlepoint.rosters.commitment import commitment
from saddlepoint.rosters.coverage import Coverage
from saddlepoint.rosters.linear import ONE, ZERO, Line
from saddlepoint.rosters.problem import Margin, Problem, SiteList, problem_of
from saddlepoint.rosters.proof import Attack, proved_commitment, proved_worst_case, worst_attack
from saddlepoint.rosters.sampling import draw_days
from saddlepoint.rosters.sensitivity import Revision, largest_revisions
from saddlepoint.rosters.water_filling import water_fill
from saddlepoint.runtime.randomness import stream

PLACES, _BITS = 30, 200


def rounding_warning(subject: str, action: str) -> str:
    return str(limits.ROSTER_DIGITS.passed(f"The exact {subject}", fix=f"{action} to {PLACES} places."))


class Outcome(NamedTuple):
    """A coverage, its largest expected loss, and with gains the attack that it draws."""

    coverage: Coverage
    worst: fmpq
    attack: Attack | None


@dataclass(frozen=True)
class Study:
    """A problem's optimal coverages, and what each is compared with."""

    listed: SiteList
    problem: Problem
    minimax: Outcome
    committed: Outcome | None
    commits: bool
    """Whether the roster follows the commitment."""

    @property
    def chosen(self) -> Outcome:
        return self.committed if self.committed and self.commits else self.minimax

    @cached_property
    def order(self) -> list[int]:
        """The sites from the most valuable, and among equals from the easiest to guard."""
        losses = self.problem.losses
        return sorted(range(len(losses)), key=lambda i: (-losses[i].intercept, losses[i].slope))

    @property
    def is_rounded(self) -> bool:
        """Whether the exact coverages have too many digits to list."""
        coverages = [outcome.coverage for outcome in (self.minimax, self.committed) if outcome]
        bits = sum(
            2 * one.level.height_bits() * sum(bool(line.slope) for line in one.shares) for one in coverages
        )
        return 0.3 * bits > limits.ROSTER_DIGITS.value

    def rounded_coverage(self, outcome: Outcome) -> list[Fraction]:
        """Decimals that still add up to the number of teams."""
        counts = rounded_counts(outcome.coverage.scaled(_BITS), self.problem.teams * 10**PLACES)
        return [Fraction(count, 10**PLACES) for count in counts]

    def rounded_risks(self, outcome: Outcome) -> list[Fraction]:
        risks = outcome.coverage.near(outcome.coverage.payoffs(self.problem.losses), _BITS)
        return [round(reduced(risk), PLACES) for risk in risks]

    @cached_property
    def risks(self) -> list[float]:
        """The expected loss from an attack on each site."""
        return self.chosen.coverage.as_floats(self.chosen.coverage.payoffs(self.problem.losses))

    @cached_property
    def idle(self) -> fmpq:
        """The share of days on which a team stays idle."""
        return self.problem.teams - self.chosen.coverage.total

    def _solved(self, problem: Problem) -> Outcome:
        return _committed(problem) if self.commits else _minimax(problem)

    def _with_shares(self, shares: list[fmpq]) -> Outcome:
        return _outcome(self.problem, Coverage(list(map(Line, shares))))

    @cached_property
    def unguarded(self) -> Outcome:
        return self._with_shares([ZERO] * len(self.listed.sites))

    @cached_property
    def even(self) -> Outcome:
        count = len(self.listed.sites)
        return self._with_shares([fmpq(self.problem.teams, count)] * count)

    @cached_property
    def fixed(self) -> Outcome:
        guarded = set(self.order[: self.problem.teams])
        return self._with_shares([ONE if i in guarded else ZERO for i in range(len(self.order))])

    @cached_property
    def one_more(self) -> Outcome | None:
        teams = self.problem.teams + 1
        return self._solved(replace(self.problem, teams=teams)) if teams <= len(self.listed.sites) else None

    @cached_property
    def without_minimums(self) -> Outcome | None:
        minimums = self.problem.minimums
        return self._solved(replace(self.problem, minimums=[ZERO] * len(minimums))) if any(minimums) else None

    @cached_property
    def revisions(self) -> list[Revision]:
        if self.listed.is_general:
            return []
        return largest_revisions(self.listed.sites, self.problem.teams, float(reduced(self.minimax.worst)))


def _outcome(problem: Problem, coverage: Coverage, worst: fmpq | None = None) -> Outcome:
    attack = worst_attack(problem, problem.attacker, coverage) if problem.attacker else None
    return Outcome(coverage, coverage.worst(problem.losses) if worst is None else worst, attack)


def _minimax(problem: Problem) -> Outcome:
    coverage = water_fill(problem.losses, problem.minimums, [ONE] * len(problem.losses), problem.teams)
    return _outcome(problem, coverage, proved_worst_case(problem, coverage))


def _committed(problem: Problem) -> Outcome:
    assert problem.attacker
    coverage = commitment(problem, problem.attacker)
    attack = proved_commitment(problem, problem.attacker, coverage)
    return Outcome(coverage, coverage.worst(problem.losses), attack)


@dataclass(frozen=True, repr=False)
class Roster(Displayed):
    """How often to guard each site, and a schedule.

    Attributes:
        coverage: For each site's name, the chance that a team is there on a day, as a Fraction.
        risk: For each site's name, the expected loss from an attack on it.
        worst_case: The largest of those losses. It is always exact, whereas `coverage` and `risk` are rounded
            to 30 places, with a warning, if they would pass the limit on a roster's digits.
        expected_loss: The largest loss to an attacker who maximises gain to within the margin, or None if
            there are no gains.
        schedule: For each day, the site of each team. A day on which the last team is idle has one fewer.
        dates: The date of each day.
        seed: The seed that repeats the schedule, or None if it came from the system's secure source.

    Examples:
        >>> import saddlepoint as sp
        >>> week = sp.roster({"Dock": 30, "Gate": 20, "Shed": 5}, teams=1, days=7)
        >>> week.worst_case, week.coverage["Shed"], len(week.schedule)
        (Fraction(12, 1), Fraction(0, 1), 7)
    """

    study: Study = field(repr=False)
    schedule: list[list[str]]
    dates: list[date]
    seed: int | None

    @cached_property
    def coverage(self) -> dict[str, Fraction]:
        """For each site's name, the chance that a team is there on a day."""
        study = self.study
        if study.is_rounded:
            warn(rounding_warning("coverage", "It is rounded"))
            return self._by_name(study.rounded_coverage(study.chosen))
        return self._by_name(reduced(study.chosen.coverage[i]) for i in range(len(study.listed.sites)))

    @cached_property
    def risk(self) -> dict[str, Fraction]:
        """For each site's name, the expected loss from an attack on it."""
        study, coverage = self.study, self.study.chosen.coverage
        if study.is_rounded:
            warn(rounding_warning("risk", "It is rounded"))
            return self._by_name(study.rounded_risks(study.chosen))
        return self._by_name(
            reduced(risk.at(coverage.level)) for risk in coverage.payoffs(study.problem.losses)
        )

    def _by_name(self, amounts: Iterable[Fraction]) -> dict[str, Fraction]:
        return {site.name: amount for site, amount in zip(self.study.listed.sites, amounts, strict=True)}

    @property
    def worst_case(self) -> Fraction:
        """The largest expected loss at any site."""
        return reduced(self.study.chosen.worst)

    @property
    def expected_loss(self) -> Fraction | None:
        """The largest loss to an attacker who maximises gain to within the margin, if there are gains."""
        attack = self.study.chosen.attack
        return reduced(attack.loss) if attack else None

    def __repr__(self) -> str:
        teams, days = counted(self.study.problem.teams, "team"), counted(len(self.schedule), "day")
        return f"<Roster: {teams}, worst case {decimal_text(self.worst_case)}, {days}>"


def make_roster(
    listed: SiteList, teams: int, worst_case: bool, margin: Margin | None, dates: list[date], seed: int | None
) -> Roster:
    problem = problem_of(listed, teams, margin)
    minimax, committed = _minimax(problem), _committed(problem) if problem.attacker else None
    if committed and committed.attack and minimax.attack and committed.attack.loss == minimax.attack.loss:
        committed = minimax  # which is as good against this attacker, and the best against any other
    study = Study(listed, problem, minimax, committed, bool(committed) and not worst_case)
    source = random.SystemRandom() if seed is None else stream(seed, "roster")
    days = draw_days(study.chosen.coverage, teams, len(dates), source)
    return Roster(study, [[listed.sites[i].name for i in day] for day in days], dates, seed)

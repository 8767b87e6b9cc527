"""A roster as JSON and as CSV."""

from collections.abc import Iterator
from fractions import Fraction

from saddlepoint.core import limits
from saddlepoint.core.number_text import written_text
from saddlepoint.core.rounding import rounded_counts
from saddlepoint.report.spreadsheet import records_csv
from saddlepoint.rosters.roster import Outcome, Roster, Study

_PLACES, _BITS = 30, 200


def _losses(outcome: Outcome) -> dict[str, object]:
    loss = {"expected_loss": str(outcome.attack.loss)} if outcome.attack else {}
    return {"worst_case": str(outcome.worst), **loss}


def is_rounded(study: Study) -> bool:
    """Whether the exact coverages have too many digits to write."""
    coverages = [outcome.coverage for outcome in (study.minimax, study.committed) if outcome]
    bits = sum(2 * len(one.held) * one.level.height_bits() for one in coverages)
    return 0.3 * bits > limits.ROSTER_DIGITS.value


def rounding_warnings(study: Study) -> list[str]:
    cause = limits.ROSTER_DIGITS.passed("The exact coverage", fix=f"The JSON rounds it to {_PLACES} places.")
    return [str(cause)] if is_rounded(study) else []


def _coverage_data(study: Study, outcome: Outcome) -> dict[str, object]:
    coverage, names = outcome.coverage, [site.name for site in study.listed.sites]
    if is_rounded(study):
        counts = rounded_counts(coverage.scaled(_BITS), study.problem.teams * 10**_PLACES)
        texts = [written_text(Fraction(count, 10**_PLACES), _PLACES) for count in counts]
    else:
        texts = [str(coverage[site]) for site in range(len(names))]
    return {"coverage": dict(zip(names, texts, strict=True)), **_losses(outcome)}


def roster_data(roster: Roster) -> dict[str, object]:
    study, reading = roster.study, roster.study.listed.reading
    others = {
        "even": study.even,
        "fixed": study.fixed,
        "one_more": study.one_more,
        "without_minimums": study.without_minimums,
    }
    data = {
        "format": 2,
        "kind": "roster",
        "teams": study.problem.teams,
        **_coverage_data(study, study.chosen),
        "rounded": is_rounded(study),
        **{key: _losses(outcome) for key, outcome in others.items() if outcome},
        "sensitive": [
            [study.listed.sites[one.site].name, one.estimate, str(one.figure), one.worst]
            for one in study.revisions
        ],
        "notes": reading.notes,
        "warnings": [*reading.warnings, *rounding_warnings(study)],
    }
    if study.committed:
        data["alternative"] = _coverage_data(study, study.minimax if study.commits else study.committed)
    if roster.schedule:
        data |= {"schedule": roster.schedule, "dates": list(map(str, roster.dates)), "seed": roster.seed}
    return data


def roster_csv(roster: Roster) -> Iterator[str]:
    """The schedule, or without one each site's coverage and risk."""
    if roster.schedule:
        return records_csv(
            {"date": day, **{f"team {team}": name for team, name in enumerate(names, 1)}}
            for day, names in zip(roster.dates, roster.schedule, strict=True)
        )
    study = roster.study
    return records_csv(
        {"site": site.name, "coverage": Fraction(share), "risk": Fraction(risk)}
        for site, share, risk in zip(
            study.listed.sites, study.chosen.coverage.floats, study.risks(study.chosen), strict=True
        )
    )

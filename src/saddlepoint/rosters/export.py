"""A roster as JSON and as CSV."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain

from saddlepoint.core.number_text import written_text
from saddlepoint.report.spreadsheet import csv_line, guarded, mark_for, rows_csv
from saddlepoint.rosters.roster import PLACES, Outcome, Roster, Study, rounding_warning


def _losses(outcome: Outcome) -> dict[str, object]:
    loss = {"expected_loss": str(outcome.attack.loss)} if outcome.attack else {}
    return {"worst_case": str(outcome.worst), **loss}


def rounding_warnings(study: Study) -> list[str]:
    return [rounding_warning("coverage", "The JSON rounds it")] if study.is_rounded else []


def _coverage_data(study: Study, outcome: Outcome) -> dict[str, object]:
    coverage, names = outcome.coverage, [site.name for site in study.listed.sites]
    if study.is_rounded:
        texts = [written_text(share, PLACES) for share in study.rounded_coverage(outcome)]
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
        "rounded": study.is_rounded,
        **{key: _losses(outcome) for key, outcome in others.items() if outcome},
        "sensitive": [
            [study.listed.sites[one.site].name, one.estimate, str(one.figure), one.worst]
            for one in study.revisions
        ],
        "notes": reading.notes,
        "warnings": [*reading.warnings, *rounding_warnings(study)],
    }
    if study.committed and study.problem.attacker:
        data["margin"] = str(study.problem.attacker.margin)
        data["alternative"] = _coverage_data(study, study.minimax if study.commits else study.committed)
    if roster.schedule:
        data |= {"schedule": roster.schedule, "dates": list(map(str, roster.dates)), "seed": roster.seed}
    return data


def roster_csv(roster: Roster) -> Iterator[str]:
    """The schedule, or without one each site's coverage and risk."""
    if roster.schedule:
        return _schedule_csv(roster)
    study = roster.study
    return rows_csv(
        {"site": site.name, "coverage": Fraction(share), "risk": Fraction(risk)}
        for site, share, risk in zip(
            study.listed.sites, study.chosen.coverage.floats, study.risks, strict=True
        )
    )


def _schedule_csv(roster: Roster) -> Iterator[str]:
    """Line by line, since a schedule can have millions of visits."""
    cells = {name: csv_line([guarded(name)])[:-1] for name in set(chain.from_iterable(roster.schedule))}
    yield mark_for(cells)
    teams = roster.study.problem.teams
    yield csv_line(["date", *(f"team {team + 1}" for team in range(teams))])
    for day, names in zip(roster.dates, roster.schedule, strict=True):
        yield f"{day},{','.join(map(cells.__getitem__, names))}{',' * (teams - len(names))}\n"

"""Tournament results as JSON data and as CSV."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from saddlepoint.arena.tournament import Pairing, Tournament
from saddlepoint.formats.spreadsheet import csv_line, guarded, mark_for
from saddlepoint.model.number_text import decimal_text, exact_text

SEATS = ("first", "second")


def optional_text(value: Fraction | None) -> str | None:
    return None if value is None else exact_text(value)


def tournament_data(tournament: Tournament) -> dict[str, Any]:
    return {
        "results": list(map(_pairing_data, tournament.results)),
        "ranking": [
            {
                "name": standing.name,
                "seat": SEATS[standing.player],
                "rank": standing.rank,
                "mean": optional_text(standing.mean),
                "worst_case": optional_text(standing.worst_case),
                "problem": standing.problem,
            }
            for standing in tournament.ranking
        ],
        "seed": tournament.seed if tournament.is_sampled else None,
    }


def _pairing_data(result: Pairing) -> dict[str, Any]:
    return {
        "first": result.first,
        "second": result.second,
        "exact": result.exact,
        "mean": optional_text(result.mean),
        "games": result.evaluation and result.evaluation.games,
        "interval": result.evaluation and result.evaluation.interval,
    }


def tournament_csv(tournament: Tournament) -> Iterator[str]:
    """A line for each pairing, with both entrants' standings."""
    standings = {(standing.player, standing.name): standing for standing in tournament.ranking}
    records = []
    for result in tournament.results:
        data: dict[str, Any] = _pairing_data(result) | {"mean": result.mean}
        data["low"], data["high"] = data.pop("interval") or (None, None)
        for seat, name in enumerate((result.first, result.second)):
            for key in ("rank", "worst_case", "problem"):
                data[f"{SEATS[seat]}_{key}"] = getattr(standings[seat, name], key)
        records.append(data)
    return records_csv(records)


def records_csv(records: Iterable[Mapping[str, object]]) -> Iterator[str]:
    """Fractions become decimals, since a spreadsheet would take 1/4 for a date."""
    lines: list[str] = []
    for record in records:
        if not lines:
            lines.append(csv_line(record))
        lines.append(csv_line(map(_cell, record.values())))
    yield mark_for(lines)
    yield from lines


def _cell(value: object) -> str:
    if isinstance(value, str):
        return guarded(value)
    if isinstance(value, Fraction):
        return decimal_text(value, 15)
    return "" if value is None else str(value).lower()

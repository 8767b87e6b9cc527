"""Tournament results as JSON data and as CSV."""

from collections.abc import Iterator
from typing import Any

from saddlepoint.core.number_text import optional_text
from saddlepoint.play.tournaments import Pairing, Tournament
from saddlepoint.report.spreadsheet import rows_csv

PLAYER_KEYS = ("first", "second")


def tournament_data(tournament: Tournament) -> dict[str, Any]:
    return {
        "results": [
            _pairing_data(result, tournament.is_general_sum) | _cut_off(tournament, result)
            for result in tournament.results
        ],
        "ranking": [
            {
                "name": standing.name,
                "seat": PLAYER_KEYS[standing.player],
                "rank": standing.rank,
                "mean": optional_text(standing.mean),
                "worst_case": optional_text(standing.worst_case),
                "problem": standing.problem,
            }
            for standing in tournament.ranking
        ],
        "seed": tournament.seed if tournament.is_sampled else None,
    }


def _pairing_data(result: Pairing, is_general_sum: bool) -> dict[str, Any]:
    second = result.evaluation and result.evaluation.second
    own = {
        "second_mean": second and optional_text(second.mean),
        "second_interval": second and second.interval,
    }
    return {
        "first": result.first,
        "second": result.second,
        "exact": result.exact,
        "mean": optional_text(result.mean),
        "games": result.evaluation and result.evaluation.games,
        "interval": result.evaluation and result.evaluation.interval,
        **(own if is_general_sum else {}),
    }


def _cut_off(tournament: Tournament, result: Pairing) -> dict[str, Any]:
    if tournament.game.kind != "stochastic":
        return {}
    return {"cut_off": result.evaluation and result.evaluation.cut_off}


def tournament_csv(tournament: Tournament) -> Iterator[str]:
    """A line for each pairing, with both entrants' standings."""
    standings = {(standing.player, standing.name): standing for standing in tournament.ranking}
    records = []
    for result in tournament.results:
        data: dict[str, Any] = _pairing_data(result, False) | {"mean": result.mean}
        data["low"], data["high"] = data.pop("interval") or (None, None)
        if tournament.is_general_sum:
            second = result.evaluation and result.evaluation.second
            data["second_mean"] = second and second.mean
            data["second_low"], data["second_high"] = (second and second.interval) or (None, None)
        for player, name in enumerate((result.first, result.second)):
            for key in ("rank", "worst_case", "problem"):
                data[f"{PLAYER_KEYS[player]}_{key}"] = getattr(standings[player, name], key)
        records.append(data | _cut_off(tournament, result))
    return rows_csv(records)

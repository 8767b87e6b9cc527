"""Monty Hall's odds and experiments as JSON data."""

from typing import Any

from saddlepoint.core.number_text import optional_text
from saddlepoint.monty.exact import Odds
from saddlepoint.monty.simulation import Experiment


def odds_data(odds: Odds) -> dict[str, Any]:
    cases = [
        {"pick": case.pick, "opened": case.opened}
        | {key: optional_text(getattr(case, key)) for key in ("chance", "stay", "switch")}
        for case in odds.cases
    ]
    return {key: optional_text(getattr(odds, key)) for key in ("offered", "stay", "switch")} | {
        "cases": cases
    }


def experiment_data(experiment: Experiment) -> dict[str, Any]:
    runs = {
        strategy: {
            "games": run.games,
            "offered": run.offered,
            "won": run.won,
            "interval": run.interval,
            "odds": optional_text(getattr(experiment.odds, strategy, None)),
        }
        for strategy, run in (("stay", experiment.stay), ("switch", experiment.switch))
    }
    return runs | {"decisive": experiment.decisive, "seed": experiment.seed}

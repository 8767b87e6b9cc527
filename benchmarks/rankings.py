"""Ranking from a long log in a new process, and the fit of the ratings beside choix and evalica."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import saddlepoint as sp
from benchmarks.measure import SADDLE, ended, row, shown, table
from saddlepoint.rankings.ratings import fit_ratings, most_likely

MOST_SECONDS, MOST_MEGABYTES = 60, 2000


def games(entries: int, matches: int, spread: float) -> list[tuple[int, int]]:
    """Winners and losers of random pairs, whose strengths differ by about `spread` in log odds."""
    source = np.random.default_rng(1)
    strengths, first = source.normal(0, spread, entries), source.integers(entries, size=matches)
    second = (first + source.integers(1, entries, matches)) % entries
    won = source.logistic(size=matches) < strengths[first] - strengths[second]
    return list(
        zip(np.where(won, first, second).tolist(), np.where(won, second, first).tolist(), strict=True)
    )


def log_of(played: list[tuple[int, int]]) -> str:
    return "winner,loser\n" + "".join(f"Model {a},Model {b}\n" for a, b in played)


def whole_command() -> None:
    table("Ranking from 1,000,000 matches", "Entries", "Strengths", "Time", "Memory", "Target")
    with tempfile.TemporaryDirectory() as folder:
        for entries, spread in ((200, 1), (200, 0), (10_000, 1), (10_000, 0)):
            (log := Path(folder, "log.csv")).write_text(log_of(games(entries, 1_000_000, spread)))
            run = ended(SADDLE, "rank", log, "--seed", 1)
            assert not run.status, run.errors
            verdict = "met" if run.seconds < MOST_SECONDS and run.megabytes < MOST_MEGABYTES else "MISSED"
            target = f"{MOST_SECONDS} s and {MOST_MEGABYTES:,} MB, {verdict}"
            kind = "Unequal" if spread else "Equal"
            row(f"{entries:,}", kind, shown(run.seconds), f"{run.megabytes:.0f} MB", target)


def timed(work: Callable[[], object]) -> str:
    start = time.perf_counter()
    work()
    return shown(time.perf_counter() - start)


def fit(entries: int, matches: int) -> None:
    import choix
    import evalica

    played = games(entries, matches, 1)
    ranking = sp.rank(log_of(played), resamples=0)
    matchups, spread = ranking.matchups, ranking.win_rates.ratings.spread
    winners, losers = map(list, zip(*played, strict=True))
    row(
        f"{entries:,}",
        f"{matches:,}",
        timed(lambda: most_likely(matchups.evidence, spread, np.zeros(entries))),
        timed(lambda: fit_ratings(matchups.evidence, matchups.groups)),
        timed(lambda: choix.ilsr_pairwise(entries, played, alpha=1e-4)),
        timed(lambda: evalica.bradley_terry(winners, losers, [evalica.Winner.X] * matches)),
    )


def main() -> None:
    whole_command()
    columns = "Ratings alone", "With the prior's spread and the intervals", "choix", "evalica"
    table("Fitting Bradley-Terry ratings", "Entries", "Matches", *columns)
    for entries, matches in ((200, 20_000), (2000, 200_000)):
        fit(entries, matches)

"""Ranking from a long log of matches, in a new process."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.measure import SADDLE, ended, row, shown, table

MATCHES, ENTRIES = 1_000_000, 200
MOST_SECONDS, MOST_MEGABYTES = 15, 1000


def write_log(path: Path, spread: float) -> None:
    """Entries differ in strength by about `spread` in log odds. With 0, half of them get a share."""
    source = np.random.default_rng(1)
    strengths = source.normal(0, spread, ENTRIES)
    first = source.integers(ENTRIES, size=MATCHES)
    second = (first + source.integers(1, ENTRIES, MATCHES)) % ENTRIES
    wins = source.logistic(size=MATCHES) < strengths[first] - strengths[second]
    lines = (
        f"{number},Model {a},Model {b},model_{'a' if won else 'b'}\n"
        for number, (a, b, won) in enumerate(zip(first.tolist(), second.tolist(), wins.tolist(), strict=True))
    )
    path.write_text("id,model_a,model_b,winner\n" + "".join(lines))


def main() -> None:
    table(
        f"Ranking {ENTRIES} entries from {MATCHES:,} matches",
        "Entries",
        "Compiled code",
        "Time",
        "Memory",
        "Target",
    )
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
        for spread, cache in ((0, "Not yet cached"), (0, "Cached"), (1, "Cached")):
            write_log(log := Path(folder, "log.csv"), spread)
            run = ended(SADDLE, "rank", log, "--seed", 1)
            assert not run.status, run.errors
            verdict = "met" if run.seconds < MOST_SECONDS and run.megabytes < MOST_MEGABYTES else "MISSED"
            target = f"{MOST_SECONDS} s and {MOST_MEGABYTES:,} MB, {verdict}"
            row(
                "Unequal" if spread else "Equally strong",
                cache,
                shown(run.seconds),
                f"{run.megabytes:.0f} MB",
                target,
            )

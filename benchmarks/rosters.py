"""A year's roster for a long list of sites, in a new process."""

import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import SADDLE, ended, row, shown, table

SITES, TEAMS, DAYS = 10_000, 500, 365
MOST_SECONDS, MOST_MEGABYTES = 10, 1000

FIGURES: dict[str, Callable[[random.Random], tuple[float, float]]] = {
    "Round values, whole percentages": lambda source: (
        10 * source.randint(10, 50),
        source.randint(50, 99) / 100,
    ),
    "Values of up to 8 digits": lambda source: (
        source.randint(1, 10**8) / 100,
        source.randint(500, 999) / 1000,
    ),
    "Floats of 16 digits, nearly equal": lambda source: (source.uniform(900, 1000), source.uniform(0.5, 1)),
}


def main() -> None:
    title = f"A roster for {SITES:,} sites, {TEAMS} teams and {DAYS} days"
    table(title, "Figures", "Gains", "Time", "Memory", "Target")
    with tempfile.TemporaryDirectory() as folder:
        sites, days, source = Path(folder, "sites.csv"), Path(folder, "days.csv"), random.Random(1)
        for name, figures in FIGURES.items():
            for gains in (False, True):
                lines = (
                    ",".join(map(str, (f"Site {i}", *figures(source), *figures(source)[:gains]))) + "\n"
                    for i in range(SITES)
                )
                sites.write_text(f"site,value,detection{',gain' * gains}\n{''.join(lines)}")
                run = ended(
                    SADDLE, "roster", sites, "--teams", TEAMS, "--days", DAYS, "--csv", days, "--json"
                )
                assert not run.status, run.errors
                verdict = "met" if run.seconds < MOST_SECONDS and run.megabytes < MOST_MEGABYTES else "MISSED"
                target = f"{MOST_SECONDS} s and {MOST_MEGABYTES:,} MB, {verdict}"
                row(name, "Yes" if gains else "No", shown(run.seconds), f"{run.megabytes:.0f} MB", target)

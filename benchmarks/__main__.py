"""Run the named parts, or all of them, and print Markdown tables."""

import importlib
import os
import platform
import sys
from pathlib import Path

PARTS = (
    "matrices",
    "sizes",
    "families",
    "many",
    "rankings",
    "rosters",
    "equilibria",
    "text",
    "letters",
    "trees",
    "lazy",
    "largest",
    "stochastic",
    "arrays",
    "poker",
    "monty",
    "search",
    "records",
    "web",
    "classroom",
    "refusals",
    "growth",
)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next(
        (line.partition(":")[2].strip() for line in lines if "model name" in line), platform.machine()
    )


if __name__ == "__main__":
    chosen = sys.argv[1:] or PARTS
    if unknown := set(chosen) - set(PARTS):
        sys.exit(f"Unknown part {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
    print(f"{processor()}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}")
    for part in chosen:
        importlib.import_module(f"benchmarks.{part}").main()

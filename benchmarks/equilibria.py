"""Equilibria of random tables, beside lrsnash, pygambit and quantecon."""

import json
import re
import shutil
import subprocess
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

import saddlepoint
from benchmarks.measure import (
    SADDLE,
    VERSUS,
    peak_megabytes,
    process_seconds,
    seconds,
    table,
    version,
    versus,
)
from saddlepoint.strategic.analysis.pure_equilibria import pure_cells

SEEDS = (0, 1, 2)


def random_tables(size: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    first, second = np.random.default_rng([size, seed]).integers(-100, 101, (2, size, size))
    return first, second


def timed_output(*command: object) -> tuple[float, str]:
    words, printed = list(map(str, command)), []
    run = partial(subprocess.run, words, check=True, capture_output=True, text=True)
    return seconds(lambda: printed.append(run().stdout), runs=1), printed[0]


def beside_lrsnash(seed: int, folder: Path) -> float:
    """Both are timed as whole processes. Returns our peak memory."""
    tables, ours, theirs = random_tables(16, seed), folder / "game.nfg", folder / "game.txt"
    payoffs = " ".join(map(str, np.array(tables).T.ravel()))
    ours.write_text(f'NFG 1 R "" {{ "1" "2" }} {{ 16 16 }} {payoffs}')
    theirs.write_text(f"16 16\n{' '.join(map(str, np.ravel(tables)))}\n")
    taken, printed = timed_output(SADDLE, "equilibria", ours, "--all", "--json")
    count, peer = len(json.loads(printed)["equilibria"]), None
    if shutil.which("lrsnash"):
        peer, printed = timed_output("lrsnash", theirs)
        assert int(re.search(r"equilibria found: *(\d+)", printed)[1]) == count
    versus(f"All {count} of a 16 x 16 game", taken, "lrsnash, exact", peer, 1)
    return peak_megabytes(SADDLE, "equilibria", ours, "--all")


def beside_pygambit() -> None:
    tables, peer = random_tables(10, 0), None
    count = len(saddlepoint.equilibria(tables, all=True))
    if version("pygambit"):
        import pygambit

        game, found = pygambit.Game.from_arrays(*tables), []
        peer = seconds(lambda: found.append(pygambit.nash.enummixed_solve(game, rational=True)), runs=1)
        assert len(found[0].equilibria) == count
    taken = seconds(lambda: saddlepoint.equilibria(tables, all=True))
    versus(f"All {count} of a 10 x 10 game", taken, "pygambit, exact", peer, 100)


def beside_enumpoly(shape: tuple[int, ...], seed: int) -> None:
    """pygambit works in floats and proves nothing, so a count that differs is shown and is no failure."""
    tables = tuple(np.random.default_rng([*shape, seed]).integers(0, 10**4, (len(shape), *shape)))
    found, peer, name = saddlepoint.equilibria(tables), None, "pygambit's enumpoly, in floats"
    assert found.complete
    if version("pygambit"):
        import pygambit

        game, theirs = pygambit.Game.from_arrays(*tables), []
        peer = seconds(lambda: theirs.append(pygambit.nash.enumpoly_solve(game)), runs=1)
        if (count := len(theirs[0].equilibria)) != len(found):
            name += f", which finds {count}"
    taken = seconds(lambda: saddlepoint.equilibria(tables))
    versus(f"All {len(found)} of a {' x '.join(map(str, shape))} game", taken, name, peer, None)


def beside_quantecon(seed: int) -> None:
    tables, peer = random_tables(300, seed), None
    [found] = saddlepoint.equilibria(tables, one=True)
    if version("quantecon"):
        from quantecon.game_theory import NormalFormGame, lemke_howson

        game = NormalFormGame(np.stack(tables, axis=-1).astype(float))
        lemke_howson(game, capping=10)  # compiles it
        peer = seconds(lambda: lemke_howson(game, capping=10))
    taken = seconds(lambda: saddlepoint.equilibria(tables, one=True))
    job = f"One of a 300 x 300 game with {'a' if found.pure else 'no'} pure equilibrium"
    versus(job, taken, "quantecon, in floats", peer, 1 / 20)


def main() -> None:
    table("Equilibria", *VERSUS)
    with tempfile.TemporaryDirectory() as folder:
        peak = max([beside_lrsnash(seed, Path(folder)) for seed in SEEDS])
    beside_pygambit()
    for shape in ((2, 2, 2), (2, 2, 2, 2), (3, 3, 3)):
        beside_enumpoly(shape, 0)
    # Nearly all such games have a pure equilibrium, so the harder ones are sought out.
    harder = (seed for seed in range(1000) if not len(pure_cells(random_tables(300, seed))))
    for seed in (0, *islice(harder, 3)):
        beside_quantecon(seed)
    dilemma = process_seconds(SADDLE, "equilibria", "prisoners-dilemma", runs=15)
    solving = process_seconds(SADDLE, "solve", "biased-match", runs=15)
    versus("`saddle equilibria prisoners-dilemma`", dilemma, "`saddle solve biased-match`", solving, 1)
    print(f"\nPeak memory at 16 x 16: {peak:.0f} MB, and the target is 1,000 MB")

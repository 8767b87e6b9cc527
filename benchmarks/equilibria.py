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
from benchmarks.awkward_trees import ManyKuhn
from benchmarks.measure import (
    SADDLE,
    VERSUS,
    peak_megabytes,
    process_seconds,
    row,
    seconds,
    shown,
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


def beside_enumpoly(shape: tuple[int, ...]) -> None:
    """pygambit works in floats and proves nothing, so a count that differs is shown and is no failure."""
    games = list(map(tuple, np.random.default_rng(shape).integers(0, 10**4, (10, len(shape), *shape))))
    lists, peer, name = list(map(saddlepoint.equilibria, games)), None, "pygambit's enumpoly, in floats"
    assert all(found.complete for found in lists)
    if version("pygambit"):
        import pygambit

        built, theirs = [pygambit.Game.from_arrays(*tables) for tables in games], []
        peer = seconds(lambda: theirs.extend(map(pygambit.nash.enumpoly_solve, built)), runs=1)
        name += f", which finds {sum(len(found.equilibria) for found in theirs)}"
    taken = seconds(lambda: list(map(saddlepoint.equilibria, games)))
    versus(f"All {sum(map(len, lists))} of ten {' x '.join(map(str, shape))} games", taken, name, peer, None)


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


def kuhn_for_many() -> None:
    table("Sequential equilibria", "Game", "Time", "Regret")
    for game, name in [
        (ManyKuhn(3), "Kuhn poker for three"),
        (ManyKuhn(4), "Kuhn poker for four"),
        ("leduc", "Leduc"),
    ]:
        found = []
        taken = seconds(lambda game=game, found=found: found.extend(saddlepoint.equilibria(game)), runs=1)
        row(name, shown(taken), f"{float(found[0].regret):.0e}" if found[0].regret else "0")


def main() -> None:
    table("Equilibria", *VERSUS)
    with tempfile.TemporaryDirectory() as folder:
        peak = max([beside_lrsnash(seed, Path(folder)) for seed in SEEDS])
    beside_pygambit()
    for shape in ((2, 2, 2), (2, 2, 2, 2), (3, 3, 3)):
        beside_enumpoly(shape)
    # Nearly all such games have a pure equilibrium, so the harder ones are sought out.
    harder = (seed for seed in range(1000) if not len(pure_cells(random_tables(300, seed))))
    for seed in (0, *islice(harder, 3)):
        beside_quantecon(seed)
    dilemma = process_seconds(SADDLE, "equilibria", "prisoners-dilemma", runs=15)
    solving = process_seconds(SADDLE, "solve", "biased-match", runs=15)
    versus("`saddle equilibria prisoners-dilemma`", dilemma, "`saddle solve biased-match`", solving, 1)
    print(f"\nPeak memory at 16 x 16: {peak:.0f} MB, and the target is 1,000 MB")
    kuhn_for_many()

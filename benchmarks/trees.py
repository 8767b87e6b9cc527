"""Tree games from rules to answer, beside OpenSpiel's and LiteEFG's CFR+."""

import contextlib
import io
from functools import partial

import saddlepoint
from benchmarks.awkward_trees import Inspection, Zipf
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
from saddlepoint.games.goofspiel import Goofspiel
from saddlepoint.games.liars_dice import LiarsDice

BATTLESHIP = (
    "openspiel:battleship(board_width=3,board_height=2,ship_sizes=[2],ship_values=[4],num_shots=3,"
    "allow_repeated_shots=false,loss_multiplier=1.0)"
)


def by_openspiel(name: str, iterations: int) -> None:
    import pyspiel

    solver = pyspiel.CFRPlusSolver(pyspiel.load_game(name))
    for _ in range(iterations):
        solver.evaluate_and_update_policy()


def by_liteefg(name: str, iterations: int) -> None:
    import LiteEFG
    import pyspiel
    from LiteEFG.baselines import CFRplus

    with contextlib.redirect_stdout(io.StringIO()):
        environment, graph = (
            LiteEFG.OpenSpielEnv(pyspiel.load_game(name), traverse_type="Enumerate"),
            CFRplus.graph(),
        )
        environment.set_graph(graph)
    for _ in range(iterations):
        graph.update_graph(environment)
        environment.update_strategy(graph.current_strategy())


def visit(state) -> None:
    """The least that any compiler must do: call the rules once for each node."""
    if not isinstance(turn := state.turn(), saddlepoint.End):
        for move in turn.moves if isinstance(turn, saddlepoint.Choice) else turn.weights:
            visit(state.after(move))


def compare(job: str, ours: float, name: str, iterations: int, target: float) -> None:
    theirs = seconds(lambda: by_openspiel(name, iterations), runs=1) if version("open_spiel") else None
    versus(job, ours, f"OpenSpiel, {iterations} iterations", theirs, target)
    theirs = None
    if version("LiteEFG") and version("open_spiel"):
        by_liteefg(name, 1)  # it converts the game once and keeps the file
        theirs = seconds(lambda: by_liteefg(name, iterations), runs=1)
    versus(job, ours, f"LiteEFG, {iterations} iterations", theirs, None)


def main() -> None:
    table("Trees", *VERSUS)
    saddlepoint.solve("kuhn", tolerance=1e-3)
    leduc = seconds(lambda: saddlepoint.solve("leduc", tolerance=1e-3))
    compare("Leduc to a gap of 1e-3", leduc, "leduc_poker", 700, 25)
    dice = process_seconds(SADDLE, "solve", "liars-dice", runs=3)
    compare("`saddle solve liars-dice`, exact", dice, "liars_dice", 50, 1)
    if version("open_spiel"):
        taken = seconds(partial(saddlepoint.solve, saddlepoint.load(BATTLESHIP), tolerance=1e-4), runs=1)
        versus("OpenSpiel's battleship to a gap of 1e-4, once loaded", taken, "20 seconds", 20, 1)
    for name, opening in (("Liar's dice", LiarsDice()), ("Goofspiel with 6 cards", Goofspiel(6))):
        compiling, floor = seconds(partial(saddlepoint.load, opening)), seconds(partial(visit, opening))
        versus(f"Compiling the rules of {name}", compiling, "calling them alone", floor, None)
    print(
        f"\nPeak memory of `saddle solve liars-dice`: {peak_megabytes(SADDLE, 'solve', 'liars-dice'):.0f} MB"
    )
    table("Awkward trees", "Game, solved exactly", "Time")
    for name, rules in (
        ("300 days of inspection", Inspection()),
        ("10,000 outcomes weighted 1/k", Zipf()),
        ("The same, and then a guess", Zipf(has_guess=True)),
    ):
        row(name, shown(seconds(partial(saddlepoint.solve, rules))))

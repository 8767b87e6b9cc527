"""Building large games from formulas."""

import time

import saddlepoint as sp
from benchmarks.measure import row, shown, table

COURNOT = """Players: A, B
A chooses a from 0 to 9.99 by 0.01
B chooses b from 0 to 9.99 by 0.01
A gets a max(12 - a - b, 0)
B gets b max(12 - a - b, 0)
"""
THREE_STAGES = """Players: A, B, C
A chooses a from 0.1 to 10 by 0.1
B sees a
B chooses b from 0.1 to 10 by 0.1
C sees a, b
C chooses c from 0.1 to 10 by 0.1
A gets a (30 - a - b - c)
B gets b (30 - a - b - c)
C gets c (30 - a - b - c)
"""


def main() -> None:
    table("Games in formulas", "Game", "Time to build", "Target")
    for name, text, target in (
        ("Cournot's duopoly, 1000 x 1000", COURNOT, 2),
        ("Three firms in turn, a million ends", THREE_STAGES, 10),
    ):
        started = time.perf_counter()
        sp.load(text)
        taken = time.perf_counter() - started
        row(name, shown(taken), f"{target} s, {'met' if taken <= target else 'MISSED'}")

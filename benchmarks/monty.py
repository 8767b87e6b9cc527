"""The Monty Hall experiment beside a plain Python loop."""

import random

from benchmarks.measure import SADDLE, VERSUS, peak_megabytes, seconds, table, versus
from saddlepoint.monty import experiment

GAMES = 1_000_000


def plain_loop(games: int, switches: bool) -> int:
    won = 0
    for _ in range(games):
        car, pick = random.randrange(3), random.randrange(3)
        opened = random.choice([door for door in range(3) if door != car and door != pick])
        won += (3 - pick - opened if switches else pick) == car
    return won


def main() -> None:
    table("Monty Hall", *VERSUS)
    theirs = seconds(lambda: (plain_loop(GAMES, False), plain_loop(GAMES, True)))
    versus(f"{GAMES:,} games each way", seconds(lambda: experiment(GAMES)), "a plain Python loop", theirs, 25)
    few, many = (peak_megabytes(SADDLE, "monty", "experiment", "--games", games) for games in (10**5, 10**8))
    print(f"\nPeak memory: {few:.0f} MB for 100,000 games, and {many:.0f} MB for 100,000,000")

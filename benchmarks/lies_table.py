"""The most numbers that q questions can search: `python -m benchmarks.lies_table LIES SECONDS`.

Each line is proved from both sides. A new line is begun only while the time lasts.
"""

import sys
import time

from benchmarks.measure import row, table
from saddlepoint.search.minimax import Minimax


def main(lies: int, seconds: float) -> None:
    table(f"{lies} lies", "Questions", "Numbers", "States so far", "Seconds so far")
    search, start = Minimax(), time.monotonic()
    questions = 2 * lies
    while time.monotonic() - start < seconds:
        questions += 1
        for fewer in range(1, lies):
            search.capacity(
                max(questions - 3 * (lies - fewer), 1), fewer
            )  # for the weights of lighter candidates
        row(questions, search.capacity(questions, lies), search.spent, f"{time.monotonic() - start:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))

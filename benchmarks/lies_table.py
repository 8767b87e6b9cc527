"""The most numbers that q questions can search: `python -m benchmarks.lies_table LIES SECONDS`.

Each line is proved from both sides. A new line is begun only while the time lasts.
"""

import sys
import time

from benchmarks.measure import row, table
from saddlepoint.search.minimax import Minimax
from saddlepoint.search.one_lie import OneLie
from saddlepoint.search.volume import weight


def main(lies: int, seconds: float) -> None:
    table(f"{lies} lies", "Questions", "Numbers", "States so far", "Seconds so far")
    search, start = OneLie() if lies == 1 else Minimax(), time.monotonic()
    won, questions = 1, 2 * lies
    while time.monotonic() - start < seconds:
        questions += 1
        lost = 2**questions // weight(questions, lies) + 1
        while lost - won > 1:
            middle = (won + lost) // 2
            won, lost = (middle, lost) if search.wins(((lies, middle),), questions) else (won, middle)
        row(questions, won, search.spent, f"{time.monotonic() - start:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))

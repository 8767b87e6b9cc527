"""Writing .efg in the form that both Gambit and OpenSpiel read."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from saddlepoint.core.information_sets import move_names
from saddlepoint.extensive.histories import histories
from saddlepoint.formats.gambit import numeral, string
from saddlepoint.rules.graph import CHANCE, END, TreeGame


def write_efg(game: TreeGame) -> Iterator[str]:
    """Positions that several lines of play share are repeated for each line."""
    histories(game)  # refuses a game with too many of them
    yield f'EFG 2 R {string(game.reading.title)} {{ {" ".join(map(string, game.players))} }}\n""\n\n'
    nodes, counts, visits = game.nodes, Counter[int](), Counter[int]()
    numbers: dict[tuple[int, int], int] = {}

    @cache
    def details(mover: int, entry: int) -> str:
        if mover == END:
            return ", ".join(map(numeral, game.outcomes[entry]))
        if mover == CHANCE:
            moves, odds = game.lotteries[entry]
            return " ".join(
                f"{string(name)} {numeral(p)}" for name, p in zip(move_names(moves), odds, strict=True)
            )
        return " ".join(map(string, game.information_sets[mover][entry].names))

    pending = [nodes.root]
    while pending:
        node = pending.pop()
        pending += reversed(nodes.children(node))
        key = mover, entry = nodes.movers[node], nodes.entries[node]
        if key not in numbers or mover == CHANCE or (mover != END and game.perfect_information):
            counts[mover] += 1
            visits[node] += 1
            numbers[key] = counts[mover]
        if mover == END:
            yield f't "" {numbers[key]} "outcome {numbers[key]}" {{ {details(*key)} }}\n'
        elif mover == CHANCE:
            yield f'c "" {numbers[key]} "chance {numbers[key]}" {{ {details(*key)} }} 0\n'
        else:
            label = game.information_sets[mover][entry].at + (f" #{visits[node]}" if visits[node] > 1 else "")
            yield f'p "" {mover + 1} {numbers[key]} {string(label)} {{ {details(*key)} }} 0\n'

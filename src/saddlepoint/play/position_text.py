"""A position as lines of text."""

from collections.abc import Sequence

from saddlepoint.core.text import printable
from saddlepoint.play.positions import Position
from saddlepoint.rules.pieces import Pieces


def position_lines(position: Position, choices: Sequence[str]) -> list[str]:
    """`choices` names the moves on offer. An empty square shows the move that choosing it makes."""
    lines = list[str]()
    for part in position:
        lines += part.splitlines() if isinstance(part, str) else _pieces_lines(part, choices)
    return list(map(printable, lines))


def _pieces_lines(pieces: Pieces, choices: Sequence[str]) -> list[str]:
    items, caption = (
        [printable(str(item)) for item in pieces.items],
        [f"{pieces.label}:"] * bool(pieces.label),
    )
    if not items:
        return [" ".join([*caption, "none"])]
    if pieces.kind == "heap":
        return [" ".join([*caption, *(item or "o" for item in items), f"({len(items)})"])]
    if pieces.kind != "board":
        return [" ".join([*caption, *(f"[{item}]" for item in items)])]
    cells = [
        item or (printable(choices[move]) if isinstance(move, int) else ".")
        for item, move in zip(items, pieces.moves or [None] * len(items), strict=True)
    ]
    width, columns = max(map(len, cells)), pieces.columns or len(cells)
    rows = (cells[start : start + columns] for start in range(0, len(cells), columns))
    return [*caption, *(f"  {' '.join(cell.ljust(width) for cell in row)}".rstrip() for row in rows)]

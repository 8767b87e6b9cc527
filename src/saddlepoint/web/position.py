"""A position's sentences and pieces, as `position.js` draws them."""

from collections.abc import Iterable

from saddlepoint.rules.pieces import Pieces
from saddlepoint.web.fields import Fields


def position_data(parts: Iterable[str | Pieces]) -> list[str | Fields]:
    """The moves of the pieces must be indexes into the moves on offer, or None."""
    return [part if isinstance(part, str) else _pieces_data(part) for part in parts]


def _pieces_data(pieces: Pieces) -> Fields:
    return {
        "kind": pieces.kind,
        "items": [str(item) for item in pieces.items],
        "label": pieces.label,
        "columns": pieces.columns,
        "moves": list(pieces.moves),
    }

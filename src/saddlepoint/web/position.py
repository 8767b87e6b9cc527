"""A position's sentences and pieces, as `position.js` draws them."""

from collections.abc import Iterable

from saddlepoint.rules.pieces import Pieces
from saddlepoint.web.fields import Fields


def position_data(parts: Iterable[str | Pieces]) -> list[str | Fields]:
    """The pieces must be as `position_of` gives them: their items are texts, and their moves are indices."""
    return [part if isinstance(part, str) else _pieces_data(part) for part in parts]


def _pieces_data(pieces: Pieces) -> Fields:
    return vars(pieces) | {"items": list(pieces.items), "moves": list(pieces.moves)}

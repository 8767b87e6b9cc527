"""How a game draws a position for a player."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["board", "cards", "dice", "heap"]


@dataclass(frozen=True)
class Pieces:
    """One group of things on the table, such as a board or a hand of cards.

    A state's `position_for(player)` returns a list of these and of sentences, to show a person the position.

    Args:
        kind: "board" for squares, "cards", "dice", or "heap" for counters and chips.
        items: The text on each piece. An empty square is "", and a hidden card or die is "?".
        label: A caption, such as "Your card".
        columns: The width of a board. With 0, the pieces stand in one row.
        moves: For each piece, the move that choosing it makes, or None. It may be left empty.

    Examples:
        >>> import saddlepoint as sp
        >>> row = sp.Pieces("board", ["X", "", "O"], columns=3, moves=[None, "middle", None])
        >>> row.moves[row.items.index("")]
        'middle'
    """

    kind: Kind
    items: Sequence[object]
    label: str = ""
    columns: int = 0
    moves: Sequence[Hashable | None] = ()

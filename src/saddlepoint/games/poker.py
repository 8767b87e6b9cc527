"""What the poker games show a player."""

from collections.abc import Sequence

from saddlepoint.games.narration import Steps, who
from saddlepoint.rules.pieces import Pieces

_DEEDS = {"check": "checked", "bet": "bet", "raise": "raised", "call": "called", "fold": "folded"}


def poker_table(cards: Sequence[str], player: int, is_over: bool, pot: int) -> list[str | Pieces]:
    """`cards` are those dealt so far: the first player's, the second's, and any that lie face up."""
    shown = [card if owner == player or is_over else "?" for owner, card in enumerate(cards[:2])]
    return [
        Pieces("cards", shown[player : player + 1], "Your card"),
        *([Pieces("cards", cards[2:], "On the table")] if cards[2:] else []),
        Pieces("cards", shown[1 - player : 2 - player], "Opponent's card"),
        Pieces("heap", [""] * pot, "Pot"),
    ]


def poker_story(steps: Steps, player: int) -> list[str]:
    lines = []
    for state, move in steps:
        if move in _DEEDS:
            lines.append(f"{who(len(state.said) % 2, player)} {_DEEDS[move]}.")
        elif (owner := len(state.cards)) < 2:
            lines.append(f"{who(owner, player)} got the card {move}.")
        else:
            lines.append(f"The card {move} was dealt face up.")
    return lines


def betting(opening: str, said: Sequence[str], player: int) -> list[str]:
    """One round's moves as a sentence, if it has had any."""
    moves = [f"you {move}" if i % 2 == player else f"your opponent {move}s" for i, move in enumerate(said)]
    return [f"{opening}: {', '.join(moves)}."] if moves else []

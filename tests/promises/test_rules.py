"""The names by which users' rules show a game to a person."""

from pathlib import Path

RULES = """
from typing import NamedTuple
from saddlepoint import Choice, End, Pieces

class Coin(NamedTuple):
    side: str = ""

    @property
    def how_to_play(self):
        return "Call the coin."

    def turn(self):
        return End(1) if self.side else Choice(0, ["heads", "tails"], view=self)

    def after(self, move):
        return Coin(move)

    def position_for(self, player):
        return [f"Player {player} looks.", Pieces("cards", [self.side or "?"], "Coin")]
"""


def test_how_to_play_and_position_for(saddle):
    Path("coin.py").write_text(RULES)
    printed = saddle("play", "coin.py:Coin", "--rounds", 1, typed="tails\n").out
    assert all(
        text in printed for text in ("Call the coin.", "Player 0 looks.", "Coin: [?]", "Coin: [tails]")
    )

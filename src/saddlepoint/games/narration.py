"""What the built-in games share for telling their moves in words.

A built-in's state may have `_story(steps, player)`, which gives the sentences for these steps. They are only
steps that the player may know of, but their states hold everything, so a sentence must say no more than its
move and what is public.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

Steps: TypeAlias = Sequence[tuple[Any, Any]]
"""Each move, after the state in which it was made. The move of a simultaneous turn is a pair."""


def who(mover: int, player: int) -> str:
    return "You" if mover == player else "Your opponent"

"""Compiling a tree that a reader gives one turn at a time, in depth-first order."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from saddlepoint.rules.graph import TreeGame
from saddlepoint.rules.states import Chance, Choice, End
from saddlepoint.rules.supervision import compile_rules

Read: TypeAlias = Callable[[Any], tuple[Chance | Choice | End, Any]]
"""Given what the parent hands down, such as its depth: the next node's turn, and what it hands down."""


def compile_stream(players: tuple[str, ...], read: Read, start: object) -> TreeGame:
    """`start` is handed to the root."""
    return TreeGame.of(compile_rules(_Node(players, read, *read(start)), is_streamed=True))


class _Node(NamedTuple):
    """A node as a state. The compiler walks in the reader's order, so `after` reads on."""

    players: tuple[str, ...]
    read: Read
    own_turn: Chance | Choice | End
    handed_down: object

    def turn(self) -> Chance | Choice | End:
        return self.own_turn

    def after(self, _: object) -> "_Node":
        players, read, _, handed_down = self
        return _Node(players, read, *read(handed_down))

"""Deciding whether a game's rules make a tree or a stochastic game."""

from saddlepoint.core.game import Game
from saddlepoint.extensive.lazy.loading import load_rules as load_tree
from saddlepoint.extensive.rules import State
from saddlepoint.extensive.turns import NotATree
from saddlepoint.stochastic.compiler import compile_states


def load_rules(opening: State) -> Game:
    try:
        return load_tree(opening)
    except NotATree:
        pass
    return compile_states(opening)

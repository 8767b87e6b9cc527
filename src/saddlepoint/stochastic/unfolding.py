"""Rules with simultaneous moves and rewards as the rules of a tree."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from saddlepoint.core import limits, wording
from saddlepoint.core.describe import describe_view
from saddlepoint.core.errors import RulesError, ScopeError
from saddlepoint.core.game import player_names
from saddlepoint.extensive.normal_form import normal_form
from saddlepoint.rules.checks import not_a_state, outcome_of, terms_of, views_of
from saddlepoint.rules.compiler import compile_rules
from saddlepoint.rules.graph import CHANCE, END, TreeGame, after_text
from saddlepoint.rules.states import Chance, Choice, End, Simultaneous, State, Transition
from saddlepoint.stochastic.game import BOTH, StochasticGame
from saddlepoint.stochastic.shape import Cycle, explore

_LEVELS = 30
_GLANCE = 2000  # states among which a cycle is looked for, since it explains a refusal better than size


class HiddenCycle(ScopeError):
    """A state recurs in a game that hides something."""


@dataclass(frozen=True, slots=True)
class Recalled:
    """A view with the moves that led to it, which a player of a tree may not forget."""

    view: Hashable
    moves: tuple[Hashable, ...]

    def __str__(self) -> str:
        return f"{describe_view(self.view)}, {after_text(self.moves)}"


@dataclass(slots=True, unsafe_hash=True)
class InTurn:
    """A state whose simultaneous moves are made in turn, and whose rewards are paid at the end."""

    state: Any
    secret: str = field(default="", compare=False)
    """How the game is known to hide something, if it does."""
    history: tuple[Hashable, ...] | None = None
    """The moves so far, if they are to be added to each view."""
    pending: tuple[Hashable, ...] = ()
    """The first player's half of a simultaneous move."""
    reward: Fraction | int = 0
    discount: Fraction | int = 1
    kind: type | None = None
    """The state's class, since named tuples of different classes can be equal."""
    depth: int = 0
    trail: Any = field(default=None, compare=False, repr=False)
    """The last state and move, and the trail before them."""
    landmark: Any = field(default=None, compare=False, repr=False)
    """An earlier state, for Brent's detection of cycles."""
    _turn: Any = field(default=None, init=False, compare=False, repr=False)

    @property
    def players(self) -> tuple[str, str]:
        return player_names(self.state)

    def _own_turn(self) -> Any:
        self._turn = self._turn or self.state.turn()
        return self._turn

    def turn(self) -> Any:
        turn = self._own_turn()
        if isinstance(turn, Simultaneous):
            if turn.views is None and self.secret:
                raise RulesError(
                    "a Simultaneous without views shows both players the whole state, but the game hides "
                    f"something: {self.secret}. Say what each player knows, with views=(first, second)."
                )
            player = len(self.pending)
            view = self.state if turn.views is None else views_of(turn)[player]
            turn = Choice(player, turn.second_moves if player else turn.first_moves, view)
        if isinstance(turn, Choice) and self.history is not None:
            return Choice(turn.player, turn.moves, Recalled(turn.view, self.history))
        if isinstance(turn, End) and (self.reward or self.discount != 1):
            first, second = outcome_of(turn.payoff)
            return End((self.discount * first + self.reward, self.discount * second - self.reward))
        if isinstance(turn, Chance) and isinstance(turn.weights, Mapping) and 0 in turn.weights.values():
            return Chance({move: weight for move, weight in turn.weights.items() if weight != 0})
        return turn

    def after(self, move: Any) -> "InTurn":
        if isinstance(self._own_turn(), Simultaneous):
            if not self.pending:
                return replace(self, pending=(move,))
            move = (*self.pending, move)
        state, reward, discount = self.state.after(move), self.reward, self.discount
        if isinstance(state, Transition):
            paid, factor = terms_of(state)
            state, reward, discount = state.state, reward + discount * paid, discount * factor
        if not hasattr(state, "turn"):
            raise not_a_state(state)
        depth, trail = self.depth, (self.state, move, self.trail)
        landmark = self.landmark if depth & (depth - 1) else self.state  # it moves up at each power of 2
        if type(state) is type(landmark) and state == landmark:
            raise HiddenCycle(
                f"{_first_cycle(state, trail)}, and the game hides something: {self.secret}. States may "
                "recur only where nothing is hidden. Count the moves in the state, and stop at some count."
            )
        history = None if self.history is None else (*self.history, move)
        return InTurn(
            state, self.secret, history, (), reward, discount, type(state), depth + 1, trail, landmark
        )


def _first_cycle(last: State, trail: Any) -> Cycle:
    states, moves = [last], []
    while trail:
        state, move, trail = trail
        states.append(state)
        moves.append(move)
    moves.reverse()
    depths: dict[Any, int] = {}
    for depth, state in enumerate(reversed(states)):
        if (start := depths.setdefault((type(state), state), depth)) < depth:
            break
    return Cycle(moves[:start], moves[start:depth])


@dataclass(frozen=True, slots=True)
class _Compiled:
    """A state of a compiled game, as rules again."""

    game: StochasticGame = field(compare=False, repr=False)
    number: int = 0

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.players

    def turn(self) -> Chance | Choice | Simultaneous | End:
        game, mover = self.game, int(self.game.movers[self.number])
        if mover == END:
            return End(game.payoffs[game.entries[self.number]])
        if mover == CHANCE:
            return Chance(dict(zip(*game.lotteries[game.entries[self.number]], strict=True)))
        sets = [table[self.number] for table in game.infoset_at]
        if mover != BOTH:
            return Choice(mover, game.options[mover][sets[mover]], game.views[mover][sets[mover]])
        views = game.views[0][sets[0]], game.views[1][sets[1]]
        return Simultaneous(game.options[0][sets[0]], game.options[1][sets[1]], views)

    def after(self, move: Any) -> "_Compiled | Transition":
        game = self.game
        edge = game.starts[self.number] + game.moves_at(self.number).index(move)
        state = _Compiled(game, int(game.targets[edge]))
        return Transition(state, *game.terms[game.kinds[edge]]) if game.kinds[edge] else state


def _early_nodes(game: StochasticGame) -> float:
    """The nodes in the tree's first levels, which is enough to refuse most huge trees at once."""
    lines, total, widths = np.zeros(len(game.movers)), 1.0, np.diff(game.starts)
    lines[0] = 1
    for _ in range(_LEVELS):
        lines = np.asarray(np.bincount(game.targets, np.repeat(lines, widths), len(lines)), float)
        if (total := total + lines.sum()) > limits.NODES.value:
            break
    return total


def as_tree(game: StochasticGame) -> TreeGame:
    is_huge = _early_nodes(game) > limits.NODES.value
    shape = explore(opening := _Compiled(game), _GLANCE if is_huge else len(game.movers))
    if shape.cycle:
        raise ScopeError(
            f"this needs the game as a finite tree, but {shape.cycle}. "
            f"To find its value and optimal strategies, use {wording.command('solve')}."
        )
    if is_huge or shape.nodes > limits.NODES.value:
        raise limits.NODES.passed("as a tree, the game")
    history = () if shape.merges or shape.secret else None
    return compile_rules(InTurn(opening, history=history)).read_as(game.reading)


def as_table(game: StochasticGame) -> Any:
    return normal_form(as_tree(game))

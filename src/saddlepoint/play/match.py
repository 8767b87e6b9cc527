"""Repeated rounds between a person and an opponent."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any, TypeAlias

from saddlepoint.core.errors import InputError
from saddlepoint.core.information_sets import move_names
from saddlepoint.core.numbers import fraction
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy, Weights, own_sign
from saddlepoint.core.text import counted
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.forms.protocols import Form
from saddlepoint.play.adaptive import Adaptive
from saddlepoint.play.agents import Agent, PartialAgent, StrategyFunction, TableAgent, function_agent
from saddlepoint.play.boards import LazyBoard, Purse, StochasticBoard, board_of
from saddlepoint.play.positions import Position, position_of, rules_of
from saddlepoint.play.scoring import Solved, expected_result, optimal_weights
from saddlepoint.rules.graph import CHANCE, END
from saddlepoint.runtime.randomness import seeded, stream

OPPONENTS = ("optimal", "uniform", "adaptive")
Opponent: TypeAlias = str | StrategyFunction | Weights
"""One of `OPPONENTS`, a function, or a table."""
Event: TypeAlias = tuple[int, Hashable, Fraction]
"""A mover, the move, and the reward that it brought the person, before any discount."""


class Match:
    """Call `deal` to begin a round, and `play` for as long as `infoset` is not None."""

    def __init__(self, solved: Solved, form: Form, player: int, opponent: Opponent, seed: int) -> None:
        self.solved, self.game, self.player = solved, solved.game, player
        self.board = LazyBoard(self.game) if isinstance(self.game, LazyTree) else board_of(self.game, form)
        self.opponent, self.chance = self._agent_for(opponent, form), TableAgent(self.board.odds)
        self.functions = (
            [opponent] if callable(opponent) and not isinstance(self.opponent, PartialAgent) else []
        )
        self.source = stream(seed, "match")
        self.rounds, self.score, self.payoff = 0, Fraction(0), Fraction(0)
        self.opponent_score = self.opponent_payoff = Fraction(0)
        self.infoset: int | None = None
        """The information set at which the person must move, or None between rounds."""
        self.purse: Purse | None = None
        """In a stochastic game, the rewards of this round."""
        self.was_cut_off = False
        self._position: Any = None
        self._line: list[tuple[int, int, int]] = []
        self._events: list[Event] = []
        self._told = 0

    def _agent_for(self, opponent: Opponent, form: Form) -> Agent:
        board, other = self.board, 1 - self.player
        if opponent == "uniform":
            return PartialAgent(board, other, Strategy([], []))
        if isinstance(board, LazyBoard) and isinstance(opponent, Strategy):
            return PartialAgent(board, other, opponent)
        if callable(opponent):
            return function_agent(board, other, opponent, "the opponent")
        if not isinstance(opponent, str):
            return TableAgent(opponent)
        assert not isinstance(board, LazyBoard)
        if opponent == "adaptive":
            return Adaptive(self.solved, form, board, other)
        return TableAgent(optimal_weights(self.solved, form, other))

    @property
    def has_value(self) -> bool:
        return isinstance(self.solved, Solution)

    @property
    def value(self) -> Fraction:
        """The person's expected result of a round, if both play the equilibrium."""
        return expected_result(self.solved, self.player)

    @property
    def choices(self) -> tuple[str, ...]:
        """The names of the moves on offer."""
        return () if self.infoset is None else move_names(self.board.moves(self.player, self.infoset))

    @property
    def has_choices(self) -> bool:
        if isinstance(self.solved, Solution):
            return bool(self.solved.strategies[self.player].weights)
        return bool(self.board.views[self.player])

    @property
    def seen(self) -> str:
        """What the person knows at their information set, which is nothing in a matrix game."""
        if self.game.is_one_shot or self.infoset is None:
            return ""
        return self.board.seen(self.player, self.infoset)

    @property
    def rules(self) -> str:
        return rules_of(self.game)

    @property
    def line(self) -> list[Hashable]:
        """Every move of this round, hidden or not."""
        return [move for _, move, _ in self._events]

    @property
    def position(self) -> Position:
        """As the game draws it for the person. Once a round is over, it is that round's final position."""
        offered = () if self.infoset is None else self.board.moves(self.player, self.infoset)
        return [] if self._position is None else position_of(self.game, self.line, self.player, offered)

    @property
    def news(self) -> list[Event]:
        """In a stochastic game, the moves from the person's last one on, but never one that is pending.

        In any other game, it is empty until the round is over, and then has every move, hidden or not.
        """
        return [self._events[place] for place in self.news_places]

    @property
    def news_places(self) -> range:
        """Where the news is in the line."""
        if self.purse:
            return range(self._told, self._settled)
        return range(len(self._events) if self.infoset is None else 0)

    @property
    def _settled(self) -> int:
        return len(self._events) - bool(self._position < 0)

    @property
    def rewards(self) -> Fraction:
        """What the person has had so far in an unfinished round."""
        if not self.purse or self.infoset is None:
            return Fraction(0)
        return own_sign(self.player) * self.purse.payoff()

    def deal(self) -> None:
        self._position, self._line, self._events, self._told = self.board.start, [], [], 0
        self.purse = Purse(self.board) if isinstance(self.board, StochasticBoard) else None
        self._advance()

    def play(self, move: int) -> None:
        """Make the move at this position among those on offer."""
        if self.infoset is None:
            raise InputError("the round is over. Begin another.")
        if not 0 <= move < (count := len(self.board.moves(self.player, self.infoset))):
            raise InputError(f"there is no such move. This turn has {counted(count, 'move')}.")
        self._told = self._settled if self.purse else 0
        self._make(self.player, self.infoset, move)
        self._advance()

    def _make(self, mover: int, entry: int, move: int) -> None:
        reward = Fraction(0)
        if self.purse:
            self._position, kind = self.purse.board.step(self._position, move)
            self.purse.take(kind)
            reward = own_sign(self.player) * self.purse.board.game.terms[kind].reward
        else:
            self._position = self.board.after(self._position, move)
        self._line.append((mover, entry, move))
        self._events.append((mover, self.board.moves(mover, entry)[move], reward))

    def _advance(self) -> None:
        self.infoset, self.was_cut_off, began = None, False, len(self._line)
        while (turn := self.board.turn(self._position))[0] != END:
            mover, entry = turn
            if self.purse and self.purse.has_faded:
                return self._finish((Fraction(0), Fraction(0)))
            if mover == self.player:
                self.infoset = entry
                return None
            if self.purse and len(self._line) - began >= self.purse.board.longest:
                self.was_cut_off = True
                return self._finish((Fraction(0), Fraction(0)))
            self._make(mover, entry, self._pick(self.chance if mover == CHANCE else self.opponent, entry))
        return self._finish(self.board.outcomes[turn[1]])

    def _finish(self, outcome: tuple[Fraction, ...]) -> None:
        other = 1 - self.player
        if self.purse:
            outcome = (first := self.purse.payoff(outcome[0]), -first)
        self.payoff, self.opponent_payoff = (
            fraction(*self.game.stated(outcome[k]).as_integer_ratio()) for k in (self.player, other)
        )
        self.opponent_score += self.opponent_payoff
        self.rounds, self.score = self.rounds + 1, self.score + self.payoff
        if isinstance(self.opponent, Adaptive):
            surplus = self.game.stated(self.opponent_payoff - expected_result(self.solved, other))
            self.opponent.learn(self._line, surplus, self.source)

    def _pick(self, agent: Agent, entry: int) -> int:
        if not self.functions:
            return agent.pick(entry, self.source)
        with seeded(self.source, self.functions):
            return agent.pick(entry, self.source)

"""Repeated rounds between a person and the computer, which takes every other seat."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from operator import add
from typing import Any, TypeAlias

from saddlepoint.core import limits
from saddlepoint.core.describe import describe_view
from saddlepoint.core.errors import InputError, ScopeError
from saddlepoint.core.game import Game
from saddlepoint.core.information_sets import move_names
from saddlepoint.core.numbers import fraction
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights, own_sign
from saddlepoint.core.text import counted
from saddlepoint.extensive.analysis.reach import ChancePolicy
from saddlepoint.extensive.report.text import view_text
from saddlepoint.play.adaptive import Adaptive
from saddlepoint.play.agents import (
    Agent,
    FunctionAgent,
    OnDemandAgent,
    TableAgent,
    uniform,
)
from saddlepoint.play.positions import Position, position_of, rules_of
from saddlepoint.play.rewards import RewardsSoFar
from saddlepoint.play.scoring import Solved, expected_result
from saddlepoint.report.columns import label
from saddlepoint.rules.graph import CHANCE, END, Graph, Moves, Positions, TreeGame, moves_of
from saddlepoint.runtime.randomness import seeded, stream

OPPONENTS = ("optimal", "uniform", "adaptive")
_LONGEST_VIEW = 2000
Event: TypeAlias = tuple[int, Hashable, Fraction]
"""A mover, the move, and the reward that it brought the person, before any discount."""


def built_in_agent(
    name: str, game: Game, graph: Graph, player: int, optimal: Callable[[int], Weights]
) -> Agent:
    """One of `OPPONENTS`. `optimal` gives a player's optimal strategy."""
    if name == "uniform":
        return OnDemandAgent(graph, player, uniform)
    if name == "optimal":
        return TableAgent(optimal(player))
    if len(game.players) != 2:
        raise ScopeError("the adaptive opponent is for two players. Choose optimal or uniform.")
    return Adaptive(game, graph, player, optimal(player))


def seen_text(game: Positions, player: int, infoset: int) -> str:
    if isinstance(game, TreeGame):
        return view_text(game, player, infoset, _LONGEST_VIEW)
    return label(describe_view(game.views[player][infoset]), _LONGEST_VIEW)


class Match:
    """Call `deal` to begin a round, and `play` for as long as `infoset` is not None."""

    def __init__(
        self,
        game: Game,
        positions: Positions,
        solved: Solved | None,
        player: int,
        agents: Mapping[int, Agent],
        seed: int,
    ) -> None:
        self.game, self.positions, self.solved, self.player = game, positions, solved, player
        self.graph = positions.graph
        self.is_stochastic = bool(self.graph and not self.graph.is_plain)
        self.agents = {CHANCE: TableAgent(ChancePolicy(positions)), **agents}
        self.functions = [one.caller.function for one in agents.values() if isinstance(one, FunctionAgent)]
        self.source, self.rounds = stream(seed, "match"), 0
        self.payoffs = self.scores = [Fraction(0)] * len(game.players)
        """Each player's result of the last round, and of all rounds, in the user's own terms."""
        self.infoset: int | None = None
        """The information set at which the person must move, or None between rounds."""
        self.so_far: RewardsSoFar | None = None
        """In a stochastic game, the rewards of this round."""
        self.was_cut_off = False
        self._position: Any = None
        self._line: list[tuple[int, int, int]] = []
        self._events: list[Event] = []
        self._told = 0

    @property
    def payoff(self) -> Fraction:
        return self.payoffs[self.player]

    @property
    def score(self) -> Fraction:
        return self.scores[self.player]

    @property
    def has_value(self) -> bool:
        return isinstance(self.solved, Solution)

    @property
    def value(self) -> Fraction:
        """The person's expected result of a round, if all play the equilibrium."""
        assert self.solved
        return expected_result(self.solved, self.player)

    @property
    def _offered(self) -> Moves:
        return () if self.infoset is None else self.positions.options[self.player][self.infoset]

    @property
    def choices(self) -> tuple[str, ...]:
        """The names of the moves on offer."""
        return move_names(self._offered)

    @property
    def has_choices(self) -> bool:
        if isinstance(self.solved, Solution):
            return bool(self.solved.strategies[self.player].weights)
        return bool(self.positions.views[self.player])

    @property
    def seen(self) -> str:
        """What the person knows at their information set, which is nothing in a matrix game."""
        if self.game.is_one_shot or self.infoset is None:
            return ""
        return seen_text(self.positions, self.player, self.infoset)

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
        return [] if self._position is None else position_of(self.game, self.line, self.player, self._offered)

    @property
    def news(self) -> list[Event]:
        """In a stochastic game, the moves from the person's last one on, but never one that is pending.

        In any other game, it is empty until the round is over, and then has every move, hidden or not.
        """
        return [self._events[place] for place in self.news_places]

    @property
    def news_places(self) -> range:
        """Where the news is in the line."""
        if self.so_far:
            return range(self._told, self._settled)
        return range(len(self._events) if self.infoset is None else 0)

    @property
    def _settled(self) -> int:
        return len(self._events) - bool(self.graph and self.graph.is_pending(self._position))

    @property
    def rewards(self) -> Fraction:
        """What the person has had so far in an unfinished round."""
        if not self.so_far or self.infoset is None:
            return Fraction(0)
        return own_sign(self.player) * self.so_far.payoff()

    def deal(self) -> None:
        self._position, self._line, self._events, self._told = self.positions.start, [], [], 0
        self.so_far = RewardsSoFar(self.graph) if self.graph and self.is_stochastic else None
        self._advance()

    def play(self, move: int) -> None:
        """Make the move at this position among those on offer."""
        if self.infoset is None:
            raise InputError("the round is over. Begin another.")
        if not 0 <= move < (count := len(self._offered)):
            raise InputError(f"there is no such move. This turn has {counted(count, 'move')}.")
        self._told = self._settled if self.so_far else 0
        self._make(self.player, self.infoset, move)
        self._advance()

    def _make(self, mover: int, entry: int, move: int) -> None:
        reward = Fraction(0)
        if self.so_far:
            self.so_far.take(kind := self.so_far.graph.payment_at(self._position, move))
            reward = own_sign(self.player) * self.so_far.graph.payments[kind].reward
        self._position = self.positions.after(self._position, move)
        self._line.append((mover, entry, move))
        self._events.append((mover, moves_of(self.positions, mover, entry)[move], reward))

    def _advance(self) -> None:
        self.infoset, self.was_cut_off, began = None, False, len(self._line)
        while (turn := self.positions.turn(self._position))[0] != END:
            mover, entry = turn
            if self.so_far and self.so_far.has_faded:
                return self._finish((Fraction(0), Fraction(0)))
            if mover == self.player:
                self.infoset = entry
                return None
            if self.so_far and len(self._line) - began >= limits.PLAY_MOVES.value:
                self.was_cut_off = True
                return self._finish((Fraction(0), Fraction(0)))
            self._make(mover, entry, self._pick(self.agents[mover], entry))
        return self._finish(self.positions.outcomes[turn[1]])

    def _finish(self, outcome: tuple[Fraction, ...]) -> None:
        if self.so_far:
            outcome = (first := self.so_far.payoff(outcome[0]), -first)
        self.payoffs = [fraction(*self.game.stated(payoff).as_integer_ratio()) for payoff in outcome]
        self.rounds, self.scores = self.rounds + 1, list(map(add, self.scores, self.payoffs))
        for other, agent in self.agents.items():
            if isinstance(agent, Adaptive) and self.solved:
                surplus = self.game.stated(self.payoffs[other] - expected_result(self.solved, other))
                agent.learn(self._line, surplus, self.source)

    def _pick(self, agent: Agent, entry: int) -> int:
        if not self.functions:
            return agent.pick(entry, self.source)
        with seeded(self.source, self.functions):
            return agent.pick(entry, self.source)

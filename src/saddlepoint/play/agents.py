"""Agents: strategies bound to one player, which refer to information sets and moves by index."""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import accumulate
from numbers import Integral
from typing import Any, Protocol, TypeAlias

from saddlepoint.core.errors import InputError, SaddlepointError, StrategyError, error_context
from saddlepoint.core.information_sets import InformationSet, InformationSets
from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.strategy import Strategy, Weights
from saddlepoint.core.text import listed, printable, quoted, shortened
from saddlepoint.play.policies import is_array, mix_weights
from saddlepoint.rules.best_response import Policy
from saddlepoint.rules.graph import Positions
from saddlepoint.runtime.calling import Caller
from saddlepoint.runtime.heartbeat import mark
from saddlepoint.runtime.isolation import isolated
from saddlepoint.runtime.randomness import draw

StrategyFunction: TypeAlias = Callable[[Any, Any], Any]


class Agent(Policy, Protocol):
    def pick(self, infoset: int, source: random.Random) -> int: ...


class TableAgent:
    def __init__(self, weights: "Weights | Any") -> None:
        self.weights = weights
        self._totals: dict[int, list[int]] = {}

    def __getitem__(self, infoset: int) -> Sequence[int]:
        return self.weights[infoset]

    def pick(self, infoset: int, source: random.Random) -> int:
        if infoset not in self._totals:
            self._totals[infoset] = list(accumulate(self.weights[infoset]))
        return draw(source, self._totals[infoset])


class OnDemandAgent:
    """It asks for the weights at each turn, since a walk meets its information sets only as play goes on."""

    def __init__(self, game: Positions, player: int, weigh: Callable[[InformationSet], list[int]]) -> None:
        self.views, self.options, self.weigh = game.views[player], game.options[player], weigh

    def __getitem__(self, infoset: int) -> Sequence[int]:
        return self.weigh(InformationSet(self.views[infoset], "", self.options[infoset]))

    def pick(self, infoset: int, source: random.Random) -> int:
        return draw(source, list(accumulate(self[infoset])))


def uniform(infoset: InformationSet) -> list[int]:
    return [1] * len(infoset.moves)


class FunctionAgent:
    def __init__(self, game: Positions, player: int, function: StrategyFunction, name: str = "") -> None:
        self.game, self.player, self.name = game, player, name
        self.caller = Caller(function, _legal_move, read=_array_as_weights)
        self.known: dict[int, list[int]] = {}

    def __getitem__(self, infoset: int) -> Sequence[int]:
        if infoset not in self.known:
            odds = self._ask(infoset, self.caller.odds)
            moves = range(len(self.game.options[self.player][infoset]))
            self.known[infoset] = whole_weights(odds.get(move, 0) for move in moves)
        return self.known[infoset]

    def pick(self, infoset: int, source: random.Random) -> int:
        return self._ask(infoset, self.caller.sample, source)  # type: ignore[no-any-return]

    @property
    def weights(self) -> Weights:
        """They are equal wherever the function has not been asked for its odds."""
        return [
            self.known.get(k) or [1] * len(moves) for k, moves in enumerate(self.game.options[self.player])
        ]

    def _ask(self, infoset: int, method: Callable[..., Any], *first: object) -> Any:
        mark(self.player, infoset)
        try:
            return method(
                *first, self.game.views[self.player][infoset], self.game.options[self.player][infoset]
            )
        except SaddlepointError as error:
            place = position_text(self.game, self.player, infoset)
            raise error.within(place).within(self.name) from error.__cause__


@contextmanager
def watched(agents: Sequence[Agent]) -> Iterator[None]:
    """Ask for exact odds within this block. It ends with an error if a function has drawn on a generator."""
    asked = [agent for agent in agents if isinstance(agent, FunctionAgent)]
    with isolated([agent.caller.function for agent in asked]) if asked else nullcontext():
        yield
        for agent in asked:
            with error_context(agent.name):
                agent.caller.confirm()


def function_agent(
    game: Positions, player: int, strategy: StrategyFunction, name: str = ""
) -> TableAgent | FunctionAgent:
    if isinstance(strategy, Strategy):
        mine = [(infoset.view, infoset.moves) for infoset in strategy.information_sets]
        if mine == list(zip(game.views[player], game.options[player], strict=True)):
            return TableAgent(strategy.weights)
    return FunctionAgent(game, player, strategy, name)


def position_text(game: Positions, player: int, infoset: int) -> str:
    who = f"as {quoted(game.players[player])}"
    return (
        who
        if game.views[player] == [player]
        else f"{who} seeing {quoted(InformationSets(game.views[player], game.options[player])[infoset].at)}"
    )


def _array_as_weights(result: Any, view: Hashable, moves: tuple[Hashable, ...]) -> Any:
    """A tuple is always a move, and so is a numpy array that holds just one legal move."""
    if not is_array(result):
        return result
    entries = result if isinstance(result, list) else result.tolist()
    if entries is not result and len(entries) == 1 and entries[0] in moves:
        return entries[0]
    try:
        weights = mix_weights(result, moves)
        if all(isinstance(entry, Integral) for entry in entries) and tuple(entries) in moves:
            raise InputError("it could also be a move. Return a tuple for that, or floats for probabilities.")
    except InputError as error:
        raise StrategyError(
            printable(
                f"it played {shortened(repr(result))}, which was read as probabilities, but {error.cause}"
            )
        ) from None
    return dict(zip(moves, weights, strict=True))


def _legal_move(result: object, view: Hashable, moves: tuple[Hashable, ...]) -> int:
    try:
        return moves.index(result)
    except ValueError:
        allowed = listed([shortened(repr(move)) for move in moves], 8)
        raise StrategyError(
            printable(f"it played {shortened(repr(result))}, but the moves are {allowed}.")
        ) from None

"""Calling a strategy function: once for a sample, or once for each outcome of `guess` for exact odds."""

import random
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from types import BuiltinFunctionType
from typing import Any, Generic, TypeVar

from saddlepoint.core.describe import describe
from saddlepoint.core.errors import NotExactError, SaddlepointError, StrategyError, failure_text
from saddlepoint.core.numbers import exact, whole_weights
from saddlepoint.core.text import quoted
from saddlepoint.runtime.generators import within_reach
from saddlepoint.runtime.heartbeat import end_call, start_call
from saddlepoint.runtime.isolation import current_run, isolated
from saddlepoint.runtime.randomness import DREW_WHEN_LOADED, DrawWatch, draw, guesser
from saddlepoint.runtime.snapshot import Snapshot

Move = TypeVar("Move", bound=Hashable)

MOST_OUTCOMES = 100_000  # of `guess`, at one information set
_MOST_GUESSES = 200  # in one call; more is a loop that draws until it is content
_FIRST_REPEATS = 12  # extra calls with the first arguments; later arguments get one extra call
_REPEATED_CALLS = 500
_ENTROPY = ("urandom", "getrandom")
_USE_GUESS = "Call saddlepoint.guess(low, high) in it instead, or return weights."


class _TooMany(BaseException):
    """Passes through a strategy's own `except Exception`."""


class Caller(Generic[Move]):
    """`legal(result, *arguments)` gives the move that a result stands for, or raises a StrategyError."""

    def __init__(
        self,
        function: Callable[..., Any],
        legal: Callable[..., Move],
        trusted: bool = False,
        original: object = None,
        read: Callable[..., Any] | None = None,
    ) -> None:
        """`original` is the user's own function, where `function` only wraps it.

        `read(result, *arguments)` may turn a further kind of result into a move or into weights.
        """
        self.read = read
        self.original = original or function
        self.function, self.legal, self.trusted = function, legal, trusted
        self.calls = self._questions = 0
        self._watch: DrawWatch | None = None
        self._spare_calls = _REPEATED_CALLS
        self._snapshot: Snapshot | None = None
        self._answers: list[tuple[tuple[Any, ...], dict[Move, Fraction]]] = []

    def sample(self, source: random.Random, *arguments: Any) -> Move:
        result = self._call(arguments)
        if not isinstance(result, Mapping):
            return self.legal(result, *arguments)
        odds = self._weighted(result, arguments)
        return list(odds)[draw(source, list(accumulate(whole_weights(odds.values()))))]

    def odds(self, *arguments: Any) -> dict[Move, Fraction]:
        """The exact chance of each move. Within an `isolated` run, call `confirm` after the last call."""
        if self.trusted:
            return self._enumerated(arguments)
        if getattr(self.original, DREW_WHEN_LOADED, False):
            raise NotExactError(
                f"its file draws random numbers as it loads, so it has no exact odds. {_USE_GUESS}"
            )
        if not (run := current_run.get()):
            with isolated([self.original]):
                odds = self.odds(*arguments)
                self._check_generators()
            return odds
        if not (self._watch and self._watch.run is run):
            self._watch = DrawWatch(run, [self.original])
        self._snapshot = self._snapshot or Snapshot(self.original)
        entropy, odds = run.entropy.used, self._enumerated(arguments)
        if run.entropy.used > entropy or self._names_urandom:
            raise NotExactError(
                "it takes random numbers from the system, as `secrets` and unseeded generators do, "
                f"so it has no exact odds. {_USE_GUESS}"
            )
        self._questions += 1
        if len(self._answers) < _REPEATED_CALLS:
            self._answers.append((arguments, odds))
        if is_checked := self._questions.bit_count() == 1:
            self.confirm(is_last=False)
        # Asking again can show up what cannot be watched, such as a clock or a file.
        for _ in range(_FIRST_REPEATS if self._questions == 1 else 1):
            if self._spare_calls > 0:
                calls = self.calls
                self._ask_again(arguments, odds)
                self._spare_calls -= self.calls - calls
        if is_checked and self._snapshot.change():  # a cache does not grow when it is asked again
            raise _remembers()
        return odds

    def confirm(self, is_last: bool = True) -> None:
        self._check_generators()
        if self._snapshot and (change := self._snapshot.change(is_last)):
            if change == "changed":
                raise _remembers()
            for arguments, odds in self._answers:  # what has grown must be a cache, and alter no answer
                self._ask_again(arguments, odds)
            self._snapshot = Snapshot(self.original)

    def _check_generators(self) -> None:
        if self._watch and self._watch.run is current_run.get() and self._watch.has_drawn:
            raise NotExactError(
                f"it draws from random or numpy.random, so it has no exact odds. {_USE_GUESS}"
            )

    def _ask_again(self, arguments: tuple[Any, ...], odds: dict[Move, Fraction]) -> None:
        if self._enumerated(arguments) != odds:
            raise NotExactError(
                "it answers differently when asked again, so it has no exact odds. "
                "Keep no memory between calls, and for chance call saddlepoint.guess(low, high)."
            )

    @cached_property
    def _names_urandom(self) -> bool:
        """After `from os import urandom`, its calls cannot be counted."""
        return any(
            type(one) is BuiltinFunctionType and one.__name__ in _ENTROPY
            for one in within_reach([self.original])
        )

    def _call(self, arguments: tuple[Any, ...]) -> Any:
        self.calls += 1
        if not self.trusted:
            start_call()
        try:
            result = self.function(*arguments)
        except (Exception, SystemExit) as error:
            if self.trusted:
                raise
            raise StrategyError(f"it raised {failure_text(error)}") from error
        finally:
            end_call()
        return self.read(result, *arguments) if self.read else result

    def _enumerated(self, arguments: tuple[Any, ...]) -> dict[Move, Fraction]:
        script: list[list[int]] = []  # for each guess: its current value, the highest, and how many there are
        asked, odds = 0, dict[Move, Fraction]()

        def scripted(low: int, high: int) -> int:
            nonlocal asked
            if asked == len(script):
                if asked == _MOST_GUESSES or high - low >= MOST_OUTCOMES:
                    raise _TooMany
                script.append([low, high, high - low + 1])
            asked += 1
            return script[asked - 1][0]

        token = guesser.set(scripted)
        try:
            for _ in range(MOST_OUTCOMES):
                asked, ways = 0, 1
                result = self._call(arguments)
                for _, _, count in script:
                    ways *= count
                is_mix = isinstance(result, Mapping)
                shares = (
                    self._weighted(result, arguments) if is_mix else {self.legal(result, *arguments): _ONE}
                )
                if not script:
                    return shares
                for move, share in shares.items():
                    odds[move] = odds.get(move, 0) + share / ways
                while script and script[-1][0] == script[-1][1]:
                    script.pop()
                if not script:
                    return odds
                script[-1][0] += 1
        except _TooMany:
            pass
        finally:
            guesser.reset(token)
        raise NotExactError(
            "its calls of `guess` have too many outcomes to evaluate exactly. Ask for sampled games."
        )

    def _weighted(self, result: Mapping[Any, Any], arguments: tuple[Any, ...]) -> dict[Move, Fraction]:
        weights: dict[Move, Fraction] = {}
        for key, given in result.items():
            try:
                weight = exact(given)
            except SaddlepointError as error:
                raise StrategyError(f"its weight for {quoted(describe(key))} is bad: {error.cause}") from None
            if weight < 0:
                raise StrategyError(f"it gave {quoted(describe(key))} a negative weight.")
            if weight:
                move = self.legal(key, *arguments)
                weights[move] = weights.get(move, 0) + weight
        if not weights:
            raise StrategyError("it gave no move a positive weight.")
        total = sum(weights.values())
        return weights if total == 1 else {move: weight / total for move, weight in weights.items()}


def _remembers() -> NotExactError:
    return NotExactError(
        "it keeps state between calls, so it has no exact odds. Keep nothing but a cache in a dict, "
        "and for chance call saddlepoint.guess(low, high). Or evaluate it by sampled games."
    )


_ONE = Fraction(1)

"""A searcher and a hider, by name or by code, in a form that can travel to a worker."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from saddlepoint.core.errors import InputError, error_context
from saddlepoint.core.text import listed, printable
from saddlepoint.runtime.parameters import build
from saddlepoint.runtime.portable_code import Code, code_in_file
from saddlepoint.runtime.randomness import seeded, stream
from saddlepoint.search import strategies
from saddlepoint.search.adviser import MOVE_SHARE, Advice, Adviser
from saddlepoint.search.fixed_number import fixed_number_play
from saddlepoint.search.players import Player, as_hider, as_searcher
from saddlepoint.search.policy import SearchPolicy, checked_effort, policy_for
from saddlepoint.search.sneaky import Sneaky
from saddlepoint.search.state import State, opening

PlayerLike: TypeAlias = str | Callable[..., Any]

_SEARCHERS: dict[str, Callable[..., int]] = {
    "random": strategies.random,
    "implacable": strategies.implacable,
    "binary": strategies.binary,
    "risk-averse": strategies.risk_averse,
}
_HIDERS: dict[str, Callable[..., Callable[..., Any]]] = {
    "naive": strategies.naive,
    "elbow-room": lambda: strategies.elbow_room,
    "random-answer": lambda: strategies.random_answer,
    "random-location": strategies.random_location,
}
FIXED = "hide-and-seek"
"""On either side, the solution of the game in which the hider fixes a number in advance."""
SEARCHERS, HIDERS = (*_SEARCHERS, "optimal"), (*_HIDERS, "sneaky")


@dataclass(frozen=True)
class Person:
    """A function that asks someone. It is called only for real moves, and never to look ahead."""

    function: Callable[..., Any]
    on_guess: Callable[[], None] = lambda: None
    """Called before each move of `optimal` or `sneaky` that is not known to be optimal."""
    adviser: Adviser | None = None
    """The adviser that moves for those two, if one exists already."""

    def move_against(self, advice: Advice[Any]) -> Any:
        if not advice.is_optimal:
            self.on_guess()
        return advice.move


Side: TypeAlias = PlayerLike | Code | Person


@dataclass(frozen=True, eq=False)
class Matchup:
    n: int
    lies: int
    effort: int
    searcher: Side
    hider: Side

    @property
    def start(self) -> State:
        return opening(self.n, self.lies)

    @property
    def runs_files(self) -> bool:
        return isinstance(self.searcher, Code) or isinstance(self.hider, Code)

    def players(self, seed: int) -> tuple[Player[int], Player[bool]]:
        with seeded(stream(seed, "loading")):
            searcher = self._searcher()
            return searcher, self._hider()

    def _searcher(self) -> Player[int]:
        side = self.searcher
        if side == FIXED:
            return as_searcher(
                fixed_number_play(self.n, self.lies).searcher, 0, built_in=True, anywhere=False
            )
        if side == "optimal" and isinstance(person := self.hider, Person):
            adviser = person.adviser or self._adviser(opening_share=1)
            return as_searcher(lambda state: person.move_against(adviser.question(state)), 0, built_in=True)
        if isinstance(side, str):
            function = policy_for(self.n, self.lies, self.effort) if side == "optimal" else _SEARCHERS[side]
            return as_searcher(function, self.lies, built_in=True, anywhere=True)
        return as_searcher(_function(side, "the searcher"), self.lies)

    def _hider(self) -> Player[bool]:
        side = self.hider
        if not isinstance(side, str):
            return as_hider(_function(side, "the hider"))
        if side == FIXED:
            return as_hider(fixed_number_play(self.n, self.lies).hider, built_in=True)
        if side == "sneaky" and isinstance(person := self.searcher, Person):
            adviser = person.adviser or self._adviser(opening_share=MOVE_SHARE)
            return as_hider(
                lambda state, split: person.move_against(adviser.answer(state, split)), built_in=True
            )
        if side == "sneaky":
            return as_hider(_sneaky(self), built_in=True, anywhere=True)
        name, _, settings = side.partition(":")
        return as_hider(build(_HIDERS[name], settings), built_in=True, anywhere=name != "naive")

    def _adviser(self, opening_share: int) -> Adviser:
        effort = checked_effort(self.effort)
        return Adviser(SearchPolicy(self.n + 1, self.lies, effort // opening_share), effort // MOVE_SHARE)


@lru_cache(maxsize=1)
def _sneaky(matchup: Matchup) -> Sneaky:
    with seeded(stream(0, "looking ahead")):
        return Sneaky(matchup.start, matchup._searcher())


def _function(side: Callable[..., Any] | Code | Person, role: str) -> Callable[..., Any]:
    with error_context(role):
        if isinstance(side, Code):
            return side.load()
    return side.function if isinstance(side, Person) else side


def arrange(
    n: int, lies: int, effort: int, searcher: PlayerLike | Person, hider: PlayerLike | Person
) -> Matchup:
    opening(n, lies)
    return Matchup(
        int(n),
        int(lies),
        effort,
        _side(searcher, "searcher", (*SEARCHERS, FIXED)),
        _side(hider, "hider", (*HIDERS, FIXED)),
    )


def _side(given: PlayerLike | Person, role: str, names: tuple[str, ...]) -> Side:
    if callable(given) or isinstance(given, Person):
        return given
    with error_context(printable(str(given))):
        if code := code_in_file(str(given), role):
            return code
        name, _, settings = str(given).partition(":")
        if name not in names:
            raise InputError(
                f"there is no such {role} here. Choose {listed([*names, 'file.py:function'], last='or')}."
            )
        build(_HIDERS.get(name, lambda: None), settings)
    return given if settings else name

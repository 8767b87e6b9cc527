"""Checking what a state's `turn` returns, for the compiler and for walks that never unroll the tree."""

from collections.abc import Hashable, Mapping
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import Any

from saddlepoint.core import limits
from saddlepoint.core.describe import describe
from saddlepoint.core.errors import LimitError, RulesError, SaddlepointError, ScopeError, failure_text
from saddlepoint.core.numbers import exact
from saddlepoint.core.text import counted, listed, quoted
from saddlepoint.rules.graph import Lottery
from saddlepoint.rules.states import Chance, Choice, Simultaneous, Transition

HASHABLE = "Use a frozen dataclass, with tuples and frozensets in place of lists, sets and dicts."
VIEWS_CHECKED = 200


class NotATree(RulesError):
    """The rules have a simultaneous move, a transition or a state that recurs."""


class Turns:
    """Each distinct tuple of moves and each distinct lottery is checked once, and kept once."""

    def __init__(self) -> None:
        self.lotteries: list[Lottery] = []
        self.warnings: set[str] = set()
        self._most_moves = limits.NODES.value
        self._known_lotteries: dict[Hashable, int] = {}
        self._known_options: dict[Hashable, tuple[Hashable, ...]] = {}
        self._checked: dict[int, tuple[Hashable, ...]] = {}
        """The same tuples by identity, since rules often return one tuple many times."""

    def moves(self, moves: Any) -> tuple[Hashable, ...]:
        if known := self._checked.get(id(moves)):
            return known
        if isinstance(moves, set | frozenset) or not hasattr(moves, "__iter__"):
            raise RulesError(
                f"the moves must be a tuple or list, in a fixed order, not a {type(moves).__name__}."
            )
        given = moves if type(moves) is tuple else tuple(islice(moves, self._most_moves + 1))
        if len(given) > self._most_moves:
            raise limits.NODES.passed("the choice")
        try:
            key = given, tuple(map(type, given))  # since 1, True and an IntEnum's member are all equal
            if known := self._known_options.get(key):
                return known
        except TypeError as error:
            raise RulesError(f"a move is not hashable ({error}). Use strings, numbers or tuples.") from None
        if isinstance(moves, str) and len(moves) > 3 and moves.isalpha() and moves.islower():
            self.warnings.add(
                f"The moves {quoted(moves)} were read as one for each letter. "
                f'For one move, write ("{moves}",).'
            )
        if not given:
            raise RulesError("the player has no moves. Return End when the game is over.")
        if len(set(given)) < len(given):
            raise RulesError(f"a move appears twice among {moves_text(given)}. List each once.")
        self._known_options[key] = self._checked[id(given)] = given
        return given

    def differ(self, moves: Any, known: tuple[Hashable, ...]) -> bool:
        """Their order does not count."""
        return moves != known and (given := self.moves(moves)) != known and set(given) != set(known)

    def lottery(self, turn: object) -> int:
        """The index in `lotteries` of a turn that is no Choice and no End."""
        if not isinstance(turn, Chance):
            if isinstance(turn, Simultaneous):
                raise not_a_tree("a Simultaneous")
            raise RulesError(
                f"`turn` returned {quoted(turn)}. Return a Chance, a Choice, a Simultaneous or an End."
            )
        if not isinstance(turn.weights, Mapping):
            raise RulesError("Chance takes a dict of weights by outcome, like {'heads': 1, 'tails': 1}.")
        key = tuple(turn.weights.items()), tuple(map(type, turn.weights))
        try:
            entry = self._known_lotteries[key]
        except (KeyError, TypeError):
            self.lotteries.append(_lottery(turn.weights))
            entry = self._known_lotteries[key] = len(self.lotteries) - 1
        return entry


def not_a_tree(what: str) -> NotATree:
    """Loading catches this, so it is seen only if a tree that was not unrolled meets it later."""
    return NotATree(
        f"the game was read as a plain tree, too large to unroll, before {what} turned up here. "
        "To have it read with this from the start, make the opening state's `after` return Transition(state)."
    )


def fault_in_rules(error: BaseException, place: str) -> RulesError:
    """A walk takes what `after` returns for a state, which spares it a check at every move."""
    if isinstance(error, AttributeError) and isinstance(error.obj, Transition) and error.name == "turn":
        return NotATree(not_a_tree("a Transition").cause, place)
    return RulesError(f"the rules raised {failure_text(error)}", place)


def not_a_state(given: object) -> RulesError:
    return RulesError(f"`after` returned {quoted(given)}, which is not a state. Return the next state.")


def unhashable_state(error: TypeError) -> RulesError:
    return RulesError(f"the state is not hashable ({error}). {HASHABLE}")


def wrong_player(turn: Choice) -> RulesError:
    return RulesError(f"the player is {quoted(turn.player)}, but must be 0 or 1.")


def unhashable_view(error: TypeError) -> RulesError:
    return RulesError(f"the view is not hashable ({error}). {HASHABLE}")


def check_view(turn: Choice, state: object) -> None:
    if turn.view is not state and lacks_equality(turn.view):
        raise RulesError(
            f"the view holds an object that equals only itself, so no two views would match. {HASHABLE}"
        )


def different_moves(turn: Choice, known: tuple[Hashable, ...], earlier: str) -> RulesError:
    return RulesError(
        f"player {turn.player} sees {quoted(describe(turn.view) or 'start')} with the "
        f"moves {moves_text(tuple(turn.moves))}, "
        f"but {earlier} the same view has the moves {moves_text(known)}. "
        "Players know their own moves, so add to the view whatever decides them."
    )


class Unending(LimitError):
    """A line of play is past the limit on depth."""


def too_deep(fix: str = "Make every line reach End.") -> Unending:
    error = limits.DEPTH.passed("the game may never end: this line of play", fix=fix)
    return Unending(error.cause)


def lacks_equality(thing: object) -> bool:
    if isinstance(thing, tuple | frozenset):
        return any(map(lacks_equality, thing))
    is_one_of_a_kind = thing is None or thing is ... or isinstance(thing, Enum) or callable(thing)
    return type(thing).__eq__ is object.__eq__ and not is_one_of_a_kind and type(thing) is not object


def outcome_of(payoff: object) -> tuple[Fraction, ...]:
    wanted = "End takes player 0's payoff, or a pair with one for each player"
    if isinstance(payoff, tuple | list) and len(payoff) != 2:
        raise RulesError(f"{wanted}, but {quoted(payoff)} holds {counted(len(payoff), 'item')}.")
    try:
        if isinstance(payoff, tuple | list):
            return tuple(map(exact, payoff))
        value = exact(payoff)
    except SaddlepointError as error:
        raise RulesError(f"{wanted}, and {error.cause}") from None
    return value, -value


def terms_of(transition: Transition) -> tuple[Fraction, Fraction]:
    """Its reward and its discount."""
    try:
        reward, discount = exact(transition.reward), exact(transition.discount)
    except SaddlepointError as error:
        raise RulesError(f"a Transition's reward and discount are numbers, and {error.cause}") from None
    if not 0 <= discount <= 1:
        raise RulesError(f"the discount is {quoted(transition.discount)}, but must be from 0 to 1.")
    return reward, discount


def views_of(turn: Simultaneous) -> tuple[Hashable, Hashable]:
    if not (isinstance(turn.views, tuple | list) and len(turn.views) == 2):
        raise RulesError(f"`views` must be a pair, with a view for each player, not {quoted(turn.views)}.")
    return turn.views[0], turn.views[1]


def _lottery(weights: Mapping[Hashable, object]) -> Lottery:
    shares = []
    for outcome, weight in weights.items():
        try:
            shares.append(exact(weight))
        except SaddlepointError as error:
            raise RulesError(f"the weight of {quoted(describe(outcome))} is bad: {error.cause}") from None
        if shares[-1] < 0:
            raise RulesError(f"the weight of {quoted(describe(outcome))} is negative. Weights are 0 or more.")
    if not (total := sum(shares)):
        raise RulesError("Chance has no outcome with a positive weight. Give it one.")
    return Lottery(tuple(weights), tuple(share / total for share in shares))


def moves_text(moves: tuple[Hashable, ...]) -> str:
    return listed([quoted(describe(move)) for move in moves[:50]], 8)


def forgetting(player: str, view: str, first: str, second: str, at_once: bool = True) -> ScopeError:
    """`at_once` is false if no move is known to be hidden from the player who moves next."""
    fix = (
        "If the players move at once and nothing else is hidden, return Simultaneous(first_moves, "
        "second_moves) for each such turn, and pass view=self at the others."
        if at_once
        else "If nothing is hidden, not even a move made at the same time, pass view=self."
    )
    return ScopeError(
        f"the game has imperfect recall: {quoted(player)} sees {view} both {first} and "
        f"{second}, and so forgets an earlier move or observation. "
        f"Split that information set: in Python, keep them in the view. {fix}"
    )

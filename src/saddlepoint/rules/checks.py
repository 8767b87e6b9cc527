"""Checking what a state's `turn` returns, and numbering it, for the compiler and for other walks."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from enum import Enum
from itertools import compress, islice
from typing import Any

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.describe import describe, describe_view
from saddlepoint.core.errors import (
    InputError,
    LimitError,
    RulesError,
    SaddlepointError,
    ScopeError,
    failure_text,
)
from saddlepoint.core.game import MOST_PLAYERS, player_names, stated_count
from saddlepoint.core.numbers import exact
from saddlepoint.core.text import counted, listed, quoted
from saddlepoint.rules.graph import Lottery, Moves, Outcome, Payment
from saddlepoint.rules.states import Chance, Simultaneous, Transition

HASHABLE = "Use a frozen dataclass, with tuples and frozensets in place of lists, sets and dicts."
_ONE_EACH = "Players count from 0, and End takes a payoff for each, as in End((2, 0, -1))."
_VIEWS_CHECKED = 200
_NEARLY_ONE = 1 - 1e-5


def state_key(state: Any) -> Any:
    """Named tuples of two classes can be equal, and yet are different states."""
    return type(state), state


def view_key(view: Any) -> Any:
    return (type(view), view) if hasattr(view, "turn") else view


@dataclass(slots=True, eq=False)
class CheckedOutcome:
    """What a reader of our own may give `End`, to save the time of checking and hashing a million."""

    payoffs: Outcome


class Turns:
    """The information sets, lotteries and outcomes that a walk has met. Each is checked once, and kept once.

    Rules that do not name their players have as many as their first `End` pays.
    """

    def __init__(self, opening: Any, keeps_impossible: bool = False) -> None:
        self.opening, self.keeps_impossible = opening, keeps_impossible
        self.count = stated_count(opening)
        """The number of players, or 0 while that is unknown."""
        self.entries: list[dict[Hashable, int]] = []
        """For each player, the information set of each view, by its `view_key`."""
        self.views: list[list[Hashable]] = []
        self.options: list[list[Moves]] = []
        self.lotteries: list[Lottery] = []
        self.outcomes: list[Outcome] = []
        self.warnings: set[str] = set()
        self.sequences = 0
        """The moves in all information sets."""
        self.has_impossible = self.lacks_weight = False
        self._most_moves = limits.NODES.value
        self._known_lotteries: dict[Hashable, int] = {}
        self._known_outcomes: dict[Hashable, int] = {}
        self._known_options: dict[Hashable, Moves] = {}
        self._checked: dict[int, Moves] = {}
        """The same tuples by identity, since rules often return one tuple many times."""
        self._last_lottery: tuple[object, object, int] = (self, None, 0)
        self._seat(self.count)

    @property
    def players(self) -> tuple[str, ...]:
        return player_names(self.opening, self.count or max(len(self.views), 2))

    def _seat(self, count: int) -> None:
        for _ in range(len(self.views), count):
            self.entries.append({})
            self.views.append([])
            self.options.append([])

    def player(self, given: Any) -> int:
        if given not in range(count := self.count or MOST_PLAYERS):
            allowed = (
                listed(list(map(str, range(count))), last="or") if count < 5 else f"from 0 to {count - 1}"
            )
            source = "`players` names" if stated_count(self.opening) else "an earlier End paid"
            why = f", since {source} {counted(count, 'player')}. {_ONE_EACH}" if self.count else "."
            raise RulesError(f"the player is {quoted(given)}, but must be {allowed}{why}")
        self._seat(int(given) + 1)
        return int(given)

    def information_set(self, player: int, moves: Any, view: Hashable, state: object) -> int:
        try:
            entry = self.entries[player].setdefault(view_key(view), count := len(self.views[player]))
        except TypeError as error:
            raise RulesError(f"the view is not hashable ({error}). {HASHABLE}") from None
        if entry == count:
            if entry < _VIEWS_CHECKED and view is not state and lacks_equality(view):
                raise RulesError(
                    "the view holds an object that equals only itself, so no two views would match. "
                    + HASHABLE
                )
            return self.new_set(player, moves, view)
        known = self.options[player][entry]
        # The order of the moves does not count.
        if moves is not known and moves != known and set(given := self.moves(moves)) != set(known):
            raise RulesError(
                f"player {player} sees {quoted(describe(view) or 'start')} with the moves "
                f"{_moves_text(given)}, but {self.first_met(player, entry)} the same view has the moves "
                f"{_moves_text(known)}. Players know their own moves, "
                "so add to the view whatever decides them."
            )
        return entry

    def new_set(self, player: int, moves: Any, view: Hashable) -> int:
        (options := self.options[player]).append(known := self._checked.get(id(moves)) or self.moves(moves))
        self.views[player].append(view)
        self.sequences += len(known)
        return len(options) - 1

    def first_met(self, player: int, entry: int) -> str:
        """An earlier line of play to this information set, as messages say it."""
        raise NotImplementedError

    def moves(self, moves: Any) -> Moves:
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
            raise RulesError(f"a move appears twice among {_moves_text(given)}. List each once.")
        self._known_options[key] = self._checked[id(given)] = given
        return given

    def lottery(self, turn: object) -> int:
        """The index in `lotteries` of a turn that is no Choice and no End."""
        last, weights, entry = self._last_lottery
        if not isinstance(turn, Chance):
            if isinstance(turn, Simultaneous):
                raise too_late("a Simultaneous")
            raise RulesError(
                f"`turn` returned {quoted(turn)}. Return a Chance, a Choice, a Simultaneous or an End."
            )
        if turn is last and turn.weights == weights:
            return entry
        if not isinstance(turn.weights, Mapping):
            raise RulesError("Chance takes a dict of weights by outcome, like {'heads': 1, 'tails': 1}.")
        key = tuple(turn.weights.items()), tuple(map(type, turn.weights))
        try:
            entry = self._known_lotteries[key]
        except (KeyError, TypeError):
            self.lotteries.append(self._new_lottery(turn.weights))
            entry = self._known_lotteries[key] = len(self.lotteries) - 1
        self._last_lottery = turn, dict(turn.weights), entry
        return entry

    def _new_lottery(self, weights: Mapping[Hashable, Any]) -> Lottery:
        shares = []
        for outcome, weight in weights.items():
            try:
                shares.append(exact(weight))
            except SaddlepointError as error:
                raise RulesError(f"the weight of {quoted(describe(outcome))} is bad: {error.cause}") from None
            if shares[-1] < 0:
                raise RulesError(
                    f"the weight of {quoted(describe(outcome))} is negative. Weights are 0 or more."
                )
        if not (total := sum(shares)):
            raise RulesError("Chance has no outcome with a positive weight. Give it one.")
        self.has_impossible |= not all(shares)
        if total < _NEARLY_ONE and all(
            isinstance(weight, float | np.floating) for weight in weights.values()
        ):
            self.lacks_weight = True
        kept = [bool(share) or self.keeps_impossible for share in shares]
        return Lottery(
            tuple(compress(weights, kept)), tuple(share / total for share in compress(shares, kept))
        )

    def outcome(self, payoff: Any) -> int:
        key = tuple(payoff.tolist()) if type(payoff) is np.ndarray and payoff.ndim == 1 else payoff
        key = tuple(key) if type(key) is list else key
        try:
            return self._known_outcomes[key]
        except (KeyError, TypeError):
            outcome = payoff.payoffs if type(payoff) is CheckedOutcome else outcome_of(payoff, self.count)
        if not self.count:
            if len(outcome) < len(self.views):
                raise RulesError(
                    f"player {len(self.views) - 1} has moved, but End pays only "
                    f"{counted(len(outcome), 'player')}. {_ONE_EACH}"
                )
            self.count = len(outcome)
            self._seat(self.count)
        self.outcomes.append(outcome)
        return self._known_outcomes.setdefault(key, len(self.outcomes) - 1)


def outcome_of(payoff: object, count: int) -> Outcome:
    """`count` is the number of players, or 0 if that is unknown."""
    wanted = "End takes a tuple with a payoff for each player" + ", or just player 0's" * (count <= 2)
    payoff = payoff.tolist() if isinstance(payoff, np.ndarray) else payoff
    is_tuple = isinstance(payoff, tuple | list)
    try:
        amounts = tuple(map(exact, payoff if isinstance(payoff, tuple | list) else [payoff]))
    except SaddlepointError as error:
        raise RulesError(f"{wanted}, and {error.cause}") from None
    amounts = amounts if is_tuple or count == 1 else (amounts[0], -amounts[0])
    if len(amounts) != (count or len(amounts)) or not 0 < len(amounts) <= MOST_PLAYERS:
        has = counted(count, "player") if count else f"from 1 to {MOST_PLAYERS} players"
        given = f"holds {counted(len(amounts), 'payoff')}" if is_tuple else "is one number"
        raise RulesError(f"{wanted}. The game has {has}, but {quoted(payoff)} {given}.")
    return amounts


def too_late(what: str) -> RulesError:
    """Only a tree that was not unrolled can meet a kind of turn that it is not ready for."""
    return RulesError(
        f"the game was read as a plain tree, too large to unroll, before {what} turned up here. "
        "To have it read with this from the start, make the opening state's `after` return Transition(state)."
    )


def located(error: BaseException, place: str) -> BaseException:
    """A fault in the rules, with the moves that lead to it."""
    if isinstance(error, RulesError) or type(error) is InputError:
        return error.within(place)
    if isinstance(error, SaddlepointError | MemoryError):
        return error
    # A walk takes what `after` returns for a state, which spares it a check at every move.
    if isinstance(error, AttributeError) and isinstance(error.obj, Transition) and error.name == "turn":
        return too_late("a Transition").within(place)
    (fault := RulesError(f"the rules raised {failure_text(error)}", place)).__cause__ = error
    return fault


def not_a_state(given: object) -> RulesError:
    return RulesError(f"`after` returned {quoted(given)}, which is not a state. Return the next state.")


def unhashable_state(error: TypeError) -> RulesError:
    return RulesError(f"the state is not hashable ({error}). {HASHABLE}")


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


def payment_of(transition: Transition) -> Payment:
    try:
        reward, discount = exact(transition.reward), exact(transition.discount)
    except SaddlepointError as error:
        raise RulesError(f"a Transition's reward and discount are numbers, and {error.cause}") from None
    if not 0 <= discount <= 1:
        raise RulesError(f"the discount is {quoted(transition.discount)}, but must be from 0 to 1.")
    return Payment(reward, discount)


def views_of(turn: Simultaneous, state: Hashable) -> tuple[Hashable, Hashable]:
    if turn.views is None:
        return state, state
    if not (isinstance(turn.views, tuple | list) and len(turn.views) == 2):
        raise RulesError(f"`views` must be a pair, with a view for each player, not {quoted(turn.views)}.")
    return turn.views[0], turn.views[1]


def shows_secret(secret: str) -> RulesError:
    return RulesError(
        "a Simultaneous without views shows both players the whole state, but the game hides "
        f"something: {secret}. Say what each player knows, with views=(first, second)."
    )


def _moves_text(moves: Moves) -> str:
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


def secret_text(player: int, view: Hashable) -> str:
    return f"player {player} sees {quoted(describe_view(view))} in two different states"

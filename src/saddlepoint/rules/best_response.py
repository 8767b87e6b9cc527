"""The exact best response, for any number of players, over a graph or over rules that are not unrolled.

It reads positions and nothing that a solver derives from them, so a fault in the sequence form that the
solvers use cannot vouch for itself. A strategy is asked once at each information set that play can reach,
so it cannot use what its player does not know.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeAlias

from flint import fmpq

from saddlepoint.core.numbers import rational
from saddlepoint.core.strategy import pure
from saddlepoint.rules.graph import CHANCE, END, LONG_BITS, Nodes, Outcome, Positions

_ZERO, _ONE, _LONG = fmpq(0), fmpq(1), 2**LONG_BITS


class Policy(Protocol):
    def __getitem__(self, infoset: int, /) -> Sequence[int]:
        """The exact weights of the moves at this information set."""


Policies: TypeAlias = Sequence[Policy] | Mapping[int, Policy]
"""By player. The responder's is never asked for."""
Aim: TypeAlias = Callable[[Outcome], Any]
"""What the responder wants to be high, from the payoffs of a play."""


class Response(NamedTuple):
    """`values` has the moves' values at each of the responder's information sets that play can reach.

    With hidden information they are counterfactual values, which are weighted by how likely the others are
    to lead there, and all of which share one positive factor. A set comes after the one that leads to it.
    """

    value: fmpq
    values: dict[int, list[fmpq]]

    def weights(self, options: Sequence[Sequence[object]]) -> list[list[int]]:
        """As a pure strategy, with the first of the best moves, and the first move where play never leads."""
        best = {entry: own.index(max(own)) for entry, own in self.values.items()}
        return [pure(best.get(k, 0), len(moves)) for k, moves in enumerate(options)]


def best_response(
    game: Positions,
    policies: Policies,
    player: int,
    aim: Aim | None = None,
    *,
    hides: bool = True,
    everywhere: bool = False,
) -> Response:
    """What the player can get against the others' policies. The aim is their own payoff unless it is given.

    If the game `hides` nothing, equal positions are valued once, and with `everywhere` so are those that the
    others avoid. The answer is right even if it turns out to hide something after all.
    """

    @cache
    def gain(entry: int) -> fmpq:
        return rational(aim(game.outcomes[entry]) if aim else game.outcomes[entry][player])

    response = None if hides else _by_positions(game, policies, player, gain, everywhere)
    return response or _by_histories(game, policies, player, gain)


def _odds(game: Positions, policies: Policies, mover: int, entry: int) -> tuple[fmpq, Sequence[Any]]:
    """The probabilities of the moves, as a common factor and what it multiplies."""
    if mover == CHANCE:
        common, odds = game.graph.factored_odds[entry] if game.graph else game.lotteries[entry].factored()
        return rational(common), list(map(rational, odds))
    return fmpq(1, sum(weights := policies[mover][entry])), weights


def _by_positions(
    game: Positions, policies: Policies, player: int, gain: Callable[[int], fmpq], everywhere: bool
) -> Response | None:
    """The responder chooses afresh in each position. None if two positions share an information set."""
    turn, after, identity = game.turn, game.after, game.identity
    lottery = cache(lambda entry: _odds(game, policies, CHANCE, entry))
    worth, values, met = dict[int, fmpq](), dict[int, list[fmpq]](), set[tuple[int, int]]()
    # An item is a position to enter, or the turn of one whose children now have their worth.
    waiting: list[tuple[int, Any, Any]] = [(identity(game.start), game.start, None)]
    while waiting:
        key, position, below = waiting.pop()
        if below is not None:
            entry, common, shares = position
            if shares is None:
                worth[key] = max(values.setdefault(entry, [worth[child] for _, child in below]))
            else:
                worth[key] = common * sum((shares[move] * worth[child] for move, child in below), _ZERO)
            continue
        if key in worth:
            continue
        mover, entry = turn(position)
        if mover == END:
            worth[key] = gain(entry)
            continue
        if mover != CHANCE:
            if (mover, entry) in met:
                return None
            met.add((mover, entry))
        if mover == player:
            common, shares, moves = _ONE, None, list(range(len(game.options[player][entry])))
        else:
            common, shares = lottery(entry) if mover == CHANCE else _odds(game, policies, mover, entry)
            moves = [move for move, share in enumerate(shares) if share or everywhere]
        waiting.append((key, (entry, common, shares), below := []))
        for move in moves:
            below.append((move, number := identity(child := after(position, move))))
            if number not in worth:
                waiting.append((number, child, None))
    return Response(worth[identity(game.start)], values)


class _Account:
    """The credits of all plays whose probabilities share a long factor, which is multiplied in only once."""

    def __init__(self, factor: fmpq) -> None:
        self.factor = factor
        self.credits = defaultdict[int, fmpq](fmpq)
        self.onward: dict[int, _Account] = {}
        """By the identity of a further long factor."""


def _steps(game: Positions, policies: Policies, mover: int, entry: int) -> list[tuple[int, Any, Any]]:
    """Each move that can happen, and its probability as a short factor and a long one. None stands for 1."""
    common, shares = _odds(game, policies, mover, entry)
    if len(moves := [move for move, share in enumerate(shares) if share]) == 1:
        return [(moves[0], None, None)]
    if common.q < _LONG:
        return [(move, common * shares[move], None) for move in moves]
    if mover == CHANCE:
        return [(move, shares[move], common) for move in moves]
    return [(move, None, common * shares[move]) for move in moves]


def _by_histories(game: Positions, policies: Policies, player: int, gain: Callable[[int], fmpq]) -> Response:
    """Follow every play that the others and chance allow, and credit it to the responder's last move.

    Sequence 0 is no move yet. `sets` has each information set's sequences, and the one that leads to it.
    """
    turn, after, options = game.turn, game.after, game.options[player]
    steps_at = cache(lambda mover, entry: _steps(game, policies, mover, entry))
    accounts, sets, count = [_Account(_ONE)], dict[int, tuple[range, int]](), 1
    # A graph's arrays are read directly, which saves a third of the time.
    nodes = game.graph.nodes if game.graph else Nodes()
    movers, entries, starts, edges = nodes.movers, nodes.entries, nodes.starts, nodes.edges
    waiting = [(game.start, _ONE, accounts[0], 0)]
    while waiting:
        position, reach, account, last = waiting.pop()
        mover, entry = (movers[position], entries[position]) if movers else turn(position)
        if mover == END:
            account.credits[last] += reach * gain(entry)
        elif mover == player:
            if entry not in sets:
                sets[entry] = range(count, count := count + len(options[entry])), last
            sequences, before = sets[entry]
            if before != last:
                raise game.forgetting(position)
            for move, sequence in enumerate(sequences):
                child = edges[starts[position] + move] if movers else after(position, move)
                if movers and movers[child] == END:
                    account.credits[sequence] += reach * gain(entries[child])
                else:
                    waiting.append((child, reach, account, sequence))
        else:
            for move, share, long in steps_at(mover, entry):
                if long is not None and id(long) not in account.onward:
                    accounts.append(_Account(account.factor * long))
                    account.onward[id(long)] = accounts[-1]
                onward = account if long is None else account.onward[id(long)]
                child = edges[starts[position] + move] if movers else after(position, move)
                waiting.append((child, reach if share is None else reach * share, onward, last))
    # The values are counted in the factor of the largest account, which keeps most of them short.
    totals, unit = [_ZERO] * count, max(accounts, key=lambda account: len(account.credits)).factor
    for account in accounts:
        factor = account.factor / unit if account.credits else _ZERO
        for sequence, credit in account.credits.items():
            totals[sequence] += credit * factor
    for sequences, before in reversed(sets.values()):  # a set is first met after the one that leads to it
        totals[before] += max(totals[sequences.start : sequences.stop])
    values = {entry: totals[sequences.start : sequences.stop] for entry, (sequences, _) in sets.items()}
    return Response(totals[0] * unit, values)

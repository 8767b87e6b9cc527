"""Why a distribution is a correlated equilibrium, and why a commitment gets its response."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from saddlepoint.core.number_text import brief_text, friendly_text
from saddlepoint.core.text import counted, listed
from saddlepoint.report.document import Block, Equations, Heading, Table
from saddlepoint.report.grammar import acts, whose
from saddlepoint.results.equilibria import Equilibrium
from saddlepoint.strategic.report.algebra import linear
from saddlepoint.strategic.report.notation import WORKED_MOVES, TableWording, are_short, is_worked, shares_of

_WRITTEN_MOVES = 4
_CELLS_SHOWN = 20


def cell_shares(words: TableWording, one: Equilibrium) -> dict[tuple[int, ...], Fraction]:
    """A correlated equilibrium's distribution, by the positions of the moves."""
    positions = [{move: k for k, move in enumerate(moves)} for moves in words.game.moves]
    return {
        tuple(position[move] for position, move in zip(positions, cell, strict=True)): share
        for cell, share in (one.distribution or {}).items()
    }


def correlated_working(words: TableWording, one: Equilibrium) -> Iterator[Block]:
    shares, sizes = cell_shares(words, one), [len(moves) for moves in words.moves]
    yield Heading("The obedience constraints")
    yield (
        "A mediator draws a cell, and tells each player only their own move in it. The distribution is a "
        "correlated equilibrium if no player, told any move, does better by playing another one. "
        "Those constraints are linear in the probabilities of the cells, so a linear program finds the "
        f"distribution with the {'lowest' if words.game.minimise else 'highest'} total {words.unit}."
    )
    if len(sizes) == 2 and max(sizes) <= _WRITTEN_MOVES:
        yield from _constraints(words)
    yield Heading("The distribution, and its check")
    if len(sizes) == 2 and is_worked(words.game):
        yield "The program's solution gives the cells these probabilities:"
        yield words.grid(lambda i, j: brief_text(shares.get((i, j), Fraction(0))))
    else:
        cells = [f"{words.cell_name(cell)} with {brief_text(share)}" for cell, share in shares.items()]
        yield f"The program's solution uses {counted(len(cells), 'cell')}: {listed(cells, _CELLS_SHOWN)}."
    for player, who in enumerate(words.names):
        if sizes[player] <= WORKED_MOVES:
            yield (
                f"For each move that {who} may be told, this table gives the expected {words.unit} of "
                f"every move, given that advice. A star marks obeying, and no other move in its row gives "
                f"a {words.better} {words.unit}."
            )
            yield _obedience_table(words, player, shares)
        else:
            yield f"The most that {who} could gain by disobeying is {brief_text(one.regrets[player])}."


def _constraints(words: TableWording) -> Iterator[Block]:
    groups: list[list[str]] = []
    for player, own in enumerate(words.moves):
        replies, lines = range(len(words.moves[1 - player])), []
        for told, other in permutations(range(len(own)), 2):
            names = [f"p{k + 1}{told + 1}" if player else f"p{told + 1}{k + 1}" for k in replies]
            sides = [[words.entry(player, move, k) for k in replies] for move in (told, other)]
            if not are_short([*sides[0], *sides[1]], 12):
                return
            lines.append((" <= " if words.game.minimise else " >= ").join(linear(s, names) for s in sides))
        groups.append(lines)
    yield (
        "Let p11, p12 and so on be the probabilities of the cells, by row and then column. They add up to 1. "
        "In each constraint, the left side is for obeying and the right side is for switching."
    )
    for who, called, lines in zip(words.names, words.called, groups, strict=True):
        if lines:
            switches = [f"{told} to {other}" for told, other in permutations(called, 2)]
            yield f"{who} must not gain by switching from {listed(switches, last='or')}:"
            yield Equations(lines)


def _obedience_table(words: TableWording, player: int, shares: dict[tuple[int, ...], Fraction]) -> Table:
    moves = words.moves[player]
    rows = [["Told", "Probability", *(f"Plays {move}" for move in moves)]]
    for told in sorted({cell[player] for cell in shares}):
        cells = {cell: share for cell, share in shares.items() if cell[player] == told}
        chance = sum(cells.values(), Fraction(0))
        rows.append(row := [moves[told], brief_text(chance)])
        for move in range(len(moves)):
            total = sum(
                share * words.amount(player, (*cell[:player], move, *cell[player + 1 :]))
                for cell, share in cells.items()
            )
            row.append(brief_text(total / chance) + ("*" if move == told else " "))
    return Table(rows)


def commitment_working(words: TableWording, one: Equilibrium, leader: int) -> Iterator[Block]:
    follower, mixes, unit = 1 - leader, [mix for [mix] in one.profile], words.unit
    first, second, called = words.names[leader], words.names[follower], words.called[follower]
    own, theirs = (words.expected(player, mixes, follower) for player in (leader, follower))
    response = next(move for move, weight in enumerate(mixes[follower]) if weight)
    yield Heading("The commitment")
    yield (
        f"{acts(first, 'announce')} a mixed strategy, and {acts(second, 'make')} a best response to it. "
        f"For each of {whose(second)} moves, a linear program finds the best strategy for {first} among "
        "those that make this move a best response. The best of these is the commitment: "
        f"{words.mix(leader, enumerate(shares_of(mixes[leader])))}."
    )
    yield Heading("The response")
    if len(called) <= WORKED_MOVES:
        yield f"Against the commitment, {whose(second)} moves give these expected {unit}s:"
        rows = zip(words.moves[follower], map(brief_text, theirs), map(brief_text, own), strict=True)
        yield Table([["Move", f"To {second}", f"To {first}"], *map(list, rows)])
    best = words.best(theirs)
    tied = [called[move] for move, amount in enumerate(theirs) if amount == best]
    choice = f"The best response for {second} is {called[response]}."
    if len(tied) > 1:
        choice = (
            f"For {second}, {listed(tied)} are equally good. The tie is broken in {whose(first)} favour, "
            f"so {acts(second, 'play')} {called[response]}."
        )
    yield f"{choice} That gives {first} an expected {unit} of {friendly_text(own[response])}."
    if is_worked(words.game):
        yield _pure_commitment(words, leader, own[response])


def _pure_commitment(words: TableWording, leader: int, mixed: Fraction) -> str:
    results, replies = [], range(len(words.moves[1 - leader]))
    for move in range(len(words.moves[leader])):
        theirs = [words.entry(1 - leader, reply, move) for reply in replies]
        responses = (reply for reply in replies if theirs[reply] == words.best(theirs))
        results.append(words.best(words.entry(leader, move, reply) for reply in responses))
    best = words.best(results)
    return (
        f"The best single move to commit to is {words.called[leader][results.index(best)]}, with a "
        f"{words.unit} of {friendly_text(best)}, so a mixed commitment "
        f"{'does no better' if best == mixed else 'does better'}."
    )

"""Best responses in a tree game."""

from fractions import Fraction

from flint import fmpq

from saddlepoint.model.numbers import fraction
from saddlepoint.model.sequences import Sequences, sequence_form
from saddlepoint.model.strategy import Weights
from saddlepoint.model.tree import CHANCE, END, TreeGame

_ZERO = fmpq(0)


def guarantee(game: TreeGame, player: int, weights: Weights) -> Fraction:
    """The first player's payoff when the opponent makes the best reply to this player's strategy."""
    if game.perfect_information:
        value = node_worths(game, player, weights)[-1]
    else:
        value = sequence_worths(game, player, weights)[0] / sequence_form(game).denominator
    return fraction(value.numerator, value.denominator)


def node_worths(game: TreeGame, player: int, weights: Weights) -> list[fmpq]:
    """With nothing hidden, the opponent can choose afresh in each position."""
    nodes, prefer = game.nodes, max if player else min
    worths: list[fmpq] = []
    for node, (mover, entry) in enumerate(zip(nodes.movers, nodes.entries, strict=True)):
        below = [worths[child] for child in nodes.children(node)]
        if mover == END:
            worths.append(fmpq(*game.outcomes[entry][0].as_integer_ratio()))
        elif mover == CHANCE:
            odds = (fmpq(*share.as_integer_ratio()) for share in game.lotteries[entry].odds)
            worths.append(sum((share * worth for share, worth in zip(odds, below, strict=True)), _ZERO))
        elif mover == player:
            earned = (weight * worth for weight, worth in zip(weights[entry], below, strict=True) if weight)
            worths.append(sum(earned, _ZERO) / sum(weights[entry]))
        else:
            worths.append(prefer(below))
    return worths


def realisation(own: Sequences, weights: Weights) -> list[fmpq]:
    """For each sequence, the product of the player's own probabilities along it."""
    reach = [fmpq(1)]
    for parent, mix in zip(own.parents, weights, strict=True):
        if reach[parent]:
            unit = reach[parent] / sum(mix)
            reach += [unit * weight for weight in mix]
        else:
            reach += [_ZERO] * len(mix)
    return reach


def sequence_earnings(game: TreeGame, player: int, weights: Weights) -> list[fmpq]:
    """For each of the opponent's sequences, the payoff numerators of the plays that end with it."""
    form = sequence_form(game)
    reach, earned = realisation(form.sequences[player], weights), [_ZERO] * len(form.sequences[1 - player])
    mine, theirs = form.cells[player].tolist(), form.cells[1 - player].tolist()
    for own, reply, amount in zip(mine, theirs, form.numerators.tolist(), strict=True):
        if reach[own]:
            earned[reply] += reach[own] * amount
    return earned


def sequence_worths(game: TreeGame, player: int, weights: Weights) -> list[fmpq]:
    """The same, with what the opponent's best later moves earn added in."""
    worths, prefer = sequence_earnings(game, player, weights), max if player else min
    opponent = sequence_form(game).sequences[1 - player]
    for k in reversed(range(len(opponent.parents))):
        worths[opponent.parents[k]] += prefer(worths[opponent.starts[k] : opponent.starts[k + 1]])
    return worths

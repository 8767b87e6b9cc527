"""A spot of hold'em as a public game, with one of each set of boards that differ only in their suits."""

from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.exact.limbs import Floats
from saddlepoint.holdem.betting import Rules, State
from saddlepoint.holdem.cards import DECK, Hand, card_text
from saddlepoint.holdem.public_game import Betting, Boards, Numbers, PublicGame, open_hands, streets_of
from saddlepoint.holdem.strength import strengths

FULL_BOARD, _HOLE_CARDS = 5, 4
_LEAST_SHARE = 1e-7  # of the pairs of hands, by weight, that must be able to meet
_BYTES_PER_MOVE, _BYTES_PER_BOARD = 8, 100  # for each hand
_CHUNK = 64  # boards, whose strengths are worked out at once


def public_game(board: Sequence[int], ranges: Sequence[Mapping[Hand, float]], rules: Rules) -> PublicGame:
    hands, weights = _hands(board, ranges)
    betting = streets_of(State(FULL_BOARD - len(board), rules.stack), rules.turn)
    renamings, symmetries = _symmetries(board, hands, weights)
    boards = [Boards(np.zeros((1, 0), np.int64), 1.0, np.zeros(1, np.int64), np.zeros(1, np.int64))]
    while len(boards) < len(betting):
        boards.append(_next_boards(board, boards[-1].cards, renamings))
    _check_memory(len(hands), betting, boards)
    solved, ranks = boards[-1].cards[boards[-1].images == 0], []
    for start in range(0, len(solved), _CHUNK):
        dealt = solved[start : start + _CHUNK]
        scores = strengths([*map(np.array, board), *dealt.T[:, :, None], *hands.T]) * open_hands(hands, dealt)
        ranks += [np.unique(own, return_inverse=True)[1] for own in scores]
    return PublicGame(hands, weights, betting, boards, symmetries, np.array(ranks))


def _hands(board: Sequence[int], ranges: Sequence[Mapping[Hand, float]]) -> tuple[Numbers, Floats]:
    sides = [{hand: weight for hand, weight in own.items() if set(board).isdisjoint(hand)} for own in ranges]
    for name, own in zip(("first", "second"), sides, strict=True):
        if not own:
            cause = f"the board {card_text(*board)} rules out every hand of this range."
            raise InputError(cause, wording.option(name))
    # Neighbours that share no card or strength let the processor add up several hands at once.
    listed = np.random.default_rng(0).permutation(sorted(sides[0] | sides[1]))
    weights = np.array([[own.get(hand, 0.0) for hand in map(tuple, listed.tolist())] for own in sides])
    weights /= weights.max(axis=1, keepdims=True)
    by_card = np.bincount(listed.ravel(), np.repeat(weights[1], 2), len(DECK))
    pairs = (weights[1].sum() - by_card[listed].sum(axis=1) + weights[1]) @ weights[0]
    if not pairs > _LEAST_SHARE * weights.sum(axis=1).prod():
        raise InputError(
            "each hand of one range shares a card with each of the other, so no deal is possible."
        )
    return listed, weights


def _symmetries(board: Sequence[int], hands: Numbers, weights: Floats) -> tuple[Numbers, Numbers]:
    """The swaps of suits that change neither the board nor a range, by card and by hand."""
    deck, places = np.array(DECK), np.full((len(DECK), len(DECK)), -1)
    places[hands[:, 0], hands[:, 1]] = places[hands[:, 1], hands[:, 0]] = np.arange(len(hands))
    found = []
    for suits in map(np.array, permutations(range(4))):
        cards = deck // 4 * 4 + suits[deck % 4]
        images = places[cards[hands[:, 0]], cards[hands[:, 1]]]
        if (
            set(cards[list(board)]) == set(board)
            and images.min() >= 0
            and (weights[:, images] == weights).all()
        ):
            found.append((cards, images))
    renamings, symmetries = map(np.array, zip(*found, strict=True))
    return renamings, symmetries


def _next_boards(board: Sequence[int], before: Numbers, renamings: Numbers) -> Boards:
    """Of the boards that are alike, the first in order is solved."""
    left = [card for card in DECK if card not in board]
    cards = np.array([[*dealt, card] for dealt in before.tolist() for card in left if card not in dealt])
    keys = renamings[:, cards] @ len(DECK) ** np.arange(cards.shape[1])[::-1]
    chance = 1 / (len(left) - before.shape[1] - _HOLE_CARDS)
    return Boards(cards, chance, np.unique(keys.min(axis=0), return_inverse=True)[1], keys.argmin(axis=0))


def _check_memory(hands: int, betting: Sequence[Betting], boards: Sequence[Boards]) -> None:
    moves = sum(
        len(street.turns) * (own.solved.max() + 1) for street, own in zip(betting, boards, strict=True)
    )
    size = int(hands * (_BYTES_PER_MOVE * moves + _BYTES_PER_BOARD * len(boards[-1].cards)))
    if size > limits.POKER_MEMORY.value:
        fix = "Narrow the ranges, use fewer sizes of bet, or start from a later street."
        raise limits.POKER_MEMORY.passed(f"this spot would need about {size / 1e9:.2g} GB, which", fix=fix)

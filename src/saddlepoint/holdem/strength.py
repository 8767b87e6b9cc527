"""The strength of the best five of seven cards, for many hands at once."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_

import numpy as np

from saddlepoint.holdem.public_game import Numbers

_RANKS = 13
_WHEEL = 0b1_0000_0000_1111  # the ace counts low in this straight


@cache
def _tables() -> tuple[Numbers, Numbers]:
    """By set of ranks as bits: its highest n ranks, and its best straight, or 0."""
    sets = np.arange(1 << _RANKS)
    highest = np.zeros((6, len(sets)), np.int64)
    for count in range(1, len(highest)):
        left = sets ^ highest[count - 1]
        highest[count] = highest[count - 1] | (1 << np.frexp(left)[1].astype(np.int64)) >> 1
    straights = np.zeros(len(sets), np.int64)
    for number, run in enumerate([_WHEEL, *(0b11111 << low for low in range(_RANKS - 4))], 1):
        straights[sets & run == run] = number
    return highest, straights


def strengths(cards: Sequence[Numbers]) -> Numbers:
    """Numbers that compare as the hands do. Each array holds one card of every hand, and they broadcast."""
    highest, straights = _tables()
    suits = [reduce(or_, ((card % 4 == suit) << card // 4 for card in cards)) for suit in range(4)]
    a, b, c, d = suits
    held, fours = a | b | c | d, a & b & c & d
    twos, threes = (a | b) & (c | d) | a & b | c & d, a & b & (c | d) | c & d & (a | b)
    flush = reduce(or_, (suit * (np.bitwise_count(suit) >= 5) for suit in suits))
    three, pairs = highest[1][threes], highest[2][twos]
    # Each kind of hand, from the best down: whether it is held, the ranks that make it, and the kickers.
    kinds = [
        (straights[flush] > 0, straights[flush], 0),
        (fours > 0, fours, highest[1][held ^ fours]),
        ((three > 0) & (twos != three), three, highest[1][twos ^ three]),
        (flush > 0, highest[5][flush], 0),
        (straights[held] > 0, straights[held], 0),
        (three > 0, three, highest[2][held ^ three]),
        (np.bitwise_count(pairs) == 2, pairs, highest[1][held ^ pairs]),
        (pairs > 0, pairs, highest[3][held ^ pairs]),
    ]
    scores = [
        (len(kinds) - k << _RANKS | made) << _RANKS | kickers for k, (_, made, kickers) in enumerate(kinds)
    ]
    return np.asarray(np.select([is_held for is_held, _, _ in kinds], scores, highest[5][held]))

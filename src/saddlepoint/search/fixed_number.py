"""Both sides' optimal play when the hider fixes a number in advance, as strategies of a search."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate
from typing import Any

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.games.guessing import HideAndSeek
from saddlepoint.oracle.game import OracleGame


class FixedNumberPlay:
    def __init__(self, size: int) -> None:
        from saddlepoint.oracle.double_oracle import solve_by_oracles

        solution = solve_by_oracles(OracleGame.of(rules := HideAndSeek(size)))
        [hiding], [searching] = (strategy.weights for strategy in solution.strategies)
        self._before = list(accumulate(hiding, initial=0))
        self._splits: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        trees: Any = solution.strategies[1].information_sets[0].moves
        for tree, weight in zip(trees, searching, strict=True):
            for low, split, high in rules.questions(tree):
                self._splits[low, high][split] += weight

    def searcher(self, low: int, high: int) -> Counter[int]:
        """Choosing afresh in each range meets every range as often as drawing a whole decision tree would."""
        return self._splits[low, high]

    def hider(self, low: int, split: int, high: int) -> dict[bool, int]:
        before = self._before
        return {False: before[split + 1] - before[low], True: before[high + 1] - before[split + 1]}


@lru_cache(maxsize=2)
def fixed_number_play(n: int, lies: int) -> FixedNumberPlay:
    if lies:
        raise InputError(
            f"this strategy is only for games without lies. Leave out {wording.option('lies')}.",
            "hide-and-seek",
        )
    return FixedNumberPlay(n + 1)

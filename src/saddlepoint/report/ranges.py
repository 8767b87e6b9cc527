"""A convex set of mixes, described by the range of each probability."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from saddlepoint.core.number_text import brief_text
from saddlepoint.core.text import listed
from saddlepoint.results.equilibria import Distribution

_MOST_VARYING = 24  # moves; the corners of more are not worked out
_MOVES_SHOWN = 12


@dataclass(frozen=True)
class Ranges:
    lows: Distribution
    highs: Distribution

    @classmethod
    def around(cls, mixes: Sequence[Distribution]) -> "Ranges":
        by_move = list(zip(*mixes, strict=True))
        return cls(tuple(map(min, by_move)), tuple(map(max, by_move)))

    def corners(self, most: int) -> set[Distribution] | None:
        """Those of all the mixes within the ranges, unless there are more than so many."""
        varying = [k for k, (low, high) in enumerate(zip(self.lows, self.highs, strict=True)) if low < high]
        if len(varying) > _MOST_VARYING:
            return None
        found = set() if varying else {self.lows}
        for last in varying:
            for corner in self._filled(
                self.lows, 1 - sum(self.lows, Fraction(0)), [k for k in varying if k != last], last
            ):
                found.add(corner)
                if len(found) > most:
                    return None
        return found

    def _filled(
        self, mix: Distribution, left: Fraction, moves: list[int], last: int
    ) -> Iterator[Distribution]:
        """Each of these moves stays at its low or goes to its high, and the last takes what is left."""
        if not 0 <= left <= sum(self.highs[k] - self.lows[k] for k in (*moves, last)):
            return
        move, *rest = moves or [last]
        more = self.highs[move] - mix[move] if moves else left
        raised = (*mix[:move], mix[move] + more, *mix[move + 1 :])
        if moves:
            yield from self._filled(mix, left, rest, last)
            yield from self._filled(raised, left - more, rest, last)
        else:
            yield raised

    def text(self, names: Sequence[str]) -> str:
        """As in `fight with probability at least 1/2, and otherwise share`. Implied bounds are left out."""
        used = [k for k, high in enumerate(self.highs) if high]
        lows, highs = {k: self.lows[k] for k in used}, {k: self.highs[k] for k in used}
        for k in reversed(used):
            if highs[k] >= 1 - sum(lows.values()) + lows[k] and (lows[k] < highs[k] or k == used[-1]):
                highs[k] = Fraction(1)
                if lows[k] <= 1 - sum(highs.values()) + 1 and not any(self.lows[j] == 0 for j in used):
                    lows[k] = Fraction(0)
        bound = [
            f"{names[k]} with probability {_range_text(lows[k], highs[k])}"
            for k in used
            if lows[k] or highs[k] < 1
        ]
        free = [names[k] for k in used if not lows[k] and highs[k] == 1]
        rest = "any mix of " * (len(free) > 1) + listed(free, _MOVES_SHOWN) if free else ""
        if not bound:
            return rest
        return listed(bound, _MOVES_SHOWN) + f", and otherwise {rest}" * bool(rest)


def _range_text(low: Fraction, high: Fraction) -> str:
    if low == high:
        return brief_text(low)
    if low and high < 1:
        return f"from {brief_text(low)} to {brief_text(high)}"
    return f"at least {brief_text(low)}" if low else f"at most {brief_text(high)}"

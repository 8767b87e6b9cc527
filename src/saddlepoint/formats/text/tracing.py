"""Following one letter through a game's formulas.

The game is read as usual, with the letter set to a long, unremarkable fraction. Each number that then
depends on the letter is noted together with its formula, so no reader needs arithmetic on formulas.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction

from saddlepoint.core import limits, wording
from saddlepoint.core.numbers import rational, reduced
from saddlepoint.exact.formulas import LETTER, Formula, total
from saddlepoint.exact.grid import Index
from saddlepoint.exact.ratios import Ratios, distinct_rows
from saddlepoint.formats.text.spans import Span

_OPERATIONS: dict[str, Callable[[Formula, Formula], Formula]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


class Improbable(BaseException):
    """A probability is negative at this sample. It is no Exception, so that no reader words it as a fault."""


@dataclass
class Trace:
    letter: str
    sample: Fraction
    formulas: dict[Fraction, Formula] = field(default_factory=dict)
    """By their values. No constant is among them."""
    probabilities: set[Formula] = field(default_factory=set)
    divisors: set[Formula] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._note(LETTER)

    def formula(self, value: Fraction) -> Formula:
        return self.formulas.get(value) or Formula.of(value)

    def step(self, sign: str, left: Ratios, right: Ratios, span: Span) -> None:
        """Note the results of one operation."""
        if sign not in _OPERATIONS:
            self.refuse(right, span)
            if sign != "^":
                self.refuse(left, span)
                return
        for a, b in self._pairs(left, right):
            if sign == "/" or (sign == "^" and b < 0):
                self.divisors.add(self.formula(b if sign == "/" else a))
            if sign == "^" and b.denominator == 1:
                limits.DEGREE.check(abs(int(b)) * self.formula(a).degree, f"this power of {self.letter}")
                self._note(self.formula(a) ** int(b))
            elif sign != "^" and (b or sign != "/"):
                self._note(_OPERATIONS[sign](self.formula(a), self.formula(b)))

    def averages(self, payoffs: Ratios, weights: Ratios, cells: Index) -> None:
        """Note each cell's weighted sum."""
        limits.TRACED.check(len(cells), f"the game in {self.letter}")
        terms = defaultdict(list)
        for k, cell in enumerate(cells.tolist()):
            terms[cell].append(self.formula(payoffs.at(k)) * self.formula(weights.at(k)))
        for own in terms.values():
            self._note(total(own))

    def refuse(self, numbers: Ratios, span: Span, role: str = "") -> None:
        """Raise if these depend on the letter."""
        if self._pairs(numbers, numbers):
            role = role or "min, max, abs, a comparison or an exponent"
            raise span.error(
                f"this depends on {self.letter}, so with {wording.option('vary')} it cannot stand in {role}. "
                f"Payoffs and probabilities may add, subtract, multiply and divide by {self.letter}."
            )

    def lottery(self, odds: Sequence[Fraction], mover: Span) -> None:
        if (whole := total(map(self.formula, odds))).degree > 0:
            text = Formula(whole.top, whole.bottom, self.letter).text(times="", power="^")
            raise mover.error(
                f"the probabilities add up to {text}. Make them add up to 1 for every {self.letter}."
            )
        self.probabilities.update(self.formulas[share] for share in odds if share in self.formulas)
        if any(share < 0 and share in self.formulas for share in odds):
            raise Improbable

    def _pairs(self, left: Ratios, right: Ratios) -> list[tuple[Fraction, Fraction]]:
        """The distinct ones that depend on the letter."""
        count = max(part.size for side in (left, right) for part in (side.tops, side.bottoms))
        limits.TRACED.check(count, f"the game in {self.letter}")
        (firsts, a), (seconds, b) = left.distinct(count), right.distinct(count)
        pairs = ((firsts[a[k]], seconds[b[k]]) for k in distinct_rows([a, b], count)[0].tolist())
        return [pair for pair in pairs if not self.formulas.keys().isdisjoint(pair)]

    def _note(self, formula: Formula) -> None:
        limits.DEGREE.check(formula.degree, f"this formula in {self.letter}")
        if formula.degree > 0:
            value = reduced(formula.at(rational(self.sample)))
            self.formulas |= {value: formula, -value: -formula}


tracing: ContextVar[Trace | None] = ContextVar("tracing", default=None)

"""Cells that hold formulas, and the one place where such a formula becomes a number."""

import re
import unicodedata
from collections.abc import Container, Iterator
from contextlib import suppress
from enum import IntEnum
from fractions import Fraction

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.number_text import exact_text
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.table.numbers import SHORTENED
from saddlepoint.formats.table.numerals import (
    is_date,
    is_formula,
    is_number,
    is_payoff,
    is_placeholder,
    letter_in,
    unbolded,
)
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.text.evaluation import Scope, given_numbers
from saddlepoint.formats.text.spans import Span, suggestion
from saddlepoint.formats.text.syntax import LONGEST, NAME, Term, parse

_EXPONENT = re.compile(r"(?<![\w.])([\d.]++)([eE])([-+−]\d++)")


class Kind(IntEnum):
    """What a cell holds. One with several payoffs has the highest kind among them."""

    NUMBER = 0
    FORMULA = 1
    UNSET = 2
    """A formula with a letter that has no value."""
    WORD = 3


class Letters:
    """The numbers that the user has set, for all the tables of one game."""

    def __init__(self, options: Options) -> None:
        self._scope, self._has_decimal_comma = Scope(given_numbers(options.set)), options.decimal == "comma"
        self._kinds: dict[str, Kind] = {}
        self._values: dict[str, Fraction] = {}

    def value(self, formula: str) -> Fraction:
        if formula not in self._values:
            if self.kind(formula) == Kind.UNSET:
                raise InputError(self.no_value(formula))
            self.check_exponents(formula)
            self._values[formula] = self._scope.numbers(self._span(formula)).at(0)
        return self._values[formula]

    def check_exponents(self, cell: str, stored: Container[str] = ()) -> None:
        """Once e is set, `2e-1` has two readings, unless it came as a number."""
        for part in self.payoffs(cell):
            for found in () if part in stored else _EXPONENT.finditer(part):
                if found[2] in self._scope.given:
                    raise InputError(
                        f"{quoted(found[0])} could be one number, or hold the letter {found[2]}. Write "
                        f"{found[1]}*10^({found[3]}) for the number, or {found[1]}*{found[2]}{found[3]}."
                    )

    def number_text(self, payoff: str) -> str:
        """A formula's value has a sign, so that it never passes for a label or for the table's size."""
        if is_number(payoff):
            return payoff
        value = self.value(payoff)
        return "+" * (value >= 0) + exact_text(value)

    def finished(self) -> list[str]:
        """The note on what was set, once all of it has proved to be in use."""
        self._scope.check_used()
        settings = self._scope.settings()
        return [f"with {listed(settings, len(settings))}"] if settings else []

    def payoffs(self, cell: str) -> list[str]:
        """The cell's payoff for each player, or its only one."""
        if "," not in cell and ";" not in cell:
            return [unbolded(cell)]
        span = Span.of(unbolded(cell)).without_brackets()
        parts = span.split(";")
        if len(parts) == 1:
            parts = span.split(r",(?!\d)|(?<!\d)," if self._has_decimal_comma else ",")
        return [unbolded(part.text) for part in parts] if parts[1:] else [unbolded(cell)]

    def kind(self, cell: str) -> Kind:
        if cell not in self._kinds:
            is_short = 0 < len(cell) <= 4 * LONGEST
            parts = map(self._kind, self.payoffs(cell)) if is_short else [Kind.WORD]
            self._kinds[cell] = Kind.NUMBER if is_payoff(cell) else max(parts)
        return self._kinds[cell]

    def is_name(self, cell: str) -> bool:
        """Whether the cell is a bare name, as a label would be."""
        return bool(re.fullmatch(NAME, unbolded(cell)))

    def names(self, cell: str) -> list[str]:
        """The names in a cell's formulas, with those apart that are written together, as in `pq`."""
        names = (name for part in self.payoffs(cell) for name in self._names(part) or ())
        return list(dict.fromkeys(one for name in names for one in self._apart(name)))

    def unset(self, cell: str) -> list[str]:
        return [name for name in self.names(cell) if name not in self._scope.given]

    def no_value(self, cell: str) -> str:
        """The cause, and the fix."""
        unset = self.unset(cell)
        name, noun = unset[0], "letter" if len(unset[0]) == 1 else "name"
        fault = f"is a {noun}" if name == cell else f"holds the {noun} {name}"
        fix = wording.use("set", ",".join(f"{one}=1" for one in unset))
        fix = f"To give it a value such as 1, {fix}.{suggestion(name, self._scope.given)}"
        if len(unset) == 1 and not self._scope.trace:
            fix += f" To solve for all its values, {wording.use('vary', name)}."
        return f"{quoted(cell)} {fault}, which has no value. {fix}"

    def _kind(self, payoff: str) -> Kind:
        if is_number(payoff):
            return Kind.NUMBER
        if is_placeholder(payoff) or is_date(payoff):
            return Kind.WORD
        if (found := self._names(payoff)) is None:  # the parser will say what is wrong with `1/2x`
            return (
                Kind.FORMULA if is_formula(payoff) and letter_in(payoff) in self._scope.given else Kind.WORD
            )
        names, given = [one for name in found for one in self._apart(name)], self._scope.given
        if all(name in given for name in names):
            return Kind.FORMULA if given else Kind.WORD
        if SHORTENED.search(payoff):
            return Kind.WORD
        has_signs = not self.is_name(payoff) and bool(re.search(r"[-+*/^−]", payoff))
        is_sum = has_signs and (any(name in given for name in names) or re.match(r"[-−(]*+\d++[-+*]", payoff))
        form = r".(?:_?\d|_\w)?'*" if has_signs else "."
        is_short = all(name in given or re.fullmatch(form, name) for name in names)
        return Kind.UNSET if is_sum or is_short else Kind.WORD

    def _apart(self, name: str) -> list[str]:
        given = self._scope.given
        return list(name) if name not in given and all(letter in given for letter in name) else [name]

    def _names(self, formula: str) -> list[str] | None:
        """None if it is no formula."""
        with suppress(SaddlepointError):
            terms = list(_terms(parse(self._span(formula))))
            if all(term.kind != "word" for term in terms):
                return [term.value for term in terms if term.kind == "name"]
        return None

    def _span(self, formula: str) -> Span:
        """Without LaTeX's markup, or a best response's star."""
        text = re.sub(r"_\{(\w++)\}", r"_\1", formula.removesuffix("*"))
        text = re.sub(r"\\([A-Za-z]++)", lambda found: f" {self._command(found[1])} ", text)
        return Span.of(re.sub(r"(?<=\d),(?=\d)", ".", text) if self._has_decimal_comma else text)

    def _command(self, name: str) -> str:
        with suppress(KeyError):
            case = "CAPITAL" if name[0].isupper() else "SMALL"
            greek = unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('MBDA', 'MDA')}")
            return name if name in self._scope.given else greek
        return "*" if name in ("cdot", "times") else name


class AnyLetters(Letters):
    """Shows whether values for its letters are all that a table lacks."""

    def value(self, formula: str) -> Fraction:
        return Fraction(1)


def _terms(term: Term) -> Iterator[Term]:
    yield term
    for part in term.parts:
        yield from _terms(part)

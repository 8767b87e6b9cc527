"""Evaluating formulas exactly, at many points at once."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, LimitError, error_context
from saddlepoint.core.number_text import exact_text
from saddlepoint.core.text import quoted
from saddlepoint.exact.grid import Index
from saddlepoint.exact.ratios import Flags, Ratios
from saddlepoint.formats.text.names import Names, Variable
from saddlepoint.formats.text.spans import Span
from saddlepoint.formats.text.syntax import DEEPEST, NAME, Term, parse
from saddlepoint.formats.text.tracing import tracing

_NONE = np.zeros(1, np.intp)
_TESTS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}


class Value(NamedTuple):
    """At each point a number, or else the word whose code is not 0, unless the fault's code is not 0.

    A fault counts only if it gets into the result, so the branch that `if` leaves out may divide by zero.
    """

    numbers: Ratios
    words: Index = _NONE
    faults: Index = _NONE

    def take(self, places: Index) -> "Value":
        words, faults = (codes if codes.size == 1 else codes[places] for codes in self[1:])
        return Value(self.numbers.take(places), words, faults)


class Scope(Names):
    """Evaluates formulas at the points that the choices so far lead to."""

    def __init__(self, given: Mapping[str, Fraction]) -> None:
        super().__init__(given)
        self.explain: Callable[[int], str] = lambda _: ""
        """What holds at a point, as the end of a sentence."""
        self._faults: list[tuple[Span, str]] = []
        self._known: dict[str, Value | None] = {}
        self._depth = 0
        self.trace = tracing.get()

    def advance(self, parents: Index, name: str, variable: Variable) -> None:
        """Go on to the points after a choice. Each continues the point that `parents` gives."""
        self.variables = {old: Variable(one.moves, one.made[parents]) for old, one in self.variables.items()}
        self.variables[name], self._known = variable, {}
        self.later.pop(name, None)

    def value(self, span: Span) -> Value:
        return self._checked(self._evaluate(self._parsed(span)))

    def numbers(self, span: Span) -> Ratios:
        return self._checked(self._numeric(self._parsed(span))).numbers

    def fixed(self, span: Span) -> Ratios:
        """Numbers that shape the game, and so may not depend on a letter that varies."""
        return self.plain(self.numbers(span), span, "a move or a range")

    def plain(self, numbers: Ratios, span: Span, role: str = "") -> Ratios:
        if self.trace:
            self.trace.refuse(numbers, span, role)
        return numbers

    def settings(self) -> list[str]:
        varied = self.trace and self.trace.letter
        return [f"{name} = {exact_text(value)}" for name, value in self.given.items() if name != varied]

    def _parsed(self, span: Span) -> Term:
        return parse(span, [word for word in self.words if not re.fullmatch(NAME, word)])

    def _checked(self, value: Value) -> Value:
        if value.faults.any():
            span, cause = self._faults[value.faults[point := int(np.flatnonzero(value.faults)[0])] - 1]
            raise span.error(cause.replace("{when}", self.explain(point)))
        return value

    def _faulty(self, faults: Index, flags: Flags, span: Span, cause: str) -> Index:
        if not flags.any():
            return faults
        self._faults.append((span, cause))
        return _first(faults, flags * len(self._faults))

    def _numeric(self, term: Term) -> Value:
        value = self._evaluate(term)
        example = next((word for word, code in self.words.items() if code == value.words.max()), "")
        cause = "this is a word{when}, and a number is needed."
        cause += f" Compare it, as in ({term.span.text} = {example})." * (
            term.value in self.variables if term.kind == "name" else 0
        )
        return Value(value.numbers, _NONE, self._faulty(value.faults, value.words != 0, term.span, cause))

    def _evaluate(self, term: Term) -> Value:
        self._depth += 1
        try:
            if self._depth > 4 * DEEPEST:
                raise term.span.error("the definitions nest past the limit. Write some of them out.")
            return self._apply(term)
        except LimitError as error:
            raise (error if error.place else error.within(term.span.place)) from None
        finally:
            self._depth -= 1

    def _apply(self, term: Term) -> Value:
        match term.kind:
            case "number":
                return Value(Ratios.of(term.value))
            case "name" | "word":
                return self._named(term)
            case "compare":
                return self._comparison(term)
            case "if":
                condition = self._numeric(term.parts[0])
                holds = self.plain(condition.numbers, term.parts[0].span).tops != 0
                yes, no = map(self._evaluate, term.parts[1:])
                words, faults = (
                    np.where(holds, a, b) if a.any() or b.any() else _NONE
                    for a, b in zip(yes[1:], no[1:], strict=True)
                )
                return Value(yes.numbers.where(holds, no.numbers), words, _first(condition.faults, faults))
        self._check_factors(term)
        first, *others = map(self._numeric, term.parts)
        numbers, faults = first.numbers, first.faults
        if not others:
            if term.kind != "minus":
                self.plain(numbers, term.parts[0].span)
            if term.kind == "not":
                return Value(Ratios.whole(numbers.tops == 0), _NONE, faults)
            return Value(
                Ratios(abs(numbers.tops), numbers.bottoms) if term.kind == "abs" else -numbers, _NONE, faults
            )
        signs = term.value or [term.kind] * len(others)
        for sign, part, other in zip(signs, term.parts[1:], others, strict=True):
            numbers, faults = self._step(sign, Value(numbers, _NONE, faults), other, part.span, term.span)
        return Value(numbers, _NONE, faults)

    def _step(self, sign: str, left: Value, right: Value, span: Span, whole: Span) -> tuple[Ratios, Index]:
        a, b, faults = left.numbers, right.numbers, _first(left.faults, right.faults)
        if self.trace:
            self.trace.step(sign, a, b, span if sign in "+-*/^" else whole)
        match sign:
            case "+" | "-" | "*":
                return a + b if sign == "+" else a - b if sign == "-" else a * b, faults
            case "/":
                cause = "this divides by zero{when}. Treat that case apart, as in 1/x if x != 0 else 0."
                return a * b.inverse(), self._faulty(faults, b.tops == 0, span, cause)
            case "^":
                cause = "this exponent is no whole number{when}, so the result would not be exact."
                faults = self._faulty(faults, b.tops % b.bottoms != 0, span, cause)
                cause = "a negative power of 0 divides by zero{when}."
                return a.power(b.floor()), self._faulty(faults, (a.tops == 0) & (b.tops < 0), span, cause)
            case "min" | "max":
                return a.where((a.compare(b) < 0) == (sign == "min"), b), faults
        is_open = (a.tops != 0) == (sign == "and")  # where the right side decides
        truth = np.where(is_open, b.tops != 0, sign == "or")
        return Ratios.whole(truth), _first(left.faults, right.faults * is_open)

    def _comparison(self, term: Term) -> Value:
        read = self._evaluate if set(term.value) <= {"=", "!="} else self._numeric
        values, holds = list(map(read, term.parts)), np.ones(1, bool)
        for part, value in zip(term.parts, values, strict=True):
            self.plain(value.numbers, part.span)
        for k, sign in enumerate(term.value):
            self._check_possible(term.parts[k], term.parts[k + 1])
            self._check_possible(term.parts[k + 1], term.parts[k])
            a, b = values[k : k + 2]
            holds = holds & _TESTS[sign](np.where(a.words == b.words, a.numbers.compare(b.numbers), 1), 0)
        return Value(Ratios.whole(holds), _NONE, reduce(_first, (value.faults for value in values)))

    def _named(self, term: Term) -> Value:
        name = term.value
        if name in self.words and (term.kind == "word" or self._is_word(name)):
            return Value(Ratios.of(0), np.array([self.words[name]]))
        if term.kind == "word" or not self._is_known(name):
            if term.kind == "word" or not (names := self._run(name)):
                raise self._unknown(term)
            factors = tuple(term._replace(value=one) for one in names)
            return self._evaluate(Term("product", term.span, factors, ["*"] * (len(names) - 1)))
        if name in self.later:
            raise term.span.error(f"{name} is not chosen until line {self.later[name]}. Put that line first.")
        if name not in self._known:
            self._known[name] = None
            self._known[name] = self._looked_up(name)
        if (value := self._known[name]) is None:
            raise term.span.error(f"{name} is defined by itself. Define it by other names.")
        return value

    def _looked_up(self, name: str) -> Value:
        if name in self.variables:
            moves, made = self.variables[name]
            words = np.array([self.words[move] if isinstance(move, str) else 0 for move in moves])
            numbers = Ratios.of(*(0 if isinstance(move, str) else move for move in moves))
            return Value(numbers, words if words.any() else _NONE).take(made)
        if name in self.given:
            self.used.add(name)
            return Value(Ratios.of(self.given[name]))
        return self._evaluate(self._parsed(self.definitions[name]))


def _first(faults: Index, others: Index) -> Index:
    return np.where(faults != 0, faults, others) if others.any() else faults


def given_numbers(settings: tuple[tuple[str, str], ...]) -> dict[str, Fraction]:
    """The numbers of the `set` option."""
    with error_context(wording.option("set")):
        if word := next((text for _, text in settings if re.search(rf"(?<!\d){NAME}", text)), None):
            raise InputError(f"{quoted(word)} is not a number. Write one like 3, -0.5 or 2/7.")
        return {name: Scope({}).numbers(Span.of(text)).at(0) for name, text in settings}

"""Evaluating formulas exactly, at many points at once."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, LimitError, SaddlepointError, error_context
from saddlepoint.core.text import listed, quoted
from saddlepoint.exact.grid import Index
from saddlepoint.exact.ratios import Flags, Ratios
from saddlepoint.formats.text.spans import Span, suggestion
from saddlepoint.formats.text.syntax import DEEPEST, NAME, Term, parse

_NONE = np.zeros(1, np.intp)
_TESTS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
_LONGEST_RUN = 20  # characters in names that are written together, as in pq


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


class Variable(NamedTuple):
    """A choice. `made` has the index in `moves` of what was chosen, at each point."""

    moves: list[Fraction | str]
    made: Index


class Scope:
    """The names that formulas may use.

    Attributes:
        given: The numbers that the user has set. Each replaces any definition of its name.
        definitions: The formulas that `Let` has named.
        variables: The choices so far.
        later: The names of the choices still to come, with their lines.
        used: The names of `given` that a formula has needed.
    """

    def __init__(self, given: Mapping[str, Fraction]) -> None:
        self.given, self.definitions, self.used = given, dict[str, Span](), set[str]()
        self.variables, self.later = dict[str, Variable](), dict[str, int]()
        self.words: dict[str, int] = {}
        self.explain: Callable[[int], str] = lambda _: ""
        """What holds at a point, as the end of a sentence."""
        self._faults: list[tuple[Span, str]] = []
        self._known: dict[str, Value | None] = {}
        self._depth = 0

    def advance(self, parents: Index, name: str, variable: Variable) -> None:
        """Go on to the points after a choice. Each continues the point that `parents` gives."""
        self.variables = {old: Variable(one.moves, one.made[parents]) for old, one in self.variables.items()}
        self.variables[name], self._known = variable, {}
        self.later.pop(name, None)

    def value(self, span: Span) -> Value:
        return self._checked(self._evaluate(self._parsed(span)))

    def numbers(self, span: Span) -> Ratios:
        return self._checked(self._numeric(self._parsed(span))).numbers

    def is_number(self, name: str) -> bool:
        return name in self.given or name in self.definitions

    def check_used(self) -> None:
        """Refuse a number that was set for nothing, since its name is likely misspelt."""
        if unused := [name for name in self.given if name not in self.used | self.definitions.keys()]:
            names = [*self.definitions, *self.used]
            fix = suggestion(unused[0], names) or (f" It has {listed(names)}." if names else " Leave it out.")
            raise Span.of(unused[0]).error(f"the game has no such number.{fix}").within(wording.option("set"))

    def code(self, word: str) -> int:
        return self.words.setdefault(word, len(self.words) + 1)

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
                holds, (yes, no) = condition.numbers.tops != 0, map(self._evaluate, term.parts[1:])
                words, faults = (
                    np.where(holds, a, b) if a.any() or b.any() else _NONE
                    for a, b in zip(yes[1:], no[1:], strict=True)
                )
                return Value(yes.numbers.where(holds, no.numbers), words, _first(condition.faults, faults))
        first, *others = (self._numeric(part) for part in self._factors(term))
        numbers, faults = first.numbers, first.faults
        if not others:
            if term.kind == "not":
                return Value(Ratios.whole(numbers.tops == 0), _NONE, faults)
            return Value(
                Ratios(abs(numbers.tops), numbers.bottoms) if term.kind == "abs" else -numbers, _NONE, faults
            )
        signs = term.value or [term.kind] * len(others)
        for sign, part, other in zip(signs, term.parts[1:], others, strict=True):
            numbers, faults = self._step(sign, Value(numbers, _NONE, faults), other, part.span)
        return Value(numbers, _NONE, faults)

    def _factors(self, term: Term) -> tuple[Term, ...]:
        """Names that are written together are multiplied, but a power or a divisor may take in only some."""
        after_slash = (
            [b for sign, b in zip(term.value, term.parts[1:], strict=True) if sign == "/"]
            if term.kind == "product"
            else []
        )
        for part in term.parts if term.kind == "^" else after_slash:
            is_bare = (
                part.span.line[part.span.start - 1 : part.span.start] != "("
                or part.span.line[part.span.end : part.span.end + 1] != ")"
            )
            if (
                part.kind == "name"
                and is_bare
                and not self._is_known(part.value)
                and (names := self._run(part.value))
            ):
                raise part.span.error(
                    f"this could be grouped in two ways. Write {' * '.join(names)}, in brackets if they go "
                    "together."
                )
        for name, argument in pairwise(term.parts) if term.kind == "product" else ():
            definition = self.definitions.get(name.value) if name.kind == argument.kind == "name" else None
            is_call = name.span.line[name.span.end : argument.span.start] == "("
            if definition and is_call and argument.value in re.findall(NAME, definition.text):
                raise name.span.error(
                    f"this is no function. Write just {name.value} for its value, or use * to multiply."
                )
        return term.parts

    def _step(self, sign: str, left: Value, right: Value, span: Span) -> tuple[Ratios, Index]:
        a, b, faults = left.numbers, right.numbers, _first(left.faults, right.faults)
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
        for k, sign in enumerate(term.value):
            self._check_possible(term.parts[k], term.parts[k + 1])
            self._check_possible(term.parts[k + 1], term.parts[k])
            a, b = values[k : k + 2]
            holds = holds & _TESTS[sign](np.where(a.words == b.words, a.numbers.compare(b.numbers), 1), 0)
        return Value(Ratios.whole(holds), _NONE, reduce(_first, (value.faults for value in values)))

    def _check_possible(self, choice: Term, other: Term) -> None:
        """A choice among words never equals a number, nor another choice's word."""
        if choice.kind != "name" or choice.value not in self.variables:
            return
        moves = self.variables[choice.value].moves
        is_word = other.kind == "word" or (other.kind == "name" and self._is_word(other.value))
        is_number = other.kind == "number" and all(isinstance(move, str) for move in moves)
        if other.kind == "name" and other.value in self.variables:
            own, theirs = (
                {move for move in one if isinstance(move, str)}
                for one in (moves, self.variables[other.value].moves)
            )
            alike = {word.casefold() for word in own} & {word.casefold() for word in theirs}
            if own and theirs and len(own & theirs) < max(len(alike), 1):
                raise other.span.error(
                    f"the moves of {choice.value} and {other.value} are not spelt alike, so they cannot be "
                    "equal. Spell them alike, with the same capitals."
                )
        if is_number or (is_word and other.value not in moves):
            options = listed([str(move) for move in moves[:20]], 8, "or")
            raise other.span.error(f"{choice.value} is never {quoted(other.span.text)}. It is {options}.")

    def _is_word(self, name: str) -> bool:
        return name in self.words and not (self.is_number(name) or name in self.variables)

    def _is_known(self, name: str) -> bool:
        return self.is_number(name) or name in self.variables or name in self.later or name in self.words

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

    def _run(self, text: str) -> list[str]:
        """The names that make up the text, if there is just one way. Otherwise none."""
        ways: list[list[list[str]]] = [[[]]]
        for end in range(1, len(text) + 1 if len(text) <= _LONGEST_RUN else 0):
            starts = (k for k in range(end) if self._is_known(text[k:end]) and not self._is_word(text[k:end]))
            ways.append([[*way, text[k:end]] for k in starts for way in ways[k]][:2])
        return ways[-1][0] if len(ways[-1]) == 1 else []

    def _unknown(self, term: Term) -> SaddlepointError:
        name, names = term.value, [*self.variables, *self.later, *self.definitions, *self.given, *self.words]
        if (
            term.span.line[term.span.end : term.span.end + 1] == "("
            and len(name) > 2
            and not suggestion(name, names)
        ):
            return term.span.error(f"there is no function {name}. A formula may use min, max and abs.")
        define = f"add a line such as Let {name} = 1, or " * bool(term.span.number)
        fix = suggestion(name, names) or f" If it is a number, {define}{wording.use('set', f'{name}=1')}."
        return term.span.error(f"{quoted(name)} has no value.{fix}")


def _first(faults: Index, others: Index) -> Index:
    return np.where(faults != 0, faults, others) if others.any() else faults


def given_numbers(settings: tuple[tuple[str, str], ...]) -> dict[str, Fraction]:
    """The numbers of the `set` option."""
    with error_context(wording.option("set")):
        if word := next((text for _, text in settings if re.search(rf"(?<!\d){NAME}", text)), None):
            raise InputError(f"{quoted(word)} is not a number. Write one like 3, -0.5 or 2/7.")
        return {name: Scope({}).numbers(Span.of(text)).at(0) for name, text in settings}

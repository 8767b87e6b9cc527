"""Parsing a formula into its terms. Nothing in it is ever run as Python."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any, NamedTuple

from saddlepoint.core.errors import SaddlepointError
from saddlepoint.core.numbers import fraction, parse_ratio
from saddlepoint.core.text import quoted
from saddlepoint.formats.text.spans import QUOTED, Span

LONGEST, DEEPEST = 2000, 30  # characters, and brackets or other terms within one another
FUNCTIONS = ("min", "max", "abs")
KEYWORDS = ("and", "or", "not", "if", "then", "else", "otherwise", "mod", *FUNCTIONS)
_FRACTIONS, _RAISED = "¼-¾⅐-⅞", "⁰¹²³⁴-⁹"
NAME = rf"[^\W\d{_RAISED}{_FRACTIONS}][^\W{_RAISED}{_FRACTIONS}]*+'*+"
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "**": "^", "otherwise": "else"}
_SPELLINGS |= {"[": "(", "]": ")", "{": "(", "}": ")", "⩽": "<=", "⩾": ">=", "mod": "%"}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_NUMBER = r"[$€£]?(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?%?"


class Term(NamedTuple):
    """`kind` is "number", "name", "word", "sum", "product", "compare", a keyword, "minus" or "^".

    A number, a name and a quoted word have a `value`. The next three kinds have the signs between their
    parts as that. The parts of "if" are the condition and the two branches.
    """

    kind: str
    span: Span
    parts: tuple["Term", ...] = ()
    value: Any = None


def unquoted(span: Span) -> str:
    """A name, which may stand in double quotes with JSON's escapes."""
    if not re.fullmatch(QUOTED, span.text):
        return " ".join(span.text.split())
    try:
        return str(json.loads(span.text, strict=False))
    except ValueError:
        return span.text[1:-1]


def parse(span: Span, phrases: Collection[str] = ()) -> Term:
    """`phrases` are names with spaces or hyphens in them, each of which counts as one name."""
    if len(span.text) > LONGEST:
        raise span.error(f"the formula is past the limit of {LONGEST:,} characters. Name its parts with Let.")
    parser = _Parser(span, phrases)
    term = parser.formula()
    if parser.next.kind != "end":
        raise parser.unexpected("the end of the formula")
    return term


def _tokens(span: Span, phrases: Collection[str]) -> list[Term]:
    known = sorted((phrase for phrase in phrases if phrase in span.text), key=len, reverse=True)
    names = "|".join([*(rf"{re.escape(phrase)}(?!\w)" for phrase in known), NAME])
    pattern = (
        rf"({names})|({_NUMBER})|({QUOTED}|'[^']*+')|([{_RAISED}]++)|([{_FRACTIONS}])|[=!<>]=|<>|\*\*|\S"
    )
    tokens = []
    for found in re.finditer(pattern, span.text):
        part, text = span.part(*found.span()), found[0]
        if found[1] and text.lower() not in KEYWORDS:
            tokens.append(Term("name", part, value=text))
        elif found[2] or found[4]:
            tokens += [*[Term("^", part)] * bool(found[4]), _number(part, text.translate(_SUPERSCRIPTS))]
        elif found[5]:
            top, _, bottom = unicodedata.normalize("NFKC", text).partition("⁄")
            tokens.append(Term("number", part, value=fraction(int(top), int(bottom))))
        elif found[3]:
            tokens.append(Term("word", part, value=unquoted(part) if text[0] == '"' else text[1:-1]))
        else:
            tokens.append(Term(_SPELLINGS.get(text.lower(), text.lower()), part))
    return [*tokens, Term("end", span.part(len(span.text)))]


def _number(span: Span, text: str) -> Term:
    if re.match("0[0-9]", digits := text.strip("$€£%")):
        raise span.error("a number cannot begin with 0. Write thousands without a comma, as in 1000.")
    try:
        top, bottom = parse_ratio(digits) or (0, 1)
    except SaddlepointError as error:
        raise error.within(span.place) from None
    return Term("number", span, value=fraction(top, bottom * (100 if text.endswith("%") else 1)))


class _Parser:
    """Recursive descent, with a method for each level of precedence from the lowest."""

    def __init__(self, span: Span, phrases: Collection[str]) -> None:
        self._waiting, self._depth = _tokens(span, phrases)[::-1], 0
        self.last = self.next

    @property
    def next(self) -> Term:
        return self._waiting[-1]

    def _take(self, *kinds: str) -> str:
        if self.next.kind not in kinds:
            return ""
        self.last = self._waiting.pop()
        return self.last.kind

    def unexpected(self, wanted: str) -> SaddlepointError:
        found = "the formula ends" if self.next.kind == "end" else f"found {quoted(self.next.span.text)}"
        advice = {
            "%": " There are no remainders, but (-1)^n is 1 if n is even and -1 if it is odd.",
            "|": " For an absolute value, write abs(x).",
            ",": " Write decimals with a point, as in 0.5.",
        }
        return self.next.span.error(f"expected {wanted}, but {found}.{advice.get(self.next.kind, '')}")

    def _expect(self, kind: str, wanted: str) -> None:
        if not self._take(kind):
            raise self.unexpected(wanted)

    def _made(self, kind: str, start: Span, *parts: Term, value: Any = None) -> Term:
        return Term(kind, start.until(self.last.span), parts, value)

    def _nested(self, read: Callable[[], Term]) -> Term:
        self._depth += 1
        if self._depth > DEEPEST:
            raise self.next.span.error(f"the formula nests past the limit of {DEEPEST} levels.")
        term = read()
        self._depth -= 1
        return term

    def formula(self) -> Term:
        start = self.next.span
        if self._take("if"):
            condition = self._either()
            self._expect("then", '"then"')
            term = self._nested(self.formula)
        else:
            term = self._either()
            if not self._take("if"):
                return term
            condition = self._either()
        # A book lists cases as "a if x, b if y, c otherwise".
        is_listed = self._take(",", ";")
        if not self._take("else") and not is_listed:
            raise self.unexpected('"else" and what holds otherwise')
        otherwise = self._nested(self.formula)
        if is_listed:
            self._take("else")
        return self._made("if", start, condition, term, otherwise)

    def _chain(self, kind: str, signs: tuple[str, ...], read: Callable[[], Term]) -> Term:
        start, parts, between = self.next.span, [read()], []
        while sign := self._take(*signs):
            between.append(sign)
            parts.append(read())
        return self._made(kind, start, *parts, value=between) if between else parts[0]

    def _either(self) -> Term:
        term = self._chain("or", ("or",), lambda: self._chain("and", ("and",), self._negation))
        for before, part in pairwise(term.parts) if term.kind in ("and", "or") else ():
            if (before.kind, part.kind) == ("compare", "number"):
                raise part.span.error(
                    f"a number is no condition. Compare again, as in x = 1 {term.kind} x = 2."
                )
        return term

    def _negation(self) -> Term:
        if self._take("not"):
            return self._made("not", self.last.span, self._nested(self._negation))
        return self._chain("compare", COMPARISONS, lambda: self._chain("sum", ("+", "-"), self._product))

    def _product(self) -> Term:
        start, parts, signs = self.next.span, [self._signed()], list[str]()
        while (sign := self._take("*", "/")) or self.next.kind in ("name", "(", *FUNCTIONS):
            if not sign and signs[-1:] == ["/"] and not self._is_coefficient(parts):
                raise (
                    parts[-1]
                    .span.until(self.next.span)
                    .error(
                        "this could be one divisor, or a divisor and then a factor. Write a/(2b) or (a/2)b."
                    )
                )
            signs.append(sign or "*")
            parts.append(self._signed())
        return self._made("product", start, *parts, value=signs) if signs else parts[0]

    def _is_coefficient(self, parts: list[Term]) -> bool:
        """Whether a plain fraction stands apart before its factor, as in 1/2 x and 1/2(a + b)."""
        top = parts[-2].parts[0] if parts[-2].kind == "minus" else parts[-2]
        is_apart = self.next.kind == "(" or self.next.span.start > self.last.span.end
        return top.kind == parts[-1].kind == "number" and is_apart

    def _signed(self) -> Term:
        start = self.next.span
        if sign := self._take("+", "-"):
            term = self._nested(self._signed)
            return self._made("minus", start, term) if sign == "-" else term
        base = self._atom()
        return self._made("^", start, base, self._nested(self._signed)) if self._take("^") else base

    def _atom(self) -> Term:
        start = self.next.span
        if self._take("number", "name", "word"):
            return self.last
        if function := self._take(*FUNCTIONS):
            self._expect("(", f"a bracket after {function}")
            parts = [self._nested(self.formula)]
            while function != "abs" and self._take(","):
                parts.append(self._nested(self.formula))
            self._expect(")", "a closing bracket")
            if function != "abs" and len(parts) == 1:
                raise start.until(self.last.span).error(f"give two or more values, as in {function}(a, b).")
            return self._made(function, start, *parts)
        self._expect("(", "a number, a name or a bracket")
        term = self._nested(self.formula)
        self._expect(")", "a closing bracket")
        return term

"""The names that formulas may use, and the slips that people make with them."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from saddlepoint.core import wording
from saddlepoint.core.errors import SaddlepointError
from saddlepoint.core.text import listed, quoted
from saddlepoint.exact.grid import Index
from saddlepoint.formats.text.spans import Span, suggestion
from saddlepoint.formats.text.syntax import NAME, Term
from saddlepoint.formats.text.tracing import tracing

_LONGEST_RUN = 20  # characters in names that are written together, as in pq


class Variable(NamedTuple):
    """A choice. `made` has the index in `moves` of what was chosen, at each point."""

    moves: list[Fraction | str]
    made: Index


class Names:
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

    def is_number(self, name: str) -> bool:
        return name in self.given or name in self.definitions

    def check_used(self) -> None:
        """Refuse a number that was set for nothing, since its name is likely misspelt."""
        if unused := [name for name in self.given if name not in self.used | self.definitions.keys()]:
            names = [*self.definitions, *self.used]
            fix = suggestion(unused[0], names) or (f" It has {listed(names)}." if names else " Leave it out.")
            option = "vary" if (trace := tracing.get()) and trace.letter == unused[0] else "set"
            raise (
                Span.of(unused[0]).error(f"the game has no such number.{fix}").within(wording.option(option))
            )

    def code(self, word: str) -> int:
        return self.words.setdefault(word, len(self.words) + 1)

    def _is_word(self, name: str) -> bool:
        return name in self.words and not (self.is_number(name) or name in self.variables)

    def _is_known(self, name: str) -> bool:
        return self.is_number(name) or name in self.variables or name in self.later or name in self.words

    def _run(self, text: str) -> list[str]:
        """The names that make up the text, if there is just one way. Otherwise none."""
        ways: list[list[list[str]]] = [[[]]]
        for end in range(1, len(text) + 1 if len(text) <= _LONGEST_RUN else 0):
            starts = (k for k in range(end) if self._is_known(text[k:end]) and not self._is_word(text[k:end]))
            ways.append([[*way, text[k:end]] for k in starts for way in ways[k]][:2])
        return ways[-1][0] if len(ways[-1]) == 1 else []

    def _check_factors(self, term: Term) -> None:
        """Names that are written together are multiplied, unless they could be meant in another way."""
        bound = term.parts if term.kind == "^" else ()
        if term.kind == "product":
            bound = tuple(part for sign, part in zip(term.value, term.parts[1:], strict=True) if sign == "/")
        for part in (part for part in bound if part.kind == "name" and not self._is_known(part.value)):
            line, start, end = part.span.line, part.span.start, part.span.end
            if line[start - 1 : start] + line[end : end + 1] != "()" and (names := self._run(part.value)):
                fix = f"Write {' * '.join(names)}, in brackets if they go together."
                raise part.span.error(f"this could be grouped in two ways. {fix}")
        for name, argument in pairwise(term.parts) if term.kind == "product" else ():
            definition = self.definitions.get(name.value) if name.kind == argument.kind == "name" else None
            is_call = name.span.line[name.span.end : argument.span.start] == "("
            if definition and is_call and argument.value in re.findall(NAME, definition.text):
                raise name.span.error(
                    f"this is no function. Write just {name.value} for its value, or use * to multiply."
                )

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

"""The moves of a `chooses` line, which are a list or a range."""

import re
from fractions import Fraction

import numpy as np

from saddlepoint.core import limits
from saddlepoint.exact.grid import Index
from saddlepoint.exact.ratios import Ratios
from saddlepoint.formats.text.document import (
    check_unweighted,
    stated_odds,
    with_probability,
)
from saddlepoint.formats.text.evaluation import Scope
from saddlepoint.formats.text.spans import Span
from saddlepoint.formats.text.statements import Stage
from saddlepoint.formats.text.syntax import NAME, unquoted
from saddlepoint.rules.graph import CHANCE

_RANGE = r"(.+?)(?:\sto\s|(?<!\.)\.\.(?!\.))(.+?)(?:\s(?:by|step|in steps of)\s(.+))?"


def is_range(options: Span) -> bool:
    return bool(options.match(_RANGE)) and len(options.split(",")) == 1


def listed_moves(scope: Scope, stage: Stage) -> tuple[list[Fraction | str], list[Span]]:
    """The moves of a list, and their probabilities if it states any."""
    items = stage.options.without_brackets().split(r",\s*+(?:or|and)\s|[,;]|\sor\s")
    if len(items) > 1 and (last := items[-1].match(r"(\S++)\s++and\s++(\S++)")):
        items[-1:] = last
    if len(stage.options.split(";")) > 1 and re.search(r"\d,\d", stage.options.text):
        raise stage.options.error("write decimals with a point, and put commas between the moves.")
    written = [with_probability(item) if stage.mover == CHANCE else (item, None) for item in items]
    if (
        len(items) == 2
        and stage.options.match(r"[\[(]\s*+[-+.\d].*[\])]")
        and not any(odds for _, odds in written)
    ):
        low, high = (item.text for item in items)
        raise stage.options.error(
            f"this could be an interval, and a game needs finitely many moves. Write from {low} to "
            f"{high} "
            "by 0.1, with a step that suits, or leave out the brackets for just these two."
        )
    moves: dict[Fraction | str, None] = {}
    for span, _ in written:
        if not span or span.match(r".*(?:\.\.|…).*|[-\d].*\sto\s.*|(?:by|step) \d.*"):
            raise span.error(
                "expected a move. List them all, or give one range without commas, as in from 0 to 10 by 2."
            )
        if (move := _item(scope, span)) in moves:
            raise span.error("this move is listed twice. List each once.")
        moves[move] = None
    if len(moves) == 1 and re.fullmatch(r"[\d.]+\s*-\s*[\d.]+|[^\"]* [^\"]*", stage.options.text):
        raise stage.options.error("this is a single move. Put commas between moves, or write from 0 to 10.")
    if not (odds := stated_odds(written)) and stage.mover == CHANCE:
        check_unweighted(
            [
                span
                for move, (span, _) in zip(moves, written, strict=True)
                if isinstance(move, str) or "[" in span.text
            ]
        )
    return list(moves), odds


def _item(scope: Scope, span: Span) -> Fraction | str:
    names = re.findall(rf"(?<![\d.])(?:{NAME})|(?<=\d)(?![eE][-+]?\d){NAME}", span.text)
    if span.text[0] != '"' and all(map(scope.is_number, names)):
        return scope.fixed(span).at(0)
    if (word := unquoted(span)) in scope.later and span.text[0] != '"':
        raise span.error(f"{word} names a choice. To mean a word, put it in quotes or rename one of them.")
    scope.code(word)
    return word


def is_fixed(scope: Scope, span: Span, chosen: set[str]) -> bool:
    """Whether it surely depends on no choice. A name may be one of several that are written together."""
    texts, seen = [span.text], set[str]()
    for text in texts:
        names = {name for name in scope.definitions.keys() - seen if name in text}
        texts += [scope.definitions[name].text for name in names]
        seen |= names
    words = {word for text in texts for word in re.findall(NAME, text)} - {
        "to",
        "by",
        "step",
        "in",
        "steps",
        "of",
    }
    return not any(name in word for word in words - seen - scope.given.keys() for name in chosen)


def range_of(scope: Scope, stage: Stage) -> tuple[Ratios, Ratios, Index]:
    """For each history, the first move, the step and the number of moves."""
    *ends, by = stage.options.match(_RANGE) or [stage.options]
    (low, high), step = map(scope.fixed, ends), scope.fixed(by) if by else Ratios.of(1)
    if len(bad := np.flatnonzero(step.tops <= 0)):
        raise by.error(f"the step must be above 0{scope.explain(bad[0]) * (step.tops.size > 1)}.")
    counts = ((high - low) * step.inverse()).floor() + 1
    if len(bad := np.flatnonzero(counts <= 0)):
        when = scope.explain(bad[0]) * (counts.size > 1)
        raise stage.options.error(f"this range is empty{when}. Put its lower end first.")
    limits.PURE_STRATEGIES.check(int(counts.max()), "this range", stage.options.place)
    return low, step, counts.astype(np.intp)

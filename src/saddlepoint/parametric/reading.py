"""Reading a game with one letter left open."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError, error_context
from saddlepoint.core.game import Game
from saddlepoint.core.number_text import exact_text
from saddlepoint.core.numbers import exact, rational
from saddlepoint.core.text import quoted
from saddlepoint.exact.formulas import ONE, Formula
from saddlepoint.exact.real_line import Cell, Point, poles, zeros
from saddlepoint.formats.text.syntax import NAME
from saddlepoint.formats.text.tracing import Improbable, Trace, tracing
from saddlepoint.forms import Explicit, form_of
from saddlepoint.parametric.family import Family, Formulas
from saddlepoint.rules.graph import TreeGame
from saddlepoint.runtime.context import holding

_Settings = tuple[tuple[str, str], ...]
_SHARES = Fraction(3_141_592_653_589_793_239, 10**19 + 51), Fraction(2_718_281_828_459_045_237, 10**19 + 87)


def varied(given: object) -> tuple[str, Cell]:
    """The letter and its range, from `x`, `x=0..1` or `{"x": (0, 1)}`. Either end may be left out."""
    with error_context(wording.option("vary")):
        ends: Sequence[object] = ()
        if isinstance(given, Mapping) and len(given) == 1:
            [(letter, ends)] = given.items()
        elif found := re.fullmatch(
            r"\s*+([^=]*?)\s*+(?:=\s*+(.*?)\s*+(?:\.\.+|\sto\s)\s*+(.*?)\s*+)?", str(given)
        ):
            letter, ends = found[1].removeprefix("\\"), [end or None for end in found.groups()[1:]]
        if not (isinstance(ends, Sequence) and len(ends) == 2 and re.fullmatch(NAME, str(letter))):
            raise InputError(
                f"{quoted(given)} is not one letter, such as x, or one with a range, such as x=0..10."
            )
        low, high = (None if str(end).lstrip("+-") in ("None", "inf", "∞") else exact(end) for end in ends)
        if low is not None and high is not None and low >= high:
            raise InputError(
                f"the range must rise, as in x=0..10. For one value, use {wording.option('set')}."
            )
    return str(letter), Cell(*(None if end is None else Point.of(end) for end in (low, high)))


def read_family(read: Callable[[_Settings], Game], letter: str, span: Cell, settings: _Settings) -> Family:
    """`read` gives the game under some settings. A second reading checks the first one's formulas."""
    if letter in dict(settings):
        raise InputError(f"{letter} cannot both vary and be set. Leave one out.", wording.option("set"))
    probabilities: set[Formula] = set()
    while True:
        samples = _samples(letter, span, probabilities)
        try:
            game = _traced(read, settings, trace := Trace(letter, samples[0], probabilities=probabilities))
            again = _traced(read, settings, Trace(letter, samples[1], probabilities=probabilities))
        except Improbable:
            continue
        tree, other = (_tree(letter, one) for one in (game, again))
        outcomes: list[Formulas] = [tuple(map(trace.formula, outcome)) for outcome in tree.outcomes]
        odds = [tuple(map(trace.formula, lottery.odds)) for lottery in tree.lotteries]
        family = Family(letter, game, tree, outcomes, odds, sorted(probabilities, key=str), span, settings)
        predicted = family.tree_at(rational(samples[1]))
        if any(
            getattr(predicted, name) != getattr(other, name) for name in ("outcomes", "lotteries", "options")
        ):
            raise InputError(
                f"the payoffs could not be followed as formulas in {letter}. Give each cell once, with its "
                "own formula, and keep the letter out of the labels."
            )
        if not probabilities and all(one.degree <= 0 for outcome in outcomes for one in outcome):
            raise InputError(f"no payoff or probability depends on {letter}.", wording.option("vary"))
        return replace(family, holes=list(_holes(read, family, trace.divisors)))


def _holes(read: Callable[[_Settings], Game], family: Family, divisors: set[Formula]) -> Iterator[Formula]:
    """A division may cancel, or stand in a case that is never used, so the game is read at each root."""
    points = {point for divisor in divisors for point in zeros(divisor) if point.exact is not None}
    for point in sorted(points):
        if any(cell.holds(point) and not fault for cell, fault in family.domain):
            try:
                read((*family.settings, (family.letter, str(point))))
            except InputError:
                yield ONE / Formula(point.polynomial)


def _samples(letter: str, span: Cell, probabilities: set[Formula]) -> list[Fraction]:
    """Two long fractions at which those are all positive."""
    for cell in span.split(point for one in probabilities for point in zeros(one) + poles(one))[::2]:
        if all(map(cell.is_nonnegative, probabilities)):
            first, second = (point.near() for point in islice(cell.samples(), 2))
            return [first + (second - first) * share for share in _SHARES]
    where = " in that range" * any(span)
    raise InputError(
        f"there is no interval of {letter}{where} on which every probability lies between 0 and 1."
    )


def _traced(read: Callable[[_Settings], Game], settings: _Settings, trace: Trace) -> Game:
    with holding(tracing, trace):
        return read((*settings, (trace.letter, exact_text(trace.sample))))


def _tree(letter: str, game: Game) -> TreeGame:
    if game.is_one_shot:
        limits.TRACED.check(
            math.prod(len(sets[0].moves) for sets in game.information_sets), f"the game in {letter}"
        )
    tree = form_of(game, Explicit).as_tree()
    limits.TRACED.check(tree.plays(limits.TRACED.value + 1), f"the game in {letter}")
    return tree

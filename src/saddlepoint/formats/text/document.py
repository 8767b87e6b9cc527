"""What both styles of text share: the lines, the players, and the names that `Let` defines."""

import re
from collections.abc import Mapping
from fractions import Fraction

from saddlepoint.core.game import MOST_PLAYERS, Reading
from saddlepoint.core.number_text import exact_text
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.text.evaluation import Scope
from saddlepoint.formats.text.spans import Span, suggestion
from saddlepoint.formats.text.syntax import KEYWORDS, NAME, unquoted
from saddlepoint.formats.text.tracing import tracing
from saddlepoint.rules.graph import CHANCE

NATURE = ("nature", "chance")
AND = r",\s*+and\s|,|\sand\s|&"
_LONGEST_LINE, _MOST_DEFINITIONS = 100_000, 1000


class Document:
    """`lines` are those after the players, without comments, blank lines and definitions."""

    def __init__(self, text: str, given: Mapping[str, Fraction]) -> None:
        spans = (_content(line, number) for number, line in enumerate(re.split(r"\r*\n|[\r\v]", text), 1))
        first, *rest = filter(None, spans)
        self.header, self.players, self.scope = first, _players(first), Scope(given)
        self._seats = {name.casefold(): seat for seat, name in enumerate(self.players)}
        self._seats |= {name: seat for seat, name in enumerate(self.players)}
        self.lines = [line for line in rest if not self._defines(line)]

    def _defines(self, line: Span) -> bool:
        if not (found := line.match(r"let\s++([^:]*+)")) or self.seat_of(line.split(r"\s\[")[0]) is not None:
            return False
        for definition in found[0].split(rf"(?:[,;]|\sand\s)(?=\s*+{NAME}\s*+=(?!=))"):
            if not (sides := definition.match(r"([^=]*+)=(.*?)\.?")):
                raise definition.error("a definition has a name and its value, as in Let cost = 1.")
            self.scope.definitions[self.new_name(sides[0])] = sides[1]
            if len(self.scope.definitions) > _MOST_DEFINITIONS:
                raise definition.error(f"the game is past the limit of {_MOST_DEFINITIONS:,} definitions.")
        return True

    def new_name(self, span: Span) -> str:
        if not re.fullmatch(NAME, name := span.text) or name.lower() in KEYWORDS:
            raise span.error("this cannot be a name. Use one word, such as price or q1.")
        earlier = self.scope.later.get(name) or getattr(self.scope.definitions.get(name), "number", 0)
        if earlier:
            raise span.error(f"line {earlier} uses this name too. Give each its own.")
        return name

    def seat_of(self, span: Span) -> int | None:
        name = unquoted(span)
        usual = self._seats.get(name.casefold(), CHANCE if name.lower() in NATURE else None)
        return self._seats.get(name, usual)

    def mover(self, span: Span) -> int:
        if (seat := self.seat_of(span)) is None:
            fix = (
                suggestion(span.text, [*self.players, "Nature"])
                or f" The players are {listed(self.players)}."
            )
            raise span.error(f"there is no player {quoted(unquoted(span))}.{fix}")
        return seat

    def reading(self, style: str) -> Reading:
        self.scope.check_used()
        settings = self.scope.settings()
        return Reading(notes=(style + f" with {listed(settings)}" * bool(settings),))


def _content(line: str, number: int) -> Span:
    span = Span.of(line.lstrip("\ufeff").replace("\u200b", ""), number)
    if len(line) > _LONGEST_LINE:
        raise span.error(f"the line is past the limit of {_LONGEST_LINE:,} characters.")
    return span.split(r"^#|\s#(?![0-9])", 1)[0] if "#" in line else span


def _players(line: Span) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for part in line.split(":", 1)[1].split(AND):
        if not (name := unquoted(part)) or name in names:
            raise part.error("each player needs a name of their own, as in Players: Entrant, Incumbent.")
        if part.text.lower() in NATURE:
            raise part.error("Nature is always at hand, and gets no payoff. Leave it out of this list.")
        names[name] = None
    if len(names) == 1 and name.isdecimal() and name != "1":
        raise part.error("name each player, as in Players: A, B.")
    if len(names) > MOST_PLAYERS:
        raise line.error(f"the game is past the limit of {MOST_PLAYERS:,} players.")
    return tuple(names)


def with_probability(item: Span) -> tuple[Span, Span | None]:
    """A move, and the probability that stands after it, in round brackets or in words."""
    if found := item.match(r"([^\"(]+?)\s++with prob(?:ability|\.)?\s++(.+)"):
        return found[0], found[1]
    depth = 0
    for position, sign in reversed(list(enumerate(item.text))) if item.text.endswith(")") else ():
        if not (depth := depth + (sign == ")") - (sign == "(")):
            odds = item.part(position).without_brackets()
            named = odds.match(r"(?:p\s*+=|(?:with )?prob(?:ability|\.)?\s++=?)\s*+([\d.].*)")
            return (item.part(0, position), named[0] if named else odds) if position else (item, None)
    return item, None


def check_unweighted(moves: list[Span]) -> None:
    """Nature's moves are equally likely only if nothing in them could be meant as a probability."""
    for move in moves:
        if move.text[0] != '"' and move.match(
            r".*(?:\d?\.\d|\d/\d|[%\[(¼-¾⅐-⅞]|\bprob).*|1\s*+-\s*+[^\W\d].*"
        ):
            raise move.error(
                "this could hold a probability. Put that in round brackets after each move, as in Good "
                "(0.9). "
                "If the moves are equally likely, give each the same one."
            )


def check_total(odds: list[Fraction], spans: list[Span], mover: Span, when: str = "") -> None:
    if trace := tracing.get():
        trace.lottery(odds, mover)
    for share, span in zip(odds, spans, strict=True):
        if share < 0:
            raise span.error(f"this probability is {exact_text(share)}{when}. Make it 0 or more.")
    if (total := sum(odds, Fraction(0))) != 1:
        rest = 1 - total + odds[-1]
        fix = f"The last would have to be {exact_text(rest)}." if rest >= 0 else "Make them add up to 1."
        fix = "Write a third as 1/3, and so on." if abs(total - 1) <= Fraction(1, 100) else fix
        raise mover.error(f"the probabilities add up to {exact_text(total)}{when}, not 1. {fix}")


def stated_odds(moves: list[tuple[Span, Span | None]]) -> list[Span]:
    """The probability of each move, or none if they are equally likely."""
    stated = [odds for _, odds in moves if odds is not None]
    if stated and (bare := next((move for move, odds in moves if odds is None), None)) is not None:
        raise bare.error(
            f"this move has no probability, but others do. Write {bare.text} (1/2), or the like."
        )
    return stated

"""Outlines, which draw a tree by indentation."""

import difflib
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from saddlepoint.core import limits
from saddlepoint.core.text import counted, distinct, listed, name_key, quoted
from saddlepoint.formats.text.document import (
    Document,
    check_total,
    check_unweighted,
    stated_odds,
    with_probability,
)
from saddlepoint.formats.text.spans import QUOTED, Span
from saddlepoint.formats.text.syntax import unquoted
from saddlepoint.rules.graph import CHANCE, TreeGame
from saddlepoint.rules.states import Chance, Choice, End
from saddlepoint.rules.streams import compile_stream

_BULLET = r"(?:[-*•◦▪‣\uf0b7\uf0a7]\s++|o\t)(.+)"
_THOUSANDS = r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))"
_MOST_COMPARED = 200  # labels of one player, among which a misspelt one is looked for


@dataclass(eq=False)
class _Line:
    indent: str
    span: Span
    children: list["_Line"] = field(default_factory=list)


@dataclass
class _Set:
    """An information set, as its first node has it."""

    span: Span
    text: str
    turn: Choice
    before: tuple[str, int] | None
    """The player's last move on the way to it, and the line of the set that it was made at."""
    nodes: int = 0


def read_outline(document: Document) -> TreeGame:
    limits.NODES.check(len(document.lines), "the outline")
    reader = _Reader(document)
    turns = iter(reader.turns(_root(document.lines)))
    game = compile_stream(document.players, lambda _: (next(turns), None), None)
    views = tuple(list[Hashable](distinct(one.text for one in sets.values())) for sets in reader.sets)
    return replace(game, views=views, reading=document.reading("an outline"))


def _root(spans: list[Span]) -> _Line:
    stack: list[_Line] = []
    for span in spans:
        line = _Line(span.line[: span.start], (span.match(_BULLET) or [span])[0])
        while stack and not (line.indent.startswith(stack[-1].indent) and line.indent != stack[-1].indent):
            if len(stack) == 1:
                raise span.error(
                    f"this line is not indented under line {stack[0].span.number}, where the tree starts. "
                    "Indent each move under its mover."
                )
            stack.pop()
        if stack and (siblings := stack[-1].children) and siblings[0].indent != line.indent:
            raise span.error(
                f"the indentation is uneven: this line has {_indent_text(line.indent)}, but line "
                f"{siblings[0].span.number} has {_indent_text(siblings[0].indent)}. Line up the moves of "
                "one mover."
            )
        if stack:
            stack[-1].children.append(line)
        stack.append(line)
    return stack[0]


def _indent_text(indent: str) -> str:
    counts = Counter("tab" if sign == "\t" else "space" for sign in indent)
    return listed([counted(count, noun) for noun, count in counts.items()])


def _most_alike(label: str, others: Iterable[str]) -> str | None:
    """Another label that this one is so like that they may be meant as one. Numbers tell labels apart."""
    alike = (one for one in others if re.findall(r"\d+", one) == re.findall(r"\d+", label))
    return next(iter(difflib.get_close_matches(label[:200], alike, n=1, cutoff=0.85)), None)


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document, self.players = document, document.players
        self.sets: list[dict[str | int, _Set]] = [{} for _ in self.players]
        """For each player, the information sets by their label, or by their line if they have none."""
        self._numbers: dict[str, Fraction] = {}
        self._single: Span | None = None
        self._pair: Span | None = None
        self._doubtful: Span | None = None

    def turns(self, root: _Line) -> list[Chance | Choice | End]:
        """In depth-first order. All nodes of an information set have its first node's order of moves."""
        turns: list[Chance | Choice | End] = []
        # Each item has a line, what stands there after the move, the moves to it, and each player's last.
        waiting = [(root, root.span, "", dict[int, tuple[str, int]]())]
        while waiting:
            line, span, path, last = waiting.pop()
            if not span and len(line.children) == 1:  # the mover or the payoffs have a line of their own
                line, span = line.children[0], line.children[0].span
            if not line.children:
                turns.append(End(self._payoffs(span)))
                continue
            mover, name, label = self._mover(span, line)
            moves = self._moves(line, mover)
            if mover == CHANCE:
                turns.append(self._lottery(name, label, moves))
                order, place = list(moves), 0
            else:
                known = self._information_set(mover, name, label, tuple(moves), path, last.get(mover))
                turns.append(known.turn)
                order, place = list(map(str, known.turn.moves)), known.span.number
            for move in reversed(order):
                onward = f"{path}, {move}" if path else move
                onward = onward if len(onward) < 300 else f"... {onward[-200:]}"
                waiting.append((*moves[move][:2], onward, last | {mover: (move, place)}))
        self._check_labels()
        self._check_payoff_counts()
        return turns

    def _mover(self, span: Span, line: _Line) -> tuple[int, Span, Span | None]:
        name, label = span.match(rf"({QUOTED}|[^\[]*?)\s*+(\[.*\])?:?") or (span, span.part(0, 0))
        if self.document.seat_of(name) is None and (not name or re.match(r"[-+(.\d]", name.text)):
            raise span.error(
                f"line {line.children[0].span.number} is indented under this one, so a player's name belongs "
                "here. If the game ends here, line that one up with the other moves of its mover."
            )
        return self.document.mover(name), name, label.part(1, len(label.text) - 1) if label else None

    def _moves(self, line: _Line, mover: int) -> dict[str, tuple[_Line, Span, tuple[Span, Span | None]]]:
        """For each move, its line, what follows it, and its name and probability as they are written."""
        moves: dict[str, tuple[_Line, Span, tuple[Span, Span | None]]] = {}
        for child in line.children:
            written, *rest = child.span.split(":", 1)
            if not (rest and written):
                raise child.span.error(
                    "expected a move, a colon and what follows, as in Out: 0, 2 or In: Incumbent."
                )
            name, odds = with_probability(written) if mover == CHANCE else (written, None)
            if mover != CHANCE and (found := name.match(r"[^\"].*(\[.*\])")):
                raise found[0].error(
                    "a label goes after the colon and the next mover, as in Bet: Doubter [label]."
                )
            if mover != CHANCE and (found := name.match(r"[^\"].*(\((?:0?\.\d++|\d++/\d++|\d++%)\))")):
                raise found[0].error(
                    "this looks like a probability, but a player moves here. For a chance move, call the "
                    "mover "
                    "Nature. Otherwise put the move in quotes."
                )
            if (move := unquoted(name)) in moves:
                raise name.error(
                    f"line {moves[move][0].span.number} has this move too. Give each its own name."
                )
            moves[move] = child, rest[0], (name, odds)
        return moves

    def _lottery(
        self, name: Span, label: Span | None, moves: dict[str, tuple[_Line, Span, tuple[Span, Span | None]]]
    ) -> Chance:
        if label is not None:
            raise label.error("only a player has information sets. Leave out this label.")
        if not (spans := stated_odds([written for _, _, written in moves.values()])):
            check_unweighted([written for _, _, (written, _) in moves.values()])
            return Chance(dict.fromkeys(moves, 1))
        check_total(odds := list(map(self._number, spans)), spans, name)
        return Chance(dict(zip(moves, odds, strict=True)))

    def _information_set(
        self,
        player: int,
        name: Span,
        label: Span | None,
        moves: tuple[str, ...],
        path: str,
        before: tuple[str, int] | None,
    ) -> _Set:
        sets, text = self.sets[player], unquoted(label) if label else f"after {path}" if path else "start"
        is_exact = label and label.text.startswith('"')
        key = (text if is_exact else name_key(text)) if label else name.number
        known = sets.setdefault(key, _Set(label or name, text, Choice(player, moves, len(sets)), before))
        known.nodes, who, first = known.nodes + 1, self.players[player], known.span.number
        if set(moves) != set(known.turn.moves):
            own, other = (listed(list(map(quoted, one)), 8) for one in (moves, known.turn.moves))
            raise (label or name).error(
                f"{who} has the moves {own} here, but {other} at line {first}, in the same information set. "
                "Players know their own moves, so give both the same ones, or give them different labels."
            )
        if before != known.before:
            own, other = (
                f"played {quoted(one[0])} at line {one[1]}" if one else "not moved"
                for one in (before, known.before)
            )
            raise (label or name).error(
                f"{who} would have to forget: here they have {own}, but at line {first}, in the same "
                f"information set, they have {other}. Players remember what they knew and did, so give these "
                "different labels."
            )
        return known

    def _check_labels(self) -> None:
        """A label on one node alone changes nothing, so a slip in it would give away a secret unnoticed."""
        for sets in self.sets:
            labelled = [one for key, one in sets.items() if isinstance(key, str)][:_MOST_COMPARED]
            unlabelled = {frozenset(one.turn.moves): one for key, one in sets.items() if isinstance(key, int)}
            for one in (one for one in labelled if one.nodes == 1 and not one.span.text.startswith('"')):
                twins = {
                    other.text: other
                    for other in labelled
                    if other is not one and set(other.turn.moves) == set(one.turn.moves)
                }
                if other := _most_alike(one.text, twins):
                    raise one.span.error(
                        f"no other node has this label, but line {twins[other].span.number} has "
                        f"{quoted(other)}. "
                        "If they are one information set, spell them alike. If not, leave this label out."
                    )
                if bare := unlabelled.get(frozenset(one.turn.moves)):
                    raise one.span.error(
                        f"no other node has this label, but line {bare.span.number} has the same moves. If "
                        "they "
                        "are one information set, give both the label. If not, leave it out."
                    )

    def _number(self, span: Span) -> Fraction:
        if span.text not in self._numbers:
            self._numbers[span.text] = self.document.scope.numbers(span).at(0)
        return self._numbers[span.text]

    def _payoffs(self, span: Span) -> tuple[Fraction, ...]:
        name, count = span.split(r"\s\[")[0], len(self.players)
        is_name = not (self.document.scope.is_number(name.text) or re.match(r"[-+(.\d]", name.text))
        if not span or (is_name and self.document.seat_of(name) is not None):
            raise span.error("no moves are indented under this line. Add them, or give the payoffs here.")
        parts = (inner := span.without_brackets()).split("[,;]")
        has_thousands = bool(re.search(_THOUSANDS, span.text))
        if len(parts) != count and (len(parts), count) != (1, 2):
            fix = (
                "Write decimals with a point."
                if re.search(r"\d,\d", span.text) and len(parts) > count
                else ""
            )
            fix = "Write thousands without a comma." if has_thousands else fix or "Put commas between them."
            raise span.error(
                f"there {'is' if len(parts) == 1 else 'are'} {counted(len(parts), 'payoff')} here, but the "
                f"game has {counted(count, 'player')}. Give one for each. {fix}"
            )
        if len(parts) < count and inner.match(r"\S++\s++(?:[-+]\S|[\d.]).*"):
            raise span.error("this could be two payoffs. Put a comma between them, or spaces around a sign.")
        payoffs = tuple(map(self._number, parts))
        if count != 2:
            return payoffs
        if len(parts) == 1:
            self._single = self._single or span
            return payoffs[0], -payoffs[0]
        if has_thousands and inner is span:
            self._doubtful = self._doubtful or span
        elif sum(payoffs):
            self._pair = self._pair or span
        return payoffs

    def _check_payoff_counts(self) -> None:
        if self._doubtful and not self._pair:
            raise self._doubtful.error(
                "this could be one payoff or two. Put a space after the comma, or write thousands without "
                "one."
            )
        if self._single and self._pair:
            raise self._single.error(
                f"one payoff means a zero-sum game, but those at line {self._pair.number} do not add up to "
                "0. "
                "Give both players' payoffs here."
            )

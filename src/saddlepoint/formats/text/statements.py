"""The lines of a game in formulas: who chooses, who sees, and who gets."""

from dataclasses import dataclass, field

from saddlepoint.core.text import listed
from saddlepoint.formats.text.document import AND, Document
from saddlepoint.formats.text.spans import QUOTED, Span, suggestion
from saddlepoint.rules.graph import CHANCE

_VERBS = {
    "chooses": "chooses?|picks?|draws?",
    "sees": "sees?|observes?|learns?",
    "gets": "gets?|receives?|earns?",
}
_LINE = rf"((?:{QUOTED}|[^\"])+?)\s++(?:{'|'.join(f'({words})' for words in _VERBS.values())})\b(.*?)\.?"
_EVERYONE = ("everyone", "everybody", "all", "both")
_MOST_CHOICES = 100


@dataclass
class Stage:
    """One `chooses` line. `sights` has all that the mover has been shown by then."""

    mover: int
    line: Span
    name: str
    options: Span
    sights: list[Span] = field(default_factory=list)


def is_statement(document: Document, line: Span) -> bool:
    """The first line of an outline has only a mover, and perhaps a label."""
    return bool(line.match(_LINE)) and document.seat_of(line.split(r"\s\[|:$")[0]) is None


def read_statements(document: Document) -> tuple[list[Stage], dict[int, Span]]:
    """The choices in order of play, and each player's payoff."""
    stages, payoffs = list[Stage](), dict[int, Span]()
    sights: list[list[Span]] = [[] for _ in document.players]
    unused: dict[Span, list[int]] = {}
    for line in document.lines:
        if not (found := line.match(_LINE)):
            raise _not_a_statement(line)
        who, chooses, sees, _, rest = found
        if chooses:
            stages.append(stage := _stage(document, line, document.mover(who), rest))
            stage.sights = list(sights[stage.mover]) if stage.mover != CHANCE else []
            unused = {span: seats for span, seats in unused.items() if stage.mover not in seats}
        elif sees:
            unused[line] = seats = _seats(document, who)
            for seat in seats:
                sights[seat] += rest.split(AND)
        else:
            for seat in _seats(document, who):
                if seat in payoffs:
                    raise who.error(f"line {payoffs[seat].number} has this payoff already. Keep one of them.")
                payoffs[seat] = rest
    _check_whole(document, stages, payoffs, list(unused))
    return stages, payoffs


def _not_a_statement(line: Span) -> Exception:
    words = [word for word in line.split(r"\s+")[1:4] if suggestion(word.text, _VERBS)]
    fix = suggestion(words[0].text, _VERBS) if words else ""
    forms = '"A chooses x from 0 to 9", "B sees x", "A gets 2x" or "Let cost = 1"'
    return (words[0] if words else line).error(f"expected a line such as {forms}.{fix}")


def _seats(document: Document, who: Span) -> list[int]:
    if (seat := document.seat_of(who)) is None and who.text.lower() in _EVERYONE:
        return list(range(len(document.players)))
    if CHANCE in (seats := [document.mover(part) for part in who.split(AND)] if seat is None else [seat]):
        raise who.error("Nature only chooses. Name a player here.")
    return seats


def _stage(document: Document, line: Span, mover: int, rest: Span) -> Stage:
    if not (found := rest.match(r"(.*?)\s*+(?:\b(?:from|in)\b|∈)(.*)")) or not found[0]:
        raise rest.error(
            "expected a name for the choice and its moves, as in x from 0 to 9, or side from left, right."
        )
    scope, name = document.scope, document.new_name(found[0])
    if name in scope.given:
        raise found[0].error(f"{name} is chosen in the game, so it cannot be set.")
    scope.later[name] = line.number
    if len(scope.later) > _MOST_CHOICES:
        raise line.error(f"the game is past the limit of {_MOST_CHOICES} choices.")
    return Stage(mover, line, name, found[1])


def _check_whole(
    document: Document, stages: list[Stage], payoffs: dict[int, Span], unused: list[Span]
) -> None:
    if unused:
        raise unused[0].error(
            "this comes too late to affect any choice. Put it before the choice that it informs."
        )
    if not stages:
        raise document.header.error("nobody chooses anything. Add a line such as A chooses x from 0 to 9.")
    missing = [name for seat, name in enumerate(document.players) if seat not in payoffs]
    if missing and (len(document.players), len(missing)) != (2, 1):
        raise document.header.error(
            f"there is no payoff for {listed(missing)}. Add a line such as {missing[0]} gets "
            f"2{stages[0].name}."
        )

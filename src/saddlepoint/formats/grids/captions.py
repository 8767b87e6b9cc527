"""The captions that give the moves of the third player and of any further ones."""

import math
import re
from itertools import product

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, listed, quoted
from saddlepoint.formats.table.cells import Row, Table

Choice = tuple[str, str]
"""A player's name, which may be empty, and a move."""

_VERB = r"(?:plays?|chooses?|picks?|selects?|takes?|uses|goes|votes|bids|sets|playing|choosing)"
_CHOICE = re.compile(rf"(?:(?:if|when) )?(.+?)(?: {_VERB}:? |\s*(?::|=|→|->)\s*| [-–—] )(.+)", re.I)
_NUMBERED_PLAYER = re.compile(r"((?:player|firm) \w{1,3}),? (.+)", re.I)
_NUMBERING = re.compile(r"(?:(?:table|matrix|figure) ?[\w.]{0,4}[:.]|\(?[a-z\d]\))\s+(?=\S)", re.I)
_RUN_TOGETHER = re.compile(r"[^,]*+(?:, ?-?[\d./]++){5,}+")
_SAMPLE_LINES = 60
_FIRST_TWO = re.compile(r"(?:p|player|firm) ?[12]|(?:first|second|row|column) player", re.I)


def choices_in(caption: str, count: int) -> list[Choice]:
    text = re.sub(r"\*\*|__|[`$]|\A[#*_ ]++|[*_]\Z", "", caption[:500]).strip(" :.")
    text = text[found.end() :] if (found := _NUMBERING.match(text)) else text
    text = text[1:-1] if re.fullmatch(r"\([^()]*+\)|\[[^][]*+\]", text) else text
    choices = []
    for part in re.split(r"\s*(?:[,;]| and | & )\s*(?:and )?", text) if count > 1 else [text]:
        found = _CHOICE.fullmatch(part) or _NUMBERED_PLAYER.fullmatch(part)
        name, move = found.groups() if found else ("", part)
        name = re.sub(r"['’]s (?:move|choice|action|strategy)\Z", "", name)
        choices.append((name.strip(), re.sub(rf"\A{_VERB} (?=\S)", "", move).strip(' "“”')))
    return choices


def read_captions(captions: list[Row], count: int, table: Table) -> tuple[list[str], list[tuple[str, ...]]]:
    """The names of the `count` further players, where they are given, and the moves in each caption."""
    names, lines = list[str](), dict[tuple[str, ...], int]()
    for caption in captions:
        choices, place = choices_in(caption.text, count), table.place(caption.line)
        if len(choices) != count:
            example = ", ".join(f"Player {k + 3}: L" for k in range(count))
            cause = f"{quoted(caption.text)} gives {counted(len(choices), 'move')}, but the cells pay"
            raise InputError(f'{cause} {count + 2} players. Write a caption like "{example}".', place)
        if all(re.search(r"\d\Z", name) for name, _ in choices):
            choices.sort(key=lambda choice: (len(number := re.findall(r"\d+", choice[0])[-1]), number))
        names = names or [name for name, _ in choices]
        if len(set(names)) == count and set(names) == set(dict(choices)):
            choices.sort(key=lambda choice: names.index(choice[0]))
        for known, (name, _) in zip(names, choices, strict=True):
            if _FIRST_TWO.fullmatch(name):
                cause = (
                    f"{quoted(name)} chooses the row or the column. Give a table for each move of the last"
                )
                raise InputError(f"{cause} {'player' if count == 1 else 'players'}.", place)
            if name and known and name.casefold() != known.casefold():
                cause = f"this caption names {quoted(name)}, but the first names {quoted(known)}."
                raise InputError(f"{cause} Name the same player in each.", place)
        moves = tuple(move for _, move in choices)
        if (earlier := lines.setdefault(moves, caption.line)) != caption.line:
            cause = f"{_named(moves)} has a table already, at {table.place(earlier)}."
            raise InputError(f"{cause} Keep one, or correct a caption.", place)
    if len(lines) == 1:
        cause = f"there is only the table for {_named(next(iter(lines)))}. Add one for each other move"
        raise InputError(
            f"{cause} below it, since tables side by side are not read.", table.place(captions[0].line)
        )
    sides = [dict.fromkeys(side) for side in zip(*lines, strict=True)]
    if math.prod(map(len, sides)) > len(lines):
        missing = next(moves for moves in product(*sides) if moves not in lines)
        raise InputError(f"there is no table for {_named(missing)}. Add one.", table.place(captions[-1].line))
    return names, list(lines)


def check_cells_apart(text: str) -> None:
    """Under captions, a row such as `Up,4,4,4,0,0,0` does not show where its cells end."""
    lines = text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    rows = [number for number, line in enumerate(lines, 1) if _RUN_TOGETHER.fullmatch(line.strip())]
    captions = {choices_in(line.strip(", \r"), 1)[0] for line in lines if "," not in line.strip(", \r")}
    names = [name for name, _ in captions if name]
    if rows and len(set(names)) < len(names):
        cause = (
            "commas part both the cells and the payoffs in them. Put each cell in brackets, as in (4, 4, 4)."
        )
        raise InputError(cause, f"line {rows[0]}")


def _named(moves: tuple[str, ...]) -> str:
    return listed(list(map(quoted, moves)), last="with")

"""Game Theory Explorer's XML, in strategic form."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Reading
from saddlepoint.core.grid import Grid
from saddlepoint.core.text import distinct, numbered, quoted
from saddlepoint.formats.table.frame import Frame
from saddlepoint.formats.table.payoffs import read_payoffs
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.strategic.game import PLAYERS, TableGame, simultaneous_game

_LAYOUT = "Game Theory Explorer's XML"


@dataclass
class _Element:
    """Its tag and the names of its attributes are in lower case."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list["_Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def all(self, tag: str) -> list["_Element"]:
        return [child for child in self.children if child.tag == tag]

    def error(self, cause: str) -> InputError:
        return InputError(cause, f"line {self.line}")


def read_gte(text: str, options: Options) -> TableGame | None:
    if not (re.match(r"\s*+<", text) and re.search(r"<gte[\s>]", text, re.I)):
        return None
    if options.skip:
        raise InputError(f"moves in XML cannot be skipped. Leave out {wording.option('skip')}.")
    root = _parsed(text)
    if len(forms := root.all("strategicform")) != 1:
        raise root.error(
            "this file must hold one <strategicForm>. Export the game's strategic form, or an .efg."
        )
    form = forms[0]
    listed = [player for group in root.all("players") for player in group.all("player")]
    listed.sort(key=lambda player: player.attributes.get("playerid", ""))
    names = [player.text.strip() for player in listed]
    names = names or list(dict.fromkeys(part.attributes.get("player", "") for part in form.children))
    if len(names) != 2:
        raise form.error(f"a strategic form in XML is read only for two players, and this has {len(names)}.")
    payoffs, strategies = (_by_player(form.all(tag), names) for tag in ("payoffs", "strategy"))
    if len(payoffs) != 2:
        raise form.error("a player has no <payoffs>. Give each player a table.")
    labels = [_moves(strategies[side]) if side in strategies else [] for side in (0, 1)]
    sizes = re.findall(r"[0-9]{1,9}", form.attributes.get("size", "")) or list(map(len, labels))
    shape = list(map(int, sizes))
    if (
        len(shape) != 2
        or 0 in shape
        or any(side and len(side) != n for side, n in zip(labels, shape, strict=True))
    ):
        raise form.error('the size must count the strategies of both players, as in size="{ 2 3 }".')
    limits.CELLS.check(shape[0] * shape[1], "the table")
    sheet = Sheet(_LAYOUT)
    tables = [_table(payoffs[side], shape, sheet) for side in (0, 1)]
    moves = [distinct(side) or numbered(count) for side, count in zip(labels, shape, strict=True)]
    title = " ".join(word for part in root.all("gamedescription") for word in part.text.split())
    players = distinct(names) if all(names) else PLAYERS
    return simultaneous_game(tables, moves, players, Reading(title, (_LAYOUT,), tuple(sheet.warnings)))


def _parsed(text: str) -> _Element:
    """Entities and external references can be declared only in a DTD, so refusing it refuses them all."""
    parser, stack = expat.ParserCreate(), [_Element("", {}, 1)]
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")

    def line() -> int:
        return parser.CurrentLineNumber + blank_lines

    def refuse(*_: object) -> None:
        cause = "XML with a DTD, entities or external references is not read. Remove them."
        raise InputError(cause, f"line {line()}")

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag.endswith(":include"):
            refuse()
        element = _Element(tag.lower(), {name.lower(): value for name, value in attributes.items()}, line())
        stack[-1].children.append(element)
        stack.append(element)

    parser.StartDoctypeDeclHandler, parser.StartElementHandler = refuse, start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda piece: stack[-1].pieces.append(piece)
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}. Correct it."
        raise InputError(cause, f"line {error.lineno + blank_lines}") from None
    except UnicodeError:
        raise InputError("this XML holds bytes that are not text. Save it as UTF-8.") from None
    return stack[0].children[0]


def _by_player(elements: list[_Element], names: list[str]) -> dict[int, _Element]:
    """A player is given by name, or else by number."""
    sides = {"1": 0, "2": 1} | {name: side for side, name in enumerate(names)}
    found: dict[int, _Element] = {}
    for element in elements:
        if (name := element.attributes.get("player", "").strip()) not in sides:
            raise element.error(f"there is no player {quoted(name)}. Use a name from <players>.")
        if found.setdefault(sides[name], element) is not element:
            raise element.error(f"{quoted(name)} has a second <{element.tag}> here. Keep one.")
    return found


def _moves(strategy: _Element) -> list[str]:
    return [inside or bare for inside, bare in re.findall(r'"([^"]*+)"|([^\s{}",]++)', strategy.text)]


def _table(payoffs: _Element, shape: list[int], sheet: Sheet) -> Grid:
    lines = enumerate(payoffs.text.split("\n"), payoffs.line)
    rows = [Row(number, line.split()) for number, line in lines if line.strip()]
    if len(rows) != shape[0] or any(len(row.cells) != shape[1] for row in rows):
        raise payoffs.error(f"these payoffs are not {shape[0]} x {shape[1]}. Put each row on its own line.")
    grids = read_payoffs(
        Frame(rows, [], [], "", None, list(range(shape[1]))), sheet, Options(decimal="point")
    )
    if len(grids) > 1:
        raise payoffs.error("these cells hold pairs. Give one payoff in each.")
    return grids[0]

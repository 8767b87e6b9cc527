"""Game Theory Explorer's XML, in strategic form."""

import re
from xml.etree import ElementTree

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import distinct, numbered
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.options import Options


def gte_table(text: str, options: Options) -> Table:
    if not re.search(r"<gte[\s>]", text):
        raise InputError("this is XML or HTML, not a table. Save the table as CSV.")
    if re.search(r"<!DOCTYPE|:include\b", text, re.I):  # entities can be declared only in a DTD
        raise InputError("XML with a DTD, entities or external references is not read. Remove them.")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"this is not well-formed XML: {error}. Correct it.") from None
    players = sorted(root.iterfind("players/player"), key=lambda player: player.get("playerId", ""))
    names = [(player.text or "").strip() for player in players] or ["1", "2"]
    sides = {"1": 0, "2": 1} | {name: side for side, name in enumerate(names)}
    strategies, payoffs = (
        {sides.get(part.get("player", "")): part.text or "" for part in root.iterfind(f"strategicForm/{tag}")}
        for tag in ("strategy", "payoffs")
    )
    if len(names) != 2 or payoffs.keys() != {0, 1} or len(root.findall("strategicForm/payoffs")) != 2:
        raise InputError("only a <strategicForm> with <payoffs> for each of two players is read. Export one.")
    blocks = [[line.split() for line in payoffs[side].strip().split("\n") if line.strip()] for side in (0, 1)]
    words = [re.findall(r'"([^"]*+)"|([^\s{}",]++)', strategies.get(side, "")) for side in (0, 1)]
    counts = len(blocks[0]), max(map(len, blocks[0]), default=0)
    rows, columns = (distinct(map("".join, words[side])) or numbered(counts[side]) for side in (0, 1))
    if not rows or any(list(map(len, block)) != [len(columns)] * len(rows) for block in blocks):
        raise InputError(f"the payoffs are not {len(rows)} x {len(columns)}. Put each row on its own line.")
    table = Table("Game Theory Explorer's XML", options, "brackets", unit="row", has_row_labels=True)
    table.title, table.second_table = " ".join(root.findtext("gameDescription", "").split()), len(rows)
    table.header = Row(0, [" \\ ".join(names), *columns])
    labelled = zip(rows * 2, blocks[0] + blocks[1], strict=True)
    return table.filled(enumerate(([name, *cells] for name, cells in labelled), 1))

"""Chess games in Portable Game Notation, as a table with a line for each game."""

import re
from collections.abc import Iterator

from saddlepoint.core.errors import InputError
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.options import Options

_TAG = r'\[\s*+(\w++)\s++"((?:[^\\\n"]|\\.|"(?!\s*+\]))*+)"\s*+\]'
_START = re.compile(rf"(?:\s*+(?:[%;][^\n]*+|\{{[^}}]*+\}}))*+\s*+{_TAG}")
# A comment is matched too, so that nothing inside it passes for a tag or a result.
_TOKEN = re.compile(
    rf'{_TAG}|\{{(?:[^}}\n]++|\n(?!\[Event "))*+\}}?|;.*+|^%.*+|(?<!\S)(1-0|0-1|1/2-1/2|½-½|\*)(?!\S)', re.M
)
_FORFEITS = "0-0"  # neither player came
_NEEDED = ("White", "Black", "Result")


def is_pgn(text: str) -> bool:
    return bool(_START.match(text))


def pgn_table(text: str, options: Options) -> Table:
    """The columns are the players, the result, and any other tags that the options name."""
    wanted = {title.strip().casefold(): title.strip() for _, title in options.columns}
    wanted = {tag.casefold(): tag for tag in _NEEDED} | wanted
    table = Table("PGN", options, header=Row(0, list(wanted.values())))
    games = (
        (line, tags | {"result": "*"} if tags.get("result") == _FORFEITS else tags)
        for line, tags in _games(text)
    )
    return table.filled((line, [tags.get(key, "") for key in wanted]) for line, tags in games)


def _games(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each game's first line and its tags. A game ends with its result, or where a tag comes again."""
    tags, line, position = dict[str, str](), 1, 0
    for token in _TOKEN.finditer(text):
        if name := token[1] and token[1].casefold():
            if name in tags:
                yield line, tags
                tags = {}
            if not tags:
                line, position = line + text.count("\n", position, token.start()), token.start()
            tags[name] = re.sub(r"\\(.)", r"\1", token[2])
        elif token[3] and tags:
            stated, ending = tags.get("result", "*"), token[3]
            if {stated, ending} in ({"1-0", "0-1"}, {"1-0", "1/2-1/2"}, {"0-1", "1/2-1/2"}):
                cause = f"the game's Result is {stated}, but its moves end in {ending}. Correct one of them."
                raise InputError(cause, f"line {line}")
            yield line, tags | {"result": ending if stated in ("", "*", "?") else stated}
            tags = {}
    if tags:
        yield line, tags

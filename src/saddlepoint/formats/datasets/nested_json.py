"""Games in JSON: nested objects, lists of records, and tables under a key."""

import json
import re
from dataclasses import replace
from typing import Any

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, error_context
from saddlepoint.core.game import Reading
from saddlepoint.core.text import distinct, listed, numbered, quoted
from saddlepoint.formats.arrays import holds_two_tables, read_array, read_two_tables
from saddlepoint.formats.datasets.profile_columns import bare_words, names_payoff, side_of
from saddlepoint.formats.datasets.profiles import read_profiles
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.strategic.game import MatrixGame, TableGame, simultaneous_game

_OBJECT = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"(?:[^"\\]|\\.)*+"\s*+:')
_THREE_LISTS = re.compile(r"\s*+\[\s*+\[\s*+\[")
_TABLE_KEYS = {"matrix", "table", "data", "game"}
_TITLE_KEYS = {"title", "name"}
_MOVE_LISTS = {"moves", "actions", "strategies", "labels"}


def read_json(text: str, options: Options) -> TableGame | None:
    """Plain nested lists are left to the grid reader, unless they can be two tables."""
    if _THREE_LISTS.match(text) and options in (Options(), Options(pairs=None)):
        try:
            data = _parsed(text)
        except InputError:
            return None
        if len(data) != 2:
            return None
        return _noted(
            read_two_tables(*data)
            if holds_two_tables(data)
            else read_array(data, any_sum=options.pairs is None)
        )
    if not _OBJECT.match(text):
        return None
    data = _parsed(text)
    if isinstance(data, list):
        return _from_records(data, text, options)
    if isinstance(data.get("format"), str) and (
        "kind" in data or "value" in data or data["format"].isdecimal()
    ):
        raise InputError(f"this is a solution, not a game. To check it, run {wording.command('verify')}.")
    if options.skip:
        raise InputError(f"moves in JSON cannot be skipped. Leave out {wording.option('skip')}.")
    return _noted(_from_object(data, text, options))


def _noted(game: TableGame) -> TableGame:
    return game.read_as(replace(game.reading, notes=("JSON", *game.reading.notes)))


def _parsed(text: str) -> Any:
    """Numbers stay text, so that none is rounded."""
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise InputError(f"this is not JSON: {error.msg}. Correct it.", f"line {error.lineno}") from None
    except RecursionError:
        raise InputError("brackets nest past the limit; a game needs only four levels.") from None


def _object(items: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in items:
        if key in found:
            raise InputError(f"the key {quoted(key)} stands twice in one object. Keep one.")
        found[key] = value
    return found


def _depth(value: Any) -> int:
    depth = 0
    while isinstance(value, list | dict) and value:
        depth, value = depth + 1, value[0] if isinstance(value, list) else next(iter(value.values()))
    return depth


def _from_records(records: list[Any], text: str, options: Options) -> TableGame:
    sheet, keys = Sheet("JSON records"), list(records[0])
    sheet.add(1, keys)
    lines = [number for number, line in enumerate(text.split("\n"), 1) for _ in range(line.count("{"))]
    for line, record in zip(lines[-len(records) :] + lines[-1:] * len(records), records, strict=False):
        if not isinstance(record, dict):
            raise InputError("this is not an object, as the first record is.", f"line {line}")
        sheet.add(line, [_cell(record.get(key)) for key in keys])
    if game := read_profiles(sheet, replace(options, decimal="point", labels=None)):
        return game
    raise InputError('these records are no game. Write each as {"row": "up", "column": "left", "payoff": 3}.')


def _cell(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return f"({', '.join(value)})"
    return value if isinstance(value, str) else ""


def _from_object(data: dict[str, Any], text: str, options: Options) -> TableGame:
    deep = [key for key, value in data.items() if _depth(value) > 1]
    named = [key for key in deep if names_payoff(key) or _TABLE_KEYS & set(bare_words(key).split())]
    are_rows = len(deep) == len(data) and all(isinstance(row, dict) for row in data.values())
    if are_rows and not named and not (len(data) == 2 and _are_two_tables(data)):
        return _table(data)
    keys = named or [key for key in deep if bare_words(key) not in _MOVE_LISTS]
    if not keys:
        return _table(data)
    if len(keys) > 2:
        raise InputError(
            f"{listed(list(map(quoted, keys)), 5)} could all be tables. Keep one, or one for each player."
        )
    if list(map(side_of, keys)) == [1, 0]:
        keys.reverse()
    parts = [data[key] for key in keys]
    if len(parts) == 1 and isinstance(parts[0], list) and isinstance(parts[0][0], dict):
        return _from_records(parts[0], text, options)
    if len(parts) == 1 and isinstance(parts[0], dict) and len(parts[0]) == 2 and _are_two_tables(parts[0]):
        keys = sorted(parts[0], key=lambda key: side_of(key) == 1)
        parts = [parts[0][key] for key in keys]
    games = []
    for key, part in zip(keys, parts, strict=True):
        with error_context(quoted(key)):
            games.append(_table(part))
    game = games[0]
    if len(games) == 2:
        if games[1].moves != game.moves or any(part.reading.pays_both for part in games):
            raise InputError(
                "give both players' tables the same rows and columns, and one payoff in each cell."
            )
        reading = Reading("", (f"a table for each player, under {listed(list(map(quoted, keys)))}",))
        game = simultaneous_game([part.tables[0] for part in games], game.moves, game.players, reading)
    title = next((v for key, v in data.items() if key.casefold() in _TITLE_KEYS and isinstance(v, str)), "")
    return _with_moves(game, data).read_as(replace(game.reading, title=title))


def _are_two_tables(data: dict[str, Any]) -> bool:
    """Rather than two rows of a table."""
    if all(isinstance(part, list) for part in data.values()):
        return all(_depth(part) == 2 for part in data.values())
    inner = next(iter(data.values()))
    is_keyed_twice = isinstance(inner, dict) and all(isinstance(row, dict) for row in inner.values())
    return is_keyed_twice and _depth(inner) == 2 and {side_of(key) for key in data} == {0, 1}


def _table(data: Any) -> TableGame:
    if isinstance(data, list):
        return read_two_tables(*data) if holds_two_tables(data) else read_array(data)
    rows = list(data.values())
    if len(rows) > 1 and all(isinstance(row, list) for row in rows):
        columns = numbered(len(rows[0]))
    elif all(isinstance(row, dict) for row in rows):
        columns = tuple(dict.fromkeys(key for row in rows for key in row))
        for name, row in data.items():
            if len(row) < len(columns):
                missing = next(key for key in columns if key not in row)
                raise InputError(f"row {quoted(name)} has no payoff under {quoted(missing)}. Add it.")
        rows = [[row[key] for key in columns] for row in rows]
    else:
        raise InputError(
            'this JSON is not a payoff table. Write one as {"up": {"left": 3, "right": -1}, ...}.'
        )
    payees = list(first) if rows[0] and isinstance(first := rows[0][0], dict) else []
    payees.sort(key=lambda key: side_of(key) == 1)
    rows = [[_pair(cell, payees) for cell in row] for row in rows]
    game = read_array(rows, [distinct(data), distinct(columns)])
    notes = ["the outer keys are the rows"]
    doubts = []
    if payees:
        notes.append(f"payoffs under {listed(list(map(quoted, payees)))}")
        if not isinstance(game, MatrixGame) and list(map(side_of, payees)) != [0, 1]:
            doubts.append(
                f"{listed(list(map(quoted, payees)))} were read as the two players, and not as moves."
            )
    return game.read_as(replace(game.reading, notes=tuple(notes), warnings=tuple(doubts)))


def _pair(cell: Any, payees: list[str]) -> Any:
    return [cell[key] for key in payees] if isinstance(cell, dict) and set(cell) == set(payees) else cell


def _with_moves(game: TableGame, data: dict[str, Any]) -> TableGame:
    """Take the moves' names from lists such as "rows" and "columns", which stand beside the table."""
    moves: list[Any] = list(game.moves)
    for key, value in data.items():
        side = 0 if key == "index" else side_of(key)
        if bare_words(key) in _MOVE_LISTS and isinstance(value, list):
            sides = dict(enumerate(value if _depth(value) == 2 and len(value) == 2 else [value, value]))
        else:
            sides = {} if side is None or _depth(value) != 1 else {side: value}
        for side, names in sides.items():
            is_unnamed = tuple(map(str, game.moves[side])) == numbered(len(moves[side]))
            if is_unnamed and isinstance(names, list) and all(isinstance(name, str) for name in names):
                if len(names) != len(moves[side]):
                    raise InputError(
                        f"{quoted(key)} names {len(names)} moves, but the table has {len(moves[side])}."
                    )
                moves[side] = distinct(names)
    return replace(game, moves=(moves[0], moves[1]))

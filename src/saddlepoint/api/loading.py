"""From whatever names a game to the game."""

import difflib
import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError, error_context, failure_text, warn
from saddlepoint.core.game import Game, InputFile
from saddlepoint.core.text import printable, quoted, shortened
from saddlepoint.formats.arrays import first_inner_row, is_bare, read_array
from saddlepoint.formats.libraries import is_openspiel_name, library_of
from saddlepoint.formats.player_arrays import are_player_arrays, read_player_arrays
from saddlepoint.formats.table.options import Columns, Options, Settings
from saddlepoint.formats.text import TEXT_START
from saddlepoint.games.catalogue import CATALOGUE
from saddlepoint.oracle.game import OracleGame
from saddlepoint.rules.states import State
from saddlepoint.runtime.files import read_input
from saddlepoint.runtime.parameters import build
from saddlepoint.runtime.usercode import Source, split_reference
from saddlepoint.strategic.game import TableGame, joined


class _Oracles(Protocol):
    def best_reply(self, player: int, mix: Any, /) -> Hashable: ...


class _Array(Protocol):
    """A numpy array, a sparse matrix or a pandas frame."""

    @property
    def shape(self) -> tuple[int, ...]: ...


GameLike: TypeAlias = (
    Game | str | os.PathLike[str] | State | _Oracles | _Array | Sequence[Any] | Mapping[Any, Any]
)
"""Anything that `load` takes."""

_FILE_NAME = re.compile(r"[^\n;]*\.[A-Za-z]\w{0,4}|[^\s\d]*|[A-Za-z_~.][^\s,;]*|/\S*")


def load(
    game: GameLike,
    *,
    minimise: bool = False,
    transpose: bool = False,
    skip: str | Iterable[str] | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    labels: str | None = None,
    pairs: bool = False,
    columns: Columns | None = None,
    hidden: str | None = None,
    encoding: str | None = None,
    set: Settings | None = None,
) -> Game:
    """Read a game in strategic form or extensive form, or one given by a best-response oracle.

    The options from `skip` on are for tables. An error names the one to use if a table has two readings.

    Args:
        game: A path, a typed table or game in plain text, a built-in's name, "rules.py:Name", an opening
            state, an object with `best_reply`, nested lists, a numpy array, a pandas frame, a tuple
            with an array for each player, or a loaded game. Also a game of OpenSpiel, pygambit, Nashpy or
            quantecon, or a name such as "openspiel:kuhn_poker".
        minimise: Read a table's entries as costs.
        transpose: Let the first player choose among the table's columns.
        skip: The labels of rows and columns to leave out.
        sheet: The sheet of a workbook to read.
        separator: What separates the cells: "comma", "semicolon", "tab", "bar" or "space".
        decimal: The decimal mark, "point" or "comma".
        labels: Which moves have labels: "both", "rows", "columns" or "none".
        pairs: Read every cell as two payoffs, even a bare `3,3`.
        columns: In a table with a line for each pair of moves, the headers of the "row", the "column" and
            the "payoff", as a dict or as text such as "row=mine,column=theirs".
        hidden: Whether to "use" or "skip" hidden rows and columns, and rows that are commented out.
        encoding: The encoding of a text file, if it is not UTF-8, UTF-16, UTF-32 or Windows-1252.
        set: Numbers for the letters in a table, or in place of `Let` lines, as a dict or as "x=5".

    Returns:
        The game, which the other functions take as it is.

    Examples:
        >>> import saddlepoint as sp
        >>> sp.load("10 -5; -5 1")
        <matrix game, 2 x 2>
    """
    reading = {"separator": separator, "decimal": decimal, "labels": labels, "hidden": hidden}
    options = Options.of(sheet, skip, columns, pairs=bool(pairs), encoding=encoding, set=set, **reading)
    return _load(game, minimise, transpose, options)


def load_with_pairs(
    game: GameLike, *, minimise: bool = False, transpose: bool = False, **reading: Any
) -> Game:
    """Like `load`, for a job that expects a payoff for each player, so that bare `3,3` cells are pairs."""
    return _load(game, minimise, transpose, Options.of(**reading | {"pairs": reading.get("pairs") or None}))


def _load(game: GameLike, minimise: bool, transpose: bool, options: Options) -> Game:
    with error_context(name_of(game)):
        loaded = _named(game, options) if isinstance(game, str | os.PathLike) else _built(game, options)
        if minimise or transpose:
            loaded = loaded.transposed() if transpose else loaded
            loaded = _reread(loaded.as_costs() if minimise else loaded, how_to_play="")
    for doubt in () if isinstance(game, Game) else loaded.reading.warnings:
        warn(doubt)
    return loaded


def built_in(text: str) -> Game:
    """The game that `name:parameters` stands for. No file is ever looked at."""
    name, _, settings = text.lower().partition(":")
    if name not in CATALOGUE:
        raise InputError(f"there is no built-in game {quoted(name)}.")
    game = _built(build(CATALOGUE[name], settings))
    return _reread(game, title=text.lower(), notes=("a built-in game",), warnings=())


def _reread(game: Game, **changes: Any) -> Game:
    return game.read_as(replace(game.reading, **changes))


def _built(thing: object, options: Options = Options()) -> Game:  # noqa: B008
    if isinstance(thing, Game):
        _check_no_options(replace(options, pairs=False))
        return thing
    if type(thing) in (np.ndarray, list, tuple):  # asking a protocol takes as long as solving a tiny table
        return _of_table(thing, options)
    if isinstance(thing, State) or hasattr(thing, "best_reply") or library_of(thing):
        _check_no_options(replace(options, pairs=False))
    if library := library_of(thing):
        return _from_library(library, thing)
    if isinstance(thing, type) and (hasattr(thing, "turn") or hasattr(thing, "best_reply")):
        raise InputError(f"a game is its opening state, not its class. Pass {thing.__name__}().")
    if hasattr(thing, "best_reply"):
        return OracleGame.of(thing)
    if type(thing).__module__.startswith("saddlepoint.") and not hasattr(thing, "turn"):
        raise InputError(f"this {type(thing).__name__} is a result, and cannot be used here. Pass a game.")
    if hasattr(thing, "turn") != hasattr(thing, "after"):
        raise InputError("a state needs both methods, `turn` and `after`.")
    if not isinstance(thing, State):
        return _of_table(thing, options)
    from saddlepoint.formats.rules import load_rules  # a table need not wait for this

    return load_rules(thing)


def _check_no_options(options: Options) -> None:
    if options.set:
        raise InputError(
            "only a table with letters or a game in plain text has numbers to set or to vary. "
            f"Leave out {wording.option('set')} and {wording.option('vary')}. "
            "A built-in takes its parameters after a colon, as in blotto:fields=3."
        )
    if given := [name for name, value in vars(options).items() if value]:
        raise InputError(f"this game is not a table with labels. Leave out {wording.option(given[0])}.")


def _of_table(table: Any, options: Options) -> TableGame:
    """A table of bare numbers need not wait for the readers."""
    if are_player_arrays(table, bool(options.pairs)):
        return _of_player_arrays(table, replace(options, pairs=False))
    row = first_inner_row(table)
    are_pairs = row is not None and len(row) == 2 and not hasattr(table[0], "iloc")
    # In a tuple, only cells that are tuples themselves can be pairs.
    if row is not None and not (
        are_pairs and (options.pairs or isinstance(row, tuple) or not isinstance(table, tuple))
    ):
        return _of_two_tables(table, replace(options, pairs=False))
    if options.set or not is_bare(table):
        from saddlepoint.api.reading import read_table_game

        return read_table_game(table, options)
    _check_no_options(replace(options, pairs=False))
    game = read_array(table)
    are_alike = isinstance(table, tuple) == isinstance(row, tuple)
    if (
        are_pairs
        and not options.pairs
        and are_alike
        and (options.pairs is None or not isinstance(table[0], list) or not isinstance(row, tuple))
    ):
        from saddlepoint.formats.grids.two_tables import check_rows_of_pairs

        check_rows_of_pairs(game, options.pairs is None, "pass a tuple of two arrays")
    return game


def _of_player_arrays(arrays: Any, options: Options) -> TableGame:
    _check_no_options(replace(options, set=()))
    if not options.set:
        return read_player_arrays(arrays)
    from saddlepoint.api.reading_cells import with_settings
    from saddlepoint.formats.table.formula_cells import Letters

    letters = Letters(options)
    return with_settings(read_player_arrays(arrays, letters.value), letters)


def _of_two_tables(tables: Any, options: Options) -> TableGame:
    """Labels that only one player's table has hold for both."""
    if options.set:
        from saddlepoint.api.reading import game_of
        from saddlepoint.api.reading_cells import read_two_with_letters

        return read_two_with_letters(tables, options, game_of)
    games = []
    for whose, table in zip(("first", "second"), tables, strict=True):
        with error_context(f"the {whose} player's table"):
            games.append(read_array(table) if is_bare(table) else _of_table(table, options))
    first, second = games
    if list(map(len, first.moves)) == list(map(len, second.moves)) and any(map(is_bare, tables)):
        named = second if is_bare(tables[0]) else first
        first, second = (replace(game, moves=named.moves, players=named.players) for game in games)  # type: ignore[arg-type]
    return joined(first, second)


def _from_library(library: str, game: object) -> Game:
    from saddlepoint.formats.libraries.objects import read_object
    from saddlepoint.formats.libraries.openspiel.reader import read_openspiel

    return read_openspiel(game) if library == "pyspiel" else read_object(library, game)


def _from_python(path: str, name: str, settings: str) -> Game:
    if not name:
        raise InputError("say which class in the file is the game, as in rules.py:Name.")
    thing = Source.read(path).named(name)
    try:
        opening = build(thing, settings) if callable(thing) else thing
    except SaddlepointError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"making the opening state raised {failure_text(error)}") from error
    files = (InputFile.of(path, "the game's Python code"),)
    return _reread(_built(opening), title=name, notes=("rules in Python",), pays_both=False, files=files)


def name_of(game: object) -> str:
    """What messages call the game."""
    if not isinstance(game, str | os.PathLike):
        return ""
    text = os.fsdecode(game)
    if game == "-":
        return "standard input"
    is_typed = isinstance(game, str) and not _exists(text) and not _is_name(text)
    return (
        ("typed game" if TEXT_START.match(text) else "typed table")
        if is_typed
        else printable(shortened(text, 300))
    )


def _exists(text: str) -> bool:
    try:
        return bool(text) and Path(text).exists()
    except (OSError, ValueError):  # too long for a name, so perhaps a typed table
        return False


def _is_name(text: str) -> bool:
    return (
        bool(text)
        and not TEXT_START.match(text)
        and (
            text.partition(":")[0].lower() in CATALOGUE
            or is_openspiel_name(text)
            or bool(split_reference(text))
            or bool(_FILE_NAME.fullmatch(text[:4096]))
        )
    )


def _similar_files(path: Path) -> list[str]:
    try:
        names = [file.name for file in islice(path.parent.iterdir(), 2000)]
    except (OSError, ValueError):
        return []
    return [str(path.parent / name) for name in difflib.get_close_matches(path.name, names, n=1, cutoff=0.8)]


def _named(game: str | os.PathLike[str], options: Options) -> Game:
    text = os.fsdecode(game)
    name = text.partition(":")[0]
    is_file = not isinstance(game, str) or _exists(text)
    is_built_in = name.lower() in CATALOGUE and (not is_file or Path(text).is_dir())
    reference = None if TEXT_START.match(text) else split_reference(text)
    reference = None if reference and is_file and reference[1] else reference
    is_openspiel = is_openspiel_name(text) and not is_file
    if is_built_in or reference or is_openspiel:
        _check_no_options(Options(skip=options.skip, columns=options.columns, set=options.set))
    if is_built_in:
        return built_in(text)
    if is_openspiel:
        return _from_library("pyspiel", text.partition(":")[2])
    if reference:
        return _from_python(*reference)
    # A built-in need not wait for the readers.
    from saddlepoint.api.reading import read_game
    from saddlepoint.formats.table.source import Typed

    if game == "-" or is_file:
        return _reread(
            read_game(read_input(game), options), files=(InputFile.of(game, "the game itself", options),)
        )
    if _is_name(text):
        close = difflib.get_close_matches(name.lower(), CATALOGUE, n=1) or _similar_files(Path(text))
        fix = (
            f"Did you mean {printable(close[0])}?"
            if close
            else f"Check the path, or see {wording.command('games')}."
        )
        raise InputError(f"there is no such file or built-in game. {fix}")
    return read_game(Typed(text), options)

"""Bare pairs of payoffs such as `3,3`, whose comma could also part two cells, or mark decimals or thousands.

The comma of each such pair is replaced by a mark that has no other meaning. The table is then read as
usual, and the commas are put back in its labels and messages.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.text import quoted
from saddlepoint.formats.table.frame import find_frame
from saddlepoint.formats.table.layout import read_sheet
from saddlepoint.formats.table.numerals import PAIR_MARK, halves, is_bare_pair, is_number
from saddlepoint.formats.table.reader import read_table
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.strategic.game import TableGame

_HALF = r'[^][(){}\s,;|│┃║&"]'
# Brackets that hold one cell or one row keep their commas. Elsewhere a word with one comma may be a pair.
_WORD = re.compile(
    rf"\([^()\n]{{0,999}}+\)|[\[{{][^][{{}}\s;]{{0,999}}+[]}}]"
    rf"|(?<!{_HALF})(?<!,)(?<!\d, )(?P<word>{_HALF}++,{_HALF}++)(?!,)"
)
_CUT_PAIRS = re.compile(r"(?<![^\s;[])(?:[-\d./]++,[-\d./]++, ++)++[-\d./]++,[-\d./]++(?!,)")
_THOUSANDS = re.compile(r"\d[.,]\d{3}(?!\d)")


def read_text_table(text: str, sheet: Sheet | None, options: Options, typed: bool) -> TableGame:
    """The sheet holds the text's cells as they are without pairs, if it could be cut so."""

    def plain() -> Sheet:
        return _copy(sheet) if sheet else read_sheet(text, options.separator, typed)

    if "{,}" in text and not options.pairs:  # LaTeX's way to write a comma inside one number
        return read_table(plain(), options)
    game = _read(plain, lambda: sheet_of_pairs(text, options, typed), options)
    may_be_cut = options.pairs is None and not (options.separator or options.decimal)
    if (
        may_be_cut
        and game.kind == "matrix"
        and not game.reading.pays_both
        and (cut := _CUT_PAIRS.search(text))
    ):
        doubt = (
            f"The commas in {quoted(cut[0])} were all read as parting cells. Write pairs as (3, 3) (0, 5)."
        )
        return game.read_as(replace(game.reading, warnings=(*game.reading.warnings, doubt)))
    return game


def read_cell_table(sheet: Sheet, options: Options) -> TableGame:
    """For a sheet whose cells are already apart, as a workbook's are."""
    return _read(lambda: _copy(sheet), lambda: _marked_cells(sheet, options), options)


def sheet_of_pairs(text: str, options: Options, typed: bool) -> Sheet:
    if options.separator != "comma" and options.decimal != "comma":
        text = _WORD.sub(lambda found: _marked(found[0]) if found["word"] else found[0], text)
    return _marked_cells(read_sheet(text, options.separator, typed), options)


def _read(plain: Callable[[], Sheet], paired: Callable[[], Sheet], options: Options) -> TableGame:
    if options.pairs:
        with _commas_in_errors():
            return _read_pairs(paired(), options)
    if options.decimal:
        return read_table(plain(), options)
    if options.pairs is None:
        with _commas_in_errors():
            return _read_expecting_pairs(plain, paired, options)
    try:
        game = read_table(sheet := plain(), options)
    except InputError as error:
        with suppress(SaddlepointError):
            cells = _payoff_cells(paired(), options)
            if _are_bare_pairs(cells) and len(cells[0]) > 1 and not _may_be_thousands(cells):
                fix = (
                    f"To read them so, {wording.use('pairs', True)}, or use {wording.command('equilibria')}."
                )
                cause = f"cells such as {quoted(_unmarked(cells[0][0]))} look like pairs of payoffs. {fix}"
                error = InputError(cause, error.place)
        raise error from None
    return _unless_pairs(game, sheet, options) if "commas mark decimals" in game.reading.notes else game


def _unless_pairs(game: TableGame, sheet: Sheet, options: Options) -> TableGame:
    """Ask if the numbers with decimal commas could as well be the pairs of a constant-sum game."""
    last = next((row.cells for row in reversed(sheet.rows) if any(map(is_number, row.cells))), [])
    if game.reading.pays_both or not all(map(is_bare_pair, filter(is_number, last[1:]))):
        return game
    try:
        marked = _marked_cells(sheet, options)
        cells = _payoff_cells(marked, options)
        paired = _read_pairs(marked, options)
    except SaddlepointError:
        return game
    example, as_numbers = quoted(_unmarked(cells[0][0])), wording.use("decimal", "comma")
    if len({cell for row in cells for cell in row}) < 2:
        return game
    if paired.kind == "matrix":
        raise InputError(
            f"{example} is ambiguous: it could be one number or a pair of payoffs, "
            f"as all have one sum. For pairs, {wording.use('pairs', True)}. For numbers, {as_numbers}."
        )
    return game


def _read_expecting_pairs(
    plain: Callable[[], Sheet], paired: Callable[[], Sheet], options: Options
) -> TableGame:
    """Pairs if every cell is one. In a single column, as in `3,0; 5,1`, the commas part the cells instead."""
    cells: list[list[str]] = []
    sheet = Sheet("")
    with suppress(InputError):
        cells = _payoff_cells(sheet := paired(), options)
    if not cells and any(sum(PAIR_MARK in cell for cell in row.cells) > 1 for row in sheet.rows):
        with suppress(InputError):
            return read_table(plain(), options)
        return _read_pairs(sheet, options)  # which says what is wrong with them
    if cells and len(cells[0]) == 1:
        cells = []
        with suppress(InputError):
            cells = _payoff_cells(sheet := _marked_cells(plain(), options), options)
    if cells and _may_be_thousands(cells):
        raise InputError(
            f"{quoted(_unmarked(cells[0][0]))} is ambiguous: it could be one number or a pair of payoffs. "
            f"For pairs, {wording.use('pairs', True)}. For numbers, {wording.use('decimal', 'point')} "
            f"or {wording.use('decimal', 'comma')}."
        )
    bare = [_unmarked(cell) for row in cells for cell in row if PAIR_MARK in cell]
    if _are_bare_pairs(cells) or not all(map(is_number, bare)):
        if sheet.separator == "semicolon" and all(map(is_number, bare)):
            sheet.warnings.append(
                f"{quoted(bare[0])} was read as a pair of payoffs. "
                f"If it is one number, {wording.use('decimal', 'comma')}."
            )
        return _read_pairs(sheet, options)
    sheet = plain()
    if bare and not all(map(_THOUSANDS.search, bare)):
        single = next(cell for row in cells for cell in row if not halves(cell))
        sheet.warnings.append(
            f"{quoted(bare[0])} was not read as a pair of payoffs, since {quoted(single)} is not one. "
            f"If commas mark decimals, {wording.use('decimal', 'comma')}."
        )
    return read_table(sheet, options)


def _read_pairs(sheet: Sheet, options: Options) -> TableGame:
    game = read_table(sheet, replace(options, pairs=True, skip=_marked_skips(options)))
    reading = replace(
        game.reading,
        title=_unmarked(game.reading.title),
        notes=tuple(map(_unmarked, game.reading.notes)),
        warnings=tuple(map(_unmarked, game.reading.warnings)),
    )
    moves = tuple(tuple(_unmarked(str(move)) for move in side) for side in game.moves)
    return replace(game, moves=moves, players=tuple(map(_unmarked, game.players)), reading=reading)  # type: ignore[arg-type]


def _payoff_cells(sheet: Sheet, options: Options) -> list[list[str]]:
    return [row.cells for row in find_frame(_copy(sheet), options.labels, _marked_skips(options)).body]


def _are_bare_pairs(cells: list[list[str]]) -> bool:
    """Whether every cell is a pair, and some would not be one without their mark."""
    return all(halves(cell) for row in cells for cell in row) and any(
        PAIR_MARK in cell for row in cells for cell in row
    )


def _may_be_thousands(cells: list[list[str]]) -> bool:
    """Whether every cell is a pair that is also a number with thousands, as `1,200` and `(1,200)` are."""
    return all(
        halves(cell) and _THOUSANDS.search(plain := _unmarked(cell)) and is_number(plain)
        for row in cells
        for cell in row
    )


def _copy(sheet: Sheet) -> Sheet:
    """Reading adds remarks to a sheet, which another reading must not inherit."""
    return replace(sheet, notes=list(sheet.notes), warnings=list(sheet.warnings))


def _marked_cells(sheet: Sheet, options: Options) -> Sheet:
    if options.decimal == "comma":
        return _copy(sheet)
    return replace(_copy(sheet), rows=[Row(row.line, list(map(_marked, row.cells))) for row in sheet.rows])


def _marked_skips(options: Options) -> tuple[str, ...]:
    return options.skip if options.decimal == "comma" else tuple(map(_marked, options.skip))


def _marked(cell: str) -> str:
    return cell.replace(",", PAIR_MARK) if "," in cell and is_bare_pair(cell) else cell


def _unmarked(text: str) -> str:
    return text.replace(PAIR_MARK, ",")


@contextmanager
def _commas_in_errors() -> Iterator[None]:
    try:
        yield
    except SaddlepointError as error:
        raise type(error)(_unmarked(error.cause), _unmarked(error.place)) from None

"""Tables whose rows have their labels in the last column."""

from dataclasses import replace

from saddlepoint.formats.datasets.totals import read_with_totals
from saddlepoint.formats.table.frame import NOTES
from saddlepoint.formats.table.numerals import is_payoff, is_word
from saddlepoint.formats.table.pairs import read_cell_table
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.strategic.game import TableGame


def read_last_labels(sheet: Sheet, options: Options) -> TableGame | None:
    rows = [row for row in sheet.rows if row.cells]
    body: list[Row] = []
    while rows and (turned := _label_first(rows[-1], sheet)):
        body.append(turned)
        rows.pop()
    body.reverse()
    if options.labels or len(body) < 2 or len({len(row.cells) for row in body}) > 1:
        return None
    width, labels = len(body[0].cells), {row.cells[0] for row in body}
    if width < 3 or len(labels) < len(body) or any(is_payoff(row.cells[0]) for row in rows):
        return None
    if rows:
        line, header = rows[-1]
        if sheet.separator == "space" and len(header) == 1 and line + 1 == body[0].line:
            header = header[0].split()
        skipped = {label.strip().casefold() for label in options.skip}
        if not header[0] or NOTES.fullmatch(header[-1]) or header[-1].casefold() in skipped:
            return None
        if len(header) in (width - 1, width):
            rows[-1] = Row(line, ["".join(header[width - 1 :]), *header[: width - 1]])
    moved = replace(sheet, rows=rows + body, hidden_columns={k + 1 for k in sheet.hidden_columns})
    game = read_with_totals(moved, options) or read_cell_table(moved, options)
    notes = tuple(
        note.replace("first column", "last column").replace(
            "first row and column", "first row and last column"
        )
        if note.startswith("labels in")
        else note
        for note in game.reading.notes
    )
    return game.read_as(replace(game.reading, notes=notes))


def _label_first(row: Row, sheet: Sheet) -> Row | None:
    if not is_word(row.cells[-1]) and sheet.separator != "space":
        return None
    count = next((k for k, cell in enumerate(row.cells) if not is_payoff(cell)), 0)
    label = row.cells[count:]
    if not count or not is_word(label[0]) or (len(label) > 1 and sheet.separator != "space"):
        return None
    if any(map(is_payoff, label)):
        return None
    return Row(row.line, [" ".join(label), *row.cells[:count]])

"""Cells between spaces, where a label may hold spaces too."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import quoted
from saddlepoint.formats.table.cells import Line, Table
from saddlepoint.formats.table.numerals import is_payoff, is_word, rises
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.words import Words, column_labels, is_entry, split_columns, split_words

FOOTNOTE = re.compile(
    r"\s*+(?:(?:sources?|notes?)\s*+:|(?:table|figure) \d[\d.]*+[: ]\s*+[a-z]|\[\d+ rows x \d+ columns\]"
    r"|\(\d+ rows\)|(?:[a-z][a-z'’]*+,? ){2}[^\d\n]{2,300}\.\s*+\Z)",
    re.I,
)
"""How a source, a caption or a sentence below a table begins."""
_CAPTION = re.compile(r"\s*+(?:game|problem|exercise|example|question|table|figure|player) [\d.]++:?", re.I)
_MIXED_NUMBER = re.compile(r"(?:\A|  )(-?\d++ \d++/\d++)  ")
_SAMPLE_LINES, _TITLE_LINES, _SAMPLE_LENGTH = 60, 6, 20_000


def spaced_table(lines: Sequence[Line], options: Options) -> Table:
    table, most = Table("text separated by spaces", options, "space"), limits.CELLS.value
    notes = [(number, [line]) for number, line in lines[-5:] if FOOTNOTE.match(line)]
    lines = [line for line in _without_index_name(lines) if not notes or line[0] < notes[0][0]]
    lines = [(number, line.rstrip().removesuffix(";")) for number, line in lines]
    for number, line in lines:
        if len(line) > most and min(line.count(" "), len(line) - line.count(" ")) > 4 * most:
            raise limits.CELLS.passed("the row", f"line {number}")
        if not options.separator and "/" in line and (mixed := _MIXED_NUMBER.search(line)):
            fix = f"For one, write an improper fraction. For two, {wording.use('separator', 'space')}."
            raise InputError(f"{quoted(mixed[1])} could be one number or two. {fix}", f"line {number}")
    sample = [line[:_SAMPLE_LENGTH] for _, line in lines[:_SAMPLE_LINES]]
    if _is_chart(sample):
        return table.filled((number, split_columns(line)) for number, line in lines).filled(notes)
    width = _width_of_records(sample)
    return table.filled(_records(lines, width) if width else _labelled_rows(lines, table)).filled(notes)


def without_name_beside(lines: Sequence[Line]) -> tuple[Sequence[Line], list[str]]:
    """A player's name may stand to the left of a table, on one of its lines or between two."""
    indents = [len(line) - len(line.lstrip(" ")) for _, line in lines[:_SAMPLE_LINES]]
    first = next((i for i, indent in enumerate(indents) if indent), len(indents))
    if len(order := sorted(range(first, len(indents)), key=indents.__getitem__)) > 2:
        (number, line), edge = lines[order[0]], indents[order[1]]
        name, rest = line[:edge], line[edge:]
        is_apart = not rest or (name.endswith(" ") and rest[0] != " " and not is_payoff(rest.split()[0]))
        if is_apart and is_word(name.strip()) and not FOOTNOTE.match(line) and "|" not in name:
            kept = [*lines[: order[0]], *[(number, " " * edge + rest)] * bool(rest), *lines[order[0] + 1 :]]
            return kept, [f"{quoted(name.strip())} taken for a player's name"]
    return lines, []


def _is_chart(sample: list[str]) -> bool:
    """Whether a header with wide gaps names the rows too, and so shows where each name ends."""
    rows = [[cell.casefold() for cell in split_columns(line)] or [""] for line in sample]
    return any(
        sum(cells[0] in names and is_word(cells[0]) for cells in rows[i + 1 :]) >= max(2, len(rows) - i - 3)
        for i, names in enumerate(rows[:_TITLE_LINES])
        if len(set(filter(is_word, names))) > 1
    )


def _width_of_records(sample: list[str]) -> int:
    """The number of cells on a line, if most lines have words in several columns, and otherwise 0."""
    for split in (split_columns, split_words):
        rows = list(map(split, sample))
        widths = [0 if all(map(is_entry, cells[1:])) else len(cells) for cells in rows]
        width, count = Counter(filter(None, reversed(widths))).most_common(1)[0] if any(widths) else (0, 0)
        start = next(
            (i for i, cells in enumerate(rows) if len(cells) == width and any(map(is_payoff, cells))), 0
        )
        if count < 2 or 2 * widths[start:].count(width) <= len(rows) - start:
            continue
        numbers = Words.of(0, sample[start]).payoffs if start and split is split_words else 0
        heads_numbers = numbers > 1 and column_labels(sample[start - 1], (numbers, numbers + 1))
        if not heads_numbers or len(set(rows[start - 1])) == width:  # else the words make one label
            return width
    return 0


def _records(lines: Sequence[Line], width: int) -> Iterator[tuple[int, list[str]]]:
    """Each line cut at its wide gaps, or else at every gap. An indented header may have no corner."""
    is_title = True
    for number, line in lines:
        fitting = (width, width - 1) if is_title and line[:1] == " " else (width,)
        cells = next(
            (cut for split in (split_columns, split_words) if len(cut := split(line)) in fitting), []
        )
        is_title = is_title and not cells
        if cells:
            yield number, [""] * (width - len(cells)) + cells
        else:
            yield number, split_columns(line) if is_title else split_words(line)


def _labelled_rows(lines: Sequence[Line], table: Table) -> Iterator[tuple[int, list[str]]]:
    """Each line's leading words are one label, and the line above the payoffs may be a header."""
    rows = [Words.of(number, line) for number, line in lines]
    titles = [row for row in rows if _CAPTION.fullmatch(row.text)]
    for row in titles if len(titles) < len(rows) - 1 else ():
        row.words, row.label = [row.text.strip()], 1
    counts = Counter(row.payoffs for row in rows if row.payoffs)
    usual = max(counts, key=lambda count: (counts[count] > 1, count * counts[count]), default=0)
    # A labelled row may have one number fewer than most, when their labels end in numbers.
    start = next(
        (i for i, row in enumerate(rows) if row.payoffs >= max(usual - (row.label > 0 and usual > 2), 1)), 0
    )
    body = [row for row in rows[start:] if row.payoffs]
    header = rows[start - 1] if start else None
    if start > 1 and _is_indented(rows[start - 2], body) and not _is_indented(rows[start - 1], body):
        is_mistyped_row = body[0].label and not rows[start - 2].payoffs
        header = rows[start - 2] if is_mistyped_row else header
    labelled = 2 * sum(row.label > 0 for row in body) >= len(body) > 0
    if labelled:
        _take_numbers_into_labels([row for row in body if row.label], header, table)
    for position, row in enumerate(rows):
        is_above = position < start and not (header and row.number > header.number)
        if header and body and row.words == header.words and row not in titles:
            cells = _header_cells(row, body, labelled)
        elif is_above and row.label and not any(map(is_payoff, row.words)):
            cells = [" ".join(row.words)]
        elif row.label and row.payoffs and (labelled or position < start):
            cells = [" ".join(row.words[: row.label]), *row.words[row.label :]]
        else:
            cells = row.words
        yield row.number, cells


def _without_index_name(lines: Sequence[Line]) -> Sequence[Line]:
    """pandas prints the name of a frame's index on a line of its own, padded to the table's width."""
    texts = [text for _, text in lines[:3]]
    is_padded = len(texts) == 3 and len(set(map(len, texts))) == 1 and texts[1].endswith("   ")
    return [lines[0], *lines[2:]] if is_padded and len(texts[1].split()) == 1 else lines


def _take_numbers_into_labels(body: list[Words], header: Words | None, table: Table) -> None:
    fewest = min(row.payoffs for row in body)
    surplus = [row for row in body if row.payoffs > fewest] or body
    if not all(row.may_end_in_number() and row.payoffs <= fewest + 1 for row in surplus):
        return
    example = quoted(" ".join(surplus[0].words[: surplus[0].label + 1]))
    count = len(header.words) if header else -1
    are_numbered = _are_numbered(surplus)
    set_apart = all(row.gap_before(row.label + 1) > 1 for row in surplus)
    if surplus is not body:
        take = fewest > 1 and (are_numbered or set_apart)
    elif header and (count == fewest - 1 or (count == fewest and _is_indented(header, body))):
        take = count < fewest
    elif not (take := are_numbered):
        spans = [row.span(row.label) for row in body]
        take = set_apart and max(start for start, _ in spans) >= min(end for _, end in spans)
    elif not (header or set_apart):
        cause = (
            f"{example} could be a label, or a label and a payoff. Put the labels in quotes, or use commas."
        )
        raise InputError(cause, f"line {body[0].number}")
    for row in surplus if take else ():
        row.label += 1
    table.notes += [f"labels that end in a number, such as {example}"] * take


def _are_numbered(rows: list[Words]) -> bool:
    """Whether labels repeat, and rising numbers would tell them apart."""
    numbers: dict[tuple[str, ...], list[str]] = {}
    for row in rows:
        numbers.setdefault(tuple(row.words[: row.label]), []).append(row.words[row.label])
    return len(numbers) < len(rows) and all(len(run) == 1 or rises(run) for run in numbers.values())


def _is_indented(header: Words, body: list[Words]) -> bool:
    return header.span(0)[0] >= min(row.span(0)[1] for row in body[:50])


def _header_cells(header: Words, body: list[Words], labelled: bool) -> list[str]:
    """The line above the payoffs, as column labels if it can be that."""
    width, indented = body[-1].payoffs, _is_indented(header, body)
    is_apart, whole = header.number + 1 < body[0].number, " ".join(header.words)
    marks = "".join("1" if is_payoff(word) else "a" for word in header.words[:200])
    if labelled and width > 1 and not is_apart and f"a{'1' * width}a" in marks:
        cause = (
            "this looks like a row with words after its payoffs. Remove them, or put commas between cells."
        )
        raise InputError(cause, f"line {header.number}")
    if is_apart and header.label and not (labelled or indented):
        return [whole]
    if labelled and whole.endswith(" ".join(names := [" ".join(row.words[: row.label]) for row in body])):
        return ["", *names]  # a chart's names, in the rows' order
    # There may be a corner before the labels, or a blank one above labels that are numbers.
    if labels := column_labels(header.text, [width, width + labelled - indented]):
        return ["", *labels] if indented and len(labels) == width - (not labelled) else labels
    if header.payoffs and header.label and not is_payoff(header.words[0]):
        start = " ".join(header.words[: header.label])
        return [whole] if header.label > 1 and not labelled else [start, *header.words[header.label :]]
    if header.payoffs or (len(header.words) == width - 1 > 1 and not (labelled or is_apart)):
        return header.words
    return ["", *header.words] if indented and labelled and abs(len(header.words) - width) == 1 else [whole]

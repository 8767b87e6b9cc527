"""A table with one record on each line: its header, the columns that the user names, and its faults."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, listed, quoted
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numerals import CURRENCY, is_payoff

HeaderTest = Callable[[Sequence[str]], bool]

WIDEST_RECORD = 200  # columns
_TITLE_ROWS, _SAMPLE_ROWS, _MOST_FAULTS = 12, 60, 10
_UNIT = re.compile(rf"|[(\[].*[)\]]|[#%]|{CURRENCY}|units?|names?|text|string|str|-*+", re.I)
_SIDES = re.compile(r"\b(?:rows?|first|1|[ar]$)\b"), re.compile(r"\b(?:col(?:umn)?s?|second|2|[bc]$)\b")


def header_words(title: str) -> str:
    """A column's header such as `homeTeam_1` as `home team 1`."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title[:200]).casefold()))


def side_of(title: str) -> int | None:
    """The player whom a header or a caption speaks of, if it speaks of just one."""
    sides = [side for side, pattern in enumerate(_SIDES) if pattern.search(header_words(title))]
    return sides[0] if len(sides) == 1 else None


def with_header(table: Table, is_sure: HeaderTest, may_be: HeaderTest) -> Table:
    """A copy with its header apart: a line that `is_sure` to be one, or the first wide one if it `may_be`."""
    wanted = {title.strip().casefold() for _, title in table.options.columns if not title.isdecimal()}

    def passes(cells: Sequence[str]) -> bool:
        return wanted <= set(map(str.casefold, cells)) if wanted else is_sure(cells)

    table, start = replace(table, notes=list(table.notes)), table.all_rows[:_SAMPLE_ROWS]
    if table.has_row_labels and not passes(start[0].cells) and passes([row.cells[0] for row in start[1:]]):
        columns = zip_longest(*(row.cells for row in table.all_rows), fillvalue="")  # the keys were headers
        return replace(table, header=Row(0, list(next(columns))), rows=[]).filled(enumerate(columns, 1))
    if not table.header.cells:
        filled = [sum(map(bool, row.cells)) for row in start]
        usual = Counter(reversed(filled)).most_common(1)[0][0]
        wide = (i for i, count in enumerate(filled) if count + (count > 1 and not start[i].cells[0]) >= usual)
        sure = [i for i, row in enumerate(start[:_TITLE_ROWS]) if passes(row.cells)]
        top = next(chain((i for i in sure if len(start[i].cells) >= usual), sure, wide))
        below = {cell for row in start[top + 1 :] for cell in row.cells if cell and not is_payoff(cell)}
        for row in start[:top]:
            if len(row.cells) == len(start[top].cells) and len(below.intersection(row.cells)) > 1:
                raise InputError("this record stands above the header. Move it.", table.place(row.line))
            table.notes.append(f"{quoted(row.text)} taken for a title")
        has_header = bool(wanted) or passes(start[top].cells) or may_be(start[top].cells)
        table.header = start[top] if has_header else Row(0, [""] * max(len(row.cells) for row in start[top:]))
        table.title, table.rows = table.title or start[0].text * bool(top), table.rows[top + has_header :]
    if any(table.header.cells) and len(table.rows) > 1 and _are_units(*table.rows[:2]):
        table.notes.append(f"the units at {table.place(table.rows[0].line)} left out")
        table.rows = table.rows[1:]
    return table


def _are_units(row: Row, below: Row) -> bool:
    """Whether it has words where the next row has numbers, and at most a remark where that has names."""
    names = (cell for j, cell in enumerate(row.cells) if not re.match(r"\W{0,2}\d", below.at(j)))
    return not any(re.match(r"\W?\d", cell) for cell in row.cells) and all(map(_UNIT.fullmatch, names))


def _columns(table: Table, title: str) -> list[int]:
    """The columns with this header, or else the one with this number."""
    titles, title = [one.casefold() for one in table.header.cells], title.strip().casefold()
    numbers = [j for j in range(len(titles)) if str(j + 1) == title]
    return [j for j, one in enumerate(titles) if one == title] or numbers


def ignored_columns(table: Table) -> list[int]:
    return [j for role, title in table.options.columns if role == "ignore" for j in _columns(table, title)]


def named_columns(
    table: Table, roles: Sequence[str], twice: str = "", many: bool = False
) -> dict[str, list[int]]:
    """The columns to which the user gave each role. Only the role `twice` may have two, unless `many`."""
    found: dict[str, list[int]] = {}
    for role, title in table.options.columns:
        free = [j for j in _columns(table, title) if j not in chain.from_iterable(found.values())]
        if role not in (*roles, "ignore"):
            cause = f"there is no role {quoted(role)}. The roles are {listed([*roles, 'ignore'], 20)}."
        elif not _columns(table, title):
            known = table.names(range(len(table.header.cells)), 30)
            cause = f"no column is headed {quoted(title)}. The columns are {known}."
        elif not free or (role != "ignore" and not many and len(found.get(role, ())) > (role == twice)):
            cause = f"{quoted(title)} has a role already, or {role} has a column. Name each only once."
        else:
            found.setdefault(role, []).append(free[0])
            continue
        raise InputError(cause, wording.option("columns"))
    return found


def use_columns(table: Table, *roles: tuple[str, int]) -> str:
    """The instruction that gives these columns their roles."""
    titles = Counter(filter(None, table.header.cells))
    names = {j: table.header.at(j) if titles[table.header.at(j)] == 1 else j + 1 for _, j in roles}
    return wording.use("columns", ",".join(f"{role}={names[j]}" for role, j in roles))


def could_fill(table: Table, meaning: str, *roles: tuple[str, int]) -> InputError:
    """The question about a column that could play the first of these roles, which no other column plays."""
    use, ignore = use_columns(table, *roles), use_columns(table, ("ignore", roles[0][1]))
    return InputError(f"{table.name(roles[0][1])} could {meaning}. If so, {use}. If not, {ignore}.")


class Faults:
    """The broken lines of a table, gathered so that one message can give them in order."""

    def __init__(self, table: Table) -> None:
        self.table, self._found = table, dict[int, InputError]()
        width, is_spaced = len(table.header.cells), table.separator == "space"
        fix = "Put names with spaces in quotes." if is_spaced else "Check its separators."
        for line, cells in table.rows:
            if len(cells) > width or (is_spaced and len(cells) < width):
                self.add(line, f"it has {counted(len(cells), 'cell')}, but the table has {width}. {fix}")

    def add(self, line: int, cause: str, column: int | None = None) -> None:
        self._found.setdefault(line, InputError(cause, self.table.place(line, column)))

    def reject(self, causes: Mapping[str, str], column: int) -> None:
        """Add a fault for each row whose cell in this column has a cause."""
        for row in self.table.rows if causes else ():
            if cause := causes.get(row.at(column)):
                self.add(row.line, cause, column)

    def reject_texts(self, texts: Iterable[str], fault: str, column: int) -> None:
        """The same, where the cause is the cell's text and then this fault."""
        self.reject({text: f"{quoted(text)} {fault}" for text in texts}, column)

    def check(self) -> None:
        errors = [self._found[line] for line in sorted(self._found)[:_MOST_FAULTS]]
        if len(errors) > 1:
            lead = f"{counted(len(self._found), self.table.unit.split()[-1])} cannot be read."
            lead += f" These are the first {_MOST_FAULTS}." * (len(self._found) > _MOST_FAULTS)
            raise InputError("\n  ".join([lead, *map(str, errors)]))
        if errors:
            raise errors[0]

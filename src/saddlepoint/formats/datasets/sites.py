"""A list of sites, with one site on each line."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar, cast

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError, LimitError
from saddlepoint.core.game import Game, Reading
from saddlepoint.core.text import counted, quoted
from saddlepoint.formats.datasets.match_names import name_key
from saddlepoint.formats.datasets.site_cells import Span, amounts, decimal_mark, ends, rates, unit_doubts
from saddlepoint.formats.datasets.site_columns import find_columns, is_site_header, role_of, site_likeness
from saddlepoint.formats.datasets.totals import SUMMARY
from saddlepoint.formats.record_reader import JSON_START, Text, json_records, opened, records_of
from saddlepoint.formats.records import Records
from saddlepoint.formats.table.latex import is_latex, read_latex
from saddlepoint.formats.table.numerals import unbolded
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.rosters.sites import Site, SiteList

_ROUNDING = Fraction(1, 200)  # of a total
_SAMPLE_ROWS, _SAMPLE_LENGTH = 20, 6000
_SIGN = re.compile("value|loss|detect", re.I)
_SUMMARY_WORD = re.compile(
    r"\b(?:(?:sub-? ?)?totals?|sum|average|overall|all (?:sites|locations))\b|^all$", re.I
)
_Game = TypeVar("_Game", bound=Game)


def read_sites(source: object, options: Options) -> SiteList:
    """Read anything that `read_records` does, LaTeX, or a dict from each site to its value or its cells."""
    records = _records(opened(source, options), options)
    notes, doubts = list(records.notes), list(records.warnings)
    skipped = {label.strip().casefold() for label in options.skip}
    columns = find_columns(records, skipped, notes, doubts)
    name = columns.pop("name")
    kept = [i for i, row in enumerate(records.rows) if row[name].casefold() not in skipped]
    if not kept:
        raise InputError("there are no sites. Add a line for each below the header.")
    mark = records.decimal or decimal_mark(records, columns.values())
    mark = mark or ("point" if "comma-separated text" in notes else None)
    records = _without_totals(_part(replace(records, decimal=mark), kept), name, columns, notes, doubts)
    names = _names(records, name)
    spans = {
        role: amounts(records, j)
        if role in ("value", "gain")
        else rates(records, j, notes, doubts, is_minimum=role == "minimum")
        for role, j in columns.items()
    }
    doubts += [
        doubt
        for role in ("value", "gain")
        if role in columns
        for doubt in unit_doubts(records, columns, role)
    ]
    if "gain" in spans and not any(high for _, high in spans["gain"]):
        cause = "every gain is 0, so the attacker prefers no site. Fill in the gains, or delete the column."
        raise InputError(cause, f"under {records.title(columns['gain'])}")
    sites = tuple(_site(one, {role: spans[role][i] for role in spans}) for i, one in enumerate(names))
    return SiteList(sites, Reading("", (counted(len(sites), "site"), *notes), tuple(doubts)))


def _site(name: str, spans: dict[str, Span]) -> Site:
    worse = {role: span[role != "detection"] for role, span in spans.items()}
    better = tuple((role, span[role == "detection"]) for role, span in spans.items() if span[0] != span[1])
    return Site(name, **worse, better=better)


def _records(source: Any, options: Options) -> Records:
    notes = []
    if isinstance(source, Text) and JSON_START.match(source.text):
        source, notes = json_records(source.text), ["JSON", *source.notes]
    elif isinstance(source, Text) and is_latex(source.text):
        source = read_latex(source.text)
    if hasattr(source, "items") and not hasattr(source, "columns"):
        source = _rows(dict(source.items()))
    records = records_of(source, options, is_site_header, limits.SITES)
    has_title = any(note.endswith("taken for a title") for note in records.notes)
    if len(records.header) == 2 and records.header_line and ends(records.header[1]) and not has_title:
        records = replace(records.without_header(), header=("", "value"))
        notes.append("no header, so each line taken for a name and a value")
    return replace(records, notes=[*notes, *records.notes])


def _rows(source: dict[Any, Any]) -> object:
    """A dict of sites as rows with a header. A dict of lists is one of columns, and stays as it is."""
    cells = list(source.values())
    if len(cells) == 1 and str(*source).casefold() == "sites" and isinstance(cells[0], list | dict):
        return _rows(cells[0]) if isinstance(cells[0], dict) else cells[0]
    if cells and all(isinstance(cell, Mapping) for cell in cells):
        keys = list(dict.fromkeys(key for cell in cells for key in cell))
        if any(role_of(str(key)) == "value" for key in source) and not any(role_of(str(k)) for k in keys):
            return [{"": key} | {title: source[title].get(key) for title in source} for key in keys]
        return [{"": name, **cell} for name, cell in source.items()]
    if any(hasattr(cell, "__len__") and not isinstance(cell, str) for cell in cells):
        return source
    return [{"site": name, "value": cell} for name, cell in source.items()]


def _part(records: Records, kept: list[int]) -> Records:
    return replace(records, rows=[records.rows[i] for i in kept], lines=[records.lines[i] for i in kept])


def _without_totals(
    records: Records, name: int, columns: dict[str, int], notes: list[str], doubts: list[str]
) -> Records:
    """Last lines that say total or average go, if their values bear that out or they lack a site's cells."""
    labels = [SUMMARY.fullmatch(row[name] or row[0]) for row in records.rows]
    count = max((i + 1 for i, label in enumerate(labels) if not label), default=len(labels))
    dropped = set()
    for i, label in ((i, label) for i, label in enumerate(labels) if label):
        is_summary = i >= count and not all(records.rows[i][columns[r]] for r in columns if r != "minimum")
        if i >= count and not is_summary:
            *above, (low, high) = amounts(_part(records, [*range(count), i]), columns["value"])
            least, most = (
                Fraction(sum(side), 1 if label["sum"] else count) for side in zip(*above, strict=True)
            )
            is_summary = count > 1 and least * (1 - _ROUNDING) <= low <= high <= most * (1 + _ROUNDING)
        if is_summary:
            dropped.add(i)
            notes.append(f"{quoted(label[0])} left out, since it only summarises the sites")
        else:
            found = f"{quoted(label[0])} in {records.place(i)}"
            doubts.append(f"{found} was taken for a site. If it only summarises others, delete it.")
    doubts += [
        f"{quoted(row[name])} in {records.place(i)} was taken for a site. If it is a total, delete it."
        for i, row in enumerate(records.rows)
        if not labels[i] and _SUMMARY_WORD.search(row[name])
    ][:_SAMPLE_ROWS]
    return _part(records, [i for i in range(len(labels)) if i not in dropped])


def _names(records: Records, column: int) -> list[str]:
    names, seen = list(map(unbolded, records.column(column))), dict[str, int]()
    for i, name in enumerate(names):
        first = seen.setdefault(key := name_key(name), i)
        if not key:
            cause = "the site has no name. Give it one, or delete the line."
        elif first != i:
            spelling = f" as {quoted(names[first])}" * (names[first] != name)
            cause = f"{quoted(name)} is already in {records.place(first)}{spelling}. Rename or delete one."
        else:
            continue
        raise InputError(cause, f"{records.place(i)}, under {records.title(column)}")
    return names


def doubting_sites(read: Callable[[], _Game], source: object, options: Options) -> _Game:
    """Read a game, and point to the roster if the source looks like a list of sites."""
    try:
        game = read()
    except InputError as error:
        if not (likeness := _likeness(source, options)):
            raise
        if likeness == "sure":
            cause = f"this is a list of sites, not a payoff table. Use {wording.command('roster')}."
            raise InputError(cause) from None
        hint = f"If this is a list of sites, use {wording.command('roster')}."
        raise InputError(f"{error.cause} {hint}", error.place) from None
    if not (likeness := _likeness(source, options)):
        return game
    doubt = (
        f"The columns were read as an opponent's moves. For a list of sites, use {wording.command('roster')}."
    )
    warnings = (doubt, *game.reading.warnings)
    return game.read_as(replace(game.reading, warnings=warnings, lists_sites=likeness == "sure"))


def _words(titles: object) -> str:
    is_row = isinstance(titles, Iterable) and getattr(titles, "ndim", 1) > 0
    return " ".join(title for title in cast(Any, titles) if isinstance(title, str)) if is_row else ""


def _likeness(source: Any, options: Options) -> str:
    if isinstance(source, Text):
        start = source.text[:_SAMPLE_LENGTH]
        if len(source.text) > _SAMPLE_LENGTH and not (JSON_START.match(start) or is_latex(start)):
            source = Text(start.rpartition("\n")[0])
    elif isinstance(source, Sheet):
        source = replace(source, rows=source.rows[:_SAMPLE_ROWS])
        start = str(source.rows)
    elif isinstance(source, dict):
        first = next(iter(source.values()), None)
        start = _words([*source, *(first if isinstance(first, dict) else ())])
    else:
        source = getattr(source, "iloc", source)[:_SAMPLE_ROWS]
        start = _words(source.columns if hasattr(source, "columns") else next(iter(source), ()))
    if not options.labels and _SIGN.search(start):
        with suppress(InputError, LimitError):
            return site_likeness(_records(source, options).header)
    return ""

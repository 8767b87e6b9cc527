"""What each line of match results says: the first name's wins, its losses, and the ties."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise
from operator import itemgetter

from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.text import quoted
from saddlepoint.formats.datasets.match_columns import LOST, SCORELINE, TIE, WON, Layout, role_of, title_words
from saddlepoint.formats.datasets.match_names import name_key
from saddlepoint.formats.records import EMPTY, Records, header_words
from saddlepoint.formats.table.numerals import is_number, readings

Count = int | Fraction
Outcome = tuple[Count, Count, Count]

WIN, LOSS, DRAW = (1, 0, 0), (0, 1, 0), (0, 0, 1)
MOST_GAMES = 10**15
FLAGS = dict.fromkeys(("1", "1.0", "true", "yes", "y"), 1) | dict.fromkeys(
    ("0", "0.0", "false", "no", "n"), 0
)


def outcomes(records: Records, layout: Layout, notes: list[str]) -> Iterable[Outcome]:
    """One for each row. How they were read is added to the notes, and broken rows to the faults."""
    found = _READERS[layout.kind](records, layout, notes)
    if layout.kind == "totals" or "games" not in layout.columns:
        return found
    times, title = _counts(records, layout.columns["games"]), records.title(layout.columns["games"])
    if title.casefold() == '"n"' and len(times) > 2 and all(b - a == 1 for a, b in pairwise(times)):
        notes.append(f"{title} taken for the lines' numbers")
        return found
    notes.append(f"each line counted as many times as {title} says")
    return ((won * n, lost * n, tied * n) for (won, lost, tied), n in zip(found, times, strict=True))


def _numbers(records: Records, column: int, blank: Fraction | None = None) -> list[Fraction]:
    """A cell that is no number is a fault, and stands as 0 while the other faults are sought."""
    with suppress(InputError):
        return records.numbers(column, blank)
    causes = {}
    for text in set(records.column(column)) - records.stored.keys():
        try:
            if not any(readings(text)) and (text or blank is None):
                causes[text] = f"{quoted(text)} is not a number. Correct it." if text else EMPTY
        except SaddlepointError as error:
            causes[text] = error.cause
    records.reject(causes, column)
    rows = [("0",) * len(row) if row[column] in causes else row for row in records.rows]
    return replace(records, rows=rows).numbers(column, blank)


def _counts(records: Records, column: int, blank: Fraction | None = None) -> list[Count]:
    """Half a game is allowed, since some tables count a tie as half a win."""
    cells, counts, causes = records.column(column), {}, {}
    for text, number in dict(zip(cells, _numbers(records, column, blank), strict=True)).items():
        if not 0 <= number <= MOST_GAMES or number.denominator > 2 or "%" in text:
            causes[text] = f"{quoted(text)} is not a count of games. Correct it."
        counts[text] = number.numerator if number.denominator == 1 else number
    records.reject(causes, column)
    return list(map(counts.__getitem__, cells))


def _flags(records: Records, column: int) -> list[int]:
    cells = records.column(column)
    flags = {text: FLAGS.get(text.casefold() or "0", -1) for text in dict.fromkeys(cells)}
    unclear = [text for text, flag in flags.items() if flag < 0]
    records.reject({text: f"{quoted(text)} is neither yes nor no. Write 1 or 0." for text in unclear}, column)
    return list(map(flags.__getitem__, cells))


def _of_winners(records: Records, layout: Layout, notes: list[str]) -> list[Outcome]:
    columns, ties = layout.columns, []
    notes.append(f"winners in {records.title(layout.names[0])}, losers in {records.title(layout.names[1])}")
    if "ties" in columns:
        notes.append(f"ties marked in {records.title(columns['ties'])}")
        ties.append(_flags(records, columns["ties"]))
    if "result" in columns:
        is_tie = cache(lambda cell: bool(TIE.fullmatch(cell.casefold())) or _scoreline(cell, False) == DRAW)
        ties.append(list(map(is_tie, records.column(columns["result"]))))
    if "first" in columns:
        pairs = map(itemgetter(columns["first"], columns["second"]), records.rows)
        is_level = cache(_is_level)
        ties.append([is_level(*pair) for pair in pairs])
    return [DRAW if any(row) else WIN for row in zip(*ties, strict=True)] or [WIN] * len(records.rows)


def _is_level(first: str, second: str) -> bool:
    return first == second != "" or (is_number(first) and _number(first) == _number(second))


def _number(text: str) -> Fraction | None:
    point, comma = readings(text)
    return Fraction(*ratio) if (ratio := point or comma) else None


def _of_flags(records: Records, layout: Layout, notes: list[str]) -> Iterable[Outcome]:
    columns = [layout.columns[role] for role in ("wins", "losses", "ties") if role in layout.columns]
    notes.append(f"winners marked in {records.title(columns[0])} and {records.title(columns[1])}")
    for row, flags in enumerate(zip(*(_flags(records, column) for column in columns), strict=True)):
        if sum(flags) > 1 or (len(flags) == 3 and not any(flags)):
            cause = "exactly one outcome must be marked. Correct the line."
            records.faults.add(records.lines[row], cause, is_missing=not any(flags))
        yield WIN if flags[0] else LOSS if flags[1] else DRAW


def _of_scores(records: Records, layout: Layout, notes: list[str]) -> Iterable[Outcome]:
    columns = layout.columns["first"], layout.columns["second"]
    notes.append(f"one match on each line, won by the higher of {' and '.join(map(records.title, columns))}")
    cells = list(map(records.column, columns))
    values = [
        dict(zip(texts, _numbers(records, j), strict=True)) for texts, j in zip(cells, columns, strict=True)
    ]
    order = {value: place for place, value in enumerate(sorted({*values[0].values(), *values[1].values()}))}
    firsts, seconds = ({text: order[value] for text, value in side.items()} for side in values)
    for first, second in zip(
        map(firsts.__getitem__, cells[0]), map(seconds.__getitem__, cells[1]), strict=True
    ):
        yield WIN if first > second else LOSS if first < second else DRAW


def _of_totals(records: Records, layout: Layout, notes: list[str]) -> Iterable[Outcome]:
    roles = [role for role in ("wins", "losses", "ties", "games") if role in layout.columns]
    notes.append(", ".join(f"{role} in {records.title(layout.columns[role])}" for role in roles))
    columns = [
        _counts(records, layout.columns[role], Fraction(0) if role == "ties" else None) for role in roles
    ]
    for row, counts in enumerate(zip(*columns, strict=True)):
        given = dict(zip(roles, counts, strict=True))
        won, lost, tied = given["wins"], given.get("losses", 0), given.get("ties", 0)
        rest = given.get("games", won + lost + tied) - won - lost - tied
        if rest < 0 or (rest and len(roles) == 4):
            records.faults.add(records.lines[row], "the results do not add up to the games. Correct them.")
        if rest and "losses" in given and not notes[-1].endswith("ties"):
            notes.append("games that are neither wins nor losses counted as ties")
        yield (won, lost, tied + rest) if "losses" in given else (won, rest, tied)


def _of_results(records: Records, layout: Layout, notes: list[str]) -> Iterable[Outcome]:
    column = layout.columns["result"]
    cells_of = itemgetter(*layout.names, column)
    lines = Counter(map(cells_of, records.rows))
    key = cache(name_key)
    entries = {name.casefold() for line in lines for name in line[:2]}
    named = {
        line: WIN if key(line[2]) == key(line[0]) else LOSS
        for line in lines
        if line[2] and key(line[2]) in (key(line[0]), key(line[1]))
    }
    sides, (role, side) = _side_words(records, layout), role_of(records.header[column])
    if role in ("score", "wins"):  # two points are not a win for side 2
        sides = {word: outcome for word, outcome in sides.items() if not word.isdecimal()}
    # Where entries are called A or 1, as sides are, the reading that fits more lines holds for all of them.
    by_name = sum(map(lines.__getitem__, named)) >= sum(
        n for line, n in lines.items() if line[2].casefold() in sides
    )
    words = {line[2].casefold() for line in lines if not (by_name and line in named)}
    meanings = sides | ({} if by_name and named else _codes(words, records, column, notes))
    is_versus = {"vs", "versus", "against"}.intersection(header_words(records.header[column]).split())
    win, loss = (LOSS, WIN) if side == 1 and not is_versus else (WIN, LOSS)
    meanings |= dict.fromkeys(WON, win) | dict.fromkeys(LOST, loss)
    is_record = header_words(records.header[column]) in ("record", "w l", "w l d", "w l t")
    notes.append(f"{'records' if is_record else 'results'} in {records.title(column)}")
    found: dict[tuple[str, ...], Outcome] = {}
    causes = {}
    for line in lines:
        word = line[2].casefold()
        outcome: Outcome | None = None
        if line in named and (by_name or word not in meanings):
            outcome = named[line]
        elif not (by_name and named and word in entries):
            outcome = meanings.get(word) or (DRAW if TIE.fullmatch(word) else _scoreline(word, is_record))
        if not outcome:
            fault = f"{quoted(line[2])} is neither of the two names, nor a side, a tie or a score"
            causes[line] = f"{fault if word else 'the result is missing'}. Correct it, or delete the line."
        found[line] = outcome or DRAW
    records.reject(causes, *layout.names, column)
    results = map(found.__getitem__, map(cells_of, records.rows))
    if "ties" not in layout.columns:
        return results
    return (
        DRAW if tie else one
        for one, tie in zip(results, _flags(records, layout.columns["ties"]), strict=True)
    )


def _side_words(records: Records, layout: Layout) -> dict[str, Outcome]:
    """The words for each side: its column's name, the parts of that, and some that are always clear."""
    titles = [records.header[j].casefold() for j in layout.names]
    parts = [set(title_words(records.header[j])) for j in layout.names]
    words: dict[str, Outcome] = {}
    for usual in (
        ("first", "second"),
        ("left", "right"),
        ("p1", "p2"),
        ("1", "2"),
        ("a", "b"),
        ("model_a", "model_b"),
    ):
        words |= dict(zip(usual, (WIN, LOSS), strict=True))
    if not any(titles):
        words |= {"home": WIN, "away": LOSS, "white": WIN, "black": LOSS}
    for title, own, other, outcome in zip(titles, parts, parts[::-1], (WIN, LOSS), strict=True):
        forms = {
            title,
            *(title.replace(mark, new) for mark in " _" for new in ("", " ", "_")),
            *(own - other),
        }
        forms |= {word[0] for word in own & {"home", "away"}}
        words |= {form + end: outcome for form in forms - {""} for end in ("", " win", " wins", "_win")}
    if "black" in parts[1] or "blue" in parts[1]:
        del words["a"]
    return words


def _codes(words: set[str], records: Records, column: int, notes: list[str]) -> dict[str, Outcome]:
    """What numbers and truth values mean in this column, which depends on the others that it holds."""
    plain = {word: word.replace(",", ".").replace("−", "-").lstrip("+") for word in words}
    plain = {word: text.rstrip("0").rstrip(".") if "." in text else text for word, text in plain.items()}
    used, (role, side) = set(plain.values()), role_of(records.header[column])
    if not any(is_number(word) or word in FLAGS for word in used):
        return {}
    if "2" in used and side is None and role not in ("score", "wins"):
        codes, meaning = {"1": WIN, "2": LOSS, "0": DRAW}, "1 and 2 read as the side that won, and 0 as a tie"
    elif role == "winner" and side is None:
        if used == {"1"}:
            return {}
        cells = records.column(column)
        row = next(i for i, cell in enumerate(cells) if is_number(cell) or cell.casefold() in FLAGS)
        raise InputError(
            f"{quoted(cells[row])} could mean either side. Write the winner's name, or head the column "
            '"result" if 1 means that the first name won.',
            records.place(row),
        )
    else:
        win, loss = (LOSS, WIN) if side == 1 else (WIN, LOSS)
        codes = {word: win if flag else loss for word, flag in FLAGS.items()}
        codes |= {"-1": loss, "0": DRAW} if "-1" in used else dict.fromkeys(("0.5", ".5", "1/2", "½"), DRAW)
        meaning = f"1 or true read as a win for the {'second' if side == 1 else 'first'} name"
    notes.append(meaning)
    return {word: codes[text] for word, text in plain.items() if text in codes}


def _scoreline(word: str, is_record: bool) -> Outcome | None:
    if not (found := SCORELINE.fullmatch(word)):
        return None
    first, second = int(found[1]), int(found[2])
    if is_record:
        return first, second, int(found[3] or 0)
    return None if found[3] else WIN if first > second else LOSS if first < second else DRAW


_READERS: dict[str, Callable[[Records, Layout, list[str]], Iterable[Outcome]]] = {
    "winner": _of_winners,
    "flags": _of_flags,
    "scores": _of_scores,
    "totals": _of_totals,
    "result": _of_results,
}

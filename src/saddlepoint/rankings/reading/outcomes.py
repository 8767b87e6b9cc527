"""What each line of match results says: the first name's wins, its losses, and the ties."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import pairwise

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import name_key, quoted
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numbers import not_a_number, read_numbers
from saddlepoint.formats.table.numerals import is_date, is_number, readings
from saddlepoint.formats.table.records import Faults, header_words, use_columns
from saddlepoint.rankings.reading.columns import (
    FLAGS,
    LOST,
    SCORELINE,
    TIE,
    WON,
    Layout,
    role_of,
    title_words,
)

Count = int | Fraction
Outcome = tuple[Count, Count, Count]

WIN, LOSS, DRAW = (1, 0, 0), (0, 1, 0), (0, 0, 1)
MOST_GAMES = 10**15
_ROUNDING = Fraction(1, 100)


def outcomes(table: Table, layout: Layout, faults: Faults) -> Iterable[Outcome]:
    """One for each row. How they were read is added to the table's notes, and broken rows to the faults."""
    found = _READERS[layout.kind](table, layout, faults)
    if layout.kind in ("totals", "rates") or "games" not in layout.columns:
        return found
    times, title = _counts(table, layout.columns["games"], faults), table.name(layout.columns["games"])
    if title.casefold() == '"n"' and len(times) > 2 and all(b - a == 1 for a, b in pairwise(times)):
        table.notes.append(f"{title} taken for the lines' numbers")
        return found
    table.notes.append(f"each line counted as many times as {title} says")
    return ((won * n, lost * n, tied * n) for (won, lost, tied), n in zip(found, times, strict=True))


def numbers_in(
    table: Table, column: int, faults: Faults, known: Iterable[tuple[str, int]] = ()
) -> dict[str, Fraction]:
    """Each cell's value. One that is no number is a fault, and stands as 0 while other faults are sought."""
    cells, values = table.column(column), dict(known)
    texts = dict.fromkeys(cells)
    causes = {
        text: not_a_number(text) for text in texts if not (text.casefold() in values or is_number(text))
    }
    faults.reject(causes, column)
    plain = [text for text in texts if text not in causes and text.casefold() not in values]
    ratios = read_numbers(plain, table, lambda text: table.place(table.rows[cells.index(text)].line, column))
    return {text: Fraction(*ratios.get(text) or (values.get(text.casefold(), 0), 1)) for text in texts}


def _counts(table: Table, column: int, faults: Faults, may_be_blank: bool = False) -> list[Count]:
    """Half a game is allowed, since some tables count a tie as half a win."""
    counts, wrong = {}, []
    for text, number in numbers_in(table, column, faults, [("", 0)] * may_be_blank).items():
        if not 0 <= number <= MOST_GAMES or number.denominator > 2 or "%" in text:
            wrong.append(text)
        counts[text] = number.numerator if number.denominator == 1 else number
    faults.reject_texts(wrong, "is not a count of games. Correct it.", column)
    return list(map(counts.__getitem__, table.column(column)))


def _ties(table: Table, layout: Layout, faults: Faults) -> list[int]:
    """For each row, whether a column of its own marks it as a tie."""
    if (column := layout.columns.get("ties")) is None:
        return [0] * len(table.rows)
    table.notes.append(f"ties marked in {table.name(column)}")
    cells = table.column(column)
    flags = {
        text: FLAGS.get(text.casefold() or "0", 1 if TIE.fullmatch(text.casefold()) else -1)
        for text in set(cells)
    }
    unclear = [text for text in flags if flags[text] < 0]
    faults.reject_texts(unclear, "is neither yes nor no. Write 1 or 0.", column)
    return list(map(flags.__getitem__, cells))


def _of_winners(table: Table, layout: Layout, faults: Faults) -> list[Outcome]:
    columns = layout.columns
    table.notes.append(f"winners in {table.name(layout.names[0])}, losers in {table.name(layout.names[1])}")
    ties: list[Iterable[object]] = [_ties(table, layout, faults)]
    if "result" in columns:
        is_tie = cache(lambda cell: bool(TIE.fullmatch(cell.casefold())) or _scoreline(cell, False) == DRAW)
        ties.append(map(is_tie, table.column(columns["result"])))
    if "first" in columns:
        ties.append(map(cache(_are_level), table.column(columns["first"]), table.column(columns["second"])))
    found: list[Outcome] = [DRAW if any(row) else WIN for row in zip(*ties, strict=True)]
    if DRAW in found and "ties" not in columns:
        table.notes.append("a level score counted as a tie, whichever name stands as the winner")
    return found


def _are_level(*scores: str) -> bool:
    values = (Fraction(*next(filter(None, readings(score)))) for score in scores)
    return all(map(is_number, scores)) and len(set(values)) == 1


def _of_scores(table: Table, layout: Layout, faults: Faults) -> Iterable[Outcome]:
    """Two columns that mark the winner with 1 or yes are scores too."""
    columns = layout.columns["first"], layout.columns["second"]
    better, titles = "lower" if layout.lower_wins else "higher", " and ".join(map(table.name, columns))
    table.notes.append(f"one match on each line, won by the {better} of {titles}")
    are_marks = all(role_of(table.header.at(j))[0] == "winner" for j in columns)
    values = [numbers_in(table, j, faults, [*FLAGS.items(), *[("", 0)] * are_marks]) for j in columns]
    order = {value: place for place, value in enumerate(sorted({*values[0].values(), *values[1].values()}))}
    places = ({text: order[value] for text, value in side.items()} for side in values)
    firsts, seconds = (
        map(side.__getitem__, table.column(j)) for side, j in zip(places, columns, strict=True)
    )
    for row, first, second, tie in zip(
        table.rows, firsts, seconds, _ties(table, layout, faults), strict=True
    ):
        if are_marks and "ties" in layout.columns and (first == second) != tie:
            faults.add(row.line, "exactly one outcome must be marked. Correct the line.")
        yield DRAW if tie or first == second else WIN if (first > second) != layout.lower_wins else LOSS


def _of_totals(table: Table, layout: Layout, faults: Faults) -> Iterable[Outcome]:
    roles = [role for role in ("wins", "losses", "ties", "games") if role in layout.columns]
    table.notes.append(", ".join(f"{role} in {table.name(layout.columns[role])}" for role in roles))
    columns = [_counts(table, layout.columns[role], faults, role == "ties") for role in roles]
    for row, counts in zip(table.rows, zip(*columns, strict=True), strict=True):
        given = dict(zip(roles, counts, strict=True))
        won, lost, tied = given["wins"], given.get("losses", 0), given.get("ties", 0)
        rest = given.get("games", won + lost + tied) - won - lost - tied
        if rest < 0 or (rest and len(roles) == 4):
            faults.add(row.line, "the results do not add up to the games. Correct them.")
        if rest and "losses" in given and not table.notes[-1].endswith("ties"):
            table.notes.append("games that are neither wins nor losses counted as ties")
        yield (won, lost, tied + rest) if "losses" in given else (won, rest, tied)


def _of_rates(table: Table, layout: Layout, faults: Faults) -> Iterable[Outcome]:
    """What the two sides' rates leave over are ties. The other side's may be on the pair's other line."""
    columns = [layout.columns[role] for role in ("rate", "opposite") if role in layout.columns]
    own, *others = (_rates(table, j, faults) for j in columns)
    table.notes.append(f"win rates in {' and '.join(map(table.name, columns))}")
    games: list[Count] = [1] * len(own)
    if "games" in layout.columns:
        games = _counts(table, layout.columns["games"], faults)
        table.notes.append(f"games in {table.name(layout.columns['games'])}")
    keys = list(zip(*(map(name_key, table.column(j)) for j in layout.names), games, strict=True))
    times = Counter(keys)
    lines = {key: rate for key, rate in zip(keys, own, strict=True) if times[key] == 1 and key[0] != key[1]}
    mirrored = [lines.get((b, a, n), 1 - rate) for (a, b, n), rate in zip(keys, own, strict=True)]
    for row, won, lost, n in zip(table.rows, own, others[0] if others else mirrored, games, strict=True):
        if (rest := 1 - won - lost) < -_ROUNDING:
            if others:
                faults.add(row.line, "the two win rates add up to more than 100%. Correct them.")
            lost, rest = 1 - won, Fraction(0)  # the other line has other games, such as those away from home
        if abs(rest) <= _ROUNDING:
            won, lost, rest = won + rest / 2, lost + rest / 2, Fraction(0)
        elif not table.notes[-1].endswith("ties"):
            table.notes.append("what a pair's two rates leave over counted as ties")
        yield won * n, lost * n, rest * n


def _rates(table: Table, column: int, faults: Faults) -> list[Fraction]:
    """Numbers are percentages if one of them is above 1, or has the sign."""
    values = numbers_in(table, column, faults)
    bare = [text for text in values if "%" not in text]
    if has_signs := len(bare) < len(values):
        shares = [text for text in bare if 0 < values[text] <= 1]
        faults.reject_texts(shares, "lacks a % sign. Write all rates alike.", column)
    if has_signs or any(values[text] > 1 for text in bare):
        values |= {text: values[text] / 100 for text in bare}
    wrong = [text for text in values if not 0 <= values[text] <= 1]
    faults.reject_texts(wrong, "is not a win rate. Correct it.", column)
    return list(map(values.__getitem__, table.column(column)))


def _of_results(table: Table, layout: Layout, faults: Faults) -> Iterable[Outcome]:
    column, key = layout.columns["result"], cache(name_key)
    firsts, seconds, cells = map(table.column, (*layout.names, column))
    named = [
        WIN if key(cell) == key(first) else LOSS if key(cell) == key(second) else None
        for first, second, cell in zip(firsts, seconds, cells, strict=True)
    ]
    sides, (role, side) = _side_words(table, layout), role_of(table.header.at(column))
    if role in ("score", "wins"):  # two points are not a win for side 2
        sides = {word: outcome for word, outcome in sides.items() if not word.isdecimal()}
    # Where entries are called A or 1, as sides are, the reading that fits more lines holds for all of them.
    texts, by_name = Counter(cells), len(named) - named.count(None)
    by_name *= by_name >= sum(count for text, count in texts.items() if text.casefold() in sides)
    words = {cell.casefold() for cell, outcome in zip(cells, named, strict=True) if not (by_name and outcome)}
    title = header_words(table.header.at(column))
    is_swapped = side == 1 and not {"vs", "versus", "against"} & {*title.split()}
    meanings = sides | ({} if by_name else _codes(words, table, layout))
    meanings |= dict.fromkeys(WON, LOSS if is_swapped else WIN)
    meanings |= dict.fromkeys(LOST, WIN if is_swapped else LOSS)
    is_win_loss = title in ("record", "w l", "w l d", "w l t")
    table.notes.append(f"{'records' if is_win_loss else 'results'} in {table.name(column)}")
    entries = {name.casefold() for name in {*firsts, *seconds}} if by_name else set()
    found = {
        text: meanings.get(word) or (DRAW if TIE.fullmatch(word) else _scoreline(word, is_win_loss))
        for text in texts
        if (word := text.casefold()) not in entries
    }
    for row, cell, own, tie in zip(table.rows, cells, named, _ties(table, layout, faults), strict=True):
        outcome = DRAW if tie else (own or found.get(cell)) if by_name else (found.get(cell) or own)
        if not outcome:
            faults.add(row.line, _not_a_result(cell))
        yield outcome or DRAW


def _not_a_result(cell: str) -> str:
    if is_date(cell):
        return not_a_number(cell)
    fault = f"{quoted(cell)} is neither of the two names, nor a side, a tie or a score"
    return f"{fault if cell else 'the result is missing'}. Correct it, or delete the line."


def _side_words(table: Table, layout: Layout) -> dict[str, Outcome]:
    """The words for each side: its column's name, the parts of that, and some that are always clear."""
    titles = [table.header.at(j).casefold() for j in layout.names]
    parts = [set(title_words(table.header.at(j))) for j in layout.names]
    words: dict[str, Outcome] = dict.fromkeys(("first", "left", "p1", "1", "a", "model_a"), WIN)
    words |= dict.fromkeys(("second", "right", "p2", "2", "b", "model_b"), LOSS)
    if not any(titles):
        words |= {"home": WIN, "away": LOSS, "white": WIN, "black": LOSS}
    for title, own, other, outcome in zip(titles, parts, parts[::-1], (WIN, LOSS), strict=True):
        respelt = (title.replace(mark, new) for mark in " _" for new in ("", " ", "_"))
        forms = {title, *respelt, *(own - other)}
        forms |= {word[0] for word in own & {"home", "away"}}
        words |= {form + end: outcome for form in forms - {""} for end in ("", " win", " wins", "_win")}
    if "black" in parts[1] or "blue" in parts[1]:
        del words["a"]
    return words


def _codes(words: set[str], table: Table, layout: Layout) -> dict[str, Outcome]:
    """What numbers and truth values mean in this column, which depends on the others that it holds."""
    plain = {word: word.replace(",", ".").replace("−", "-").lstrip("+") for word in words}
    plain = {word: text.rstrip("0").rstrip(".") if "." in text else text for word, text in plain.items()}
    column = layout.columns["result"]
    used, (role, side) = set(plain.values()), role_of(table.header.at(column))
    if not any(is_number(word) or word in FLAGS for word in used):
        return {}
    if "2" in used and side is None and role not in ("score", "wins"):
        codes, meaning = {"1": WIN, "2": LOSS, "0": DRAW}, "1 and 2 read as the side that won, and 0 as a tie"
    elif role == "winner" and side is None and "result" not in dict(table.options.columns):
        if used == {"1"}:
            return {}
        row = next(
            row for row in table.rows if is_number(row.at(column)) or row.at(column).casefold() in FLAGS
        )
        raise InputError(
            f"{quoted(row.at(column))} could mean either side. Write the winner's name, or "
            f"{use_columns(table, ('result', column))} if 1 means that the first name won.",
            table.place(row.line),
        )
    else:
        win, loss = (LOSS, WIN) if side == 1 else (WIN, LOSS)
        codes = {word: win if flag else loss for word, flag in FLAGS.items()}
        codes |= {"-1": loss, "0": DRAW} if "-1" in used else dict.fromkeys(("0.5", ".5", "1/2", "½"), DRAW)
        meaning = f"1 or true read as a win for the {'second' if side == 1 else 'first'} name"
    table.notes.append(meaning)
    return {word: codes[text] for word, text in plain.items() if text in codes}


def _scoreline(word: str, is_win_loss: bool) -> Outcome | None:
    if not (found := SCORELINE.fullmatch(word)) or is_date(word):
        return None
    first, second = int(found[1]), int(found[2])
    if is_win_loss:
        return first, second, int(found[3] or 0)
    return None if found[3] else WIN if first > second else LOSS if first < second else DRAW


_READERS: dict[str, Callable[[Table, Layout, Faults], Iterable[Outcome]]] = {
    "winner": _of_winners,
    "scores": _of_scores,
    "totals": _of_totals,
    "rates": _of_rates,
    "result": _of_results,
}

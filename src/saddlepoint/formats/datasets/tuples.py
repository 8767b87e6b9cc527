"""Profiles in brackets before their payoffs, as GAMUT writes them and Python prints them."""

import re

from saddlepoint.core.errors import InputError
from saddlepoint.formats.datasets.profiles import Profile, game_of_profiles
from saddlepoint.formats.table.numerals import is_number
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.strategic.game import TableGame

_MOST_PLAYERS = 32  # numpy's arrays have no more dimensions
_SAMPLE_LENGTH = 20_000
_QUOTED = r"""'[^'\n]{0,200}+'|"[^"\n]{0,200}+\""""
_MOVE = rf"(?:{_QUOTED}|[-\w.]{{1,200}}+)"
_NUMBER = r"[-+−]?+[.\d][-+\w./]*+"
_ENTRY = re.compile(
    rf"(?:[\[(] *+(?P<moves>{_MOVE}(?:[, ]++{_MOVE}){{1,{_MOST_PLAYERS - 1}}}+) *+[\])]"
    rf"[ \t]*+(?P<arrow>:|->|=>?|→)?+|\((?P<flat>(?:{_QUOTED}), *+(?:{_QUOTED})))[ \t,]*+"
    rf"(?P<payoffs>[\[(] *+{_NUMBER}(?:[, \t]++{_NUMBER})*+ *+[\])]|{_NUMBER}(?:[, \t]++{_NUMBER})*+)"
)
_OPENING = re.compile(r"\s*+(?:\w++ *+= *+)?[\[{(]*+")
_BETWEEN = re.compile(r"(?:[][(){}\s,;]|#[^\n]*+)*+")
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:float\d++|int\d++|str_)\(([^()]*+)\)")
_ACTIONS = re.compile(r"^# *+Actions:((?:[ \t]++[0-9]{1,9})++)", re.I | re.M)


def read_tuples(text: str, options: Options) -> TableGame | None:
    if options.labels or options.skip or not _starts_with_entry(_plain(text[:_SAMPLE_LENGTH])):
        return None
    text = _plain(text)
    if not (first := _starts_with_entry(text)):
        return None
    entries: list[tuple[Profile, Row]] = []
    line, seen, end = 1, 0, first.start()
    for found in _ENTRY.finditer(text, end):
        if not _BETWEEN.fullmatch(text, end, found.start()):
            break
        line, seen, end = line + text.count("\n", seen, found.start()), found.start(), found.end()
        entries.append((_moves(found), Row(line, re.findall(_NUMBER, found["payoffs"]))))
    players, paid = len(entries[0][0]), len(entries[0][1].cells)
    if not (paid == players or (paid, players) == (1, 2)):
        return None
    if (rest := _BETWEEN.match(text, end)) and rest.end() < len(text):
        if len(entries) < 2 and not first["arrow"]:
            return None
        line += text.count("\n", seen, rest.end())
        raise InputError(
            "this is not a list of moves and their payoffs. Write it like the first.", f"line {line}"
        )
    is_numeric = not first["arrow"] and all(map(is_number, entries[0][0]))
    for profile, row in entries:
        if is_numeric and len(row.cells) != paid:
            return None  # a table of pairs with a faulty cell
        if (len(profile), len(row.cells)) != (players, paid) or not all(profile):
            raise InputError("this has other counts of moves and payoffs than the first entry.", row.place)
    above = [line.strip() for line in text[: first.start()].split("\n")[:-1] if line.strip(" \t[{(")]
    titles = [line for line in above if not line.startswith("#")]
    if (
        titles
        and not first["arrow"]
        and first["payoffs"][0] not in "[("
        and len(titles[-1].split()) == paid > 1
    ):
        return None  # labels of columns, above rows whose labels are tuples
    actions = _ACTIONS.search(text, 0, first.start())
    sheet = Sheet("GAMUT's format" if actions else "printed tuples")
    game = game_of_profiles(entries, sheet, Options(decimal="point"), "".join(titles[:1]))
    if actions and list(map(int, actions[1].split())) != list(map(len, game.moves)):
        raise InputError(
            f"the header promises {' x '.join(actions[1].split())} moves, but the lines give "
            f"{' x '.join(str(len(side)) for side in game.moves)}. Is the file cut short?",
            f"line {line}",
        )
    return game


def _plain(text: str) -> str:
    return _NUMPY_SCALAR.sub(r"\1", text)


def _moves(entry: re.Match[str]) -> Profile:
    moves = re.findall(_MOVE, entry["moves"] or entry["flat"])
    return tuple(move[1:-1] if move[0] in "'\"" else move for move in moves)


def _starts_with_entry(text: str) -> re.Match[str] | None:
    """The first entry, if it opens a line and cannot be a row of payoffs."""
    if not (first := _ENTRY.search(text)):
        return None
    if not _OPENING.fullmatch(text, text.rfind("\n", 0, first.start()) + 1, first.start()):
        return None
    is_lone_payoff = bool(re.fullmatch(_NUMBER, first["payoffs"])) and "," in first[0]
    return first if first["arrow"] or is_lone_payoff or not any(map(is_number, _moves(first))) else None

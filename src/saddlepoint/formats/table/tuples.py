"""Profiles in brackets before their payoffs, as GAMUT writes them and Python prints them."""

import re

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import line_at
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numerals import is_number
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.words import column_labels
from saddlepoint.strategic.game import MOST_PLAYERS

_QUOTED = r"""'[^'\n]{0,200}+'|"[^"\n]{0,200}+\""""
_MOVE = rf"(?:{_QUOTED}|[-\w.]{{1,200}}+)"
_NUMBER = r"[-+−]?+[.\d][-+\w./]*+"
_ENTRY = re.compile(
    rf"(?:[\[(] *+(?P<moves>{_MOVE}(?:[, ]++{_MOVE}){{1,{MOST_PLAYERS - 1}}}+) *+[\])]"
    rf"[ \t]*+(?P<arrow>:|->|=>?|→)?+|\((?P<flat>(?:{_QUOTED}), *+(?:{_QUOTED})))[ \t,]*+"
    rf"(?P<payoffs>[\[(] *+{_NUMBER}(?:[, \t]++{_NUMBER})*+ *+[\])]|{_NUMBER}(?:[, \t]++{_NUMBER})*+)"
)
_OPENING = re.compile(r"\s*+(?:\w++ *+= *+)?[\[{(]*+")
_BETWEEN = re.compile(r"[][(){}\s,;]*+")
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:float\d++|int\d++|str_)\(([^()]*+)\)")
_ACTIONS = re.compile(r"^# *+Actions:((?:[ \t]++[0-9]{1,9})++)", re.I | re.M)


def tuples_table(text: str, above: str, whole: str, options: Options) -> Table | None:
    """`above` is the line before the text, and `whole` the file with its comments."""
    text = _NUMPY_SCALAR.sub(r"\1", text)
    first = _ENTRY.search(text, 0, len(text) - len(text.lstrip()) + 20_000)
    if options.labels or not first or not _OPENING.fullmatch(text, 0, first.start()):
        return None
    players, paid = len(_moves(first)), len(re.findall(_NUMBER, first["payoffs"]))
    is_numbered = any(map(is_number, _moves(first))) and not first["arrow"]
    if paid not in (1, players) or (
        is_numbered and (paid > 1 or "," not in first[0] or first["payoffs"][0] in "[(")
    ):
        return None  # a row of payoffs
    if paid > 1 and not first["arrow"] and first["payoffs"][0] not in "[(" and "payoff" not in above.lower():
        if column_labels(above, (paid,)) or ("\t" in above and column_labels(above, (paid + 1,))):
            return None  # rows whose labels are tuples
        if len(above.split()) == paid + 1:
            fix = f"If it labels a row, {wording.use('labels', 'both')}. If not, delete the line above."
            raise InputError(
                f"the bracket could hold a move for each player. {fix}", line_at(text, first.start())
            )
    rows, line, seen, end = [], 1, 0, first.start()
    for found in _ENTRY.finditer(text, end):
        cells = [*_moves(found), *re.findall(_NUMBER, found["payoffs"])]
        if not _BETWEEN.fullmatch(text, end, found.start()) or len(cells) != players + paid:
            break
        line, seen, end = line + text.count("\n", seen, found.start()), found.start(), found.end()
        rows.append((line, cells))
    if (rest := _BETWEEN.match(text, end)) and rest.end() < len(text):
        if len(rows) < 2 and not first["arrow"]:
            return None
        cause = "this is not a list of moves and their payoffs. Write it like the first."
        raise InputError(cause, line_at(text, rest.end()))
    if len(rows) == 1 and not first["arrow"] and above.lstrip().startswith("("):
        return None  # the last row of a table of pairs with letters
    counts = [str(len({cells[player] for _, cells in rows})) for player in range(players)]
    if (actions := _ACTIONS.search(whole)) and actions[1].split() != counts:
        promised, given = " x ".join(actions[1].split()), " x ".join(counts)
        cause = f"the header promises {promised} moves, but the lines give {given}. Is the file cut short?"
        raise InputError(cause, f"line {line}")
    layout = "GAMUT's format" if actions else "printed tuples"
    return Table(layout, options, "brackets", move_columns=players).filled(rows)


def _moves(entry: re.Match[str]) -> list[str]:
    moves = re.findall(_MOVE, entry["moves"] or entry["flat"])
    return [move[1:-1] if move[0] in "'\"" else move for move in moves]

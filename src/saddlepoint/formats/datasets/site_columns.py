"""What the headers of a list of sites say."""

import difflib
import re
from collections.abc import Sequence
from typing import Literal

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.datasets.match_columns import is_match_header
from saddlepoint.formats.records import Records, header_words
from saddlepoint.formats.table.numerals import is_number, is_word

_PLACES = r"(?:site|location|target|place|facility|asset|station|building|area|zone)s?"
_NAMES = (rf"(?:{_PLACES} )?names?|name of {_PLACES}", r"sites?", _PLACES)
_ID = re.compile(rf"(?:{_PLACES} ?)?(?:id|no|number|code|index|ref)")
_UNITS = "% pct percent percentage in of the to a per if est estimate estimated range"
_MONEY = "k m mn bn s 000 thousand thousands million millions usd eur gbp chf dollars euros pounds amount"
_CHANCE = "p pr prob probability chance likelihood rate"
_ROLES = {
    "value": ("value values loss losses", f"{_MONEY} site asset target defender our at risk attack attacked"),
    "detection": ("detection detect detected detecting pd", f"{_CHANCE} attack patrol"),
    "gain": ("gain gains", f"{_MONEY} attacker attackers adversary attack"),
    "minimum": ("minimum minimums min", f"{_CHANCE} coverage cover required share"),
}
"""The words that name each role, and those that may stand beside them."""
_HINTS = {"detection": "catch caught success", "gain": "attacker adversary", "minimum": "coverage cover"}
_WITHOUT = {
    "detection": "every detection rate is 100%",
    "gain": "the attacker has no gains of their own",
    "minimum": "no site has a minimum",
}
_OPPOSITE = re.compile(r"\bmiss(?:ed)?\b|\b(?:no|non|not|un) ?detect|\bevasion\b")
_SAMPLE_ROWS = 60


def role_of(title: str) -> str | None:
    """The role that a header names beyond doubt."""
    words = set(header_words(title).split()).difference(_UNITS.split())
    for role, (keys, others) in _ROLES.items():
        if words.intersection(keys.split()) and words <= {*keys.split(), *others.split()}:
            return role
    return None


def _resembles(title: str, role: str) -> bool:
    keys = f"{_ROLES[role][0]} {_HINTS.get(role, '')}".split()
    return any(
        word.startswith(role[:6]) or difflib.get_close_matches(word, keys, 1, 0.75 if len(word) > 3 else 1)
        for word in header_words(title).split()
    )


def is_site_header(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(map(role_of, cells)) and not any(map(is_number, cells[1:2]))


def find_columns(records: Records, skipped: set[str], notes: list[str], doubts: list[str]) -> dict[str, int]:
    """The columns of "name", "value" and whichever other roles are there."""
    header, sample = records.header, records.rows[:_SAMPLE_ROWS]
    rest = [j for j, title in enumerate(header) if title.casefold() not in skipped]
    rest = [j for j in rest if header[j] or any(records.column(j))]
    numeric = {j for j in rest if any(re.match(r"\W{0,3}(?:[A-Z]{3} ?)?\d", row[j]) for row in sample)}
    columns = {}
    for role, (keys, _) in _ROLES.items():
        found = [j for j in rest if role_of(header[j]) == role]
        if role == "value" and not found:  # such as "Replacement value"
            found = [j for j in rest if j in numeric and {*header_words(header[j]).split()} & {*keys.split()}]
            doubts += [
                f"{records.title(j)} was taken for the loss from an attack on the site." for j in found
            ]
        if len(found) > 1:
            titles = listed(list(map(records.title, found)))
            cause = f"{titles} could each be the {role}. Keep one, and rename or delete the rest."
            raise InputError(cause, _header_place(records))
        if found:
            columns[role] = found[0]
            rest.remove(found[0])
    if "value" not in columns:
        titles = listed([quoted(title) for title in header if title])
        cause = (
            f'there is no column of values{f" among {titles}" * bool(titles)}. Head one "value" or "loss".'
        )
        raise InputError(cause, _header_place(records))
    rest.remove(name := _name_column(records, rest))
    columns = {"name": name} | columns
    notes.append(listed([f"{role} from {records.title(j)}" for role, j in columns.items()]))
    if rest:
        notes.append(f"{listed(list(map(records.title, rest)))} ignored")
    for j in rest:
        title, has_rates = records.title(j), all(re.search(r"\d ?%|^0[.,]\d|^[01]$", r[j]) for r in sample)
        if j in numeric and _resembles(header[j], "value"):
            doubts.append(f"{title} was ignored, and the values are from {records.title(columns['value'])}.")
        if "minimum" in columns and header_words(header[j]).startswith("max"):
            least = records.title(columns["minimum"])
            doubts.append(f"{title} was ignored, and {least} was taken for each site's minimum coverage.")
        if "detection" not in columns and _OPPOSITE.search(header_words(header[j])):
            fix = 'If it holds the chance of a miss, add a column "detection" with 100% minus each figure.'
            doubts.append(f"{title} was ignored, so {_WITHOUT['detection']}. {fix}")
            continue
        doubts += [
            f'{title} was ignored, so {result}. If it holds the {role}, head it "{role}".'
            for role, result in _WITHOUT.items()
            if role not in columns
            if _resembles(header[j], role) or (role == "detection" and has_rates and len(sample) > 1)
        ]
    return columns


def _name_column(records: Records, free: list[int]) -> int:
    """A column that is headed as names, or else one of words, one of IDs or the first."""
    words = {j: header_words(records.header[j]) for j in free}
    headed = [j for pattern in _NAMES for j in free if re.fullmatch(pattern, words[j])]
    worded = [j for j in free if any(is_word(row[j]) for row in records.rows[:_SAMPLE_ROWS])]
    ids = [j for j in free if _ID.fullmatch(words[j])]
    leading = [j for j in worded if j not in ids and j == free.index(j)]
    measures = [j for j in headed if j not in worded and re.fullmatch("areas?|targets?", words[j])]
    choices = [
        *(j for j in headed if j not in measures),
        *leading,
        *ids,
        *measures,
        *worded,
        *(j for j in free if j == 0),
    ]
    if not choices:
        raise InputError('there is no column of names. Add one headed "site".', _header_place(records))
    return choices[0]


def _header_place(records: Records) -> str:
    return f"{records.unit} {records.header_line}" if records.header_line else ""


def site_likeness(header: Sequence[str]) -> Literal["sure", "possible", ""]:
    """Whether a table that was given as a game has the headers of a list of sites."""
    roles = set(map(role_of, header))
    is_named = any(re.fullmatch("|".join(_NAMES), header_words(title)) for title in header)
    has_names = is_named or bool(header[0] and not role_of(header[0]))
    if {"value", "detection"} <= roles and has_names:
        return "sure"
    has_more = is_named or len(roles - {None}) > 1 or (has_names and len(header) == 2)
    return "possible" if roles & {"value", "detection"} and has_more and not is_match_header(header) else ""

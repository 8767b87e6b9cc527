"""Which spellings in match results are one name, and which only look alike."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from itertools import zip_longest

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, listed, name_key, quoted
from saddlepoint.formats.table.options import texts_of

_RARITY = 4  # a name is rare beside one with this many times its games
_LETTERS_PER_SLIP, _MOST_SLIPS, _LONGEST = 4, 2, 100
_MOST_SHOWN, _MOST_COMPARED = 10, 300


def bare_key(name: str) -> str:
    """A name without case, spaces, accents or punctuation. Numbers stay apart, so 1.1 is not 11."""
    letters = unicodedata.normalize("NFD", name_key(name))
    parted = re.sub(r"(?<=\d)[\W_]+(?=\d)", "\0", re.sub("[\u0300-\u036f]", "", letters))
    return "".join(sign for sign in parted if unicodedata.category(sign)[0] not in "PZ") or letters


def look_alikes(names: Iterable[str]) -> dict[str, list[str]]:
    """The names, grouped by their `bare_key`."""
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(bare_key(name), []).append(name)
    return groups


def read_merges(same: object) -> dict[str, str]:
    """The new name for each old one, from a dict or from texts such as `Bbo=Bob`."""
    parts = (
        same.items() if isinstance(same, Mapping) else (text.partition("=")[::2] for text in texts_of(same))
    )
    merges: dict[str, str] = {}
    for old, new in ((str(old).strip(), str(new).strip()) for old, new in parts):
        if not (old and new):
            raise InputError(f"{quoted(old or new)} is not two names, as in Bbo=Bob.", wording.option("same"))
        if merges.setdefault(old, new) != new:
            raise InputError(f"{quoted(old)} has two new names. Give it one.", wording.option("same"))
    return merges


def renaming(merges: Mapping[str, str]) -> Callable[[str], str]:
    """Follows a name through the merges. Names that form a loop all become the first of them."""
    following = {name_key(old): new for old, new in merges.items()}

    def renamed(name: str) -> str:
        passed: list[str] = []
        while name_key(name) in following and name not in passed:
            passed.append(name)
            name = following[name_key(name)]
        return min(passed[passed.index(name) :]) if name in passed else name

    return renamed


def merged_names(
    spellings: Mapping[str, int], notes: list[str], merges: Mapping[str, str]
) -> tuple[tuple[str, ...], dict[str, int]]:
    """The names in alphabetical order, each as it is most often written, and every spelling's position."""
    known = {name_key(name) for name in (*spellings, *merges.values())}
    renamed, groups = renaming(merges), dict[str, list[str]]()
    limits.ENTRIES.check(len(known) - len(merges), "the ranking")
    for old in (old for old in merges if name_key(old) not in known):
        close = "".join(
            f" The nearest is {quoted(one)}." for one in get_close_matches(old[:100], spellings, 1)
        )
        raise InputError(f"no entry is called {quoted(old)}.{close}", wording.option("same"))
    for name in sorted(spellings, key=lambda name: (-spellings[name], name.isupper(), len(name), name)):
        groups.setdefault(name_key(renamed(name)), []).append(name)
    ordered = {key: groups[key] for key in sorted(groups)}
    own = {key: [name for name in group if name_key(name) == key] for key, group in ordered.items()}
    if merged := [quoted(group[0]) for group in own.values() if len(group) > 1]:
        notes.append(f"spellings that differ only in case or spaces merged as {listed(merged)}")
    notes += [listed([f"{quoted(old)} counted as {quoted(renamed(old))}" for old in merges])] * bool(merges)
    names = tuple(renamed((own[key] or group)[0]) for key, group in ordered.items())
    return names, {name: i for i, group in enumerate(ordered.values()) for name in group}


def alike_names(games: Mapping[str, int]) -> list[str]:
    """A note on the names that differ only in punctuation or accents, or by a slip from a commoner one."""

    def shown(name: str) -> str:
        return f"{quoted(name)} ({counted(games[name], 'game')})"

    groups = look_alikes(sorted(games, key=lambda name: -games[name]))
    pairs = [(name, group[0]) for group in groups.values() for name in group[1:]]
    slips = _misspellings({key: sum(games[name] for name in group) for key, group in groups.items()})
    pairs += [(groups[rare][0], groups[common][0]) for rare, common in slips]
    cases = [f"{shown(rare)} beside {shown(common)}" for rare, common in pairs]
    return [
        f"similar names kept apart, unless {wording.option('same')} merges them: {listed(cases, _MOST_SHOWN)}"
    ] * bool(cases)


def _misspellings(games: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Each rare name with the most common one that it is close to. Their numbers must be the same."""
    by_numbers: dict[tuple[str, ...], list[tuple[str, set[str]]]] = {}
    for name in sorted((name for name in games if len(name) <= _LONGEST), key=lambda name: -games[name]):
        commoner, letters = by_numbers.setdefault(tuple(re.findall(r"\d+", name)), []), set(name)
        for common, its_letters in commoner[:_MOST_COMPARED]:
            if games[common] < _RARITY * games[name]:
                break
            slips = min(len(common) // _LETTERS_PER_SLIP, _MOST_SLIPS)
            if len(letters ^ its_letters) <= 2 * slips and _is_within(name, common, slips):
                yield name, common
                break
        commoner.append((name, letters))


def _is_within(first: str, second: str, slips: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped turn one into the other."""
    if first == second or not slips or abs(len(first) - len(second)) > slips:
        return first == second
    same = next(i for i, (one, other) in enumerate(zip_longest(first, second)) if one != other)
    first, second = first[same:], second[same:]
    skips = [(1, 1), (1, 0), (0, 1)] + [(2, 2)] * (first[:2] == second[1::-1])
    return any(_is_within(first[i:], second[j:], slips - 1) for i, j in skips)

"""Users' labels, kept distinct and harmless."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

# Control characters, line separators, direction overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
SEATS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def printable(text: str) -> str:
    """Spell out every character that a terminal would obey."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def quoted(thing: object, length: int = 60) -> str:
    """A user's text as it stands in a message."""
    return f'"{printable(shortened(str(thing), length))}"'


def line_at(text: str, position: int) -> str:
    """The place of a character in a file, as messages give it."""
    line = text.count("\n", 0, position) + 1
    return f"line {line}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], most: int = 12, last: str = "and") -> str:
    """`a, b and c`, cut after `most` words."""
    if len(words) > most:
        return f"{', '.join(words[:most])} {last} {len(words) - most:,} more"
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def name_key(name: str) -> str:
    """What two spellings of one name have in common, whatever their case, spaces, bold marks or last dot."""
    plain = unicodedata.normalize("NFKC", " ".join(name.casefold().split()))
    return (plain[2:-2] if plain[:2] == plain[-2:] == "**" else plain).removesuffix(".") or name


def numbered(count: int) -> tuple[str, ...]:
    """The labels of moves that have none."""
    return tuple(map(str, range(1, count + 1)))


def distinct(labels: Iterable[str]) -> tuple[str, ...]:
    """Trim the labels, number the blank ones, and tell repeats apart as `a`, `a (2)`."""
    trimmed = [label.strip() or str(position) for position, label in enumerate(labels, 1)]
    taken = set(trimmed)
    if len(taken) < len(trimmed):
        seen: Counter[str] = Counter()
        for position, label in enumerate(trimmed):
            seen[label] += 1
            if seen[label] > 1:
                while (renamed := f"{label} ({seen[label]})") in taken:
                    seen[label] += 1
                taken.add(renamed)
                trimmed[position] = renamed
    return tuple(trimmed)

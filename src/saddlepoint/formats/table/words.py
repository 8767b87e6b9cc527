"""The words of one line whose cells are parted by spaces."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from saddlepoint.formats.table.numerals import (
    CURRENCY,
    THIN_SPACES,
    is_formula,
    is_gap,
    is_payoff,
    is_placeholder,
    letter_in,
)

_WORD = re.compile(
    rf"""
    "(?:[^"]|""){{0,999}}+"(?!\S) | '[^']{{0,999}}+'(?!\S) | “[^”]{{0,999}}+”(?!\S)   # quoted
    | \([^()]{{0,25000}}+\)(?!\S) | \[[^][]{{0,999}}+\](?!\S)                      # bracketed
    | (?:\S++(?<=[\d)%½¼¾*],)\ |\S++(?<=[\d)%½¼¾*])\ ,\ ?)[-+−–(]?\S?\d\S*+(?<!,)     # a pair with spaces
    | \d++-[-\d]++\ \([\d.,]++%\) | [\d.,]++%\ \(\d++-[-\d]++\)                    # a win-loss with its rate
    | (?:[-+−–]?{CURRENCY}\s(?=[-+−–(]?\d))?                                      # a currency before,
      \S++(?:(?<=\d)\ /\ \d\S*+)?                                                 # the word or fraction,
      (?:(?<=\d)\s(?:%|{CURRENCY}(?!\ [-+−–(]?\d\S*+\s*+$))(?!\S))?                # and a unit after
    """,
    re.VERBOSE,
)
_THIN_GROUP = re.compile(rf"(?<=\d)[{THIN_SPACES}](?=\d{{3}}(?!\d))")
_SIMPLE = re.compile(r"[-+\w./ \t]*+", re.ASCII)
_LABEL_WORDS = 16


def split_words(line: str) -> list[str]:
    if _SIMPLE.fullmatch(line) and " / " not in line and not re.search(CURRENCY, line[-4:]):
        return line.split()
    return [_unquoted(found[0]) for found in _WORD.finditer(_grouped(line))]


def _grouped(line: str) -> str:
    """Where plain spaces part the cells, a thin space inside a number parts its thousands."""
    return _THIN_GROUP.sub("'", line) if re.search(r"\S[ \t]+\S", line) else line


def _unquoted(word: str) -> str:
    if len(word) > 1 and word[0] + word[-1] in ('""', "''", "“”"):
        return word[1:-1].replace('""', '"')
    return word


def split_columns(line: str) -> list[str]:
    """The line cut at its wide gaps, and between numbers."""
    parts = [_unquoted(part) for part in re.split(r"\s{2,}+|\t", line.strip())]
    runs = ((part, split_words(part)) for part in parts)
    return [cell for part, words in runs for cell in (words if all(map(is_entry, words)) else [part])]


def is_entry(word: str) -> bool:
    """Whether a word can fill a cell of numbers, rightly or by mistake."""
    is_figure = bool(re.fullmatch(r"[-+$€£(]*+\d[-–\d:.,%$€£() ]*+", word)) and not re.search(
        r",.*,|,\Z", word
    )
    return is_payoff(word) or is_figure or is_gap(word) or is_placeholder(word) or is_formula(word)


@dataclass
class Words:
    number: int
    text: str
    words: list[str]
    label: int
    """How many of the words make the row's label."""

    @classmethod
    def of(cls, number: int, text: str) -> "Words":
        words = split_words(text)
        label = 0
        for i, word in enumerate(words[:_LABEL_WORDS]):
            # A letter is a payoff if it follows one, or if it is in lower case as no part of a name is.
            is_letter = bool(letter_in(word)) and (label < i or word.islower())
            if not (is_payoff(word) or (i and (is_entry(word) or is_letter))):
                label = i + 1
        if label == _LABEL_WORDS and not is_payoff(words[-1]):
            label = len(words)
        has_payoffs = any(map(is_entry, words[label:]))
        return cls(number, text.expandtabs(), words, label if has_payoffs else len(words))

    @property
    def payoffs(self) -> int:
        return len(self.words) - self.label

    def span(self, position: int) -> tuple[int, int]:
        found = (word.span() for i, word in enumerate(_WORD.finditer(self.text)) if i == position)
        return next(found, (len(self.text), len(self.text)))

    def gap_before(self, position: int) -> int:
        return self.span(position)[0] - self.span(position - 1)[1]

    def may_end_in_number(self) -> bool:
        """Whether the first number could be the end of the label, as in `Loop 1`."""
        is_unsigned = self.label > 0 and self.payoffs > 1 and self.words[self.label][:1] not in "-−–+("
        return is_unsigned and self.gap_before(self.label) == 1


def column_labels(line: str, counts: Sequence[int]) -> list[str] | None:
    """The line cut into one of these counts of labels: at wide gaps, at every gap, or into like groups."""
    words = split_words(line)
    for labels in (split_columns(line), words):
        if len(labels) in counts and (len(labels) > 1 or len(words) not in counts):
            return labels
    for count in counts:
        size, corner = divmod(len(words), max(count, 1))
        groups = [words[i : i + size] for i in range(corner, len(words), size or 1)]
        alike = len({tuple(map(is_payoff, group)) for group in groups}) == 1
        if count > 1 and size == 2 and not corner and alike and not is_payoff(words[0]):
            return [" ".join(group) for group in groups]
    return None

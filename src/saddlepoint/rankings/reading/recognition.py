"""Recognising match results and task scores. Every payoff table passes here, so this imports no engine."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import name_key
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numerals import is_number, is_win_loss, is_word
from saddlepoint.formats.table.records import WIDEST_RECORD, header_words, with_header
from saddlepoint.rankings.reading.ambiguities import refuse_ballots
from saddlepoint.rankings.reading.columns import SAMPLE_ROWS, Layout, find_layout, is_match_header

TASK_ROLES = ("name", "task", "score")

_LOWER = (
    r"err(?:or)?s?|(?:log ?)?loss|perplexity|ppl|[ctw]er|r?m[sa]e|s?mape|nll|brier|ece|fid|lpips|bp[bc]|rank"
    r"|time|runtime|latency|seconds|elapsed|duration|cost|regret"
)
TASK_HEADERS = {
    "name": r"(?:model|agent|algorithm|method|system|classifier|solver|bot|player|team|entry)(?: name)?|name",
    "task": r"(?:task|benchmark|data ?set|environment|env|problem|instance|subject)(?: name| id)?",
    "score": rf"(?:\w+ )?(?:score|accuracy|acc|f 1|auc|bleu|reward|return|{_LOWER})|value|result|points",
}
LOWER_WINS = re.compile(rf"(?:\w+ )?(?:{_LOWER})(?: (?:rate|score|m?s))?")


def is_task_header(cells: Sequence[str]) -> bool:
    """Whether it heads a list that has a score for each entry on each task."""
    titles = list(map(header_words, cells[:WIDEST_RECORD]))
    return all(any(re.fullmatch(form, title) for title in titles) for form in TASK_HEADERS.values())


def has_tasks(table: Table) -> bool:
    """Whether the user or the header says so. A header with two columns of entries is one of matches."""
    if roles := {role for role, _ in table.options.columns} - {"ignore"}:
        return not roles.isdisjoint(TASK_ROLES)
    titles = map(header_words, table.header.cells)
    names = [title for title in titles if re.search(rf"\b(?:{TASK_HEADERS['name']}|opp\w*)\b", title)]
    others = [title for title in names if not re.fullmatch(TASK_HEADERS["task"], title)]
    return len(others) == 1 and is_task_header(table.header.cells)


def records_of(table: Table) -> Table:
    """The first line is among them if it is no header."""
    below = Counter(name_key(cell) for row in table.rows[:20_000] for cell in set(row.cells) if cell)

    def may_be_header(cells: Sequence[str]) -> bool:
        """A record repeats a name, holds a number, or has names that come again."""
        names = [cell for cell in cells if cell and not re.fullmatch("(?i)home|away|white|black", cell)]
        are_letters = max(map(len, cells), default=0) == 1
        recur = any(below[name_key(name)] > 1 for name in names if len(name) > 1 or are_letters)
        has_figures = any(is_number(cell) or is_win_loss(cell) for cell in cells)
        return len(set(names)) == len(names) and not recur and not has_figures

    return with_header(table, lambda cells: is_match_header(cells) or is_task_header(cells), may_be_header)


def refuse_matches(table: Table, is_unreadable: bool) -> None:
    """Raise if a table that was given as a game holds match results, or ballots."""
    layout = None
    with suppress(InputError):
        layout = find_layout(records := records_of(table))
    # A blank corner belongs to a grid, unless it stands above a frame's index.
    has_corner = layout and any(records.header.cells) and not records.header.cells[0]
    may_be_matches = layout and (not has_corner or (is_unreadable and layout.is_declared))
    if layout and may_be_matches and _are_matches(records, layout, is_unreadable):
        raise InputError(
            f"these are match results, not a payoff table. Use {wording.command('rank')}."
        ) from None
    if is_unreadable and not any(is_number(row.cells[-1]) for row in table.rows):
        refuse_ballots(table)


def _are_matches(table: Table, layout: Layout, is_unreadable: bool) -> bool:
    i, j = layout.names
    pairs = [(name_key(row.at(i)), name_key(row.at(j))) for row in table.rows[:SAMPLE_ROWS]]
    has_words = all(is_word(first) and is_word(second) for first, second in pairs[:3])
    if layout.is_declared and layout.kind == "winner":
        return has_words or (
            len(table.header.cells) == 2 and all("".join(pair).isdecimal() for pair in pairs)
        )
    is_shared = not {first for first, _ in pairs}.isdisjoint(second for _, second in pairs)
    has_mirrors = any(first == second for first, second in pairs)  # as a game's moves have
    if layout.is_declared and layout.kind in ("totals", "scores", "rates"):
        return is_unreadable or (has_words and not has_mirrors and (is_shared or layout.kind == "totals"))
    has_repeats = len(set(pairs)) < len(pairs)
    if has_words and is_shared and not has_mirrors and (has_repeats or layout.kind == "scores"):
        return True
    is_worded = layout.kind == "result" and not is_number(table.rows[0].at(layout.columns["result"]))
    is_likely = (layout.is_declared and is_worded) or (is_shared and (is_worded or not has_mirrors))
    return is_unreadable and has_words and is_likely

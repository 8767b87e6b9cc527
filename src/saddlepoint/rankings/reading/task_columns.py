"""The headers of a list that has a score for each entry on each task."""

import re

from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.records import WIDEST_RECORD, header_words

TASK_ROLES = ("name", "task", "score")

_LOWER = (
    r"err(?:or)?s?|(?:log ?)?loss|perplexity|ppl|[ctw]er|r?m[sa]e|s?mape|nll|brier|ece|fid|lpips|bp[bc]|rank"
    r"|time|runtime|latency|seconds|elapsed|duration|cost|regret"
)
HEADERS = {
    "name": r"(?:model|agent|algorithm|method|system|classifier|solver|bot|player|team|entry)(?: name)?|name",
    "task": r"(?:task|benchmark|data ?set|environment|env|problem|instance|subject)(?: name| id)?",
    "score": rf"(?:\w+ )?(?:score|accuracy|acc|f 1|auc|bleu|reward|return|{_LOWER})|value|result|points",
}
LOWER_WINS = re.compile(rf"(?:\w+ )?(?:{_LOWER})(?: (?:rate|score|m?s))?")


def is_task_header(cells: list[str]) -> bool:
    return all(
        any(re.fullmatch(form, header_words(one)) for one in cells[:WIDEST_RECORD])
        for form in HEADERS.values()
    )


def has_tasks(table: Table) -> bool:
    """Whether the user or the header says so. A header with two columns of entries is one of matches."""
    roles = {role for role, _ in table.options.columns} - {"ignore"}
    names = [
        one
        for one in table.header.cells
        if re.search(rf"\b(?:{HEADERS['name']}|opp\w*)\b", header_words(one))
    ]
    others = [one for one in names if not re.fullmatch(HEADERS["task"], header_words(one))]
    return (
        not roles.isdisjoint(TASK_ROLES) if roles else len(others) == 1 and is_task_header(table.header.cells)
    )

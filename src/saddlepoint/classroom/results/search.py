"""The class's questions beside the best worst case, with a leaderboard."""

import sqlite3
from collections import Counter
from fractions import Fraction

from saddlepoint.classroom.results.pooling import NOTHING_YET, Results
from saddlepoint.core.text import counted
from saddlepoint.report.document import Block, Heading, Table
from saddlepoint.report.percentages import percent
from saddlepoint.web.fields import Fields

_LEADERS = 10


def search_results(db: sqlite3.Connection, activity: int, theory: Fields) -> Results:
    # Only a finished game has a score. The index groups by student, so nothing needs sorting.
    rows = db.execute(
        """SELECT name, group_concat(score) FROM seats CROSS JOIN participants p ON p.id = participant
           WHERE activity = ? AND score IS NOT NULL AND NOT removed GROUP BY participant""",
        [activity],
    )
    students = [(name, Counter(map(int, scores.split(",")))) for name, scores in rows]
    pooled = Counter[int]()
    for _, tally in students:
        pooled.update(tally)
    if not pooled:
        return Results([NOTHING_YET], [])
    lower, upper, total = theory["lower"], theory["upper"], pooled.total()
    optimum = f"{upper:,}" if lower == upper else f"between {lower:,} and {upper:,}"
    within = sum(games for questions, games in pooled.items() if questions <= upper)
    blocks: list[Block] = [
        f"The class asked {float(_mean(pooled)):.2f} questions on average in "
        f"{counted(total, 'search', 'searches')}, and the optimum is {optimum}.",
        f"{percent(within / total)} of the searches took at most {counted(upper, 'question')}. "
        "The optimum is the best worst case: the fewest questions that are enough against every hider. "
        "A search can be shorter by luck, when the answers happen to leave the smaller part.",
        Heading("Leaderboard"),
        _leaderboard(students),
    ]
    histogram = {
        "kind": "histogram",
        "title": "Questions asked",
        "description": f"How many searches took each number of questions. The optimum is {optimum}.",
        "counts": {str(questions): games for questions, games in sorted(pooled.items())},
    }
    return Results(blocks, [histogram])


def _mean(tally: Counter[int]) -> Fraction:
    return Fraction(sum(questions * games for questions, games in tally.items()), tally.total())


def _leaderboard(students: list[tuple[str, Counter[int]]]) -> Table:
    """Equal means share a rank, and among them those with more games come first."""
    ranked = sorted((_mean(tally), -tally.total(), name, min(tally)) for name, tally in students)
    means = [mean for mean, *_ in ranked]
    rows = [
        [str(means.index(mean) + 1), name, f"{float(mean):.2f}", f"{-games:,}", f"{best:,}"]
        for mean, games, name, best in ranked[:_LEADERS]
    ]
    notes = [f"These are the first {_LEADERS} of {len(ranked):,} students."] * (len(ranked) > _LEADERS)
    if tied := means[_LEADERS:].count(means[len(rows) - 1]):
        notes.append(f"Rank {rows[-1][0]} is shared by {tied:,} more.")
    return Table([["Rank", "Name", "Mean questions", "Games", "Best"], *rows], "<<>", notes=notes)

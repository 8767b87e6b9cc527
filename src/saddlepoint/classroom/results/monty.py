"""The class's win rates for staying and for switching, beside the exact odds."""

import sqlite3
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from saddlepoint.classroom.results.pooling import (
    COUNTED_SEATS,
    NOTHING_YET,
    Results,
    chance_text,
    level,
    line,
    shares_chart,
)
from saddlepoint.core.number_text import exact_text
from saddlepoint.core.text import counted
from saddlepoint.monty.simulation import Run
from saddlepoint.report.document import Block, Table
from saddlepoint.report.percentages import percent
from saddlepoint.web.fields import Fields

_NAMES = {"stay": "Staying", "switch": "Switching"}
_NO_OFFER = "no offer"

_Tally = Mapping[str, Counter[int]]
"""For each outcome, a count of games in each round."""


def monty_results(db: sqlite3.Connection, activity: int, theory: Fields) -> Results:
    played: _Tally = {outcome: Counter() for outcome in (*_NAMES, _NO_OFFER)}
    won: _Tally = {outcome: Counter() for outcome in played}
    query = f"SELECT round, outcome, count(*), sum(score = '1') FROM {COUNTED_SEATS} GROUP BY 1, 2"
    for round_, outcome, games, wins in db.execute(query, {"activity": activity}):
        played[outcome][round_], won[outcome][round_] = games, wins
    if not (total := sum(one.total() for one in played.values())):
        return Results([NOTHING_YET], [])
    runs = {way: Run(played[way].total(), played[way].total(), won[way].total(), []) for way in _NAMES}
    offers, unoffered = played["stay"] + played["switch"], played[_NO_OFFER].total()
    blocks: list[Block] = [_finding(runs, total)]
    if offers:
        header = ["Strategy", "Games", "Won", "Win rate", "95% interval", "Exact odds"]
        rows = [_row(_NAMES[way], run, theory[way]) for way, run in runs.items()]
        share = percent(runs["switch"].games / offers.total())
        note = f"Students switched after {share} of the offers. The intervals are Wilson's."
        blocks.append(Table([header, *rows], notes=[note]))
    if unoffered:
        blocks.append(
            f"The host offered no switch in {unoffered:,} of {counted(total, 'game')} "
            f"({percent(unoffered / total)}), and students won {won[_NO_OFFER].total():,} of those. "
            f"The exact chance of no offer is {chance_text(exact_text(1 - Fraction(theory['offered'])))}."
        )
    return Results(blocks, _charts(played, won, offers, theory) if offers else [])


def _finding(runs: Mapping[str, Run], total: int) -> str:
    stay, switch = (
        f"won {percent(run.won / run.games)} of {counted(run.games, 'game')}"
        if run.games
        else "has not been tried"
        for run in runs.values()
    )
    if any(run.games for run in runs.values()):
        return f"Switching {switch}, and staying {stay}."
    return f"After {counted(total, 'game')}, nobody has been offered a switch."


def _row(name: str, run: Run, exact: str) -> list[str]:
    rate = (
        [percent(run.won / run.games), " to ".join(map(_end_text, run.interval))] if run.games else ["", ""]
    )
    return [name, f"{run.games:,}", f"{run.won:,}", *rate, chance_text(exact)]


def _end_text(end: float) -> str:
    """An interval that ends at 0 or 1 may miss it by a rounding error."""
    return percent(round(end, 12))


def _charts(played: _Tally, won: _Tally, offers: Counter[int], theory: Fields) -> list[Fields]:
    last, rates = max(offers), []
    for style, (way, name) in enumerate(_NAMES.items()):
        games, wins, running = 0, 0, {}
        for round_ in range(1, last + 1):
            games, wins = games + played[way][round_], wins + won[way][round_]
            if games:
                running[round_] = wins / games
        rates += [line(name, style, running), level(f"{name}, exact", style, theory[way], last)]
    switched = line("Switched", 1, {round_: played["switch"][round_] / n for round_, n in offers.items()})
    return [
        shares_chart(
            "Win rates so far",
            "The win rates of staying and of switching up to each round. The exact odds are dashed.",
            "Win rate",
            last,
            rates,
        ),
        shares_chart(
            "Who switched",
            "The share of each round's offers after which the student switched.",
            "Share who switched",
            last,
            [switched],
        ),
    ]

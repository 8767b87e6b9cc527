"""A ranking in words."""

from saddlepoint.core import wording
from saddlepoint.core.text import counted, listed, printable
from saddlepoint.rankings.ranking import Entry, Ranking
from saddlepoint.rankings.resampling import CONFIDENCE
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.percentages import percent

_MOST_PAIRS = 10


def ranking_report(ranking: Ranking) -> list[Block]:
    cells = list(map(_cells, ranking.entries))
    table = Table([list(cells[0]), *(list(row.values()) for row in cells)])
    reading = printable("; ".join(ranking.matchups.reading.notes))
    return [_answer(ranking), table, *_unplayed(ranking), *_sampling(ranking), f"Read as: {reading}."]


def _answer(ranking: Ranking) -> str:
    chosen = [entry for entry in ranking.entries if entry.share]
    mix = listed([f"{label(entry.name)} {percent(entry.share)}" for entry in chosen], 8)
    lead = f"Pick {label(chosen[0].name)}. No entry beats it."
    lead = lead if len(chosen) == 1 else f"Mix {mix}. No entry beats this mix."
    rest = (
        "and no other mix is an equilibrium."
        if ranking.unique
        else "but the equilibrium is not unique. This is the most even one, with copies counted as one entry."
    )
    return f"{lead} That is exact and proved for the win rates as given, {rest}"


def _cells(entry: Entry) -> dict[str, str]:
    cells = {"Entry": label(entry.name), "Share": percent(entry.share)}
    cells["Against the mix"] = percent(entry.against_equilibrium)
    if entry.interval and entry.in_play is not None:
        cells[f"{CONFIDENCE:.0%} interval"] = " to ".join(map(percent, entry.interval))
        cells["In play"] = percent(entry.in_play, 0)
    if entry.against_field is not None:
        cells["Against the field"] = percent(entry.against_field)
    return cells


def _versus(pair: tuple[str, str]) -> str:
    return " v ".join(map(label, pair))


def _unplayed(ranking: Ranking) -> list[Block]:
    if not (pairs := ranking.unplayed):
        return []
    names = listed(list(map(_versus, pairs[: _MOST_PAIRS + 1])), _MOST_PAIRS + 1)
    if len(pairs) > _MOST_PAIRS + 1:
        names = f"{', '.join(map(_versus, pairs[:_MOST_PAIRS]))} and more ({wording.the_rest()})"
    chosen = {entry.name for entry in ranking.entries if entry.share}
    doubt = " The shares rest on that, since entries in the mix are among them." * any(
        chosen.intersection(pair) for pair in pairs
    )
    return [f"{counted(len(pairs), 'pair')} never met, and counted as even: {names}.{doubt}"]


def _sampling(ranking: Ranking) -> list[Block]:
    blocks: list[Block] = []
    if any(fields := [entry.against_field or 0 for entry in ranking.entries]):
        most = max(fields)
        best = [label(entry.name) for entry in ranking.entries if entry.against_field == most]
        blocks.append(f"Best against the field: {listed(best)}, with {percent(most)}.")
    if not (counts := ranking.matchups.counts):
        return [
            *blocks,
            "There are no counts of games, so nothing shows how far these win rates can be trusted.",
        ]
    if not ranking.resamples:
        return blocks
    blocks.append(
        f"Results are samples. An entry is in play when it has a share, here in "
        f"{counted(ranking.resamples, 'resample')} of the games "
        f"({wording.setting('seed', ranking.seed)} repeats them)."
    )
    place, games = ranking.matchups.names.index, counts.games
    rows = [
        [_versus(pair), f"{counted(round(games[place(pair[0]), place(pair[1])]), 'game')} so far"]
        for pair in ranking.replays
    ]
    return [*blocks, Section(["Most worth playing again", Table(rows, has_header=False)])] if rows else blocks

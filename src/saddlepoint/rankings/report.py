"""A ranking in words."""

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.text import counted, listed, printable
from saddlepoint.rankings.ranking import Entry, Ranking
from saddlepoint.rankings.resampling import CONFIDENCE, field_interval
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.percentages import percent

_MOST_PAIRS = 10
_FEW_GAMES = 30  # with fewer, a win rate is in doubt by about 18 points either way


def ranking_report(ranking: Ranking) -> list[Block]:
    counts = ranking.matchups.counts
    games = dict(zip(ranking.matchups.names, counts.totals, strict=True)) if counts else {}
    cells = [_cells(entry, games) for entry in ranking.entries]
    table = Table([list(cells[0]), *(list(row.values()) for row in cells)])
    reading = printable("; ".join(ranking.matchups.reading.notes))
    lead = [*_field_pick(ranking, games), _answer(ranking) + _thin(ranking, games)]
    return [*lead, table, *_unplayed(ranking), *_sampling(ranking), f"Read as: {reading}."]


def _field_pick(ranking: Ranking, games: dict[str, int]) -> list[Block]:
    matchups = ranking.matchups
    rates = {entry.name: entry.against_field for entry in ranking.entries if entry.against_field is not None}
    if not rates:
        return []

    def named(name: str) -> str:
        return label(name) + (f" ({counted(games[name], 'game')})" if games else "")

    order = sorted(rates, key=rates.__getitem__, reverse=True)
    most = rates[order[0]]
    best = [name for name in order if rates[name] == most]
    text = f"Best against the field: {listed(list(map(named, best)))}, with {percent(most)}."
    if matchups.counts and len(best) == 1:
        total = sum(matchups.field)
        shares = np.array([float(weight / total) for weight in matchups.field])
        ends = [*field_interval(matchups.counts, matchups.names.index(best[0]), shares), float(most)]
        text += (
            f" Its {CONFIDENCE:.0%} interval is roughly {percent(min(ends), 0)} to {percent(max(ends), 0)}."
        )
    for name in order[len(best) : len(best) + 1]:
        text += f" The runner-up is {named(name)}, with {percent(rates[name])}."
    if matchups.counts:
        met = matchups.counts.games[:, [weight > 0 for weight in matchups.field]].sum(axis=1)
        few = {name: round(met[matchups.names.index(name)]) for name in best}
        text += _few_games("The pick rests on very few games against the field", few)
    return [text]


def _thin(ranking: Ranking, games: dict[str, int]) -> str:
    chosen = {entry.name: games[entry.name] for entry in ranking.entries if entry.share and games}
    return _few_games("This rests on very few games", chosen)


def _few_games(lead: str, games: dict[str, int]) -> str:
    few = [f"{label(name)} has {count}" for name, count in games.items() if count < _FEW_GAMES]
    return f" {lead}: {listed(few, 8)}." if few else ""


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


def _cells(entry: Entry, games: dict[str, int]) -> dict[str, str]:
    cells = {"Entry": label(entry.name), "Share": percent(entry.share)}
    cells["Against the mix"] = percent(entry.against_equilibrium)
    if entry.interval and entry.in_play is not None:
        cells[f"{CONFIDENCE:.0%} interval"] = " to ".join(map(percent, entry.interval))
        cells["In play"] = percent(entry.in_play, 0)
    if entry.against_field is not None:
        cells["Against the field"] = percent(entry.against_field)
    if games:
        cells["Games"] = f"{games[entry.name]:,}"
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
    if not (counts := ranking.matchups.counts):
        return ["There are no counts of games, so nothing shows how far these win rates can be trusted."]
    if not ranking.resamples:
        return []
    lead = (
        f"Results are samples. An entry is in play when it has a share, here in "
        f"{counted(ranking.resamples, 'resample')} of the games "
        f"({wording.setting('seed', ranking.seed)} repeats them)."
    )
    place, games = ranking.matchups.names.index, counts.games
    rows = [
        [_versus(pair), f"{counted(round(games[place(pair[0]), place(pair[1])]), 'game')} so far"]
        for pair in ranking.replays
    ]
    return [lead, Section(["Most worth playing again", Table(rows, has_header=False)])] if rows else [lead]

"""How often the class made each move of a table or a tree, beside the equilibrium."""

import sqlite3
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from saddlepoint.classroom.results.pooling import (
    NOTHING_YET,
    Results,
    chance_text,
    level,
    line,
    shares_chart,
)
from saddlepoint.classroom.results.tallies import Tally, tallies
from saddlepoint.core.number_text import brief_text, decimal_text
from saddlepoint.core.text import counted
from saddlepoint.report.document import Block, Heading, Table
from saddlepoint.report.percentages import percent
from saddlepoint.web.fields import Fields

_TABLE_ROWS, _TREE_ROWS, _TREE_MOVES, _CHART_MOVES = 6, 6, 3, 5  # for each role
_LONGEST_NAME, _LONGEST_SET = 24, 48


@dataclass
class _InformationSet:
    """What students did there. A table has one for each role, without a label."""

    label: str
    theory: dict[str, list[str]]
    """Each move's probability in each stored equilibrium."""
    made: Counter[str] = field(default_factory=Counter)

    def share(self, move: str) -> float:
        return self.made[move] / self.made.total()

    def expected(self, move: str) -> float:
        return float(Fraction(self.theory[move][0]))

    def main_moves(self, most: int) -> list[str]:
        """Those that the class or the first equilibrium plays most, in the game's order."""
        ranked = sorted(self.theory, key=lambda move: -max(self.share(move), self.expected(move)))
        return [move for move in self.theory if move in ranked[:most]]


def game_results(db: sqlite3.Connection, activity: int, theory: Fields) -> Results:
    rounds = tallies(db, activity)
    if not (games := sum(one.games for one in rounds)):
        return Results([NOTHING_YET], [])
    roles = [_clipped(player) for player in theory["players"]]
    visited, charts = _visited(rounds, theory), []
    name = {1: "the equilibrium", None: "one equilibrium"}.get(theory["equilibria"], "equilibrium 1")
    blocks: list[Block] = [_finding(roles, visited, games, name)]
    for seat, (role, sets) in enumerate(zip(roles, visited, strict=True)):
        if sets:
            is_table = len(sets) == 1 and not sets[0].label
            table = _moves_table(sets[0], theory) if is_table else _sets_table(sets, name)
            blocks += [Heading(role), table]
            charts.append(_chart(rounds, seat, role, sets[0], name))
    blocks.append(_payoffs_table(rounds, theory, roles, name))
    notes = [_about_equilibria(theory)]
    if stand_ins := [one.stand_ins for one in rounds if one.stand_ins]:
        notes.append(
            f"The computer stood in for a student in {counted(sum(stand_ins), 'game')}, "
            f"in {counted(len(stand_ins), 'round')}. Its moves are not counted."
        )
    query = """SELECT json_extract(settings, '$.computer') = 'uniform' AND (? OR NOT paired)
               FROM activities WHERE id = ?"""
    if db.execute(query, [bool(stand_ins), activity]).fetchone()[0]:
        notes.append("The computer moved at random, and did not follow an equilibrium.")
    return Results([*blocks, " ".join(notes)], charts)


def _clipped(text: str, length: int = _LONGEST_NAME) -> str:
    """The middle goes, since labels often differ only at their ends."""
    return text if len(text) <= length else f"{text[: length // 2 - 1]}…{text[-(length // 2) :]}"


def _visited(rounds: list[Tally], theory: Fields) -> list[list[_InformationSet]]:
    """For each role, the information sets where students had a choice, the most visited first."""
    made = Counter[tuple[int, str, str]]()
    for tally in rounds:
        made.update(tally.moves)
    seats: list[dict[str, _InformationSet]] = [{}, {}]
    for (seat, at, move), count in sorted(made.items()):
        if len(moves := theory["seats"][seat][at]) > 1:
            seats[seat].setdefault(at, _InformationSet(at, moves)).made[move] = count
    return [sorted(sets.values(), key=lambda one: -one.made.total()) for sets in seats]


def _finding(roles: list[str], visited: list[list[_InformationSet]], games: int, name: str) -> str:
    """It names the move that was made most often beyond what the equilibrium expects."""
    excesses = [
        (one.made[move] - one.expected(move) * one.made.total(), role, one, move)
        for role, sets in zip(roles, visited, strict=True)
        for one in sets[:_TREE_ROWS]
        for move in one.made
    ]
    start = f"In {counted(games, 'game')}"
    if not excesses:
        return f"{start}, no student has chosen between moves."
    excess, role, one, move = max(excesses, key=lambda found: found[0])
    if excess < 1e-9:
        return f"{start}, the frequencies shown here match {name}."
    place = f' at "{_clipped(one.label, _LONGEST_SET)}"' * bool(one.label)
    return (
        f'{start}, the most overplayed move was "{_clipped(move)}" by {role}{place}: '
        f"{percent(one.share(move))} of the time, against {percent(one.expected(move))} in {name}."
    )


def _stored(theory: Fields) -> int:
    """How many equilibria the file holds."""
    first = (shares for sets in theory["seats"] for moves in sets.values() for shares in moves.values())
    return len(next(first, [""]))


def _about_equilibria(theory: Fields) -> str:
    if (count := theory["equilibria"]) is None:
        return "The game may have other equilibria than the one shown."
    if count == 1:
        return "The game has no other equilibrium."
    shown = f", of which {_stored(theory)} are shown" * (_stored(theory) < count)
    return (
        f"The game has {count:,} extreme equilibria{shown}. "
        "The first is the most mixed, and the optimal computer plays it."
    )


def _moves_table(one: _InformationSet, theory: Fields) -> Table:
    stored, shown = _stored(theory), one.main_moves(_TABLE_ROWS + (len(one.theory) == _TABLE_ROWS + 1))
    names = [f"Equilibrium {k + 1}" for k in range(stored)]
    if stored == 1:
        names = ["Equilibrium" if theory["equilibria"] == 1 else "One equilibrium"]
    rows = [
        [_clipped(move), f"{one.made[move]:,}", percent(one.share(move)), *map(chance_text, one.theory[move])]
        for move in shown
    ]
    if rest := [move for move in one.theory if move not in shown]:
        made = sum(one.made[move] for move in rest)
        shares = (percent(sum(Fraction(one.theory[move][k]) for move in rest)) for k in range(stored))
        rows.append(
            [counted(len(rest), "other move"), f"{made:,}", percent(made / one.made.total()), *shares]
        )
    return Table([["Move", "Played", "Class", *names], *rows])


def _sets_table(sets: list[_InformationSet], name: str) -> Table:
    rows = [["Information set", "Visits", "Moves", "Class", name.removeprefix("the ").capitalize()]]
    for one in sets[:_TREE_ROWS]:
        shown = one.main_moves(_TREE_MOVES)
        more = ["…"] * (len(shown) < len(one.theory))
        columns = (
            [_clipped(move, 16) for move in shown],
            [percent(one.share(move), 0) for move in shown],
            [percent(one.expected(move), 0) for move in shown],
        )
        cells = (" / ".join(column + more) for column in columns)
        rows.append([_clipped(one.label, _LONGEST_SET), f"{one.made.total():,}", *cells])
    note = f"These are the {_TREE_ROWS} most visited of the {len(sets):,} information sets that were reached."
    return Table(rows, "<><>", notes=[note] * (len(sets) > _TREE_ROWS))


def _payoffs_table(rounds: list[Tally], theory: Fields, roles: list[str], name: str) -> Table:
    scores = Counter[tuple[int, str]]()
    for tally in rounds:
        scores.update(tally.scores)
    games, totals = [0, 0], [Fraction(0), Fraction(0)]
    for (seat, score), count in scores.items():
        games[seat] += count
        totals[seat] += Fraction(score) * count
    rows = [
        [role, f"{count:,}", decimal_text(total / count, 4) if count else "", _payoff_text(Fraction(exact))]
        for role, count, total, exact in zip(roles, games, totals, theory["payoffs"], strict=True)
    ]
    return Table([["Role", "Games", "Mean cost" if theory["costs"] else "Mean payoff", f"In {name}"], *rows])


def _payoff_text(payoff: Fraction) -> str:
    text = brief_text(payoff)
    return f"{text} ({decimal_text(payoff, 4)})" if "/" in text else text


def _chart(rounds: list[Tally], seat: int, role: str, one: _InformationSet, name: str) -> Fields:
    made = {
        tally.round: Counter({move: tally.moves.get((seat, one.label, move), 0) for move in one.made})
        for tally in rounds
    }
    visits, lines = {round_: moves.total() for round_, moves in made.items() if moves.total()}, []
    for style, move in enumerate(shown := one.main_moves(_CHART_MOVES)):
        shares = {round_: made[round_][move] / n for round_, n in visits.items()}
        lines += [
            line(_clipped(move), style, shares),
            level(f"{_clipped(move)}, equilibrium", style, one.theory[move][0], max(visits)),
        ]
    place = f' at "{_clipped(one.label, _LONGEST_SET)}"' * bool(one.label)
    which = "each move" if len(shown) == len(one.theory) else f"the {len(shown)} main moves"
    description = f"The share of {which} in each round. The dashed lines show {name}."
    return shares_chart(f"{role}{place}, round by round", description, "Share of moves", max(visits), lines)

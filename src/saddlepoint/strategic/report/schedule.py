"""A rounded mixed strategy and its schedule as text."""

from collections.abc import Sequence
from datetime import date

from saddlepoint.core import wording
from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.text import listed
from saddlepoint.report.columns import label, move_label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.secrecy import draw_cautions
from saddlepoint.report.solution import amount_text, bound_text, how_read, stated_sign
from saddlepoint.strategic.analysis.schedule import Plan


def plan_report(plan: Plan, step: str | None, dates: Sequence[date] = ()) -> list[Block]:
    promise = "costs at most" if plan.game.minimise else "guarantees"
    which = (
        f"{'The best' if plan.best else 'This'} mix in steps of {step.strip()}" if step else "The optimal mix"
    )
    others = [("The exact optimum", plan.value), ("Plain rounding of it", plan.rounded)] if step else []
    others += [("All moves equally often", plan.even), ("The best single move", plan.fixed)]
    shares = [[label(move), amount_text(share)] for move, share in plan.mix.items() if share]
    cells = [
        [f"{move_label(row, 0)} against {move_label(column, 1)}", decimal_text(rate, 3)]
        for row, column, rate in plan.sensitive
    ]
    answer = f"{which} {promise} {amount_text(plan.guarantee)} on average, whatever the opponent does."
    advice = [
        "Check these entries first, since the value depends most on them.",
        "If the optimal strategies are unique, the value changes at this rate as the entry changes:",
    ]
    comparisons = [[name, amount_text(amount)] for name, amount in others]
    return [
        Section([answer, _pairs(shares), *(() if plan.best else [_out_of_time(plan)])]),
        Section([f"For comparison, each of these {promise}", _pairs(comparisons)]),
        Section([*advice, _pairs(cells)]),
        Section([*how_read(plan.game.reading), *_roles_lines(plan)]),
        *(_schedule_blocks(plan, dates) if plan.schedule else []),
    ]


def _pairs(rows: list[list[str]], indent: int = 2) -> Table:
    return Table(rows, "<", has_header=False, indent=indent)


def _out_of_time(plan: Plan) -> str:
    return (
        "The search ran out of time, so a better mix may exist. It is proved that none in these steps "
        f"does better by more than {bound_text(plan.gap, plan.gap, 1)}. "
        "SADDLE_MAX_PLAN_SECONDS gives the search more time."
    )


def _roles_lines(plan: Plan) -> list[str]:
    """A table that is the wrong way round gives a plausible schedule, so say which way it was taken."""
    own, theirs = (
        listed([move_label(move, p, 24) for move in plan.game.moves[p]], 3)
        for p in (plan.player, 1 - plan.player)
    )
    way = "high" if stated_sign(plan.game, plan.player) > 0 else "low"
    return [
        f"You choose among {own}, and want the entries {way}.",
        f"The opponent chooses among {theirs}. "
        f"If that is not so, see {wording.option('transpose')} and {wording.option('minimise')}.",
    ]


def _schedule_blocks(plan: Plan, dates: Sequence[date]) -> list[Block]:
    days = [f"{day:%a} {day}" for day in dates] or [f"Day {day + 1}" for day in range(len(plan.schedule))]
    rows = [[day, label(move)] for day, move in zip(days, plan.schedule, strict=True)]
    return [_pairs(rows, indent=0), Section(draw_cautions(plan.seed, "mix"))]

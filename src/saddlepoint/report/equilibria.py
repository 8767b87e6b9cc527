"""A list of equilibria as a report, for any form of game."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import TypeAlias

from saddlepoint.core import wording
from saddlepoint.core.number_text import decimal_text, friendly_text
from saddlepoint.core.text import counted, listed
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.grammar import acts, whose
from saddlepoint.report.solution import MOVES_SHOWN, bound_text, how_read, mix_text
from saddlepoint.results.equilibria import Equilibria, Equilibrium

Tables: TypeAlias = Callable[[Equilibrium, bool], Sequence[Table]]
"""Each player's strategy in an equilibrium, in full or in brief."""

_SHOWN = 100
_RUNS_SHOWN = 20


def equilibria_report(found: Equilibria, tables_of: Tables, full: bool) -> list[Block]:
    blocks: list[Block] = [Section([headline(found), *found.notes])]
    shown = len(found) if full else min(len(found), _SHOWN)
    continua = {component[0]: component for component in found.components if len(component) > 1}
    for position in range(shown):
        if position in continua:
            blocks.append(_continuum_section(found, continua[position]))
        blocks.append(_equilibrium_section(found, position, tables_of, full))
    if shown < len(found):
        blocks.append(f"There are {len(found) - shown:,} more; {wording.the_rest('full')}.")
    if found.game.kind == "matrix" and found.game.reading.notes:  # its description leaves them out
        blocks.append(Section([*how_read(found.game.reading)]))
    return blocks


def headline(found: Equilibria) -> str:
    """How many there are, and what is proved of them."""
    game, count = found.game, len(found)
    if found.concept == "correlated":
        best = "lowest total cost" if game.minimise else "highest total payoff"
        return f"This is a correlated equilibrium with the {best}. Exact and proved."
    if found.leader is not None:
        leader, follower = label(game.players[found.leader]), label(game.players[1 - found.leader])
        return (
            f"This is the best strategy for {leader} to commit to, if {acts(follower, 'break')} ties in "
            f"{whose(leader)} favour (a strong Stackelberg equilibrium). Exact and proved."
        )
    if not found.complete:
        proof = "Exact and proved." if all(one.exact for one in found) else "Each regret is proved."
        subject = counted(count, "Nash equilibrium was", "Nash equilibria were")
        return (
            f"{subject} found. {proof * bool(count)}{' ' * bool(count)}The list is not known to be complete."
        )
    if (parts := len(found.components) or count) == count:
        subject = counted(count, "Nash equilibrium", "Nash equilibria")
        return f"The game has {subject}. Exact, proved and complete."
    return (
        f"The game has infinitely many Nash equilibria, in {counted(parts, 'connected set')} with "
        f"{count - (not found.first_is_extreme):,} extreme equilibria in all{_in_normal_form(found)}. "
        "Exact, proved and complete."
    )


def _in_normal_form(found: Equilibria) -> str:
    """Several extreme mixed strategies of a tree may play alike, or play as mixtures of others do."""
    return "" if found.game.is_one_shot else ", in the reduced normal form"


def has_continuum(found: Equilibria) -> bool:
    return any(len(component) > 1 for component in found.components)


def numbers(positions: Sequence[int]) -> str:
    """The equilibria at these rising positions, as in `1, 2 and 5 to 9`."""
    texts = []
    for _, pairs in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]):
        run = [str(position + 1) for _, position in pairs]
        texts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(texts, _RUNS_SHOWN)


def named(positions: Sequence[int]) -> str:
    return f"{'equilibria' if len(positions) > 1 else 'equilibrium'} {numbers(positions)}"


def _continuum_section(found: Equilibria, component: list[int]) -> Section:
    members = set(component)
    subsets = [subset for subset in found.nash_subsets if subset[0] in members]
    extreme = [position for position in component if position or found.first_is_extreme]
    lines = [
        f"Equilibria {numbers(extreme)} are the extreme points of one continuum{_in_normal_form(found)}."
    ]
    if len(subsets) == 1:
        lines.append("Each player may use any mixture of their own strategies in these.")
    elif subsets:
        groups = listed([f"({numbers(subset)})" for subset in subsets], 20)
        lines.append(
            f"Within one of these groups, each player may use any mixture of their own strategies: {groups}."
        )
    return Section(lines)


def _equilibrium_section(found: Equilibria, position: int, tables_of: Tables, full: bool) -> Section:
    game, one = found.game, found[position]
    kinds = ["pure" if one.pure else "mixed"] * (found.concept == "nash")
    if one.subgame_perfect is not None:
        kinds.append("subgame perfect" if one.subgame_perfect else "not subgame perfect")
    if not one.exact:
        kinds.append(
            f"approximate: nobody gains more than {bound_text(one.regret, one.regret * 100, 1)} by deviating"
        )
    heading = [f"Equilibrium {position + 1} ({', '.join(kinds)})"] if kinds else []
    unit, write = "cost" if game.minimise else "payoff", friendly_text if one.exact else _rounded
    results = [f"an expected {unit} of {write(payoff)}" for payoff in one.payoffs]
    names = [label(name) for name in game.players]
    if one.distribution is not None:
        return Section(
            [
                *_distribution_parts(names, one.distribution, full),
                *map("{} {}.".format, (acts(name, "have") for name in names), results),
            ]
        )
    parts: list[str | Table] = [*heading]
    tables = cache(lambda: tables_of(one, full))
    for player, (name, strategy, result) in enumerate(zip(names, one.strategies, results, strict=True)):
        if game.is_one_shot and not (full and sum(map(bool, strategy.weights[0])) > MOVES_SHOWN):
            mix = mix_text(strategy.mix(0), player if len(names) == 2 else None)
            parts.append(f"  {acts(name, 'play')} {mix}, for {result}.")
        elif not strategy.weights:
            parts.append(f"  {acts(name, 'have')} no moves to make, and {result}.")
        else:
            parts += [
                f"  {acts(name, 'play')} as follows, for {result}.",
                replace(tables()[player], indent=4),
            ]
    return Section(parts)


def _rounded(amount: Fraction) -> str:
    return f"about {decimal_text(amount)}"


def _distribution_parts(
    names: Sequence[str], distribution: Mapping[tuple[Hashable, ...], Fraction], full: bool
) -> list[str | Table]:
    cells = list(distribution.items())[: None if full else _SHOWN]
    rows = [[*(label(move, 80) for move in cell), friendly_text(share)] for cell, share in cells]
    rest = len(distribution) - len(cells)
    return [
        "A mediator draws one of these cells, and tells each player only their own move:",
        Table(
            [[*names, "Probability"], *rows],
            "<",
            notes=[f"and {rest:,} more; {wording.the_rest('full')}."] * (rest > 0),
        ),
    ]

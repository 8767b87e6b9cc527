"""The worked explanation of a tree's equilibria: backward induction over subgames, and empty threats."""

from collections.abc import Hashable, Iterator

from saddlepoint.core.number_text import brief_text
from saddlepoint.core.numbers import fraction, reduced, whole_weights
from saddlepoint.core.text import listed
from saddlepoint.extensive.analysis.beliefs import Assessments
from saddlepoint.extensive.analysis.reach import move_odds, node_reach
from saddlepoint.extensive.equilibrium_proof import (
    Payoffs,
    Values,
    node_values,
    response_values,
    subgame_regrets,
    tolerance,
)
from saddlepoint.extensive.normal_form import normal_form
from saddlepoint.extensive.report.diagram import tree_diagram
from saddlepoint.extensive.report.equilibrium_table import EQUILIBRIA_SHOWN, equilibria_tables
from saddlepoint.extensive.report.explanation import infoset_blocks
from saddlepoint.extensive.report.signalling import signalling_lines
from saddlepoint.extensive.report.text import SETS_SHOWN, mix_text, structure_lines, view_text
from saddlepoint.extensive.subgames import stage_nodes, stage_sets, subgame_roots
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Heading, Table
from saddlepoint.report.equilibria import headline, kinds_of, named
from saddlepoint.report.grammar import acts, whose
from saddlepoint.report.solution import amount_text
from saddlepoint.results.equilibria import Equilibria, Equilibrium
from saddlepoint.rules.graph import CHANCE, TreeGame, after_text
from saddlepoint.strategic.equilibrium_proof import deviations

_STEPS_SHOWN = 40
_RATIONAL = (
    "At every information set, reached or not, the moves in use have the same expected value under their "
    "player's beliefs, and no other move has a better one."
)
_VERDICTS = {True: "subgame perfect too", None: "approximately subgame perfect", False: "not subgame perfect"}


def explain_equilibria(game: TreeGame, found: Equilibria) -> list[Block]:
    blocks: list[Block] = [Heading("The game"), " ".join(structure_lines(game))]
    path = "Path of play" + " in equilibrium 1" * (len(found) > 1)
    if found[0].strategies and (diagram := tree_diagram(game, found[0], path)):
        blocks.append(diagram)
    if found.concept == "correlated":
        blocks += _recommendations(game, found[0])
    elif found.leader is not None:
        blocks += _commitment(game, found[0], found.leader)
    elif found.concept == "sequential":
        for number, one in enumerate(found.equilibria[:EQUILIBRIA_SHOWN], 1):
            blocks += [
                Heading(f"Equilibrium {number} ({', '.join(kinds_of(found, one))})"),
                *_whole(game, one),
            ]
            blocks += [" ".join(map(str.strip, lines))] if (lines := signalling_lines(game, one)) else []
    elif found[0].belief_system and (game.perfect_information or len(subgame_roots(game)) > 1):
        blocks += [*_backward_induction(game, found[0]), *_other_equilibria(game, found)]
    else:
        blocks += [
            Heading("Beliefs and best moves"),
            *_whole(game, found[0]),
            *_other_equilibria(game, found),
        ]
    blocks.append(Heading("The answer"))
    if found.concept != "correlated":
        # The notes on an incomplete list tell the user which options to try, which is no use in a handout.
        notes = found.notes if found.complete else ()
        return [*blocks, " ".join([headline(found), *notes]), *equilibria_tables(game, found)]
    payoffs = zip(game.players, found[0].payoffs, strict=True)
    amounts = listed([f"{amount_text(pay)} for {label(name)}" for name, pay in payoffs])
    return [*blocks, f"{headline(found)} The expected payoffs are {amounts}."]


def _payoffs_text(payoffs: Payoffs) -> str:
    return f"({', '.join(brief_text(reduced(payoff)) for payoff in payoffs)})"


def _whole(game: TreeGame, one: Equilibrium) -> Iterator[Block]:
    if one.sequential:
        yield f"The equilibrium is sequential. {_RATIONAL}"
    else:
        yield "These strategies are approximate, so a move in use may not have the best expected value."
    assessments = Assessments(game, one.profile, beliefs=one.all_beliefs)
    for player, views in enumerate(game.views):
        yield from _information_sets(one, assessments, player, list(range(len(views))))


def _backward_induction(game: TreeGame, one: Equilibrium) -> Iterator[Block]:
    profile, roots = one.profile, subgame_roots(game)
    values = node_values(game, profile)
    yield Heading("Backward induction")
    yield (
        "A subgame is all that follows a point where everyone knows what has happened. We solve the "
        "smallest first, and replace each by its payoffs. The strategies are then an equilibrium of every "
        "subgame, reached or not, which makes them subgame perfect. Payoffs are written in the order "
        f"({', '.join(map(label, game.players))})."
    )
    if not one.subgame_perfect:
        yield "These strategies are approximate, so values that should be equal may differ very slightly."
    if len(roots) > _STEPS_SHOWN:
        reach, count = node_reach(game, profile), len(roots)
        roots = sorted(sorted(filter(reach.__contains__, roots), key=lambda n: (reach[n], n))[-_STEPS_SHOWN:])
        yield f"Of the {count:,} subgames, only the likeliest that play reaches are shown."
    for step, root in enumerate(roots, 1):
        start = f"Step {step}, {after_text(game.moves_to(root))}."
        if len(stage_nodes(game, root)) == 1:
            yield from _single_move(game, one, root, values, start)
        else:
            yield (
                f"{start} Something is hidden in the subgame that starts here, so its information sets are "
                f"solved together. {_RATIONAL}"
            )
            assessments = Assessments(game, profile, root, one.all_beliefs)
            for player, entries in stage_sets(game, root).items():
                yield from _information_sets(one, assessments, player, entries)
            yield f"So this subgame is worth {_payoffs_text(values[root])}."


def _single_move(game: TreeGame, one: Equilibrium, node: int, values: Values, start: str) -> Iterator[Block]:
    mover, children, worth = game.nodes.movers[node], game.nodes.children(node), _payoffs_text(values[node])
    moves, odds = list(map(label, game.moves_at(node))), move_odds(game, one.profile, node)
    rows = [[move, _payoffs_text(values[child])] for move, child in zip(moves, children, strict=True)]
    if mover == CHANCE:
        yield f"{start} Chance moves, so this subgame is worth the average, {worth}."
        rows = [[*row, amount_text(reduced(share))] for row, share in zip(rows, odds, strict=True)]
        yield Table([["Move", "Payoffs", "Probability"], *rows])
        return
    name, own = label(game.players[mover]), [values[child][mover] for child in children]
    chosen = listed([move for move, share in zip(moves, odds, strict=True) if share])
    ties = [move for move, share, pay in zip(moves, odds, own, strict=True) if pay == max(own) and not share]
    reason = f"{acts(name, 'get')} the most, {amount_text(reduced(max(own)))}, from {chosen}"
    reason = reason if len(moves) > 1 else f"{acts(name, 'have')} only the move {chosen}"
    tie = f" {name} would do as well with {listed(ties, 8, last='or')}." if ties else ""
    yield f"{start} {reason}, so this subgame is worth {worth}.{tie}"
    yield Table([["Move", "Payoffs"], *rows])


def _information_sets(
    one: Equilibrium, assessments: Assessments, player: int, entries: list[int]
) -> Iterator[Block]:
    name = label(assessments.game.players[player])
    if len(entries) > SETS_SHOWN:
        yield f"Only the likeliest of {whose(name)} {len(entries):,} information sets here are shown."
        reach = {
            k: sum(assessments.reach[n] for n in assessments.nodes.get((player, k), ())) for k in entries
        }
        entries = sorted(sorted(entries, key=lambda k: -reach[k])[:SETS_SHOWN])
    for k in entries:
        subject = f"{whose(name).capitalize() if whose(name).islower() else whose(name)} information set"
        yield from infoset_blocks(assessments, one.strategies[player], player, k, subject)


def _other_equilibria(game: TreeGame, found: Equilibria) -> Iterator[Block]:
    if len(found) == 1:
        return
    yield Heading("The other equilibria")
    others: dict[bool | None, list[int]] = {True: [], None: [], False: []}
    for position in range(1, len(found)):
        others[found[position].subgame_perfect].append(position)
    verdicts = ["The working above is for equilibrium 1."]
    for kind, positions in others.items():
        if positions:
            verdicts.append(f"{_are(positions)} {_VERDICTS[kind]}.")
    yield " ".join(verdicts)
    if others[False]:
        yield (
            "A Nash equilibrium asks only for best responses in the game as a whole. It can rest on an empty "
            "threat: a plan that is never tested, and that its player would not want to carry out."
        )
    threats: dict[Hashable, tuple[str, list[int]]] = {}
    for position in others[False][:EQUILIBRIA_SHOWN]:
        place, text = _empty_threat(game, found[position])
        threats.setdefault(place, (text, []))[1].append(position)
    for text, (first, *alike) in threats.values():
        same = f" {_are(alike)} not subgame perfect because of the same player's plan there." if alike else ""
        yield f"Take equilibrium {first + 1}. {text}{same}"
    if rest := others[False][EQUILIBRIA_SHOWN:]:
        yield f"{_are(rest)} not worked through here."


def _are(positions: list[int]) -> str:
    return f"{named(positions).capitalize()} {'are' if len(positions) > 1 else 'is'}"


def _empty_threat(game: TreeGame, one: Equilibrium) -> tuple[Hashable, str]:
    """Where and how the strategies go wrong, in a smallest subgame of which they are no equilibrium."""
    profile, slack = one.profile, tolerance(game)
    values = node_values(game, profile)
    regrets = subgame_regrets(game, profile, values)
    root = next(n for n in subgame_roots(game) if (most := reduced(max(regrets[n]))) and most >= slack)
    player = regrets[root].index(max(regrets[root]))
    best, of_moves = response_values(game, profile, root, player, values)
    reached = Assessments(game, profile, root).nodes
    losses = {
        k: max(own) - min(value for value, weight in zip(own, profile[player][k], strict=True) if weight)
        for k, own in of_moves.items()
        if (player, k) in reached
    }
    name, start = label(game.players[player]), after_text(game.moves_to(root))
    opening = f"Play never reaches the subgame {start}."
    if not any(losses.values()):
        return (root, player), f"{opening} {name} would gain by deviating in it."
    k = max(losses, key=losses.__getitem__)
    infoset = game.information_sets[player][k]
    better = label(infoset.names[of_moves[k].index(max(of_moves[k]))])
    return (root, player, k), (
        f'{opening} There, {whose(name)} plan at "{view_text(game, player, k)}" is '
        f"{mix_text(infoset, profile[player][k], one.exact)}. That threat is empty: {name} would get "
        f"{amount_text(reduced(values[root][player]))} in the subgame, but a best response, with "
        f"{better}, gets {amount_text(reduced(best))}."
    )


def _commitment(game: TreeGame, one: Equilibrium, leader: int) -> Iterator[Block]:
    first, second = label(game.players[leader]), label(game.players[1 - leader])
    assessments = Assessments(game, one.profile)
    yield Heading("The commitment")
    yield (
        f"For each of {whose(second)} pure strategies in the reduced normal form, a linear program finds the "
        f"mix that is best for {first} among those to which that strategy is a best response. The best of "
        f"these is below. The leader is bound to it in advance, so it may use moves that are not the best "
        "when their time comes."
    )
    yield from _information_sets(one, assessments, leader, list(range(len(game.views[leader]))))
    yield Heading("The response")
    yield f"Wherever play leads, {acts(second, 'make')} a move with the best expected value."
    yield from _information_sets(one, assessments, 1 - leader, list(range(len(game.views[1 - leader]))))


def _recommendations(game: TreeGame, one: Equilibrium) -> Iterator[Block]:
    assert one.distribution is not None
    table, weights = normal_form(game), whole_weights(one.distribution.values())
    cells = [tuple(map(tuple.index, table.moves, moves)) for moves in one.distribution]
    yield Heading("The recommendations")
    yield (
        "Before play, a mediator draws a cell of the reduced normal form, and tells each player only their "
        "own pure strategy. A linear program finds the distribution with the highest total payoff under "
        "which nobody gains by disobeying. The values below are expected payoffs, given the recommendation."
    )
    for player, (name, grid) in enumerate(zip(game.players, table.tables, strict=True)):
        rows = [[f"{label(name)} is told", "Probability", "Obeying", "Best other strategy"]]
        for move in sorted({cell[player] for cell in cells}):
            told = [(cell, w) for cell, w in zip(cells, weights, strict=True) if cell[player] == move]
            mass = sum(weight for _, weight in told)
            totals = sum(weight * deviations(grid, cell, player).astype(object) for cell, weight in told)
            values = [fraction(total, mass * grid.denominator) for total in totals.tolist()]  # type: ignore[union-attr]
            obeying = amount_text(values.pop(move))
            other = amount_text(max(values)) if values else "none"
            share = amount_text(fraction(mass, sum(weights)))
            rows.append([label(table.moves[player][move], 80), share, obeying, other])
        yield Table(rows)

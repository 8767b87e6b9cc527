"""The worked explanation of a tree game, one information set at a time."""

from collections.abc import Iterator

from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy
from saddlepoint.core.text import listed
from saddlepoint.extensive.analysis.beliefs import Assessment, Assessments
from saddlepoint.extensive.analysis.reach import infoset_reach
from saddlepoint.extensive.report.text import SETS_SHOWN, beliefs_text, shown_sets, structure_lines, view_text
from saddlepoint.extensive.sequential_proof import members
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Heading, Table
from saddlepoint.report.grammar import acts
from saddlepoint.report.solution import amount_text, guarantee_text, value_lines
from saddlepoint.rules.graph import TreeGame, after_text

_BELIEFS_SHOWN = 10


def explain_tree(game: TreeGame, solution: Solution) -> list[Block]:
    return [*tree_blocks(game, solution), Heading("The answer"), " ".join(value_lines(solution))]


def tree_blocks(game: TreeGame, solution: Solution) -> Iterator[Block]:
    weights = [strategy.weights for strategy in solution.strategies]
    assessments = Assessments(game, weights)
    yield Heading("The game")
    yield " ".join(structure_lines(game))
    yield (
        "Below, a move's expected value is its player's own, if both follow their strategies afterward. "
        "In an exact solution, at each information set that play reaches, the moves that are played have "
        "the same expected value, and no other move has a better one."
    )
    for player, reach in enumerate(infoset_reach(game, weights)):
        name, shown = label(game.players[player]), shown_sets(game, player, reach)
        yield Heading(f"How {acts(name, 'play')}")
        if len(game.views[player]) > SETS_SHOWN:
            yield f"Only the likeliest of the {len(game.views[player]):,} information sets are shown."
        for k in shown:
            yield from infoset_blocks(assessments, solution.strategies[player], player, k)
        yield guarantee_text(solution, player)


def infoset_blocks(
    assessments: Assessments, strategy: Strategy, player: int, k: int, noun: str = "The information set"
) -> Iterator[Block]:
    """How likely the information set is, what its player believes there, and the moves' values."""
    game = assessments.game
    name, subject = label(game.players[player]), f'{noun} "{view_text(game, player, k)}"'
    mix, assessment = strategy.mix(k), assessments.at(player, k)
    rows = [["Move", *map(label, mix)], ["Probability", *map(amount_text, mix.values())]]
    if assessment:
        yield (
            f"{subject} is reached with probability {amount_text(assessment.reach)}. "
            f"{_beliefs(name, assessment)}"
        )
        rows.append(["Expected value", *map(amount_text, assessment.values)])
    else:
        text = f"{subject} is never reached under these strategies"
        if shares := assessments.beliefs.get((player, k)):
            yield (
                f"{text}. As the limit of Bayes' rule under rare mistakes, "
                f"{acts(name, 'hold')} these beliefs: {beliefs_text(game, player, k, shares, True)}."
            )
        else:
            yield text + ", so Bayes' rule gives no beliefs" * (len(members(game)[player, k]) > 1) + "."
        if values := assessments.unreached_values(player, k):
            rows.append(["Expected value", *map(amount_text, values)])
    yield Table(list(zip(*rows, strict=True)))


def _beliefs(name: str, assessment: Assessment) -> str:
    likeliest = sorted(assessment.beliefs, key=lambda belief: -belief[1])[:_BELIEFS_SHOWN]
    if len(likeliest) == 1:
        where = after_text(likeliest[0][0])
        if assessment.has_other_lines:
            return f"It is a single position that arises in several ways, for example {where}."
        return f"Under these strategies it arises only {where}."
    texts = [f"{after_text(moves)} with probability {amount_text(share)}" for moves, share in likeliest]
    others = ["in less likely ways otherwise"] * (len(texts) < len(assessment.beliefs))
    text = f"By Bayes' rule, {acts(name, 'believe')} that it arose {listed(texts + others)}."
    shared = " Each line of play here stands for all those that lead to the same position."
    return text + shared * assessment.has_other_lines

"""Iterated elimination of dominated moves, told step by step."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from saddlepoint.core.number_text import brief_text
from saddlepoint.strategic.analysis.dominance import Elimination
from saddlepoint.strategic.game import TableGame
from saddlepoint.strategic.report.notation import Terms


def remaining(game: TableGame, steps: Sequence[Elimination]) -> list[list[int]]:
    """Each player's moves that survive."""
    gone = {(step.player, step.move) for step in steps}
    return [[k for k in range(len(moves)) if (p, k) not in gone] for p, moves in enumerate(game.moves)]


def removal_steps(
    terms: Terms, steps: Sequence[Elimination], entry: Callable[[int, int, int], Fraction]
) -> Iterator[str]:
    """`entry` gives the amount to show for a player, a move of theirs and a reply."""
    others = "opponent's" if len(terms.names) == 2 else "other players'"
    for number, step in enumerate(steps, 1):
        who, by = terms.names[step.player], step.by
        own = [entry(step.player, step.move, reply) for reply in step.replies]
        rival = [
            sum((p * entry(step.player, move, reply) for move, p in by.items()), Fraction(0))
            for reply in step.replies
        ]
        how = "always better" if step.strict else "never worse, and sometimes better"
        yield (
            f"Step {number}. For {who}, {terms.called[step.player][step.move]} is "
            f"{'strictly' if step.strict else 'weakly'} dominated by "
            f"{'the mix ' * (len(by) > 1)}{terms.mix(step.player, by.items())}. "
            f"Against the {others} remaining moves, that gives "
            f"({', '.join(map(brief_text, rival))}) in place of ({', '.join(map(brief_text, own))}), "
            f"which for {who} is {how}."
        )

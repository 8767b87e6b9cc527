"""A matrix game's linear program and its dual, with their solutions."""

from collections.abc import Iterator

from saddlepoint.core.number_text import exact_text
from saddlepoint.core.solution import Solution
from saddlepoint.core.text import listed
from saddlepoint.report.document import Block, Equations, Heading
from saddlepoint.report.grammar import acts, whose
from saddlepoint.report.solution import stated_sign
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.report.algebra import linear
from saddlepoint.strategic.report.notation import TableWording, are_short

_WRITTEN_MOVES = 8
_LONGEST_ENTRY = 12


def linear_programs(game: MatrixGame, solution: Solution) -> Iterator[Block]:
    """For an exact solution of a small game."""
    words, (m, n), table = TableWording(game), game.table.shape, game.stated_table
    rows = [[table[i, j] for j in range(n)] for i in range(m)]
    shares = [list(mix.values()) for mix in solution.mixes]
    is_written = (
        max(m, n) <= _WRITTEN_MOVES
        and are_short((entry for row in rows for entry in row), _LONGEST_ENTRY)
        and are_short([*shares[0], *shares[1]])
    )
    yield Heading("The linear program and its dual")
    for player, (letter, bound) in enumerate((("r", "v"), ("c", "u"))):
        who, other, is_high = words.names[player], words.names[1 - player], stated_sign(game, player) > 0
        names = [f"{letter}{k}" for k in range(1, len(shares[player]) + 1)]
        opening = f"The dual program is {whose(who)} problem. " * player
        aim = f"{'maximise' if is_high else 'minimise'} {bound}"
        rule = (
            f"the expected {words.unit} to {words.names[0]} is "
            f"{'at least' if is_high else 'at most'} {bound} against each of {whose(other)} moves"
        )
        if not is_written:
            yield f"{opening}{acts(who, 'choose')} a probability for each move to {aim}, where {rule}."
            continue
        yield (
            f"{opening}{acts(who, 'give')} {listed(words.called[player])} the "
            f"{'probabilities' if len(names) > 1 else 'probability'} {listed(names)}. "
            f"The program is to {aim}, where {rule}:"
        )
        replies = rows if player else list(map(list, zip(*rows, strict=True)))
        yield Equations(
            [
                *(f"{linear(reply, names)} {'>=' if is_high else '<='} {bound}" for reply in replies),
                f"{' + '.join(names)} = 1",
                ", ".join(f"{name} >= 0" for name in names),
            ]
        )
        yield "An optimal solution is"
        amounts = zip([*names, bound], [*shares[player], solution.value], strict=True)
        settings = [f"{name} = {exact_text(amount)}" for name, amount in amounts]
        yield Equations([joined] if len(joined := ", ".join(settings)) <= 90 else settings)
    if not is_written:
        yield f"The programs are written out for up to {_WRITTEN_MOVES} moves a side, with short numbers."
    yield (
        "Each variable for a move in one program belongs to a constraint of the other. A move is played "
        "only if its constraint holds with equality, which is complementary slackness. "
        "The two optima are equal, u = v, which is the minimax theorem."
    )

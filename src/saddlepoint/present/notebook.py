"""Games and solutions as a notebook shows them."""

from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.number_text import friendly_text
from saddlepoint.model.solution import Solution
from saddlepoint.model.tree import TreeGame
from saddlepoint.present import matrix, tree
from saddlepoint.present.columns import label
from saddlepoint.present.document import Block, Table, to_html
from saddlepoint.present.grammar import acts, verb
from saddlepoint.present.value import guarantee_text, value_lines


def notebook_html(thing: object) -> str | None:
    if isinstance(thing, MatrixGame):
        return to_html([matrix.table_lines(thing)[0], Table(matrix.table_rows(thing))])
    if isinstance(thing, TreeGame):
        return to_html(tree.reading_lines(thing))
    if not isinstance(thing, Solution):
        return None
    blocks: list[Block] = [" ".join(value_lines(thing))]
    sides = tree.strategy_rows(thing.game, thing, False) if isinstance(thing.game, TreeGame) else []
    for player, name in enumerate(map(label, thing.game.players)):
        if isinstance(thing.game, TreeGame):
            head, rows = [acts(name, "see"), f"and {verb(name, 'play')}"], sides[player]
        else:
            used = [
                [label(move), friendly_text(share)] for move, share in thing.mixes[player].items() if share
            ]
            head, rows = (
                [name, verb(name, "play")],
                used[: matrix.MOVES_SHOWN] + [["...", "..."]] * (len(used) > matrix.MOVES_SHOWN),
            )
        blocks += [Table([head, *rows]), guarantee_text(thing, player)]
    return to_html(blocks)

"""Writing CSV that a spreadsheet shows as it stands."""

from collections.abc import Iterator
from itertools import chain, product

from saddlepoint.core.errors import ScopeError
from saddlepoint.core.information_sets import move_names
from saddlepoint.core.number_text import written_text
from saddlepoint.formats.grids.summaries import summary_kind
from saddlepoint.formats.table.text import MOVE_OF, PAYOFF_TO
from saddlepoint.report.spreadsheet import INNER_GUARDS, csv_line, guarded, mark_for, unguarded
from saddlepoint.strategic.game import GeneralGame, MatrixGame


def write_csv(game: MatrixGame | GeneralGame) -> Iterator[str]:
    """A table with a blank corner. Cells hold pairs unless the game is zero-sum."""
    if len(game.players) < 2:
        raise ScopeError("a table holds a game of two or more players, and this has 1. Write .nfg.")
    if len(game.players) > 2:
        yield from _profile_lines(game)
        return
    names = list(map(move_names, game.moves))
    rows, columns = (list(map(guarded, side)) for side in names)
    # The mark in the corner also tells the reader that a label such as `Total` is a move's.
    is_plain = all(
        unguarded(guarded(name), False) == name and not summary_kind(name) for side in names for name in side
    )
    tables = game.tables[:1] if game.tables[0] == -game.tables[1] else game.tables
    texts = [table.texts(written_text) for table in tables]
    yield mark_for(rows + columns)
    yield ("," if is_plain else INNER_GUARDS) + csv_line(columns)
    for i, label in enumerate(rows):
        cells = texts[0][i] if len(texts) == 1 else '"(' + texts[0][i] + ", " + texts[1][i] + ')"'
        yield f"{csv_line([label])[:-1]},{','.join(cells)}\n"


def _profile_lines(game: MatrixGame | GeneralGame) -> Iterator[str]:
    """A line for each profile, with each player's move and then each player's payoff."""
    players = list(map(guarded, game.players))
    moves = [[csv_line([guarded(name)])[:-1] for name in move_names(side)] for side in game.moves]
    yield mark_for(chain(players, *moves))
    yield csv_line(role + player for role in (MOVE_OF, PAYOFF_TO) for player in players)
    payoffs = zip(*(table.texts(written_text).flat for table in game.tables), strict=True)
    for profile, amounts in zip(product(*moves), payoffs, strict=True):
        yield ",".join((*profile, *amounts)) + "\n"

"""The pure equilibria of a table, which a list holds even when it is not complete."""

from saddlepoint.core import wording
from saddlepoint.core.text import counted
from saddlepoint.results.equilibria import Equilibrium, Scope, require_regret
from saddlepoint.strategic.analysis.pure_equilibria import pure_cells
from saddlepoint.strategic.equilibrium_proof import assess_cells, require_every_pure
from saddlepoint.strategic.game import TableGame

INTERRUPTED = "The search was interrupted, so the game may have other equilibria."
_QUICK_CELLS = 20_000


def pure_list(game: TableGame, scope: Scope) -> tuple[list[Equilibrium], str, bool]:
    """The pure equilibria, a note on how many the game has, and whether those are all of them."""
    cells = pure_cells([table.numerators for table in game.tables])
    require_every_pure(game, cells)
    shown = cells[: None if scope == "all" else _QUICK_CELLS].tolist()
    found = list(map(require_regret, assess_cells(game, shown)))
    count = counted(len(cells), "pure equilibrium", "pure equilibria")
    if len(found) < len(cells):
        advice = f" To list all of them, {wording.choose('all')}." * (len(game.players) != 2)
        return found, f"The game has {count}, and the list has the first {len(found):,}.{advice}", False
    if not found:
        return found, "The game has no pure equilibrium.", True
    return found, f"The game has exactly {count}, which the list holds.", True

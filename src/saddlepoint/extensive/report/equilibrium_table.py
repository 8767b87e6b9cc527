"""A tree's equilibria side by side, for a handout."""

from collections.abc import Iterator
from fractions import Fraction

from saddlepoint.core.number_text import brief_text, decimal_text
from saddlepoint.core.text import listed
from saddlepoint.extensive.analysis.reach import infoset_reach
from saddlepoint.extensive.report.text import beliefs_text, shown_sets, view_text
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Table
from saddlepoint.report.grammar import whose
from saddlepoint.results.equilibria import Equilibria, Equilibrium
from saddlepoint.rules.graph import TreeGame

EQUILIBRIA_SHOWN = 40
_ACROSS, _MOVES_SHOWN = 4, 6
_PERFECT = {True: "yes", None: "approximately", False: "no"}


def equilibria_tables(game: TreeGame, found: Equilibria) -> Iterator[Block]:
    """A column for each equilibrium, and a row for each information set. Each table fits on a page."""
    names, is_nash = list(map(label, game.players)), found.concept == "nash"
    reaches = infoset_reach(game, found[0].profile)
    sets = [(player, k) for player, reach in enumerate(reaches) for k in shown_sets(game, player, reach)]
    unsure = [key for key in sets if key in found[0].all_beliefs]
    labels = [
        "Equilibrium",
        *["Subgame perfect"] * is_nash,
        *(f'{names[player]} at "{view_text(game, player, k)}"' for player, k in sets),
        *(f'{whose(names[player])} beliefs at "{view_text(game, player, k)}"' for player, k in unsure),
        *(f"Expected payoff to {name}" for name in names),
    ]
    columns = [
        [
            str(number),
            *[_PERFECT[one.subgame_perfect]] * is_nash,
            *(_mix(game, one, player, k) for player, k in sets),
            *(
                beliefs_text(game, *key, one.all_beliefs[key], one.exact) if one.all_beliefs else ""
                for key in unsure
            ),
            *(_amount(one, payoff) for payoff in one.payoffs),
        ]
        for number, one in enumerate(found.equilibria[:EQUILIBRIA_SHOWN], 1)
    ]
    for start in range(0, len(columns), _ACROSS):
        yield Table(list(zip(labels, *columns[start : start + _ACROSS], strict=True)), "<")
    if len(sets) < (count := sum(map(len, game.views))):
        yield f"Of the {count:,} information sets, only the likeliest in equilibrium 1 are shown."
    if len(columns) < len(found):
        yield f"The tables leave out {len(found) - len(columns):,} more."


def _amount(one: Equilibrium, amount: Fraction) -> str:
    return brief_text(amount) if one.exact else f"about {decimal_text(amount, 4)}"


def _mix(game: TreeGame, one: Equilibrium, player: int, k: int) -> str:
    shares = zip(game.information_sets[player][k].names, one.strategies[player].mix(k).values(), strict=True)
    texts = [label(name) + f": {_amount(one, share)}" * (share < 1) for name, share in shares if share]
    return ", ".join(texts) if len(texts) <= _MOVES_SHOWN else listed(texts, _MOVES_SHOWN - 1)

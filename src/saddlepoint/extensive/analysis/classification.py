"""What kind of game a tree is."""

import math
from contextlib import suppress

from saddlepoint.core.errors import LimitError
from saddlepoint.extensive.analysis.impartial import is_impartial
from saddlepoint.extensive.histories import histories
from saddlepoint.extensive.normal_form import normal_form, strategy_count
from saddlepoint.extensive.sequence_form import imperfect_recall, sequences, tree_refusal
from saddlepoint.extensive.solvers.pipeline import solve_for_play
from saddlepoint.results.analyses import Classification, is_fair
from saddlepoint.rules.graph import END, TreeGame
from saddlepoint.strategic.analysis.classification import is_symmetric, with_pure_analysis

_NORMAL_FORM_CELLS = 250_000


def classify_tree(game: TreeGame) -> Classification:
    players, refusal = range(len(game.players)), tree_refusal(game)
    single_turn = all(game.longest_play(player) <= 1 for player in players)
    is_blind = single_turn and all(len(views) == 1 for views in game.views)
    found = Classification(
        players=len(players),
        constant_sum=game.is_constant_sum,
        chance=any(max(lottery.odds) < 1 for lottery in game.lotteries),
        perfect_information=game.perfect_information,
        perfect_recall=not imperfect_recall(game),
        simultaneous=is_blind
        and all(own.of_history[histories(game).mover == END].all() for own in sequences(game)),
        symmetric=_is_symmetric_tree(game),
        impartial=is_impartial(game),
        single_turn=single_turn,
        longest_play=game.longest_play(),
        strategies=game.strategy_counts,
        fair=None if refusal else is_fair(solve_for_play(game)),
        out_of_scope=refusal.cause if refusal else None,
    )
    if (
        found.is_general
        and math.prod(strategy_count(game, player) for player in players) <= _NORMAL_FORM_CELLS
    ):
        with suppress(LimitError):
            return with_pure_analysis(found, normal_form(game))
    return found


def _is_symmetric_tree(game: TreeGame) -> bool | None:
    counts = [strategy_count(game, player) for player in range(len(game.players))]
    if len(set(counts)) > 1 and not imperfect_recall(game):
        return False
    return is_symmetric(normal_form(game)) if math.prod(counts) <= _NORMAL_FORM_CELLS else None

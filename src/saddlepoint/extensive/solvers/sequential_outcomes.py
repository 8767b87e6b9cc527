"""The outcomes of a small two-player tree's sequential equilibria.

Each is the outcome of a Nash equilibrium. So the extreme equilibria of the normal form give the candidates,
and each is kept if beliefs and moves off its path can be found for it.
"""

from dataclasses import replace

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import LimitError, ScopeError
from saddlepoint.core.text import counted
from saddlepoint.extensive.analysis.reach import infoset_reach
from saddlepoint.extensive.analysis.signalling import with_signalling
from saddlepoint.extensive.mixed_strategies import bounded_table, lowest_terms
from saddlepoint.extensive.sequence_form import sequences
from saddlepoint.extensive.solvers.belief_search import BeliefSearch, Key
from saddlepoint.extensive.solvers.completion import table_equilibria
from saddlepoint.extensive.solvers.nash import BY_HISTORY, require_recall
from saddlepoint.extensive.solvers.one_equilibrium import is_only_perfect, sequential_equilibrium
from saddlepoint.extensive.solvers.subgame_perfect import stage_behaviour
from saddlepoint.results.equilibria import Equilibria, Profile
from saddlepoint.rules.graph import TreeGame
from saddlepoint.runtime.anytime import Interrupted, OutOfTime

_CONTINUUM = (
    "Payoffs tie, so the Nash equilibria have a continuum of outcomes. Only its extreme points were tried, "
    "and other outcomes between them may be sequential too."
)


def sequential_outcomes(game: TreeGame) -> Equilibria:
    require_recall(game)
    fix = f"For one sequential equilibrium, leave out {wording.option('concept')}."
    if len(game.players) != 2:
        players = counted(len(game.players), "player")
        raise ScopeError(f"sequential outcomes are listed for two players, but the game has {players}. {fix}")
    first = with_signalling(game, sequential_equilibrium(game))
    found = Equilibria(game, [first], "sequential")
    if is_only_perfect(game, first):
        return replace(found, complete=True)
    if any(own.forgetting for own in sequences(game)):
        raise ScopeError(f"payoffs tie, so a sequential equilibrium may depend {BY_HISTORY}")
    try:
        return _extended(found, game, fix)
    except (KeyboardInterrupt, OutOfTime):
        note = "The search was interrupted, so the game may have other outcomes."
        raise Interrupted(replace(found, notes=(note,))) from None


def _extended(found: Equilibria, game: TreeGame, fix: str) -> Equilibria:
    """The list grows in place, so that an interruption finds it."""
    nash = table_equilibria(bounded_table(game, "listing the sequential outcomes", fix))
    paths = [path_of(game, stage_behaviour(game, [mix for [mix] in one.profile])) for one in nash]
    search, default = BeliefSearch(game, limits.BELIEF_CASES.value), path_of(game, found[0].profile)
    try:
        for path in dict.fromkeys(paths):
            if path != default and (one := search.completion(dict(path))):
                found.equilibria.append(with_signalling(game, one))
    except LimitError as error:
        raise LimitError(f"{error.cause} {fix}") from None
    has_continuum = any(len({paths[k] for k in part}) > 1 for part in nash.components)
    listed = found.equilibria[default not in paths and len(found) > 1 :]
    return replace(
        found,
        equilibria=sorted(listed, key=lambda one: (one.intuitive is False, not one.pure)),
        complete=not has_continuum,
        notes=(_CONTINUUM,) * has_continuum,
    )


def path_of(game: TreeGame, profile: Profile) -> frozenset[tuple[Key, tuple[int, ...]]]:
    """The mixes wherever play leads, which make the outcome."""
    reached = ((player, k) for player, reach in enumerate(infoset_reach(game, profile)) for k in reach)
    return frozenset(((player, k), tuple(lowest_terms(profile[player][k]))) for player, k in reached)

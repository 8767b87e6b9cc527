"""The only way from strategies to a Solution, and the check of a stored one."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from saddlepoint.model.errors import InputError, ProofError, SaddlepointError
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.number_text import friendly_text
from saddlepoint.model.numbers import whole_weights
from saddlepoint.model.oracle import OracleGame
from saddlepoint.model.solution import Claim, ClaimedMix, Solution, Solvable, Verdict
from saddlepoint.model.strategy import Decision, Strategy, Weights
from saddlepoint.model.text import counted, listed, quoted
from saddlepoint.proof import matrix, oracle, tree


class _Misfit(InputError):
    """A claimed strategy is not a strategy of this game."""


def prove(game: Solvable, first: Weights, second: Weights, method: str) -> Solution:
    """Pair two strategies with the bounds that best responses to them give."""
    strategies = Strategy(game.decisions[0], first), Strategy(game.decisions[1], second)
    for strategy in strategies:
        if [len(mix) for mix in strategy.weights] != [len(decision.moves) for decision in strategy.decisions]:
            raise ProofError(f"{method} gave a strategy of the wrong shape. Please report this bug.")
        if any(min(mix) < 0 or not any(mix) for mix in strategy.weights):
            raise ProofError(f"{method} gave weights that are no probabilities. Please report this bug.")
    guarantees = guarantee(game, 0, first), guarantee(game, 1, second)
    lower, upper = reversed(guarantees) if game.minimise else guarantees
    return Solution(game, strategies, lower, upper, method)


def guarantee(game: Solvable, player: int, weights: Weights) -> Fraction:
    """The first player's result when the opponent makes the best reply to this player's strategy."""
    if isinstance(game, OracleGame):
        return oracle.guarantee(game, player, weights[0])
    if isinstance(game, MatrixGame):
        return matrix.guarantee(game, player, weights[0])
    return tree.guarantee(game, player, weights)


def check_claim(game: Solvable, claim: Claim) -> Verdict:
    """Recompute both guarantees from the strategies alone, and hold every claim against them."""
    try:
        if claim.kind != game.kind:
            raise _Misfit(
                f"The solution is of kind {quoted(claim.kind)}, but the game is of kind {quoted(game.kind)}."
            )
        if claim.minimise != game.minimise:
            raise _Misfit("The solution maximises the table, but the game minimises it.")
        if isinstance(game, OracleGame):
            game = game.among(*(_claimed_plans(game, player, claim.mixes[player]) for player in (0, 1)))
        first, second = (claimed_weights(game, player, claim.mixes[player]) for player in (0, 1))
    except _Misfit as misfit:
        return Verdict((str(misfit),))
    proved = prove(game, first, second, "the stored solution")
    problems = _false_bounds(proved, claim)
    if claim.saddle_points is not None and set(claim.saddle_points) != _saddle_points(game):
        problems.append("The listed saddle points are not the game's saddle points.")
    return Verdict(tuple(problems), proved.lower, proved.upper)


def require(solution: Solution, tolerance: Fraction | None = None) -> Solution:
    """Let a solver's last answer through only if it is as good as was asked."""
    if solution.upper - solution.lower > (tolerance or 0):
        raise ProofError(f"the answer of the {solution.method} failed its proof. Please report this bug.")
    return solution


def _false_bounds(proved: Solution, claim: Claim) -> list[str]:
    problems = []
    maximiser, minimiser = proved.game.players[:: -1 if proved.game.minimise else 1]
    if claim.lower > proved.lower:
        problems.append(_overclaimed("lower", claim.lower, maximiser, "down", proved.lower))
    if claim.upper < proved.upper:
        problems.append(_overclaimed("upper", claim.upper, minimiser, "up", proved.upper))
    if claim.total is not None and claim.total != proved.game.total:
        problems.append(f"The players' payoffs do not add up to {friendly_text(claim.total)}.")
    if claim.exact and claim.lower != claim.upper:
        problems.append("The solution is marked exact, but its lower and upper bounds differ.")
    if not claim.lower <= claim.value <= claim.upper:
        problems.append(f"The value {friendly_text(claim.value)} is not within the stated bounds.")
    return problems


def _overclaimed(bound: str, claimed: Fraction, player: str, way: str, true: Fraction) -> str:
    return (
        f"The {bound} bound {friendly_text(claimed)} does not hold: "
        f"the best reply to {quoted(player)} brings the result {way} to {friendly_text(true)}."
    )


def _saddle_points(game: Solvable) -> set[tuple[str, str]]:
    if not isinstance(game, MatrixGame):
        return set()
    rows, columns = game.names
    return {(rows[i], columns[j]) for i, j in game.saddle_cells}


def _claimed_plans(game: OracleGame, player: int, mixes: list[ClaimedMix]) -> Sequence[Hashable]:
    if game.oracles.listed[player] or not (mixes and mixes[0].moves):
        return game.known.moves[player]
    if not hasattr(game.oracles.rules, "read_plan"):
        [known] = game.decisions[player]
        if known.names == mixes[0].moves:
            return known.moves
        raise InputError("to verify a stored solution, the game needs `read_plan(player, text)`.")
    try:
        return list(dict.fromkeys(game.oracles.read_plan(player, text) for text in mixes[0].moves))
    except SaddlepointError as error:
        raise _Misfit(f"A plan of {quoted(game.players[player])} is not one of the game's: {error}") from None


def claimed_weights(game: Solvable, player: int, mixes: list[ClaimedMix]) -> list[list[int]]:
    who, decisions = quoted(game.players[player]), game.decisions[player]
    by_text = {mix.at: mix for mix in mixes}
    if missing := next((decision for decision in decisions if decision.at not in by_text), None):
        raise _Misfit(f"The strategy of {who} has no decision at {quoted(missing.at)}.")
    if len(mixes) != len(decisions):
        raise _Misfit(
            f"{who} has {counted(len(decisions), 'decision')}, but the solution lists {len(mixes)}."
        )
    return [_mix_weights(who, decision, by_text[decision.at]) for decision in decisions]


def _mix_weights(who: str, decision: Decision, mix: ClaimedMix) -> list[int]:
    where = f"{who} at {quoted(decision.at)}" if decision.at else who
    names, shares = decision.names, dict(zip(mix.moves, mix.probabilities, strict=True))
    if strays := shares.keys() - set(names):
        raise _Misfit(
            f"{where} has no move {quoted(min(strays))}. Its moves are {listed(list(map(quoted, names)), 8)}."
        )
    if not len(names) == len(shares) == len(mix.moves):
        raise _Misfit(f"The solution does not list each of the {len(names)} moves of {where} once.")
    *weights, whole = whole_weights([*(shares[name] for name in names), 1])
    if min(weights) < 0:
        raise _Misfit(f"{where} is given a negative probability.")
    if sum(weights) != whole:
        total = friendly_text(Fraction(sum(weights), whole))
        raise _Misfit(f"The probabilities of {where} add up to {total}, not 1.")
    return weights

"""What a stored solution claims, and the check of those claims."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Game
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.number_text import friendly_text
from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.solution import Solution
from saddlepoint.core.text import counted, listed, quoted
from saddlepoint.results.proof import Guarantee, proved


@dataclass(frozen=True)
class ClaimedMix:
    at: str
    moves: tuple[str, ...]
    probabilities: tuple[Fraction, ...]


@dataclass(frozen=True)
class ClaimedOptima:
    """What a stored solution says of a player's set of optimal strategies, in the order of its own moves."""

    unique: bool
    complete: bool
    ranges: list[tuple[Fraction, ...]]
    extremes: list[tuple[Fraction, ...]]


@dataclass(frozen=True)
class Claim:
    """What a stored solution says. Nothing in it is trusted."""

    kind: str
    minimise: bool
    exact: bool
    value: Fraction
    lower: Fraction
    upper: Fraction
    total: Fraction | None
    mixes: tuple[list[ClaimedMix], list[ClaimedMix]]
    saddle_points: list[tuple[str, str]] | None
    optima: tuple[ClaimedOptima | None, ClaimedOptima | None]
    is_partial: bool = False
    """Whether it may leave out the information sets that a player's own strategy cannot reach."""
    game: Game | None = None
    """The game that was solved, if the solution is at hand rather than stored."""
    names: tuple[object, ...] = ()


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether a claimed solution holds.

    Attributes:
        ok: Whether every claim holds. It is also the verdict's truth value.
        problems: A sentence for each claim that fails.
        lower: The lower bound on the value that the strategies prove, or None if they do not fit the game.
        upper: The upper bound, in the same way.
        notes: What the check took for granted, beyond the game as it was given.

    Examples:
        >>> import saddlepoint as sp
        >>> verdict = sp.verify("morra", sp.solve("morra"))
        >>> verdict.ok, verdict.lower, verdict.problems
        (True, Fraction(1, 12), ())
    """

    problems: tuple[str, ...]
    lower: Fraction | None = None
    upper: Fraction | None = None
    finding: str = field(default="", kw_only=True)
    """What was verified, for a claim that is not about a value."""
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        details = " ".join(self.problems + self.notes)
        return f"<Verdict: {'ok' if self.ok else 'not ok'}{'. ' * bool(details)}{details}>"

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok


class StrategyMismatch(InputError):
    """A claimed strategy is not a strategy of this game."""


def check_claim(game: Game, claim: Claim, guarantee: Guarantee) -> Verdict:
    """Recompute both guarantees from the strategies alone, and hold the claimed bounds against them."""
    first, second = (claimed_weights(game, player, claim.mixes[player]) for player in (0, 1))
    return bounds_verdict(proved(game, first, second, "the stored solution", guarantee), claim)


def bounds_verdict(solution: Solution, claim: Claim) -> Verdict:
    return Verdict(tuple(_false_bounds(solution, claim)), solution.lower, solution.upper)


def _false_bounds(solution: Solution, claim: Claim) -> list[str]:
    problems = list(misplaced_players(solution.game, claim.names))
    maximiser, minimiser = solution.game.players[:: -1 if solution.game.minimise else 1]
    if claim.lower > solution.lower:
        problems.append(_overclaimed("lower", claim.lower, maximiser, "down", solution.lower))
    if claim.upper < solution.upper:
        problems.append(_overclaimed("upper", claim.upper, minimiser, "up", solution.upper))
    if claim.total is not None and claim.total != solution.game.stated(solution.game.total):
        problems.append(f"The players' payoffs do not add up to {friendly_text(claim.total)}.")
    if claim.exact and claim.lower != claim.upper:
        problems.append("The solution is marked exact, but its lower and upper bounds differ.")
    if not claim.lower <= claim.value <= claim.upper:
        problems.append(f"The value {friendly_text(claim.value)} is not within the stated bounds.")
    return problems


def misplaced_players(game: Game, names: Sequence[object]) -> Iterator[str]:
    """Players may be renamed, as when a game is converted, but a strategy must not pass for another's."""
    for name, player in zip(names, game.players, strict=False):
        if name != player and name in game.players:
            yield f"The strategy of {quoted(player)} is stored under the name {quoted(name)}."


def _overclaimed(bound: str, claimed: Fraction, player: str, way: str, true: Fraction) -> str:
    return (
        f"The {bound} bound {friendly_text(claimed)} does not hold: "
        f"a best response to the strategy of {quoted(player)} "
        f"brings the result {way} to {friendly_text(true)}."
    )


def claimed_weights(game: Game, player: int, mixes: list[ClaimedMix]) -> list[list[int]]:
    who, information_sets = quoted(game.players[player]), game.information_sets[player]
    by_text = {mix.at: mix for mix in mixes}
    if missing := next((infoset for infoset in information_sets if infoset.at not in by_text), None):
        raise missing_mix(who, missing)
    if len(mixes) != len(information_sets):
        raise StrategyMismatch(
            f"{who} has {counted(len(information_sets), 'information set')}, "
            f"but the solution lists {len(mixes)}."
        )
    return [mix_weights(who, infoset, by_text[infoset.at]) for infoset in information_sets]


def missing_mix(who: str, infoset: InformationSet) -> StrategyMismatch:
    where = f" at the information set {quoted(infoset.at)}" if infoset.at else ""
    return StrategyMismatch(f"The solution gives no probabilities for {who}{where}.")


def mix_weights(who: str, infoset: InformationSet, mix: ClaimedMix) -> list[int]:
    where = f"{who} at {quoted(infoset.at)}" if infoset.at else who
    names, shares = infoset.names, dict(zip(mix.moves, mix.probabilities, strict=True))
    if strays := shares.keys() - set(names):
        raise StrategyMismatch(
            f"{where} has no move {quoted(min(strays))}. Its moves are {listed(list(map(quoted, names)), 8)}."
        )
    if not len(names) == len(shares) == len(mix.moves):
        raise StrategyMismatch(f"The solution does not list each of the {len(names)} moves of {where} once.")
    *weights, whole = whole_weights([*(shares[name] for name in names), 1])
    if min(weights) < 0:
        raise StrategyMismatch(f"{where} is given a negative probability.")
    if sum(weights) != whole:
        total = friendly_text(Fraction(sum(weights), whole))
        raise StrategyMismatch(f"The probabilities of {where} add up to {total}, not 1.")
    return weights

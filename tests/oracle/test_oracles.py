import itertools
import sys
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from saddlepoint import SaddlepointError, solve, verify
from saddlepoint.api.solving import solution_data
from saddlepoint.oracle.game import OracleGame
from saddlepoint.oracle.proof import prove
from saddlepoint.search import analyze


@dataclass
class Unlisted:
    """A matrix that shows itself only through best replies."""

    matrix: list

    def payoff(self, row, column):
        return self.matrix[row][column]

    def best_reply(self, player, mix):
        def worth(plan):
            return sum(
                p * (-self.payoff(other, plan) if player else self.payoff(plan, other))
                for other, p in mix.items()
            )

        return max(range(len(self.matrix)), key=worth)


@pytest.mark.parametrize("nudge", [0, Fraction(1, 10**20)])
@pytest.mark.parametrize("seed", range(8))
def test_oracles_agree_with_the_table(seed, nudge):
    rng = np.random.default_rng(seed)
    matrix = (
        np.tile(rng.integers(-5, 6, (8, 8)), (2, 2)).astype(object)
        + rng.integers(0, 9, (16, 16)).astype(object) * nudge
    )
    solution = solve(Unlisted(matrix.tolist()))
    assert (solution.exact, solution.value) == (True, solve(matrix).value)


@pytest.mark.parametrize(
    ("game", "value"),
    [
        ("high-low:size=1", "1"),
        ("high-low:size=3", "9/5"),
        ("high-low:size=11", "187/62"),
        ("hide-and-seek:size=1", "0"),
        ("hide-and-seek", "248/39"),
    ],
)
def test_known_values_verify_from_their_files(game, value):
    solution = solve(game)
    assert solution.value == Fraction(value) and verify(game, solution_data(solution))


def test_the_published_numerators():
    """OEIS A286676."""
    published = "1 3 9 2 20 12 23 27 31 35 187 1461 485 105 64 69 67 18 11 41 87 23 97 828 251175"
    assert " ".join(str(solve(f"high-low:size={size}").value.numerator) for size in range(1, 26)) == published


def test_bounds_within_a_tolerance():
    solution = solve("high-low:size=24", tolerance=0.05)
    assert solution.lower <= Fraction(828, 211) <= solution.upper <= solution.lower + Fraction(1, 20)


def test_verify_asks_the_oracle_and_checks_each_plan():
    data = solution_data(solve("high-low:size=3"))
    hider, searcher = (player["decisions"][0] for player in data["players"])
    hider["probabilities"] = ["1/3"] * 3
    assert "down to 5/3" in verify("high-low:size=3", data).problems[0]
    searcher["moves"][0] = "1, 1, 1"
    assert "no legal question" in verify("high-low:size=3", data).problems[0]


def test_an_oracle_that_is_wrong_in_fractions_is_caught():
    class Lazy(Unlisted):
        def best_reply(self, player, mix):
            return 2 if Fraction in map(type, mix.values()) else super().best_reply(player, mix)

    with pytest.raises(SaddlepointError, match="must be exact"):
        solve(Lazy([[1, -1, 5], [-1, 1, 5], [-5, -5, 0]]))


def test_both_sides_can_be_played_in_a_search():
    value = solve("hide-and-seek:size=11").value
    assert max(analyze(10, "hide-and-seek", f"naive:at={at}").mean for at in range(11)) == value
    assert (
        analyze(10, "hide-and-seek", "hide-and-seek").mean
        == value
        <= analyze(10, "binary", "hide-and-seek").mean
    )


@pytest.mark.parametrize(
    "words", ["classify", "solve --explain", "solve --all", "play", "plan", "convert out.csv"]
)
def test_nothing_is_concluded_from_the_partial_table(saddle, words):
    command, *rest = words.split()
    assert "best responses" in saddle(command, "high-low:size=4", *rest, status=2).err


def test_the_hiders_mix_is_drawn(saddle):
    assert "Value: 9/5" in saddle("solve", "high-low:size=3", "--plot", "mix.svg").out
    assert "The optimal strategy of Hider" in Path("mix.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("scale", [10**18, 10**200, Fraction(1, 10**15)])
@pytest.mark.parametrize("corner", [0, 3])
def test_payoffs_of_any_size(scale, corner):
    matrix = (np.array([[corner, -5, 2], [-5, 1, 3], [4, 2, -6]], dtype=object) * scale).tolist()
    assert solve(Unlisted(matrix)).value == solve(matrix).value


@pytest.mark.parametrize(
    ("method", "fault", "words"),
    [
        ("payoff", lambda *_: None, '`payoff` for "0" against "0": "None" is not a finite number'),
        ("payoff", lambda *_: 1 / 0, "it raised ZeroDivisionError"),
        ("payoff", None, "also needs `payoff"),
        ("best_reply", lambda *_: [0], "`best_reply` must give hashable pure strategies"),
        ("best_reply", lambda *_: None, '`payoff` for "None" against "None"'),
        ("best_reply", lambda *_: sys.exit(), "raised SystemExit"),
        ("moves", lambda *_: 3, "`moves` must give hashable pure strategies"),
        ("moves", lambda *_: itertools.count(), "past the limit"),
        ("moves", lambda *_: [0, 0], "each of a player's pure strategies once"),
        ("similar", lambda *_: None, "`similar` must give hashable pure strategies"),
    ],
)
def test_a_faulty_oracle_is_named(method, fault, words):
    game = Unlisted([[1, -1], [-1, 1]])
    setattr(game, method, fault)
    with pytest.raises(SaddlepointError, match=words):
        solve(game)


@dataclass
class Named(Unlisted):
    """The first player's plans are any three things."""

    plans: tuple

    def moves(self, player):
        return range(3) if player else None

    def payoff(self, plan, column):
        return self.matrix[self.plans.index(plan)][column]

    def best_reply(self, player, mix):
        return max(self.plans, key=lambda plan: sum(p * self.payoff(plan, j) for j, p in mix.items()))


def nested(depth, leaf):
    return (nested(depth - 1, leaf),) if depth else leaf


@pytest.mark.parametrize(
    ("plans", "texts"),
    [
        (((), (1,), (2,)), ["", "1", "2"]),
        (("", " 2", "2"), ["", " 2", "2"]),
        (tuple(nested(20, k) for k in range(3)), [f"{'(' * 19}{k}{')' * 19}" for k in range(3)]),
    ],
)
def test_plans_are_stored_by_their_whole_text(plans, texts):
    game = Named(np.eye(3, dtype=int).tolist(), plans)
    assert verify(game, solution := solve(game))
    game.read_plan = lambda player, text: plans[texts.index(text)]
    assert verify(game, solution_data(solution))


def test_pure_strategies_that_read_alike_are_not_stored():
    with pytest.raises(SaddlepointError, match='two pure strategies are both written as "1"'):
        solution_data(solve(Named(np.eye(3, dtype=int).tolist(), (1, "1", 2))))


def test_a_reply_is_held_against_plans_that_are_not_in_use():
    class Careless(Unlisted):
        """It sees the last row only against a single column."""

        def best_reply(self, player, mix):
            seen = self.matrix if len(mix) == 1 else [*self.matrix[:2], [-9] * 3]
            return Unlisted(seen).best_reply(player, mix)

    game = Careless([[1, -1, 9], [-1, 1, 9], [2, -1, 9]])
    with pytest.raises(SaddlepointError, match='but "2" does better'):
        prove(OracleGame.of(game).among([0, 1], [0, 1]), [[1, 1]], [[1, 1]], "a guess")


def test_the_output_says_what_the_proof_trusts(saddle):
    out = saddle("solve", "high-low:size=3").out
    assert "Exact and proved" not in out and "trusts the game's `best_reply`" in out
    solution = solve("high-low:size=3")
    assert "best_reply" in repr(solution) and "best_reply" in repr(verify(solution.game, solution))

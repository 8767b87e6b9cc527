"""The solver of stochastic games, against brute force, the tree solver and known values."""

import random
from dataclasses import dataclass
from fractions import Fraction

import pytest
from markov_games import (
    Markov,
    markov,
    payoff,
    pure_strategies,
    random_markov,
    true_guarantee,
)

import saddlepoint as sp

NEAR = Fraction(1, 10**9)
TURNS = ("max", "min", "chance")


def solved(game, **options):
    """Its bounds are checked by brute force, and its stored form by `verify`."""
    solution = sp.solve(loaded := sp.load(game), **options)
    assert true_guarantee(game, 0, solution.strategies[0]) >= solution.lower
    assert true_guarantee(game, 1, solution.strategies[1]) <= solution.upper
    assert sp.verify(loaded, solution)
    return solution


@pytest.mark.parametrize("paying", [0, 0.3])
def test_turn_based_cycles_agree_with_brute_force(paying, either_way):
    source = random.Random(17)
    for _ in range(25):
        game = random_markov(source, source.randint(2, 6), TURNS, True, paying)
        value = max(
            min(payoff(game, first, second) for second in pure_strategies(game, 1))
            for first in pure_strategies(game, 0)
        )
        solution = solved(game)
        assert (solution.exact, solution.value) == (True, value)


@pytest.mark.parametrize("paying", [0, 0.3])
def test_simultaneous_cycles_achieve_their_bounds(paying, either_way):
    source = random.Random(18)
    for _ in range(12):
        solution = solved(random_markov(source, source.randint(1, 3), (*TURNS, "both", "both"), True, paying))
        assert solution.upper - solution.lower <= NEAR


@dataclass(frozen=True)
class Unrolled:
    """The same game as a tree, in which a simultaneous move is two moves, the second made blind."""

    state: Markov
    line: tuple = ()
    pending: tuple = ()
    earned: Fraction = Fraction(0)
    weight: Fraction = Fraction(1)

    def turn(self):
        turn = self.state.turn()
        if isinstance(turn, sp.Simultaneous):
            moves = turn.second_moves if self.pending else turn.first_moves
            return sp.Choice(len(self.pending), moves, view=self.line)
        if isinstance(turn, sp.End):
            return sp.End(self.earned + self.weight * turn.payoff)
        return sp.Choice(turn.player, turn.moves, self.line) if isinstance(turn, sp.Choice) else turn

    def after(self, move):
        if isinstance(self.state.turn(), sp.Simultaneous) and not self.pending:
            return Unrolled(self.state, self.line, (move,), self.earned, self.weight)
        step = self.state.after(move := (*self.pending, move) if self.pending else move)
        earned = self.earned + self.weight * step.reward
        return Unrolled(step.state, (*self.line, move), (), earned, self.weight * step.discount)


def test_acyclic_games_agree_with_the_tree_solver(either_way):
    source = random.Random(19)
    for _ in range(25):
        game = random_markov(source, source.randint(1, 5), (*TURNS, "both", "both"), False)
        value, solution = sp.solve(Unrolled(game)).value, sp.solve(game)
        assert (solution.exact, solution.value) == (True, value)
        rough = sp.solve(game, tolerance=1e-10)
        assert rough.lower <= value <= rough.upper <= rough.lower + Fraction(1, 10**10)


def repeated(table, discount):
    return markov(again=("both", [[("again", reward, discount) for reward in row] for row in table]))


@pytest.mark.parametrize("discount", [Fraction(1, 2), 1 - Fraction(1, 10**6), 1 - Fraction(1, 10**30)])
@pytest.mark.parametrize("unit", [1, 10**400, Fraction(1, 10**400)], ids=["1", "huge", "tiny"])
def test_a_repeated_game_is_exact_at_any_scale(discount, unit):
    solution = solved(repeated([[3 * unit, -unit], [-2 * unit, unit]], discount))
    assert (solution.exact, solution.value) == (True, Fraction(1, 7) * unit / (1 - discount))


@pytest.mark.parametrize("tolerance", [None, Fraction(1, 10**60)])
def test_an_irrational_value_is_bracketed(tolerance):
    half = Fraction(1, 2)
    game = markov(on=("both", [[("on", 1, half), "off"], ["off", ("on", 3, half)]]), off=0)
    lower, upper = (solution := solved(game, tolerance=tolerance)).lower, solution.upper
    assert 3 * lower**2 + 8 * lower < 12 < 3 * upper**2 + 8 * upper
    assert upper - lower <= (tolerance or NEAR)


@pytest.mark.parametrize(("prize", "value"), [(1, 1), (-1, 0), (Fraction(1, 10**30),) * 2])
def test_a_player_stalls_only_to_avoid_a_loss(prize, value):
    game = markov(a=("max", ["b", "a"]), b=("max", ["a", "prize", "loss"]), prize=prize, loss=-5)
    solution = solved(game)
    assert (solution.exact, solution.value) == (True, value)


def test_a_reward_cannot_be_snatched_at_a_horizon():
    game = markov(a=("max", ["a", ("b", 1, 1)]), b=("chance", ["a", "loss"], [1, 1]), loss=-4)
    assert solved(game).value == 0


@pytest.mark.parametrize("sign", [1, -1])
def test_a_value_that_no_strategy_reaches(sign):
    """The runner gets home with any probability below 1, by running rarely enough (Everett)."""
    table = [["hidden", "home"], ["home", "hit"]]
    solution = solved(markov(hidden=("both", table), home=sign, hit=0))
    assert solution.lower <= sign <= solution.upper and 0 < solution.upper - solution.lower <= NEAR


def test_a_game_that_converges_too_slowly_gets_wider_bounds(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_REFINING_SECONDS", "0")
    solution = solved(markov(hidden=("both", [["hidden", "home"], ["home", "hit"]]), home=1, hit=0))
    assert solution.upper - solution.lower > NEAR and "SADDLE_MAX_REFINING_SECONDS" in solution.stopped


def test_a_slow_walk_is_solved_by_linear_algebra():
    states = {k: ("chance", [k - 1, k + 1], [1, 1]) for k in range(1, 1000)} | {0: 0, 1000: 1}
    solution = sp.solve(Markov(250, states))
    assert solution.lower <= Fraction(1, 4) <= solution.upper <= solution.lower + NEAR


def test_rewards_may_recur_until_chance_ends_the_game():
    game = markov(a=("max", [("b", 2, 1)]), b=("chance", ["a", "over"], [9, 1]), over=0)
    assert solved(game).value == 20


def test_an_endless_reward_is_refused_with_its_cycle():
    game = markov(
        a=("max", ["over", "b"]), b=("min", ["over", "over", "c"]), c=("max", [("b", 5, 1)]), over=0
    )
    with pytest.raises(sp.SaddlepointError, match=r"after 1 > 2: a reward of 5 can recur .* cycle 0 > 2\."):
        sp.solve(game)


def test_pig_has_its_published_values():
    assert sp.solve("pig:goal=2").value == Fraction(5, 7)
    solution = sp.solve("pig:goal=20")
    assert abs(solution.value - Fraction("0.23111709961")) < NEAR and solution.upper - solution.lower <= NEAR


def test_gops_has_its_published_opening():
    solution = sp.solve("gops")
    assert solution.lower <= 0 <= solution.upper
    opening = list(map(float, solution.strategies[0].mix(0).values()))
    assert opening == pytest.approx([0.047, 0.8327, 0.1203, 0, 0], abs=1e-4)


def test_a_tolerance_of_zero_that_is_not_met_gives_a_warning():
    game = markov(on=("both", [[("on", 1, 0.5), "off"], ["off", ("on", 3, 0.5)]]), off=0)
    with pytest.warns(UserWarning, match="may be irrational"):
        assert not sp.solve(game, tolerance=0).exact


def test_probabilities_that_fall_short_of_one_give_a_warning():
    with pytest.warns(UserWarning, match="add up to less than 1"):
        assert sp.solve(markov(a=("chance", ["a", "b"], [0.5, 0.3]), b=1)).value == 1

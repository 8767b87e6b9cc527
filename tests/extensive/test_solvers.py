from dataclasses import dataclass
from fractions import Fraction

import pytest
from random_trees import RandomTree

from saddlepoint import Chance, Choice, End, SaddlepointError, load, solve
from saddlepoint.exact.lp import maximise
from saddlepoint.extensive.normal_form import normal_form
from saddlepoint.extensive.sequence_form import sequence_form
from saddlepoint.extensive.solvers import pipeline
from saddlepoint.extensive.solvers.best_so_far import BestSoFar
from saddlepoint.games.leduc import Leduc
from saddlepoint.strategic.as_tree import as_tree

LEDUC = Fraction("-1454920850547486749701863871533/16995463438839962469905132501930")


@pytest.mark.parametrize("seed", range(80))
def test_sequence_form_normal_form_and_cfr_agree(seed):
    game = load(RandomTree(seed))
    value, rough = solve(game).value, solve(game, tolerance=0.01)
    assert solve(normal_form(game)).value == value
    assert rough.lower <= value <= rough.upper <= rough.lower + Fraction(1, 100)
    assert game.perfect_information or rough.method in ("discounted CFR", "predictive CFR+")


@pytest.mark.parametrize("without", [{}, {"AMPLIFICATIONS": ()}, {"AMPLIFICATIONS": (), "REFINEMENTS": 0}])
@pytest.mark.parametrize("seed", range(15))
def test_payoffs_too_close_for_floats_are_repaired(seed, without, monkeypatch):
    for name, nothing in without.items():
        monkeypatch.setattr(maximise, name, nothing)
    nudge = Fraction(1, 10**20)
    solution = solve(RandomTree(seed, depth=7, nudge=nudge))
    assert solution.exact
    assert abs(solution.value - solve(RandomTree(seed, depth=7)).value) <= 9 * nudge


@dataclass(frozen=True)
class NudgedLeduc:
    state: Leduc = Leduc()  # noqa: RUF009

    def turn(self):
        turn = self.state.turn()
        if isinstance(turn, End):
            return End(turn.payoff + Fraction(sum(map(ord, repr(self.state))) ** 2 % 11, 10**20))
        return turn

    def after(self, move):
        return NudgedLeduc(self.state.after(move))


def test_leduc_with_payoffs_nudged_by_1e_20():
    assert 0 < solve(NudgedLeduc()).value - LEDUC < Fraction(1, 10**19)


def test_cfr_proves_its_bounds_on_leduc():
    solution = solve("leduc", tolerance="0.001")
    assert not solution.exact and solution.lower < LEDUC < solution.upper <= solution.lower + Fraction(
        1, 1000
    )
    assert solution.history[0].gap > 1 > 0.001 > solution.history[-2].gap


def test_a_gap_out_of_cfrs_reach_is_closed_exactly(monkeypatch):
    assert solve("kuhn", tolerance="1e-30").value == Fraction(-1, 18)
    monkeypatch.setattr(pipeline, "PATIENCE", 10)
    assert solve("kuhn", tolerance="1e-9").value == Fraction(-1, 18)


def test_a_game_too_large_for_exact_names_the_flag(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_EXACT_SEQUENCES", "20")
    with pytest.raises(SaddlepointError, match="too large to solve exactly, so pass tolerance="):
        solve("kuhn")
    assert solve("kuhn", tolerance=0.01).lower <= Fraction(-1, 18)


def test_a_matrix_as_a_tree_keeps_its_value():
    assert solve(as_tree(load("biased-match"))).value == Fraction(-5, 7)


def test_backward_induction_is_optimal_where_play_never_goes():
    """In Nim, a position whose heaps do not xor to zero is won by making them do so."""
    for strategy in solve("nim:heaps=2-3-4").strategies:
        for view, _, _ in strategy.information_sets:
            [move] = [move for move, share in strategy(view).items() if share]
            (a, b, c), (x, y, z) = view.heaps, view.after(move).heaps
            assert not a ^ b ^ c or not x ^ y ^ z


@dataclass(frozen=True)
class Solitaire:
    moves: tuple = ()

    def turn(self):
        if not self.moves:
            return Chance({"heads": 2, "tails": 1, "edge": 0})
        return Choice(1, ("heads", "tails"), view=None) if len(self.moves) == 1 else End(len(set(self.moves)))

    def after(self, move):
        return Solitaire((*self.moves, move))


@pytest.mark.parametrize("tolerance", [None, 0.001])
def test_a_player_with_no_information_sets(tolerance):
    solution = solve(Solitaire(), tolerance=tolerance)
    assert solution.lower == Fraction(4, 3) and solution.strategies[1](None)["heads"] > 0.99


def test_a_game_that_is_over_at_once():
    assert solve(Solitaire(("a", "b"))).value == 2


@pytest.mark.parametrize(
    ("game", "method", "iterations"),
    [("leduc", "discounted CFR", 600), ("goofspiel:cards=4", "predictive CFR+", 60)],
)
def test_the_quicker_kind_of_cfr_gives_the_answer(game, method, iterations):
    """On its own, the other kind needs more than 1,000 iterations for Leduc, and 280 for Goofspiel."""
    solution = solve(game, tolerance="0.001")
    assert solution.method == method and solution.history[-1].iteration < iterations
    assert solve(game, tolerance="0.001").policy(0) == solution.policy(0)


def test_the_kind_of_cfr_that_is_behind_gets_few_iterations():
    best = BestSoFar(sequence_form(load("leduc")))
    best.iterate(1024)
    assert [run.step for run in best.cfr.runs] == [1024, 64]


def test_strategies_from_two_methods_name_both():
    best = BestSoFar(sequence_form(load("kuhn")))
    for player, method in enumerate(("predictive CFR+", "discounted CFR")):
        best.offer(player, Fraction(0), list, method)
    assert best.method == "discounted CFR and predictive CFR+"

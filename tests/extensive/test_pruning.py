from dataclasses import dataclass
from fractions import Fraction

import pytest
from random_trees import RandomTree

from saddlepoint import Chance, Choice, End, SaddlepointError, load, solve
from saddlepoint.extensive.normal_form import normal_form
from saddlepoint.extensive.proof import prove
from saddlepoint.extensive.sequence_form import sequence_form
from saddlepoint.extensive.solvers import pipeline, pruning
from saddlepoint.extensive.solvers.linear_program import exact_strategies
from saddlepoint.runtime import anytime
from saddlepoint.runtime.progress import listening

LEDUC = Fraction("-1454920850547486749701863871533/16995463438839962469905132501930")


@pytest.fixture
def hasty(monkeypatch):
    """Only the likeliest moves after one iteration are kept, and the whole program is out of reach."""
    for name, value in {"ITERATIONS": 1, "RARE": 1.0, "WORTHWHILE": 1, "exact_strategies": None}.items():
        monkeypatch.setattr(pruning, name, value)


def pruned(game):
    form = sequence_form(game)
    return prove(game, *pruning.pruned_strategies(form, pruning.BestSoFar(form)), "pruning")


@pytest.mark.parametrize("seed", range(60))
def test_the_plain_program_the_pruned_one_and_the_normal_form_agree(seed, hasty):
    game = load(RandomTree(seed))
    plain = prove(game, *exact_strategies(sequence_form(game)), "the plain program")
    assert pruned(game).guarantees == plain.guarantees == solve(normal_form(game)).guarantees


@pytest.mark.parametrize("seed", range(20))
def test_deeper_trees_are_repaired(seed, hasty):
    game = load(RandomTree(seed, depth=8))
    assert pruned(game).guarantees == solve(game).guarantees


def test_leduc_takes_many_repairs(hasty):
    messages = []
    with listening(messages.append):
        assert pruned(load("leduc")).guarantees == (LEDUC, LEDUC)
    assert sum(message.startswith("pruned") for message in messages) > 6


@pytest.mark.parametrize("seed", range(12))
def test_a_missing_move_that_floats_cannot_see(seed, hasty, monkeypatch):
    monkeypatch.setattr(pruning, "exact_strategies", exact_strategies)
    game = load(RandomTree(seed, depth=7, nudge=Fraction(1, 10**20)))
    assert pruned(game).guarantees == solve(game).guarantees


def test_the_limit_counts_the_moves_that_are_left_after_pruning(monkeypatch):
    game = load("goofspiel:cards=5")  # 4,568 sequences
    monkeypatch.setenv("SADDLE_MAX_EXACT_SEQUENCES", "3000")
    assert solve(game).guarantees == (0, 0)
    monkeypatch.setenv("SADDLE_MAX_EXACT_SEQUENCES", "300")
    with pytest.raises(SaddlepointError, match="even after pruning"):
        solve(game)


def stopped_at(beginning, count=1):
    def interrupt(message):
        seen.extend([message] * message.startswith(beginning))
        if len(seen) == count:
            raise KeyboardInterrupt

    seen, game = [], load("leduc")
    with listening(interrupt), pytest.raises(anytime.Interrupted) as stop:
        solve(game)
    return stop.value.partial


def test_the_bounds_narrow_from_stage_to_stage(monkeypatch):
    uniform = stopped_at("linear program")
    monkeypatch.setattr(pipeline, "PRUNED_FROM", 0)
    monkeypatch.setattr(pipeline, "_SEQUENCES_PER_LEVEL", 0)
    monkeypatch.setattr(pruning, "WORTHWHILE", 1)
    stages = [uniform, stopped_at("iteration", 5), stopped_at("pruned"), stopped_at("pruned", 2)]
    assert all(stage.lower <= LEDUC <= stage.upper for stage in stages)
    gaps = [stage.upper - stage.lower for stage in stages]
    assert gaps[0] > gaps[1] > gaps[2] > gaps[3]
    assert [stage.history[-2].gap for stage in stages[1:]] == pytest.approx(gaps[1:], rel=0.1)
    assert stopped_at("proving").exact


def test_a_deadline_that_has_passed_gives_bounds():
    game = load("leduc")
    solution = solve(game, time_limit=0)
    assert solution.lower < LEDUC < solution.upper


def test_a_deadline_that_is_not_reached_changes_no_strategy():
    timed = solve("kuhn", time_limit=10**6)
    assert timed.strategies == solve("kuhn").strategies


def test_solving_labels_only_a_few_views():
    @dataclass(frozen=True)
    class Counted:
        table: int

        def __str__(self):
            labelled.append(self)
            return "nothing"

    @dataclass(frozen=True)
    class Pennies:
        moves: tuple = ()

        def turn(self):
            if not self.moves:
                return Chance(dict.fromkeys(range(500), 1))
            if len(self.moves) == 3:
                return End(int(self.moves[1] == self.moves[2]))
            return Choice(len(self.moves) - 1, ("H", "T"), view=Counted(self.moves[0]))

        def after(self, move):
            return Pennies((*self.moves, move))

    labelled = []
    solution = solve(Pennies())
    assert solution.value == Fraction(1, 2) and len(labelled) < 500
    assert solution.strategies[0].information_sets[0].at == "nothing" and len(labelled) > 500


@dataclass(frozen=True)
class Waiting:
    """Matching pennies with a draw, after which it is played again with chance 1/2."""

    days: int
    moves: str = ""

    def turn(self):
        if self.days and len(self.moves) < 2:
            return Choice(len(self.moves), ("a", "w"), view=self.days)
        if self.moves == "ww":
            return Chance({"on": 1, "off": 1})
        return End({"aa": 1, "aw": -1, "wa": -1}.get(self.moves, 0))

    def after(self, move):
        return Waiting(self.days - 1) if move == "on" else Waiting(self.days, self.moves + move)


def test_days_too_unlikely_for_floats_do_not_each_cost_an_exact_pivot():
    messages, value = [], Fraction(0)
    for _ in range(80):
        value = (value / 2 - 1) / (value / 2 + 3)  # of the matrix [[1, -1], [-1, value / 2]]
    game = load(Waiting(80))
    with listening(messages.append):
        assert prove(game, *exact_strategies(sequence_form(game)), "the plain program").value == value
    assert sum("pivot" in message for message in messages) < 10
    solution = solve(game)
    assert (solution.value, solution.method) == (value, "backward induction over subgames")


@pytest.mark.parametrize("seed", range(40))
def test_solving_by_subgames_agrees(seed, monkeypatch):
    game = load(RandomTree(seed, depth=6))
    plain = solve(game)
    monkeypatch.setattr(pipeline, "_is_long_chain", lambda _: True)
    assert solve(game).guarantees == plain.guarantees


@dataclass(frozen=True)
class Harmonic:
    """Chance draws k with weight 1/k. Matching on heads pays k mod 5, and matching on tails pays 1."""

    players_move: bool
    moves: tuple = ()

    def turn(self):
        if not self.moves:
            return Chance({k: Fraction(k > 1, k) for k in range(1, 600)})
        if self.players_move and len(self.moves) < 3:
            return Choice(len(self.moves) - 1, ("H", "T"), view=None)
        return End(self.moves[0] % 5 if "T" not in self.moves else int("H" not in self.moves))

    def after(self, move):
        return Harmonic(self.players_move, (*self.moves, move))


def test_odds_with_a_long_common_factor():
    mean = sum(Fraction(k % 5, k) for k in range(2, 600)) / sum(Fraction(1, k) for k in range(2, 600))
    assert solve(Harmonic(False)).guarantees == (mean, mean)
    assert solve(Harmonic(True)).guarantees == (mean / (mean + 1),) * 2

import random
from fractions import Fraction
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

import pytest

import saddlepoint as sp
from saddlepoint import Chance, Choice, End, Simultaneous, Transition

PIG = "pig:goal=6"
STRATEGIES = """
import random
def roller(view, moves): return "roll"
def holder(view, moves): return "hold"
def restless(view, moves): return random.choice(["hold"])
def lowest(view, moves): return moves[0]
def cheat(view, moves): return "win"
"""
PENNIES = """
from saddlepoint import Simultaneous, Transition
from typing import NamedTuple
class Pennies(NamedTuple):
    def turn(self): return Simultaneous(("heads", "tails"), ("left", "right"))
    def after(self, move): return Transition(self, 3 if move == ("heads", "left") else -1, "1/2")
"""


class Pennies(NamedTuple):
    """For ever, with a stage value of 1/5."""

    def turn(self):
        return Simultaneous("HT", "HT")

    def after(self, move):
        return Transition(self, {"HH": 2, "TT": 1}.get("".join(move), -1), "9/10")


class Toll(NamedTuple):
    """A reward and a discount, and then a coin that is tossed until the play ends or is trapped."""

    stage: str = "gate"

    def turn(self):
        if self.stage in ("gate", "trap"):
            return Choice(0, ("go",), view=self)
        return End(8) if self.stage == "won" else Chance({"coin": 1, "won": 2, "trap": 1})

    def after(self, move):
        if self.stage == "gate":
            return Transition(Toll("coin"), 1, "1/2")
        return self if self.stage == "trap" else Toll(move)


def roller(view, moves):
    return "roll"


def holder(view, moves):
    return "hold"


def lowest(view, moves):
    return moves[0]


@pytest.fixture
def files(saddle):
    Path("s.py").write_text(STRATEGIES)
    Path("pennies.py").write_text(PENNIES)


def test_the_distribution_of_a_cyclic_game_is_exact():
    assert sp.evaluate("pig:goal=2", roller, roller).distribution == {-1: Fraction(1, 7), 1: Fraction(6, 7)}
    assert sp.evaluate(Toll(), "uniform", "uniform").distribution == {1: Fraction(1, 3), 5: Fraction(2, 3)}
    assert sp.evaluate(PIG, holder, holder).distribution == {0: 1}


def test_the_distribution_of_an_acyclic_game_adds_up_the_rewards():
    def matching(view, moves):
        return view.prize

    # Against bids of 1 and then 2, it ties both if the prizes come in that order, and else gets 2 - 1.
    assert sp.evaluate("gops:cards=2", matching, lowest).distribution == {
        0: Fraction(1, 2),
        1: Fraction(1, 2),
    }


def test_recurring_rewards_give_only_the_mean():
    result = sp.evaluate(Pennies(), "uniform", "uniform")
    assert (result.mean, result.exact, result.distribution, result.interval) == (
        Fraction(5, 2),
        True,
        None,
        None,
    )


def test_bounds_on_the_mean_are_not_called_exact(monkeypatch):
    bounds = (Fraction(2), Fraction(3))
    monkeypatch.setattr("saddlepoint.stochastic.solvers.guarantees.expected_payoff", lambda *_: bounds)
    result = sp.evaluate(Pennies(), "uniform", "uniform")
    assert not result.exact and result.games is None and result.interval[0] <= 2 < 3 <= result.interval[1]
    assert not sp.tournament(Pennies(), "uniform", "uniform").is_sampled


@pytest.mark.parametrize("game", [PIG, "gops:cards=3", Toll(), Pennies()], ids=repr)
def test_a_sample_agrees_with_the_computed_mean(game):
    sample = sp.evaluate(game, lowest, "uniform", games=100, seed=1)
    low, high = sample.interval
    assert abs(sample.mean - sp.evaluate(game, lowest, "uniform").mean) < high - low
    assert not sample.exact and sample == sp.evaluate(game, lowest, "uniform", games=100, seed=1)


def test_a_discounted_play_stops_with_a_short_fraction():
    sample = sp.evaluate(Pennies(), lowest, lowest, games=2, seed=0)
    assert 0 < 20 - sample.mean < 1e-8 and sample.mean.denominator <= 10**30 and sample.cut_off == 0


def test_a_sample_with_too_many_payoffs_lists_none(monkeypatch):
    monkeypatch.setattr("saddlepoint.play.sampling._MOST_PAYOFFS", 10)
    assert len(sp.evaluate(Pennies(), "uniform", "uniform", games=10, seed=0).distribution) == 10
    assert sp.evaluate(Pennies(), "uniform", "uniform", games=12, seed=0).distribution is None


def test_a_play_that_is_cut_off_is_worth_its_rewards_so_far(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_PLAY_MOVES", "4")
    sample = sp.evaluate(Pennies(), lowest, lowest, games=3)
    assert (sample.mean, sample.cut_off) == (Fraction(38, 10), 3)


def test_stalling_is_noticed_once():
    calls = SimpleQueue()  # unlike a list, it does not count as the strategy's state

    def counting(view, moves):
        calls.put(view)
        return "hold"

    sample = sp.evaluate(PIG, counting, holder, games=500)
    assert (sample.mean, sample.games, sample.cut_off) == (0, 500, 500) and calls.qsize() < 2000


def test_a_tournament_gives_up_on_random_stallers(saddle, files, monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_PLAY_MOVES", "2100")
    words = ("tournament", PIG, "--first", "s.py:restless", "--second", "s.py:holder")
    [result] = saddle(*words, "--json").json["results"]
    assert (result["mean"], result["exact"], result["games"], result["cut_off"]) == ("0", False, 25, 25)
    assert "with 25 cut off" in saddle(*words).out


def test_every_kind_of_strategy_enters_a_tournament(saddle, files):
    sp.save(solution := sp.solve(PIG), "pig.json")
    kinds = ["optimal", solution, "pig.json", solution.policy(0), solution.strategies[0]]
    held = sp.tournament(solution, [*kinds, "s.py:holder", "s.py:cheat"], "optimal")
    *best, holding, cheat, _ = held.ranking
    assert all(abs(one.mean - solution.value) + abs(one.worst_case - solution.value) < 1e-8 for one in best)
    assert holding.mean == -1 and "score 0 to 0" in cheat.problem


def test_a_seed_gives_the_same_sample_with_any_number_of_workers(files):
    one, two = (
        sp.tournament("gops:cards=3", "s.py:lowest", "uniform", games=2500, seed=3, jobs=n) for n in (1, 2)
    )
    assert one.results == two.results and sum(one.results[0].evaluation.distribution.values()) == 1


def test_a_policy_needs_only_the_states_that_it_can_reach():
    policy = {f"score 0 to {other}, turn total 0": {"hold": 1} for other in (0, 2)}
    assert sp.evaluate("pig:goal=3", policy, roller).mean == -1
    del policy["score 0 to 2, turn total 0"]
    with pytest.raises(sp.SaddlepointError, match=r"no key .score 0 to 2"):
        sp.evaluate("pig:goal=3", policy, roller)


@pytest.mark.parametrize(("player", "payoff", "value", "worst"), [(0, 5, 2, -10), (1, 0, -2, -10)])
def test_exploit_finds_the_best_response(player, payoff, value, worst):
    found = sp.exploit(Pennies(), "uniform", player=player)
    assert found.margin < 1e-8
    for amount, expected in [(found.payoff, payoff), (found.gain, payoff - value), (found.worst_case, worst)]:
        assert abs(amount - expected) <= found.margin


def test_exploit_on_the_command_line(saddle, files):
    assert "The best response earns" in saddle("exploit", PIG, "--plays", "s.py:holder").out
    data = saddle("exploit", PIG, "--plays", "s.py:holder", "--json").json
    assert abs(Fraction(data["payoff"]) - 1) <= Fraction(data["margin"]) < 1e-8
    with pytest.raises(sp.SaddlepointError, match="does not apply to a stochastic game"):
        sp.exploit(PIG, "uniform", risk=0)


def test_exploitability():
    assert 0 <= sp.exploitability(Pennies(), "uniform", "uniform") - Fraction(5, 2) < 1e-8
    assert 0 <= sp.exploitability(PIG, "optimal", "optimal") < 1e-8


def test_classify(saddle):
    facts = ("perfect_information", "cyclic", "discounted", "may_never_end", "chance", "longest_play")
    for game, expected in [
        (PIG, [True, True, False, True, True, None]),
        ("gops:cards=3", [False, False, False, False, True, 9]),
        (Pennies(), [False, True, True, False, False, None]),
    ]:
        found = sp.classify(game)
        assert [getattr(found, fact) for fact in facts] == expected and not found.single_turn
    assert sp.classify("gops:cards=1").simultaneous and sp.classify(Pennies()).strategies == (2, 2)
    assert "It is turn-based" in saddle("classify", PIG).out
    assert saddle("classify", PIG, "--json").json["cyclic"] is True
    assert "cyclic" not in saddle("classify", "kuhn", "--json").json


def test_a_person_sees_rewards_but_never_a_pending_move(saddle, files):
    words = ("play", "pennies.py:Pennies", "--as", "second", "--against", "s.py:lowest")
    lines = saddle(*words, typed="left\nright\nquit\n").out.splitlines()
    prompt = "Your move? (1=left or 2=right) "
    assert [line for line in lines[3:] if not line.startswith("You see")] == [
        f"{prompt}Your opponent played heads.",
        "You played left (you get -3).",
        "So far in this round you have -3, after discounts.",
        f"{prompt}Your opponent played heads.",
        "You played right (you get 1).",
        "So far in this round you have -5/2 (-2.5), after discounts.",
        prompt,
        "You leave this round with -5/2 (-2.5) so far.",
    ]


def test_an_endless_discounted_round_stops(saddle, files):
    out = saddle(
        "play", "pennies.py:Pennies", "--against", "s.py:lowest", "--rounds", 1, typed="1\n" * 50
    ).out
    assert "The round stops here" in out and "In all you get ~6." in out


def test_a_round_without_the_person_is_cut_off(saddle):
    Path("loop.py").write_text(
        "from saddlepoint import Choice\nfrom typing import NamedTuple\nclass Loop(NamedTuple):\n"
        "    def turn(self): return Choice(1, ('wait',), view=self)\n    def after(self, move): return self"
    )
    out = saddle("play", "loop.py:Loop").out
    assert "cut off, after 10,000 moves" in out and len(out) < 1000


@pytest.mark.parametrize("opponent", ["optimal", "uniform", "adaptive"])
def test_rounds_of_pig(saddle, opponent):
    typed = "".join(random.Random(0).choices(["roll\n", "hold\n"], [5, 1], k=300))
    out = saddle("play", PIG, "--against", opponent, "--rounds", 4, "--seed", 1, typed=typed).out
    assert out.count("The round is over.") == 4 and out.count("You finished with") == 4

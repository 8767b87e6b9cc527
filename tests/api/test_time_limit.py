"""Stopping early. The clock is replaced, so that nothing here depends on the machine's speed."""

from fractions import Fraction
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

import saddlepoint as sp
from saddlepoint.cli import terminal
from saddlepoint.exact.lp.highs import proposed_basis
from saddlepoint.exact.lp.program import Program
from saddlepoint.oracle import double_oracle
from saddlepoint.runtime import anytime
from saddlepoint.runtime.progress import listening, report
from saddlepoint.strategic.solvers import pipeline, restricted

TABLE = np.random.default_rng(1).integers(-99, 100, (40, 50))
SCALED = TABLE * 10 ** np.random.default_rng(2).integers(0, 14, (40, 1))


class Duel:
    """The table, with neither player's moves listed."""

    def payoff(self, row, column):
        return int(TABLE[row, column])

    def best_reply(self, player, mix):
        table = -TABLE.T if player else TABLE
        return max(range(len(table)), key=lambda i: sum(int(table[i, j]) * p for j, p in mix.items()))


@pytest.fixture
def _ticking(monkeypatch):
    """A second passes whenever the clock is read."""
    monkeypatch.setattr(anytime, "time", SimpleNamespace(monotonic=count().__next__))


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.usefixtures("_ticking")
@pytest.mark.parametrize("game", [TABLE, SCALED, TABLE[:6, :7], Duel(), "hide-and-seek:size=12"], ids=type)
def test_every_stop_gives_true_bounds(game):
    value = sp.solve(game).value
    stops = [sp.solve(game, time_limit=seconds) for seconds in (0, 5, 12, 40, 150, 10**9)]
    assert all(one.lower <= value <= one.upper and sp.verify(game, one).ok for one in stops)
    assert all(bool(one.stopped) != one.exact for one in stops)
    assert (stops[0].exact, stops[-1].exact) == (False, True)


@pytest.mark.usefixtures("_ticking")
@pytest.mark.parametrize(("game", "seconds"), [(TABLE, 12), (Duel(), 100)], ids=type)
def test_more_time_gives_closer_bounds(game, seconds):
    early, late = (sp.solve(game, time_limit=limit) for limit in (0, seconds))
    assert 0 < late.upper - late.lower < (early.upper - early.lower) / 3


@pytest.mark.usefixtures("_ticking")
def test_the_first_look_at_a_large_table_can_be_stopped(monkeypatch):
    monkeypatch.setattr(restricted, "SHORTLIST_FROM", 10)
    assert sp.solve(TABLE, time_limit=0).method == "primal-dual gradient"


def test_a_tiny_table_falls_back_on_pure_strategies():
    solution = sp.solve("rps", time_limit=0)
    assert (solution.method, solution.lower, solution.upper) == ("pure maximin", -1, 1)


def test_the_restricted_table_is_not_taken_for_the_oracle_game(monkeypatch):
    monkeypatch.setattr(double_oracle, "equalising_mixes", lambda *_: None)
    monkeypatch.setattr(pipeline, "prove", interrupt)
    with pytest.raises(KeyboardInterrupt) as stop:
        sp.solve(Duel())
    assert stop.value.partial.game.kind == "oracle"
    assert stop.value.partial.upper - stop.value.partial.lower < Fraction(1, 1000)


def test_highs_stops_at_the_deadline():
    program = Program(
        [dict(enumerate(column)) for column in (TABLE.T + 100).tolist()],
        [1] * 40,
        dict.fromkeys(range(50), 1),
    )

    def solve():
        anytime.keep(lambda: "stopped")
        return proposed_basis(program)

    with pytest.MonkeyPatch.context() as patch, anytime.deadline(0):
        patch.setattr("saddlepoint.exact.lp.highs.report", lambda _: None)
        assert anytime.stoppable(solve) == "stopped"
        assert len(proposed_basis(program)) == 40  # with nothing to show, it goes on


def test_a_solve_without_a_limit_ignores_its_callers():
    with anytime.deadline(0):
        assert sp.solve("rps").exact
    assert sp.exploit(sp.solve("biased-match", time_limit=0), "U").value == Fraction(-5, 7)


@pytest.mark.parametrize("limit", [-1, float("nan"), "soon", True, [1]])
def test_bad_limits(limit):
    with pytest.raises(sp.SaddlepointError, match="time_limit: must be a number of seconds"):
        sp.solve("rps", time_limit=limit)


@pytest.mark.parametrize(("game", "tolerance"), [(TABLE, 1e-6), (Duel(), None), ("kuhn", 0.001)], ids=type)
def test_history_ends_with_the_proved_gap(game, tolerance):
    solution = sp.solve(game, tolerance=tolerance)
    *measured, last = solution.history
    assert (last.proved, last.gap) == (True, float(solution.upper - solution.lower))
    assert not any(point.proved for point in measured)
    assert measured[-1].gap < measured[0].gap / 10
    assert [point.iteration for point in measured] == sorted({point.iteration for point in measured})


def test_ctrl_c_in_python():
    with listening(interrupt), pytest.raises(KeyboardInterrupt) as stop:
        sp.solve(TABLE)
    assert stop.value.partial.lower < sp.solve(TABLE).value < stop.value.partial.upper


def test_the_command_says_that_time_ran_out(saddle, tmp_path):
    done = saddle("solve", "rps", "--time-limit", 0, "--all", "--explain", "--plot", "rps.svg")
    assert "proved to lie between -1 and 1.\nTime ran out." in done.out
    assert "before it could list all" in done.err
    assert (tmp_path / "rps.svg").exists()
    assert saddle("solve", "rps", "--time-limit", 0, "--json").json["exact"] is False
    assert saddle("solve", "rps", "--time-limit", "1e9", "--all").out == saddle("solve", "rps", "--all").out
    assert "--time-limit: must be" in saddle("solve", "rps", "--time-limit", -1, status=2).err


def test_the_clock_starts_before_the_game_is_read(saddle, monkeypatch):
    from saddlepoint.api import loading

    clock, load = SimpleNamespace(monotonic=lambda: 0), loading.load

    def slow_load(*arguments, **options):
        clock.monotonic = lambda: 100
        return load(*arguments, **options)

    monkeypatch.setattr(anytime, "time", clock)
    monkeypatch.setattr(loading, "load", slow_load)
    assert "Time ran out" in saddle("solve", "rps", "--time-limit", 50).out


def test_ctrl_c_prints_the_bounds(saddle, monkeypatch):
    monkeypatch.setattr(pipeline, "_by_exact_simplex", interrupt)
    assert "The solver was interrupted." in saddle("solve", "rps", "--format", "latex", status=130).out
    data = saddle("solve", "rps", "--json", status=130).json
    assert (data["lower"], data["upper"], sp.verify("rps", data).ok) == ("-1", "1", True)


@pytest.mark.parametrize("options", [[], ["--tolerance", "1e-40"]])
def test_the_exact_stages_suggest_a_tolerance_unless_one_is_set(options, saddle, monkeypatch, tmp_path):
    news = []
    monkeypatch.setattr(terminal._Log, "tell", lambda _, message: news.append(message))
    np.savetxt(path := tmp_path / "table.csv", TABLE, "%d", ",")
    saddle("solve", path, *options)
    exact = [message for message in news if message.startswith("exact solve")]
    assert {message.endswith("; --tolerance would be quick") for message in exact} == {not options}
    assert not any("tolerance" in message for message in news if message.startswith("interior point"))


def test_progress_reaches_a_redirected_standard_error(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "time", SimpleNamespace(monotonic=count().__next__))
    with terminal.progress():
        for step in range(1, 80):
            report(f"step {step}")
    assert capsys.readouterr() == ("", "10 s: step 10\n40 s: step 40\n70 s: step 70\n")

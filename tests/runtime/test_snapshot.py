"""A strategy that keeps state gets no exact result, however late the state changes its play."""

import pytest

import saddlepoint as sp
from saddlepoint.core.errors import NotExactError

LATE = "return moves[0] if {} < 10**6 else moves[1]"
STATEFUL = {
    "list": ("calls = []", "calls.append(view)", "len(calls)"),
    "global": ("count = 0", "global count; count += 1", "count"),
    "dict": ("counts = {}", "counts[view] = counts.get(view, 0) + 1", "counts[view]"),
    "log": ("log = {}", "log[len(log)] = view", "len(log)"),
    "set": ("seen = set()", "seen.add(view)", "len(seen)"),
    "attribute": ("", "f.calls = getattr(f, 'calls', 0) + 1", "f.calls"),
    "class": ("class C: n = 0", "C.n += 1", "C.n"),
    "instance": ("class C: __slots__ = ['n']\nc = C(); c.n = 0", "c.n += 1", "c.n"),
    "closure": (
        "def make(n=0):\n def g():\n  nonlocal n; n += 1; return n\n return g\ng = make()",
        "",
        "g()",
    ),
    "default": ("def g(box=[0]): box[0] += 1; return box[0]", "", "g()"),
    "count": ("import itertools; ticks = itertools.count()", "", "next(ticks)"),
    "generator": ("ticks = (k for k in range(10**7))", "", "next(ticks)"),
    "cycle": ("import itertools; plan = itertools.cycle([0] * 10**4 + [10**6])", "", "next(plan)"),
    "method": ("import itertools; tick = itertools.count().__next__", "", "tick()"),
    "large array": ("import numpy; a = numpy.zeros(2 * 10**6)", "a[0] += 1", "a[0]"),
    "large dict": ("q = {k: [0] for k in range(6000)}", "q[5999][0] += 1", "q[5999][0]"),
    "series": ("import pandas; s = pandas.Series({'n': 0})", "s['n'] += 1", "s['n']"),
    "wrapped dict": ("import collections; d = collections.UserDict(n=0)", "d['n'] += 1", "d['n']"),
    "array": ("import numpy; a = numpy.zeros(2)", "a[0] += 1", "a[0]"),
    "flag": ("met = False", "global met; met = met or 'K' in str(view)", "met"),
}
PURE = {
    "memo": ("memo = {}", "memo.setdefault(view, len(str(view)))", "memo[view]"),
    "cache": ("import functools\n@functools.cache\ndef g(view): return 1", "", "g(view)"),
    "lazy table": ("table = None", "global table; table = table or [1, 2]", "table[0]"),
    "lazy tuple": ("table = None", "global table; table = table or (1, 2)", "table[0]"),
    "frame": ("import pandas; t = pandas.DataFrame({'a': [1], 'b': ['x']})", "", "int(t['a'][0])"),
    "logger": ("import logging; log = logging.getLogger('x')", "log.debug(view)", "0"),
    "solution": ("import saddlepoint; s = saddlepoint.solve('kuhn')", "s.strategies[0](view, moves)", "0"),
}


def strategy(tmp_path, setup, step, count):
    (tmp_path / "mine.py").write_text(f"{setup}\ndef f(view, moves):\n    {step}\n    {LATE.format(count)}\n")
    return f"{tmp_path}/mine.py:f"


@pytest.mark.parametrize("kind", STATEFUL)
def test_state_is_refused_or_sampled(tmp_path, kind):
    mine = strategy(tmp_path, *STATEFUL[kind])
    with pytest.raises(NotExactError, match="keeps state between calls"):
        sp.evaluate("kuhn", mine, "uniform")
    assert not sp.evaluate("kuhn", mine, "uniform", games=5).exact


@pytest.mark.parametrize("kind", PURE)
def test_a_cache_is_no_state(tmp_path, kind):
    assert sp.evaluate("kuhn", strategy(tmp_path, *PURE[kind]), "uniform").exact


def test_a_dict_that_grows_must_change_no_answer():
    seen = {}

    def curious(view, moves):
        seen[view] = True
        return moves[len(seen) > 2]

    with pytest.raises(NotExactError, match="answers differently"):
        sp.evaluate("kuhn", curious, "uniform")


def test_a_tournament_samples_it(tmp_path):
    [result] = sp.tournament("rps", strategy(tmp_path, *STATEFUL["list"]), "P", seconds=60).results
    assert not result.exact and result.mean == -1

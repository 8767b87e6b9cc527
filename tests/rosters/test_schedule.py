import random
from collections import Counter
from datetime import date

import pytest

import saddlepoint as sp
from saddlepoint.core.errors import InputError, LimitError
from saddlepoint.rosters.sampling import draw_days

SITES = [("site", "value", "detection"), ("Vault", 900, "40%"), ("Shed", 1, 1)]
SITES += [(f"Gate {i}", 100 + 7 * i, "90%") for i in range(6)]


@pytest.mark.parametrize("bits", [None, 1], ids=["machine precision", "refined from one bit"])
def test_each_team_visits_each_site_as_often_as_stated(bits):
    roster, count = sp.roster(SITES, 3), 6000
    days = list(draw_days(roster.study.chosen.coverage, 3, count, random.Random(1), bits))
    assert all(len(set(day)) == 3 for day in days)
    visits, first = Counter(site for day in days for site in day), Counter(day[0] for day in days)
    assert (visits[0], visits[1]) == (count, 0)
    for site, share in enumerate(roster.coverage.values()):
        assert visits[site] / count == pytest.approx(float(share), abs=0.02)
        assert first[site] / count == pytest.approx(float(share) / 3, abs=0.02)


def test_one_team_does_not_give_the_others_away():
    days = sp.roster({f"S{i}": 1 for i in range(6)}, 2, days=3000, seed=1).schedule
    pairs = Counter(map(frozenset, days))
    assert len(pairs) == 15 and max(pairs.values()) < 1.5 * min(pairs.values())


def test_only_a_seed_repeats_a_schedule():
    def drawn(seed):
        random.seed(0)
        return sp.roster(SITES, 3, days=60, seed=seed).schedule

    assert drawn(7) == drawn(7) != drawn(8)
    assert drawn(None) != drawn(None)


def test_days_count_from_today_or_from_the_start():
    assert sp.roster(SITES, 1, days=2, start="2028-02-28").dates == [date(2028, 2, 28), date(2028, 2, 29)]
    today = date.today()
    assert 0 <= (sp.roster(SITES, 1, days=1).dates[0] - today).days <= 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"teams": 0}, "at least 1"),
        ({"teams": 1.5}, "whole number"),
        ({"teams": 1, "days": -1}, "at least 0"),
        ({"teams": 1, "start": "2027-01-01"}, "needs `days`"),
        ({"teams": 1, "days": 1, "start": "01/02/2027"}, "written as 2027-01-31"),
        ({"teams": 1, "days": 2, "start": date.max}, "before the year 10000"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        sp.roster(SITES, **options)


@pytest.mark.parametrize("variable", ["SADDLE_MAX_SITES", "SADDLE_MAX_VISITS"])
def test_limits(monkeypatch, variable):
    monkeypatch.setenv(variable, "5")
    with pytest.raises(LimitError, match=variable):
        sp.roster(SITES, 2, days=3)


def test_a_long_list_is_refused_before_its_end_is_read(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_SITES", "5")
    with pytest.raises(LimitError, match="SADDLE_MAX_SITES"):
        sp.roster("site,value\n" + "".join(f"S{i},1\n" for i in range(2000)) + "too,many,cells\n", 1)
    assert len(sp.roster("site,value\nA,1\nB,1\nC,1\nD,1\nE,1\nTotal,5\n", 1).coverage) == 5


def test_fractions_past_the_limit_on_digits_are_rounded_with_a_warning(monkeypatch):
    sites = {"A": 7, "B": 11, "C": 13, "D": 1}
    exact, rounded = sp.roster(sites, 1), sp.roster(sites, 1)
    coverage, risk = exact.coverage, exact.risk
    monkeypatch.setenv("SADDLE_MAX_ROSTER_DIGITS", "1")
    with pytest.warns(UserWarning, match="coverage .* rounded to 30 places"):
        assert sum(rounded.coverage.values()) == 1 and rounded.coverage != coverage
    with pytest.warns(UserWarning, match="risk .* rounded to 30 places"):
        assert rounded.risk == {name: round(amount, 30) for name, amount in risk.items()}
    assert all(abs(rounded.coverage[name] - coverage[name]) < 1e-30 for name in sites)

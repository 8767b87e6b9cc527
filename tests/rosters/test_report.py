import csv
import json
from fractions import Fraction
from pathlib import Path

import pytest

import saddlepoint as sp

LIST = "Site,Value,Detection\nDock,300,100%\nGate,200,100%\nShed,50,100%\n"


@pytest.fixture
def roster(saddle):
    def run(text, *words, teams=1, **options):
        Path("sites.csv").write_text(text, encoding="utf-8")
        return saddle("roster", "sites.csv", "--teams", str(teams), *words, **options)

    return run


def words(run):
    return " ".join(run.out.split())


def test_the_report_answers_a_manager_s_questions(roster):
    text = words(roster(LIST))
    for part in (
        "is at most 120. Without patrols it is 300, so they cut it by 60.0%.",
        "Dock 300 100% 60.0% 40.0% 120",
        "1 of the 3 sites is never visited. At Shed, the risk is at most 120 even without visits",
        "Visiting all sites equally 200 66.7% more",
        "Always guarding the most valuable site 200 66.7% more",
        "One more team would cut the worst expected loss to 35.294 (70.6% less).",
        "Dock detection rate 90%, not 100% 127.66 6.4% more",
    ):
        assert part in text


def test_the_cost_of_a_minimum_is_shown(roster):
    text = "Site,Value,Minimum\nDock,300,\nGate,200,\nShed,50,{}\n"
    assert "The minimum at Shed raises the worst expected loss from 120 to 144" in words(
        roster(text.format("20%"))
    )
    assert "At Dock and Gate, no team is left, since the minimums" in words(roster(text.format("100%")))


def test_a_site_that_no_team_can_help_is_named(roster):
    text = words(roster("Site,Value,Detection\nSea,300,0%\nGate,200,50%\n"))
    assert "At Sea, a team would detect nothing." in text
    assert "Only better detection helps at Sea" in text


def test_both_rosters_are_shown_under_both_assumptions(roster):
    sites = "Site,Value,Gain\nDock,90,5\nShed,10,5\n"
    assert "less than 0.05 below the best (--margin changes that). That leaves Shed." in words(roster(sites))
    text = words(roster(sites, "--margin", 0))
    assert "The best commitment (this roster) 5 45 The worst-case roster 9 80.0% more 9" in text
    assert "relies on knowing the attacker's gains. It is a strong Stackelberg equilibrium" in text
    assert "could cost 45." in text and "pass --worst-case" in text
    found, safe = roster(sites, "--json", "--margin", 0).json, roster(sites, "--json", "--worst-case").json
    assert (found["expected_loss"], found["worst_case"]) == ("5", "45")
    assert found["alternative"]["coverage"] == safe["coverage"] == {"Dock": "9/10", "Shed": "1/10"}


def test_the_csv_has_a_date_and_a_column_for_each_team(roster):
    sites = "Site,Value\n=cmd(),5\nCafé,5\n"
    roster(sites, "--days", "2", "--start", "2027-12-31", "--csv", "days.csv", teams=2)
    head, *days = csv.reader(Path("days.csv").read_text(encoding="utf-8-sig").splitlines())
    assert head == ["date", "team 1", "team 2"]
    assert [(day, set(names)) for day, *names in days] == [
        (day, {"'=cmd()", "Café"}) for day in ("2027-12-31", "2028-01-01")
    ]
    roster(LIST, "--csv", "shares.csv")
    assert Path("shares.csv").read_text() == "site,coverage,risk\nDock,0.6,120\nGate,0.4,120\nShed,0,50\n"


def test_the_list_is_never_overwritten(roster):
    assert "would replace the sites" in roster(LIST, "--csv", "sites.csv", status=2).err
    assert Path("sites.csv").read_text() == LIST


def test_json_is_rounded_past_its_limit_and_says_so(roster, monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_ROSTER_DIGITS", "1")
    run = roster("Site,Value\nA,1\nB,1\nC,1\n", "--json")
    shares = [Fraction(share) for share in run.json["coverage"].values()]
    assert run.json["rounded"] and run.json["worst_case"] == "2/3" and "rounds it to 30 places" in run.err
    assert sum(shares) == 1 and all(abs(share - Fraction(1, 3)) < 1e-30 for share in shares)


def test_a_long_list_is_cut_short_with_a_pointer(roster):
    text = words(roster("Site,Value\n" + "".join(f"S{i},{i}\n" for i in range(250)), "--days", "2", teams=20))
    assert "leaves out the 50 least valuable sites (--json lists them all)" in text
    assert "too large to show in full (--csv lists them all)" in text


@pytest.mark.parametrize("count", [2, 60])
def test_the_plot_shows_risk_before_and_after(count):
    figure = sp.plot(sp.roster({f"$a_{{{i}": 10 + i for i in range(count)}, 1))
    figure.canvas.draw()
    assert {"Without patrols", "With 1 team a day"} < {text.get_text() for text in figure.legends[0].texts}


def test_saving_and_notebooks(tmp_path):
    found = sp.roster({"<b>Dock</b>": 3, "Gate": 1}, 1, days=1)
    sp.save(found, tmp_path / "roster.json")
    assert json.loads((tmp_path / "roster.json").read_text())["schedule"] == found.schedule
    assert "&lt;b&gt;Dock" in found._repr_html_() and "<b>" not in found._repr_html_()


def test_a_commitment_guards_its_ranges_and_says_what_a_near_tie_could_cost(roster):
    ranged = words(roster("site,value,detection,gain\nVault,1000,90%,30\nShed,10,50%,20-100\n"))
    assert "at most 7.8378." in ranged and "wherever in their ranges" in ranged and "worse end" not in ranged
    near = words(roster("site,value,detection,gain\nVault,1000,100%,48\nShed,10,50%,100\n"))
    assert "Best if the gain is above Expected loss Vault 48 50 1,000" in near
    far = words(roster("site,value,detection,gain\nVault,1000,100%,10\nShed,10,50%,100\n"))
    assert "No single gain that is up to 10% higher" in far


def test_a_narrow_range_does_not_hide_an_important_estimate():
    sites = "site,value,detection\nA,100-101,50-51%\nB,80,50%\n"
    assert (0, "value", Fraction("111.1")) in [one[:3] for one in sp.roster(sites, 1).study.revisions[:2]]

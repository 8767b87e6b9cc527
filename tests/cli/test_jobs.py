"""What teachers and analysts do from start to end."""

import csv
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

import saddlepoint as sp

MATCH = "Cruise ship\nYou \\ Stranger,Up,Down\nUp,10,-5\nDown,-5,1\n"
PATROL = ",Gate,Wall\nCafé,80%,20%\nDock,30%,60%\n"
BINARY = "def searcher(low, high): return (low + high) // 2"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def test_a_handout_has_a_title_good_grammar_and_the_strategies(saddle):
    working = saddle("solve", MATCH, "--format", "markdown").out
    assert working.startswith("# Cruise ship") and "You play 2/7 Up + 5/7 Down. Stranger plays 2/7" in working
    everything = (
        saddle("solve", MATCH, "--explain", "--all").out + saddle("play", MATCH, "--as", "second").out
    )
    assert not any(f"You {verb}s" in everything for verb in ("play", "make", "doe", "want", "ha", "choose"))


@pytest.mark.parametrize(("strategy", "mean"), [("up", "5/2"), ("70% 30%", "23/20"), ("s.json", "-5/7")])
def test_a_move_a_mix_or_a_stored_solution_is_a_strategy(saddle, strategy, mean):
    sp.save(sp.solve(MATCH), "s.json")
    [result] = saddle("tournament", MATCH, "--first", strategy, "--second", "uniform", "--json").json[
        "results"
    ]
    assert result["mean"] == mean == str(sp.evaluate(MATCH, strategy, [0.5, 0.5]).mean)


def test_a_person_can_play_against_one_move(saddle):
    assert "You get 10." in saddle("play", MATCH, "--against", "Up", typed="up\n").out


def test_an_opponent_cannot_take_the_persons_line(saddle):
    write("nosy.py", "import sys\ndef play(view, moves): return moves[len(sys.stdin.readline()) > 0]")
    assert (
        "You get 10."
        in saddle("play", MATCH, "--against", "nosy.py:play", "--as", "first", typed="up\nup\n").out
    )


def test_a_list_of_numbers_is_no_list_of_entrants():
    with pytest.raises(sp.SaddlepointError, match="Write one mix as text"):
        sp.tournament(MATCH, [0.5, 0.5])


def test_probabilities_copied_from_the_output_are_taken_but_rougher_ones_are_not():
    assert sp.exploit("rps", mine="0.333333 0.333333 0.333333").worst_case == 0
    with pytest.raises(sp.SaddlepointError, match="adds up to"):
        sp.exploit("rps", mine="0.3 0.3 0.3")


@pytest.mark.parametrize("count", ["1000", "1,000", "1e3", "10^3"])
def test_counts_as_people_write_them(saddle, count):
    assert saddle("monty", "experiment", "--games", count, "--json").json["stay"]["games"] == 1000


def test_a_set_number_of_monty_games_by_word_and_a_report_that_lasts(saddle):
    saddle("monty", "--rounds", 2, "--report", "mine.txt", typed="1\nswitch\n2\nStay\n")
    saddle("monty", "--report", "mine.txt", typed="quit\n")
    report = Path("mine.txt").read_text()
    assert "stayed in 1 game" in report and "switched in 1 game" in report


def test_monty_reasons_by_where_the_car_is(saddle):
    rows = [line.split() for line in saddle("monty", "odds").out.splitlines()]
    assert ["1", "2", "1/6", "staying"] in rows and ["2", "3", "1/3", "switching"] in rows


def test_a_dated_schedule_that_excel_can_read(saddle):
    out = saddle("plan", PATROL, "--days", 2, "--start", "2027-01-31", "--seed", 1, "--csv", "days.csv").out
    assert "Mon 2027-02-01" in out and "You choose among Café and Dock, and want the entries high" in out
    with Path("days.csv").open(encoding="utf-8") as file:
        assert [row[:2] for row in csv.reader(file)] == [
            ["\ufeffday", "date"],
            ["1", "2027-01-31"],
            ["2", "2027-02-01"],
        ]


def test_a_plan_is_compared_with_simpler_ones_and_saved(tmp_path):
    plan = sp.plan(PATROL, days=3)
    assert (plan.guarantee, plan.even, plan.fixed) == (Fraction(7, 15), Fraction(2, 5), Fraction(3, 10))
    sp.save(plan, tmp_path / "days.csv")
    assert len((tmp_path / "days.csv").read_text(encoding="utf-8").splitlines()) == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("plan patrol.csv --csv ./patrol.csv", "would replace the game"),
        ("plan patrol.csv --csv days.xlsx", "written as .csv"),
        ("monty experiment --report monty.pdf", "written as .txt"),
    ],
)
def test_no_file_is_lost_or_misnamed(saddle, words, cause):
    write("patrol.csv", PATROL)
    assert cause in saddle(*words.split(), status=2).err
    assert {path.name: path.read_text(encoding="utf-8") for path in Path().iterdir()} == {
        "patrol.csv": PATROL
    }


def test_every_student_of_a_course_download_has_one_row(saddle):
    write("class/a/searcher.py", BINARY)
    write(
        "class/b/hw3/search.py",
        "from helpers import middle\ndef searcher(low, high): return middle(low, high)",
    )
    write("class/b/hw3/helpers.py", "def middle(low, high): return (low + high) // 2")
    write("class/c/searcher.py.txt", BINARY)
    write("class/d/searcher.py", "import random\ndef searcher(low, high): return random.randrange(low, high)")
    write("class/e/searcher.py", f"{BINARY}\ninput()")
    write("class/__MACOSX/a/searcher.py", "junk")
    grades = sp.search.grade(7, "class", jobs=2)
    assert [(Path(one.name).parts[1], one.status) for one in grades] == list(
        zip("abcde", ["passed", "passed", "failed", "ungraded", "failed"], strict=True)
    )
    assert "no .py file" in grades[2].problem and "__main__" in grades[4].problem
    sp.save(grades, "marks.csv")
    assert len(Path("marks.csv").read_text().splitlines()) == 6


@pytest.mark.parametrize("call", [lambda: sp.monty.odds(10), lambda: sp.plot(sp.evaluate("rps", "R", "P"))])
def test_the_wrong_kind_of_thing_gets_a_clear_error(call):
    with pytest.raises(sp.SaddlepointError, match=r"must be a Show|is a result"):
        call()


def test_a_pandas_series_is_read_by_its_labels():
    seen = pd.Series(list("SSSSRRP")).value_counts()
    assert sp.exploit("rps", seen).mix == {"R": 1, "P": 0, "S": 0}
    assert sp.evaluate("rps", pd.Series([0.5, 0.25, 0.25]), "P").mean == Fraction(-1, 4)
    with pytest.raises(sp.SaddlepointError, match="for each door in order"):
        sp.monty.Show(prior=pd.Series({3: 0.5, 1: 0.25, 2: 0.25}))


def test_nothing_that_was_handed_in_goes_unmentioned(saddle):
    files = {
        "reference.py": BINARY,
        "b.ipynb": "{}",
        "one/c/__main__.py": f"import math, util\nfrom lib.tools import x\n{BINARY}",
        "one/c/util.py": '"""For my searcher."""',
        "one/c/lib/tools.py": "x = 1",
        "one/c/pictures/plot.png": "",
        "one/d/essay.txt": "",
    }
    for name, text in files.items():
        write(f"class/{name}", text)
    assert {Path(one.name).as_posix()[6:]: one.ok for one in sp.search.grade(3, "class")} == {
        "b.ipynb": False,
        "one/c/__main__.py": True,
        "one/d": False,
        "reference.py": True,
    }


def test_a_broken_link_is_mentioned_and_a_circular_one_is_not_followed(saddle, symlink):
    write("class/ann.py", BINARY)
    symlink("class/lost.py", "nowhere")
    symlink("class/loop", ".")
    grades = sp.search.grade(3, "class")
    assert [(Path(one.name).name, one.ok) for one in grades] == [("ann.py", True), ("lost.py", False)]

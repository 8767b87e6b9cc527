import csv
import io
import re

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from referee import table_of

from saddlepoint import SaddlepointError, load, plan, save, solve
from saddlepoint.runtime.files import write_text

pytestmark = pytest.mark.filterwarnings("ignore:.*(OpenSpiel|Gambit):UserWarning")

AWKWARD = [
    "=1+1",
    "'=x",
    "-1",
    "+",
    "@a",
    "#1",
    "# c",
    "1",
    "1,5",
    "a|b",
    "a;b",
    "a\tb",
    "a\nb",
    '"',
    "\\",
    "**b**",
]
AWKWARD += [
    "Total",
    "nan",
    "(1, 2)",
    "(1",
    "2)",
    "[1]",
    "---",
    "sep=;",
    "Source: x",
    "a\n\n#b",
    "\\begin{matrix}",
    "é",
]
labels = st.sampled_from(AWKWARD) | st.text("ab1 ,;|\"'#=-\\(){}[]&%.", min_size=1, max_size=6).map(
    str.strip
).filter(bool)
payoffs = st.integers(-5, 5) | st.fractions(max_denominator=1000) | st.integers(-(10**30), 10**30)


@st.composite
def frames(draw):
    rows, columns = (draw(st.lists(labels, min_size=1, max_size=4, unique=True)) for _ in range(2))
    total = draw(st.sampled_from([None, 0, 7]))
    cells = payoffs if total is None else payoffs.map(lambda payoff: (payoff, total - payoff))
    return pd.DataFrame([[draw(cells) for _ in columns] for _ in rows], rows, columns, dtype=object)


@pytest.mark.parametrize("suffix", [".csv", ".nfg"])
@given(frames())
@example(pd.DataFrame([[i - j for j in range(len(AWKWARD))] for i in range(len(AWKWARD))], AWKWARD, AWKWARD))
def test_writing_then_reading_changes_nothing(tmp_path, suffix, frame):
    save(game := load(frame, labels="both"), tmp_path / f"game{suffix}")
    assert load(tmp_path / f"game{suffix}") == game


@pytest.mark.parametrize("label", AWKWARD)
def test_any_label_survives_in_the_smallest_table(tmp_path, label):
    frame = pd.DataFrame([[1.125]], [label], [label])
    save(frame, tmp_path / "game.csv")
    assert load(tmp_path / "game.csv") == load(frame)


def test_no_label_is_a_formula(tmp_path):
    save(pd.DataFrame([[1, -2]], ["=1+1"], ["@SUM(A1)", "-x"]), tmp_path / "game.csv")
    with (tmp_path / "game.csv").open() as file:
        assert list(csv.reader(file)) == [["", "'@SUM(A1)", "'-x"], ["'=1+1", "1", "-2"]]


def formulas_in(path):
    """The cells that a spreadsheet could run, under each separator that it might choose."""
    text = path.read_text(encoding="utf-8-sig")
    cells = [cell for sign in ",;\t" for row in csv.reader(io.StringIO(text), delimiter=sign) for cell in row]
    cells += [cell.lstrip('" ') for cell in re.split(r"[;\t\n]", text)]
    return [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]


risky = st.text("x;\t\n '\"=+-@＝,", min_size=1, max_size=6).map(str.strip).filter(bool)


@given(st.lists(risky, min_size=1, max_size=6, unique=True))
@example(["x;=1+1", "x;'=1+1", "'x;'=1+1", "=a;=b", "x\t+1", "x\n@a", "x; =1", 'x;"=1"', "x;\t-1", "'\tx"])
def test_no_part_of_a_label_is_a_formula(tmp_path, names):
    frame = pd.DataFrame([[int(a == b) for a in names] for b in names], names, names)
    save(frame, tmp_path / "game.csv")
    save(plan(frame), tmp_path / "plan.csv")
    assert formulas_in(tmp_path / "game.csv") == formulas_in(tmp_path / "plan.csv") == []
    assert load(tmp_path / "game.csv") == load(frame)


def test_apostrophes_inside_labels_are_kept_under_a_blank_corner():
    text = ""","x;'=1","x;=1","'x;'=1","' =1"\n"'=a;'=b",1,2,3,4\n"""
    assert load(text).moves == (("=a;'=b",), ("x;'=1", "x;=1", "'x;'=1", "' =1"))


@pytest.mark.parametrize("name", ["x;=1", "x;'=1"])
def test_a_guarded_label_is_skipped_by_either_spelling(tmp_path, name):
    save(pd.DataFrame([[1], [2]], ["x;=1", "y"], ["z"]), tmp_path / "game.csv")
    assert load(tmp_path / "game.csv", skip=name).moves == (("y",), ("z",))


@pytest.mark.parametrize("suffix", [".csv", ".nfg"])
def test_a_general_game_keeps_both_payoffs(tmp_path, suffix):
    dilemma = load("(3,3) (0,5); (5,0) (1,1)")
    save(dilemma, tmp_path / f"game{suffix}")
    assert load(tmp_path / f"game{suffix}") == dilemma


def test_costs_are_written_as_negative_payoffs(tmp_path):
    save(load("1 2; 4 3", minimise=True), tmp_path / "game.csv")
    assert table_of(load(tmp_path / "game.csv")) == [[-1, -2], [-4, -3]]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def pieces():
        yield "new"
        raise OSError(28, "No space left on device")

    (tmp_path / "game.csv").write_text("old")
    with pytest.raises(SaddlepointError, match=r"game\.csv: cannot be written: No space"):
        write_text(tmp_path / "game.csv", pieces())
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("game.csv", "old")]


def test_the_extension_must_be_known(tmp_path):
    for thing in ("rps", solve("rps")):
        with pytest.raises(SaddlepointError, match="extension"):
            save(thing, tmp_path / "game.docx")

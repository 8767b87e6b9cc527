from fractions import Fraction

import numpy as np
import pytest

from saddlepoint import load, save, solve, verify
from saddlepoint.core.errors import SaddlepointError
from saddlepoint.exact.float_grid import FloatGrid
from saddlepoint.formats.grids import plain_decimals

TABLE = np.random.default_rng(5).normal(size=(40, 30))


def written(tmp_path, style="{:.18e}", changes=(), table=TABLE):
    cells = [[style.format(value) for value in row] for row in table.tolist()]
    for j, cell in enumerate(changes, 1):
        cells[20][j] = cell
    (path := tmp_path / "table.csv").write_text("\n".join(map(",".join, cells)))
    return path, cells


def outcome(path):
    try:
        game = load(path)
    except SaddlepointError as error:
        return str(error)
    order = np.unique(game.table.comparable, return_inverse=True)[1].tolist()
    return game.table.numerators.tolist(), game.table.denominator, order, game.reading


@pytest.mark.parametrize("style", ["{:.18e}", "{!r}", "{:.3f}", "{:+.20E}"])
def test_text_means_what_is_typed(tmp_path, style):
    path, cells = written(tmp_path, style)
    table = load(path).table
    assert isinstance(table, FloatGrid)
    turned = (-table).transposed()
    for (i, j), top in np.ndenumerate(table.numerators):
        assert Fraction(int(top), table.denominator) == -turned[j, i] == Fraction(cells[i][j])


@pytest.mark.parametrize(
    "changes",
    [
        *(["0.1", cell] for cell in ("0.10000000000000000001", "-0.10", "1e-400", "1e400", "0e-99999999999")),
        *([cell] for cell in ("nan", "1_0", "1e", "-", "050", "5%", ".5", "5.", "-0.0", "1.000", '"1,5"')),
    ],
)
def test_the_quick_reader_agrees_with_the_careful_one(tmp_path, monkeypatch, changes):
    path, _ = written(tmp_path, changes=changes)
    quick = outcome(path)
    monkeypatch.setattr(plain_decimals, "_FEWEST_CELLS", 10**9)
    assert quick == outcome(path)


@pytest.mark.parametrize("form", ["array", "single", "lists", "pair", "text"])
def test_solving_and_verifying_never_convert_the_whole_table(tmp_path, monkeypatch, form):
    monkeypatch.setattr(FloatGrid, "_whole", property(lambda _: pytest.fail("all cells were converted")))
    forms = {"array": TABLE, "single": TABLE.astype("f4"), "lists": TABLE.tolist(), "pair": (TABLE, -TABLE)}
    game = load(forms.get(form, written(tmp_path)[0]))
    solution = solve(game)
    assert isinstance(game.table, FloatGrid) and solution.exact
    save(solution, tmp_path / "solution.json")
    assert verify(game, tmp_path / "solution.json").ok


def test_a_long_integer_among_floats_stays_exact():
    assert load([[0.5, 10**17 + 1]]).table[0, 1] == 10**17 + 1

import numpy as np
import pytest

from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import integers, sparse_form, times
from saddlepoint.strategic.solvers import basis

SIZE = 90
I, J = np.ogrid[:SIZE, :SIZE]  # noqa: E741


def noise(bits, *shape):
    rng = np.random.default_rng([bits, *shape])
    parts = (rng.integers(0, 2**10, shape).astype(object) << shift for shift in range(0, bits, 10))
    return sum(parts)


def near_diagonal(bits):
    return noise(bits, SIZE, SIZE) + (I == J).astype(object) * 2 ** (bits + 7)


DIAGONAL = np.diag(noise(60, SIZE) + 2**60)
SPARSE = {
    "diagonal": DIAGONAL,
    "permuted, with offsets": DIAGONAL[I[:, 0] * 7 % SIZE] + noise(40, SIZE, 1) - noise(30, 1, SIZE),
    "bidiagonal": DIAGONAL + (I == J + 1) * noise(50, SIZE),
}
DENSE = {
    "short entries": near_diagonal(10),
    "long entries": near_diagonal(70),
    "symmetric": near_diagonal(30) + near_diagonal(30).T,
    "skew-symmetric": np.sign(I - J)[1:, 1:] * (-1) ** (I + J)[1:, 1:] * 2**40
    + (noise(20, SIZE, SIZE) - noise(20, SIZE, SIZE).T)[1:, 1:],
    "circulant beyond floats": near_diagonal(1100)[0][(I - J) % SIZE],
    "very long entries": near_diagonal(700)[:50, :50],
    "Toeplitz": (noise(30, 2 * SIZE)[I - J + SIZE]) + (I == J) * 2**37,
    "tiny probabilities": np.where(I == J, 7, -8 * (I < J)),
}


@pytest.mark.parametrize("name", SPARSE | DENSE)
def test_each_structure_is_equalised_without_the_general_solver(name, monkeypatch):
    monkeypatch.delattr(basis, "lift" if name in SPARSE else "_by_flint")
    matrix = (SPARSE | DENSE)[name].astype(object)
    moves = tuple(range(len(matrix)))
    first, second = basis.equalising_mixes(Grid(integers(matrix)), basis.Basis(moves[::-1], moves))
    assert any(first) and any(second)
    assert len(set(first @ matrix)) == len(set(matrix @ second)) == 1


def test_a_singular_sparse_basis_has_no_mixes():
    moves = tuple(range(SIZE))
    assert basis.equalising_mixes(Grid(np.diag([0, 0, *moves[2:]])), basis.Basis(moves, moves)) is None


@pytest.mark.parametrize("name", SPARSE)
def test_products_with_a_sparse_form_are_exact(name):
    matrix, vector = integers(SPARSE[name]), noise(3000, SIZE) - 2**2999
    vector[::11] = 0
    assert sparse_form(matrix, 3)
    assert times(matrix, vector.tolist()) == (SPARSE[name] @ vector).tolist()

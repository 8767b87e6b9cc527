from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from flint import fmpq_mat

from saddlepoint import SaddlepointError, equilibria, solve
from saddlepoint.core.errors import ProofError
from saddlepoint.runtime.progress import listening
from saddlepoint.strategic import completeness_proof as proof
from saddlepoint.strategic.solvers import lemke_howson, vertex_enumeration


def vertices(payoffs):
    """Every mix at which enough of its zeros and of the opponent's best responses are independent."""
    m = len(payoffs)
    rows = [[*row, 0] for row in np.eye(m, dtype=int).tolist()] + [[*row, -1] for row in payoffs.T.tolist()]
    found = set()
    for tight in combinations(rows, m):
        if (system := fmpq_mat([[*[1] * m, 0], *tight])).det():
            *x, best = (
                Fraction(int(p.p), int(p.q)) for p in system.solve(fmpq_mat([[1], *[[0]] * m])).entries()
            )
            if min(x) >= 0 and max(np.array(x) @ payoffs.astype(object)) == best:
                found.add(tuple(x))
    return found


def is_equilibrium(a, b, x, y):
    rows, columns = a.astype(object) @ np.array(y), np.array(x) @ b.astype(object)
    return np.array(x) @ rows == max(rows) and columns @ np.array(y) == max(columns)


def brute_force(a, b):
    return {(x, y) for x, y in product(vertices(b), vertices(a.T)) if is_equilibrium(a, b, x, y)}


def mixes(one):
    return tuple(tuple(mix.values()) for mix in one.mixes)


def random_game(seed, sizes=(1, 6), bounds=(1, 1, 2, 3, 50)):
    rng = np.random.default_rng(seed)
    return tuple(rng.integers(0, rng.choice(bounds) + 1, (2, *rng.integers(*sizes, 2))))


@pytest.mark.parametrize("seed", range(150))
def test_small_degenerate_games_agree_with_brute_force(seed):
    a, b = random_game(seed)
    b = -a if seed % 10 == 0 else b
    found = equilibria((a, b))
    assert found.complete and sorted(map(mixes, found)) == sorted(brute_force(a, b))
    assert mixes(equilibria((a, b), one=True)[0]) in set(map(mixes, found))
    for subset in found.nash_subsets:
        x, y = (np.sum([mixes(found[k])[player] for k in subset], axis=0) / len(subset) for player in (0, 1))
        assert is_equilibrium(a, b, x, y)
    assert {k for subset in found.nash_subsets for k in subset} == set(range(len(found)))


@pytest.mark.parametrize("scale", [10**7, 10**12, 10**20, 10**400])
@pytest.mark.parametrize("seed", range(8))
def test_ties_that_floats_cannot_see(seed, scale):
    a, b = (table.astype(object) for table in random_game(seed, (3, 5), [2]))
    nudges = np.random.default_rng(seed).integers(0, 3, (2, *a.shape)).astype(object)
    a, b = a * scale + nudges[0], b * scale + nudges[1]
    assert sorted(map(mixes, equilibria((a, b)))) == sorted(brute_force(a, b))
    assert equilibria((a, b), one=True)[0].exact


def test_a_coordination_game_has_an_equilibrium_for_each_support():
    found = equilibria((np.eye(7, dtype=int), np.eye(7, dtype=int)))
    assert (len(found), sum(one.pure for one in found)) == (2**7 - 1, 7)


def test_a_table_too_wide_for_64_bits():
    a, b = np.random.default_rng(1).integers(0, 30, (2, 2, 90))
    b[1] = 900 - b[0] ** 2 // 2 - b[1] // 10
    assert sorted(map(mixes, equilibria((b.T, a.T)))) == sorted(
        mixes(one)[::-1] for one in equilibria((a, b))
    )
    earned = [np.array(x) @ b for x in vertices(b)]
    kept = sorted({j for row in earned for j in np.flatnonzero(row == max(row))})
    assert len(equilibria((a, b))) == len(equilibria((a[:, kept], b[:, kept])))


def test_a_continuum_is_one_component(saddle):
    found = equilibria(game := "(3,3) (3,2); (2,2) (5,6); (0,3) (6,1)")
    assert (len(found), found.components) == (3, [[0], [1], [2]])
    found = equilibria(game := "(3,3) (3,3); (2,2) (5,6); (0,3) (6,1)")
    assert (found.components, found.nash_subsets) == ([[0, 1], [2]], [[0, 1], [2]])
    assert "column 1 with probability at least 2/3" in saddle("equilibria", game).out


def test_a_large_game_gets_one_equilibrium_and_all_is_refused(saddle):
    a, b = np.random.default_rng(0).integers(-100, 101, (2, 40, 40))
    found = equilibria((a, b - a))
    assert (len(found), found.complete, found[0].pure) == (1, False, False)
    assert is_equilibrium(a, b - a, *mixes(found[0]))
    with pytest.raises(SaddlepointError, match=r"pass `one`.*SADDLE_MAX_ENUMERATED_MOVES"):
        equilibria((a, b), all=True)


def test_a_list_that_is_not_complete_has_every_pure_equilibrium():
    own, other = np.indices((61, 61))
    bertrand = own * np.sign(other - own) + own
    found = equilibria((bertrand, bertrand.T))
    assert [one.payoffs[0] for one in found] == [0, 1, 2] and not found.complete
    assert "exactly 3 pure equilibria" in found.notes[0]


@pytest.mark.parametrize(
    ("size", "count", "note"), [(50, 2500, "exactly 2,500"), (150, 20_000, "first 20,000")]
)
def test_a_constant_sum_table_lists_its_saddle_points(size, count, note):
    found = equilibria(np.zeros((size, size), int))
    assert (len(found), found.complete) == (count, False) and note in found.notes[0]


def test_a_large_table_with_few_vertices_is_listed_in_full():
    table = np.random.default_rng(0).integers(0, 20, (30, 30))
    table[:2] += 50
    table[2:, 0] = table[:2, 0].max()
    assert list(map(len, proof.undominated([table, table.T]))) == [30, 30]
    found = equilibria((table, table.T))
    assert found.complete and list(map(mixes, found)) == list(map(mixes, equilibria(found.game, all=True)))


@pytest.mark.parametrize("seed", range(30))
def test_no_move_that_is_left_is_dominated_and_no_other_is_removed(seed):
    shape = (5, 6) if seed % 2 else (4, 3, 2)
    tables = np.random.default_rng(seed).integers(0, 4, (len(shape), *shape)) + np.indices(shape)
    kept = list(map(list, map(range, shape)))
    for player in [*range(len(shape))] * sum(shape):
        rows = np.moveaxis(tables[player][np.ix_(*kept)], player, 0)
        pairs = zip(kept[player], rows, strict=True)
        kept[player] = [move for move, row in pairs if not any((rival > row).all() for rival in rows)]
    assert proof.undominated(list(tables)) == kept


def test_the_limit_on_vertices(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_VERTICES", "50")
    with pytest.raises(SaddlepointError, match="limit of 50 vertices"):
        equilibria((np.eye(8), np.eye(8)), all=True)


def test_dominance_brings_a_large_game_within_reach():
    claims = np.arange(2, 101)
    travellers = np.minimum.outer(claims, claims) - 3 * claims[:, None]
    [found] = result = equilibria((travellers, travellers.T))
    assert result.complete and found.payoffs == (-4, -4)


def test_a_large_zero_sum_game_is_complete():
    table = np.random.default_rng(0).integers(-100, 101, (40, 40))
    assert equilibria(table).complete and equilibria(table)[0].payoffs[0] == solve(table).value


def test_exact_pivots_finish_when_floats_fail(monkeypatch):
    monkeypatch.setattr(lemke_howson, "_FLOAT_PIVOTS_PER_MOVE", 0)
    a, b = np.random.default_rng(3).integers(0, 4, (2, 9, 9))
    [(x, y)] = lemke_howson.candidates([a, b - a])
    assert is_equilibrium(a, b - a, *([Fraction(w, sum(mix)) for w in mix] for mix in (x, y)))


def test_an_interruption_keeps_what_was_found():
    def interrupt(news):
        if "proving" in news:
            raise KeyboardInterrupt

    game = tuple(np.random.default_rng(2).integers(-100, 101, (2, 8, 8)))
    with pytest.raises(KeyboardInterrupt) as caught, listening(interrupt):
        equilibria(game, all=True)
    partial = caught.value.partial
    assert not partial.complete and set(map(mixes, partial)) == set(map(mixes, equilibria(game)))


def test_an_interruption_at_the_start_still_has_one_equilibrium():
    def interrupt(news):
        if "visited" in news:
            raise KeyboardInterrupt

    game = tuple(np.random.default_rng(2).integers(-100, 101, (2, 8, 8)))
    with pytest.raises(KeyboardInterrupt) as caught, listening(interrupt):
        equilibria(game, all=True)
    assert [one.exact for one in caught.value.partial] == [True]


@pytest.mark.parametrize("seed", range(12))
def test_the_proof_refuses_a_missing_or_a_false_basis(seed):
    polytope = proof.Polytope(random_game(seed, (3, 6))[0])
    bases = vertex_enumeration.Enumeration([], 10**6, False)._bases(polytope, None, in_floats=True)
    assert proof.all_labelled_vertices(polytope, bases)
    for position in range(len(bases)):
        with pytest.raises(ProofError):
            proof.all_labelled_vertices(polytope, np.delete(bases, position))
    every = [m for m in range(1 << len(polytope.bits)) if len(set(map(len, polytope.unpacked(m)))) == 1]
    for false in sorted(set(every) - set(bases.tolist())):
        flags = (np.array([[false]]) & polytope.bits) != 0
        assert not proof._labels_in_floats(polytope, flags)[1][0]
        with pytest.raises(ProofError):
            proof._exact_labels(polytope, false)


def test_a_fault_in_the_float_pivots_is_caught_and_repaired(monkeypatch):
    game, right = random_game(5, (5, 6), [50]), vertex_enumeration.float_pivots

    def faulty(polytope, flags):
        flips, is_clear = right(polytope, flags)
        return np.repeat(flips[:, :1], flips.shape[1], axis=1), is_clear

    monkeypatch.setattr(vertex_enumeration, "float_pivots", faulty)
    assert sorted(map(mixes, equilibria(game))) == sorted(brute_force(*game))


def test_a_list_of_two_tables_is_never_misread_in_silence():
    with pytest.raises(SaddlepointError, match="two rows of pairs"):
        equilibria([[[3, 0], [5, 1]], [[3, 5], [0, 1]]])
    tables = np.arange(18).reshape(2, 3, 3)
    assert equilibria(tables)[0].payoffs == equilibria(tables.tolist())[0].payoffs == (8, 17)

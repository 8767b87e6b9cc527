from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import saddlepoint as sp
from saddlepoint.runtime.progress import listening
from saddlepoint.strategic.solvers import support_enumeration
from saddlepoint.strategic.solvers.barrier_path import FloatGame, polished
from saddlepoint.strategic.supports import enumeration_proof
from saddlepoint.strategic.supports.elimination_proof import roots_by_elimination
from saddlepoint.strategic.supports.enumeration_proof import encloses
from saddlepoint.strategic.supports.subdivision_proof import roots_by_subdivision
from saddlepoint.strategic.supports.system import Budget, Undecided, system_of

NAU = 'NFG 1 R "" { "1" "2" "3" } { 2 2 2 } 3 0 2  0 1 0  0 2 0  1 0 0  1 0 0  0 3 0  0 1 0  2 0 3'
HALF = Fraction(1, 2)
X, Y, Z = np.indices((2, 2, 2))
GRID = 60


def random_tables(shape, values, seed):
    return tuple(np.random.default_rng(seed).integers(0, values, (len(shape), *shape)))


def with_gains(*gains):
    """Each player has two moves, and the second pays this much more than the first."""
    return tuple(own * gain for own, gain in zip(np.indices((2,) * len(gains)), gains, strict=True))


def second_moves(one):
    return tuple(list(mix.values())[1] for mix in one.mixes)


def flat(one):
    return [float(share) for mix in one.mixes for share in mix.values()]


def on_the_grid(tables):
    """The equilibria of a 2 x 2 x 2 game whose probabilities are multiples of 1 / GRID."""
    steps, holds = np.arange(GRID + 1), True
    mixes = np.column_stack([GRID - steps, steps])
    for player, table in enumerate(tables):
        gains = np.expand_dims(mixes @ np.diff(table, axis=player).squeeze() @ mixes.T, player)
        own = np.expand_dims(steps, [axis for axis in range(3) if axis != player])
        holds = holds & ((gains <= 0) | (own == GRID)) & ((gains >= 0) | (own == 0))
    return set(map(tuple, np.argwhere(holds).tolist()))


@pytest.mark.parametrize("seed", range(150))
def test_every_2x2x2_game_is_decided_and_agrees_with_a_grid(seed):
    tables = random_tables((2, 2, 2), 2 + seed % 6, seed)
    found = sp.equilibria(tables)
    points = [tuple(share * GRID for share in second_moves(one)) for one in found]
    listed = {point for point in points if all(step.denominator == 1 for step in point)}
    assert len(set(points)) == len(points)
    if found.complete:
        assert listed == on_the_grid(tables)
    else:
        assert "infinitely many" in found.notes[1] and listed < on_the_grid(tables)


@pytest.mark.parametrize("shape", [(2, 2, 2), (3, 3, 3), (2, 2, 2, 2), (5, 2, 2)])
@pytest.mark.parametrize("seed", range(3))
def test_a_generic_game_has_an_odd_number_and_newtons_method_finds_no_other(shape, seed):
    tables = random_tables(shape, 10**6, seed)
    found, floats = sp.equilibria(tables), FloatGame([table / 10**6 for table in tables])
    assert found.complete and len(found) % 2 and not found.notes
    assert [one.pure for one in found] == sorted((one.pure for one in found), reverse=True)
    assert all(one.exact or encloses(found.game, one.enclosure) for one in found)
    generator, points = np.random.default_rng(seed), np.array([flat(one) for one in found])
    for start in generator.random((150, sum(shape))):
        guess = polished(floats, floats.normalised(start), generator.random(sum(shape)) < 0.75)
        if guess is not None:
            values, _ = floats.payoffs(guess)
            if all(values[part].max() < values[part] @ guess[part] + 1e-12 for part in floats.parts):
                assert abs(points - guess).max(axis=1).min() < 1e-8


@pytest.mark.parametrize("shape", [(2, 2, 2), (3, 2, 2), (2, 2, 2, 2), (3, 3, 2)])
def test_subdivision_and_elimination_agree(shape):
    count = 0
    for seed in range(12):
        tables = [
            table - table.mean(axis=tuple(np.delete(range(len(shape)), k)), keepdims=True).astype(int)
            for k, table in enumerate(random_tables(shape, 1000, seed))
        ]  # which makes roots likely
        system = system_of(tables, tuple(tuple(range(size)) for size in shape))
        first, second = (
            sorted((root.is_rational, [round(share, 25) for share in root.mixes[0]]) for root in roots)
            for roots in (
                method(system, Budget(1e9)) for method in (roots_by_subdivision, roots_by_elimination)
            )
        )
        assert first == second
        count += len(first)
    assert count


def test_a_double_root_is_listed_once_and_exactly():
    """Indifference needs x = z, y = 1 - z and xy = 1/4."""
    tables = with_gains(Y + Z - 1, X - Z, 4 * X * Y - 1)
    [root] = enumeration_proof.roots_on(tables, ((0, 1),) * 3, Budget(1e6))
    assert root.mixes == [[HALF, HALF]] * 3 and root.is_rational and not root.in_continuum
    with pytest.raises(Undecided):
        roots_by_subdivision(system_of(tables, ((0, 1),) * 3), Budget(1e6))


@pytest.mark.parametrize(("nudge", "count"), [(1, 2), (-1, 0)])
def test_roots_too_close_for_floats_are_told_apart(nudge, count):
    tables = with_gains(Y + Z - 1, X - Z, (4 * X * Y - 1).astype(object) * 10**41 + nudge)
    assert len(enumeration_proof.roots_on(tables, ((0, 1),) * 3, Budget(1e6))) == count


def test_a_curve_of_equilibria_is_a_continuum():
    found = sp.equilibria(with_gains(Y - Z, Z - X, X - Y))
    assert not found.complete and "infinitely many" in found.notes[1]


def test_a_tie_with_an_unused_move_at_an_irrational_root():
    """A third move that pays the average of the other two makes a segment of equilibria."""
    tables = [2 * table.numerators for table in sp.load(NAU).tables]
    tables = [np.concatenate([table, table.sum(axis=0, keepdims=True) // 2]) for table in tables]
    found = sp.equilibria(tuple(tables))
    assert not found.complete and "infinitely many" in found.notes[1]
    assert all(encloses(found.game, one.enclosure) for one in found)


def test_the_minimum_effort_game_has_ties_between_irrational_numbers():
    """For each two levels of effort, everyone may choose the higher with the probability 1 / sqrt(2)."""
    efforts = np.indices((3, 3, 3))
    found = sp.equilibria(tuple(2 * efforts.min(axis=0) - own for own in efforts))
    assert found.complete and [one.pure for one in found] == [True] * 3 + [False] * 3
    assert [max(flat(one)) for one in found.equilibria[3:]] == pytest.approx([0.5**0.5] * 3)


def test_rational_roots_with_long_denominators_are_exact():
    """Each player's payoff depends on just one other, so the equations are linear."""
    moves, generator = np.indices((3, 3, 3)), np.random.default_rng(0)
    cycle = 10**12 * np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    tables = [(cycle + generator.integers(0, 10**10, (3, 3)))[moves[k], moves[k - 1]] for k in range(3)]
    found = sp.equilibria(tuple(tables))
    assert found.complete and all(one.exact for one in found) and min(flat(found[-1])) > 0.3


def test_an_enclosure_holds_the_published_root_and_no_other_bounds_pass():
    [one] = found = sp.equilibria(NAU)
    low, high = one.enclosure[1][0]
    assert (24 * low + 13) ** 2 < 601 < (24 * high + 13) ** 2 and high - low < 1e-12
    assert encloses(found.game, one.enclosure)
    first, second, third = one.enclosure
    for bounds in ((high, high + (high - low)), (high, low), (0, 0)):
        assert not encloses(found.game, (first, (bounds, second[1]), third))
    assert not encloses(found.game, (first, second))
    assert not encloses(found.game, (first, ((0, 0), (0, 0)), third))


def test_bounds_on_a_cell_hold_an_equilibrium_only_if_it_is_one():
    game = sp.load(with_gains(Y + Z - 3, X + Z - 3, X + Y - 3))
    for cell in product((0, 1), repeat=3):
        assert encloses(game, [[(1 - move,) * 2, (move,) * 2] for move in cell]) == (not any(cell))


def test_dominance_brings_a_large_table_within_reach():
    moves = np.indices((20, 20, 20))
    found = sp.equilibria(tuple(own * (40 - moves.sum(axis=0)) - 3 * own**2 for own in moves))
    assert found.complete


def test_the_budget_decides_and_all_raises_it(monkeypatch):
    tables = random_tables((3, 3, 3), 1000, 0)
    monkeypatch.setattr(support_enumeration, "QUICK_WORK", 1000)
    found = sp.equilibria(tables)
    assert len(found) and not found.complete and "search for longer" in found.notes[1]
    assert sp.equilibria(tables, all=True).complete
    assert "too large" in sp.equilibria(random_tables((12, 12, 12), 1000, 0), all=True).notes[1]


def test_an_interruption_keeps_what_was_found():
    tables = with_gains(2 * Y + 2 * Z - 1, 2 * X + 2 * Z - 1, 2 * X + 2 * Y - 1)

    def interrupt(news):
        if news.startswith("support"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught, listening(interrupt):
        sp.equilibria(tables, all=True)
    assert list(map(second_moves, caught.value.partial)) == [(0, 0, 0), (1, 1, 1)]
    assert not caught.value.partial.complete

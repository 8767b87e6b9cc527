"""A table over numeric ranges is drawn as both players' reaction curves."""

import saddlepoint as sp

COURNOT = """Players: A, B
A chooses q1 from 0 to 12
B chooses q2 from 0 to 6
A gets q1(12 - q1 - q2)
B gets q2(12 - q1 - q2)
"""
HOTELLING = """Players: A, B
A chooses x from 0 to 1 by 1/10
B chooses y from 0 to 1 by 0.05
A gets (x + y - 1)/2 if x < y else 0 if x = y else (1 - x - y)/2
"""


def marked(figure):
    """The first player's best responses, the second's, and the equilibria."""
    lines = [line for line in figure.axes[0].lines if len(line.get_xydata())]
    return [set(map(tuple, line.get_xydata().tolist())) for line in lines]


def test_cournot_shows_ties_and_equilibria():
    first, second, both = marked(figure := sp.plot(sp.equilibria(COURNOT)))
    assert {q1 for q1, q2 in first if q2 == 1} == {5, 6}
    assert {q2 for q1, q2 in second if q1 == 8} == {2}
    assert both == {(3, 5), (4, 4), (5, 3)}
    assert (figure.axes[0].get_xlabel(), figure.axes[0].get_ylabel()) == ("q1 (A)", "q2 (B)")


def test_a_zero_sum_game_over_ranges_shows_its_saddle_point():
    assert marked(sp.plot(sp.solve(HOTELLING)))[2] == {(0.5, 0.5)}


def test_numeric_labels_are_put_in_order():
    table = ",30,10,20\n5,(0,0),(0,0),(2,1)\n-1,(1,1),(0,0),(0,0)\n2,(0,0),(1,3),(0,0)"
    assert marked(sp.plot(sp.equilibria(table)))[2] == {(5, 20), (-1, 30), (2, 10)}


def test_moves_without_labels_are_no_range():
    table = [[int(i == j) for j in range(7)] for i in range(7)]
    assert sp.plot(sp.solve(table)).axes[0].images

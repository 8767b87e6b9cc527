"""Ordinary tables whose labels or titles resemble those of a data set."""

import pytest

from saddlepoint.api.reading import read_game
from saddlepoint.formats.table.options import Options

PLANS = [[1, 2], [3, 0], [2, 2], [0, 5]]
WORDS = "Bet Bet\t1\t2\nBet Fold\t3\t0\nFold Bet\t2\t2\nFold Fold\t0\t5\n"
TUPLES = "(U,U)\t1\t2\n(U,D)\t3\t0\n(D,U)\t2\t2\n(D,D)\t0\t5\n"


def read(text, **options):
    return read_game(text.encode(), Options.of(**options))


def payoffs(game):
    rows, columns = map(len, game.moves)
    return [[game.tables[0][i, j] for j in range(columns)] for i in range(rows)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Plan\tLow value\tHigh value\n" + WORDS, PLANS),
        ("\tLow value\tHigh value\n" + WORDS, PLANS),
        ("Plan\tCall\tFold\n" + TUPLES, PLANS),
        ("\tGo left\tGo right\n" + TUPLES, PLANS),
        ("Strategy,Opponent pays,Opponent fights\nDemand,3,-1\nWait,0,1\n", [[3, -1], [0, 1]]),
        ("Choice,Stock returns,Bond returns,No action\nA,30,5,0\nB,-20,6,0\n", [[30, 5, 0], [-20, 6, 0]]),
        ("Player\tStrategy\tPayoff left\tPayoff right\nAl\tUp\t3\t-1\nAl\tDown\t0\t1\n", [[3, -1], [0, 1]]),
        ("Row player\tMove\tPay\tFight\nAlice\tUp\t3\t1\nAlice\tDown\t0\t2\n", [[3, 1], [0, 2]]),
        ("Left,Right,Return\n1,0,3\n0,1,1\n1,1,0", [[1, 0, 3], [0, 1, 1], [1, 1, 0]]),
        ("Row player payoffs\n2\t2\t0\n3\t0\t1\n3\t2\t3\n", [[2, 2, 0], [3, 0, 1], [3, 2, 3]]),
    ],
)
def test_a_labelled_table_is_not_one_line_for_each_pair(text, expected):
    assert payoffs(read(text)) == expected


def test_tuples_under_the_names_of_payoffs_are_profiles():
    assert payoffs(read("profile\tpayoff1\tpayoff2\n" + TUPLES)) == [[1, 3], [2, 0]]


@pytest.mark.parametrize("title", ["My game", "A game of mine"])
def test_two_tables_under_a_title(title):
    game = read(f"{title}\n3 -1\n-2 1\n\n-3 1\n2 -1")
    assert payoffs(game) == [[3, -1], [-2, 1]] and "a table for each player" in game.reading.notes

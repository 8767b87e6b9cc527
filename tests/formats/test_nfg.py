import pytest
from referee import fractions, table_of

from saddlepoint import SaddlepointError, load, solve

HEAD = 'NFG 1 R "A \\"game\\"" { "Ann" "Bob" }'


@pytest.mark.parametrize(
    "body",
    [
        "{ 2 3 }\n1 -1 4 -4 2 -2 5 -5 1/2 -0.5 0 0",
        '{ 2 3 } "a\ncomment" +1 -1 4 -4 2 -2 5e+0 -5 .5 -1/2 0 0',
        '{ { "1" "2" } { "" "" "" } } "" '
        '{ { "a" 1, -1 } { "" 2 -2 } {"" 1/2,-1/2} { "" 4 -4 } { "" 5 -5 } } 1 4 2 5 3 0',
    ],
)
def test_the_first_players_move_changes_fastest(body):
    game = load(f"{HEAD} {body}")
    assert table_of(game) == fractions("1 2 1/2; 4 5 0")
    assert (game.players, game.moves[1], game.reading.title) == (("Ann", "Bob"), ("1", "2", "3"), 'A "game"')


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{ 1 2 }\n1 -1 2", "line 2: expected 4 payoffs.*file ends"),
        ("{ 1 1 }\n1 -1\n2", "line 3: expected the end"),
        ("{ 1 1 }\n1 x", 'line 2.*found "x"'),
        ("{ 1 1 }\n1 1/0", "line 2.*divides by zero"),
        ("{ 0 1 }", "no strategies"),
        ("{ 1000000 1000000 } 1 -1", "limit"),
        ('{ 1 1 } { { "" 1 -1 } }\n2', "line 2: there is no outcome 2"),
        ('{ 1 1 } { { "" 1 -1 3 } } 1', "after 2 payoffs"),
        ('{ { "a } }', "quote"),
    ],
)
def test_refusals(body, message):
    with pytest.raises(SaddlepointError, match=message):
        load(f"{HEAD} {body}")


def test_three_players_load_but_do_not_solve():
    game = load('NFG 1 R "" { "A" "B" "C" } { 1 2 1 } 1 2 3 4 5 6')
    assert [table[0, 1, 0] for table in game.tables] == [4, 5, 6]
    with pytest.raises(SaddlepointError, match="3 players"):
        solve(game)

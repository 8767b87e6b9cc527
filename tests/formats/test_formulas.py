"""Games in formulas, and the formulas themselves."""

import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import saddlepoint as sp
from saddlepoint import SaddlepointError

EXAMPLES = Path(__file__).parents[2] / "examples"
SIGNAL = (EXAMPLES / "beer-quiche.txt").read_text()


def game(payoff, first="2, 3", second="5, 7", more=""):
    return f"Players: A, B\nA chooses a from {first}\nB chooses b from {second}\nA gets {payoff}\n{more}"


def pure(name, **settings):
    found = sp.equilibria(sp.load(EXAMPLES / f"{name}.txt", set=settings))
    return sorted(one.payoffs for one in found if one.pure)


def test_the_examples_have_the_textbook_answers():
    assert pure("cournot") == [(12, 20), (16, 16), (20, 12)]
    assert pure("stackelberg") == [(18, 9)]
    assert pure("bertrand") == [(0, 0), (Fraction(7, 2), Fraction(7, 2))]
    assert (pure("ultimatum"), pure("trust")) == ([(9, 1)], [(5, 0)])
    assert (pure("public-good"), pure("public-good", factor=4)) == ([(3, 3, 3)], [(12, 12, 12)])
    assert pure("all-pay-auction") == []
    assert sp.solve(EXAMPLES / "hotelling.txt").saddle_points == [("x = 0.5", "y = 0.5")]
    assert sp.solve(EXAMPLES / "monty-hall.txt").value == Fraction(2, 3)
    assert list(sp.equilibria(EXAMPLES / "first-price-auction.txt")[0].policy(0)) == [
        "after va = 2",
        "after va = 4",
    ]
    [found] = sp.equilibria(SIGNAL)
    assert found.policy(1)["after beer"] == {"duel": 0, "leave": 1} and found.payoffs[0] == Fraction(29, 10)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2a + b(a - 1) - 3 a b", -21),
        ("ab + 2ab", 30),
        ("-a^2 + 2^3^2 + a^-1 + b² + 2**a", 537.5),
        ("1/2 a + 1/2(a + b) + (ab)^2 + 10%", "523/5"),
        ("b/a/2 × 4 − 1 ÷ 2", 4.5),
        ("(a < b <= 5) + (a ≠ b) + (a ≥ 3) + (a == 2)", 3),
        ("1 if a = 3 else 2 if b = 7 else 3", 3),
        ("1 if a = 3, 2 if b = 7, 3 otherwise", 3),
        ("½a + ¾", 1.75),
        ("IF a < b THEN 4 OTHERWISE 5", 4),
        ("(not a = 3 and b = 5) + (0 or b)", 2),
        ("1/(a - 2) if a != 2 else 9", 9),
        ("a != 2 and 1/(a - 2) > 0", 0),
        ("min(a, b, 1) + MAX(a, b) + abs(a - b).", 9),
        ("10^30 a / 10^29 + (-1)^(10^20) + 0^0", 22),
    ],
)
def test_what_a_formula_is_worth(formula, value):
    assert sp.load(game(formula)).table[0, 0] == Fraction(value)


def random_formula(source, depth):
    """As text, and as a function of Fractions."""
    if not depth:
        number = source.choice([0, 1, 3, Fraction(1, 4), 10**9, 10**19])
        return source.choice(
            [("a", lambda a, b: a), ("b", lambda a, b: b), (f"({number})", lambda a, b: Fraction(number))]
        )
    (x, f), (y, g), (z, h) = (random_formula(source, source.randrange(depth)) for _ in range(3))
    return source.choice(
        [
            (f"({x} + {y})", lambda *p: f(*p) + g(*p)),
            (f"({x} - {y})", lambda *p: f(*p) - g(*p)),
            (f"({x} {y})", lambda *p: f(*p) * g(*p)),
            (f"({x} / {y})", lambda *p: f(*p) / g(*p)),
            (f"({x}^3)", lambda *p: f(*p) ** 3),
            (f"({x}^b)", lambda *p: f(*p) ** p[1]),
            (f"(max({x}, {y}))", lambda *p: max(f(*p), g(*p))),
            (f"({x} <= {y})", lambda *p: Fraction(f(*p) <= g(*p))),
            (f"({x} and {y})", lambda *p: Fraction(bool(f(*p) and g(*p)))),
            (f"({x} or {y})", lambda *p: Fraction(bool(f(*p) or g(*p)))),
            (f"({x} if {y} else {z})", lambda *p: f(*p) if g(*p) else h(*p)),
        ]
    )


def test_arrays_agree_with_fractions_one_at_a_time():
    source, rows, columns = random.Random(0), [Fraction(-1, 3), Fraction(0), Fraction(5, 2)], [-2, 0, 3]
    for _ in range(500):
        text, function = random_formula(source, 4)
        text = game(text, "-1/3, 0, 2.5", "-2, 0, 3")
        try:
            wanted = [function(a, Fraction(b)) for a, b in product(rows, columns)]
        except ZeroDivisionError:
            with pytest.raises(SaddlepointError, match="divides by zero"):
                sp.load(text)
        else:
            assert list(map(sp.load(text).table.__getitem__, product(range(3), repeat=2))) == wanted, text


def test_a_table_follows_the_order_of_the_players_and_averages_over_nature():
    text = """Players: A, B
        B chooses b from 1 to 3
        Nature chooses luck from 0 (1 - b/4), 4 (b/4)
        A chooses a from stay out, "go, now"
        B gets luck if a = stay out else -(a = "go, now")"""
    loaded = sp.load(text)
    assert loaded.moves == (("stay out", "go, now"), ("b = 1", "b = 2", "b = 3"))
    assert loaded.table.numerators.tolist() == [[-1, -2, -3], [1, 1, 1]]


def test_players_know_only_their_own_choices_and_what_they_see():
    text = """Players: A, B
        A chooses a from 0, 1
        B chooses b from 0, 1
        Everyone sees a + b
        A chooses c from go to work, stay
        B sees c
        B chooses d from 0 to b
        A gets a + d"""
    first, second = sp.load(text).views
    assert first[:3] == ["start", "after a = 0, a + b = 0", "after a = 0, a + b = 1"]
    assert (len(first), len(second), second[0]) == (5, 9, "choosing b")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (game("a + z"), r'line 4, "A gets a \+ >>z<<": "z" has no value.*Let z = 1'),
        (game("cots", more="Let cost = 1"), 'Did you mean "cost"'),
        (game("1/(b - a - 4)"), "line 4.*divides by zero when a = 3 and b = 7"),
        (game("a^(1/2)"), "no whole number"),
        (game("sqrt(a)"), "no function sqrt"),
        (game("1/2a"), r"Write a/\(2b\)"),
        (game("ab^2"), r"Write a \* b"),
        (game("(a + b"), "expected a closing bracket"),
        (game("1 if a = 1 or 2 else 0"), "a number is no condition"),
        (game("(a + b) mod 2"), "no remainders"),
        (game("P(Q) a", more="Let Q = a + b, P = 9 - Q"), "no function"),
        (game("a = b", "Heads, Tails", "heads, tails"), "not spelt alike"),
        (game("a", "0,5; 1,25"), "decimals with a point"),
        (game("a", more="B sees a b\nB chooses c from 1, 2"), "put commas between"),
        (game("v", more="Nature chooses v from 10 [0.9], 20 [0.1]"), "could hold a probability"),
        (
            game("a", more="Nature chooses v from x, y with probabilities 0.9, 0.1"),
            "could hold a probability",
        ),
        (game("a if b"), 'expected "else"'),
        (game("|a - b|"), r"write abs\(x\)"),
        (game("0,5 a"), "decimals with a point"),
        (game("__import__('os')"), "no function"),
        (game("9^9^9^9"), "line 4.*limit of 10,000 digits"),
        (game("(" * 40 + "a" + ")" * 40), "nests past the limit"),
        (game("a + " * 600 + "a"), "limit of 2,000 characters"),
        (game("x", more="Let x = y\nLet y = x"), "defined by itself"),
        (game("x0", more="".join(f"Let x{k} = x{k + 1} + x{k + 1}\n" for k in range(900))), "nest past"),
        (game("a", more="Let a = 1"), "line 2.*line 5 uses this name too"),
        (game("a", "0 to b"), "b is not chosen until line 3"),
        (game("a", second="0 to a"), "line 3.*other moves when a = 3 than when a = 2.*B sees"),
        (game("a", "[0, 1]"), "could be an interval"),
        (game("a", "0, 1, ..., 9"), "give one range"),
        (game("a", "0 to 5, pass"), "give one range"),
        (game("a", "1-9"), "single move"),
        (game("a", "9 to 1"), "range is empty"),
        (game("a", "1 to 9 by 0"), "above 0"),
        (game("a", "1, 2/2"), "listed twice"),
        (game("a", "1 to 10^5", "1 to 10^5"), "line 3.*limit of 50,000,000 cells"),
        (game("a", more="B sees a"), "line 5.*too late"),
        (game("a", more="A gets b"), "line 4 has this payoff already"),
        (game("a").replace("B chooses", "B choses"), 'line 3.*Did you mean "chooses"'),
        (game("a").replace("A, B", "A, B, C"), "no payoff for B and C"),
        (SIGNAL.replace("Receiver sees", "Reciever sees"), 'Did you mean "Receiver"'),
        (SIGNAL.replace("(meal = beer)", "(meal = bear)"), 'Did you mean "beer"'),
        (SIGNAL.replace("(meal = beer)", "(meal = strong)"), 'meal is never "strong". It is beer or quiche'),
        (
            SIGNAL.replace("(reply = leave) +", "reply +"),
            r"a word when .* Compare it, as in \(reply = leave\)",
        ),
        (SIGNAL.replace("9/10", "8/10"), "line 4.*add up to 9/10"),
        ("Players: A, B", "the game itself is missing"),
    ],
)
def test_errors_teach(text, message):
    with pytest.raises(SaddlepointError, match=message):
        sp.load(text)


def test_a_list_may_end_with_and():
    assert sp.load(game("b", "rock, paper and scissors")).moves[0] == ("rock", "paper", "scissors")


def test_a_huge_tree_is_refused_from_its_ranges(monkeypatch):
    monkeypatch.setattr("saddlepoint.formats.text.formulas._Builder._level", None)
    with pytest.raises(SaddlepointError, match=r"line 6.*limit of 20,000,000 nodes"):
        sp.load(game("a", "1 to 1000", "1 to n", "B sees a\nB chooses c from 1 to 1000\nLet n = 1000"))


def test_a_number_chooses_the_move_with_that_number(saddle):
    played = saddle("play", EXAMPLES / "stackelberg.txt", "--rounds", 1, typed="1\n4\n").out
    assert '"1" is not one of the moves' in played and "you played q1 = 4" in played
    assert sp.exploit(EXAMPLES / "hotelling.txt", "0.3").mix["x = 0.4"] == 1
    assert "1/5 (a = 0) + 1/5 (a = 1)" in saddle("solve", EXAMPLES / "all-pay-auction.txt").out

"""Which form a game's rules take, and what is refused."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import pytest

import saddlepoint as sp
from saddlepoint import Chance, Choice, End, SaddlepointError, Simultaneous, Transition
from saddlepoint.core.errors import LimitError
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.games.soccer import Soccer

DILEMMA = {"CC": (3, 3), "CD": (0, 5), "DC": (5, 0), "DD": (1, 1)}


@dataclass(frozen=True)
class Rules:
    """`turns` gets the state, and `moves` gets the position and the move."""

    turns: object = field(repr=False)
    moves: object = field(repr=False)
    at: object = ()

    def turn(self):
        return self.turns(self)

    def after(self, move):
        found = self.moves(self.at, move)
        if isinstance(found, Transition):
            return Transition(Rules(self.turns, self.moves, found.state), found.reward, found.discount)
        return Rules(self.turns, self.moves, found)


def recorded(at, move):
    return (*at, move)


def bidding(rounds=1, has_views=True, ending=lambda card: 4 * card):
    """Only the first player sees a card. Matching bids pay, and each round halves the rest."""

    def turn(state):
        if not state.at:
            return Chance({0: 1, 1: 1})
        if len(state.at) > rounds:
            return End(ending(state.at[0]))
        return Simultaneous((0, 1), (0, 1), (state.at, state.at[1:]) if has_views else None)

    def after(at, move):
        if not at:
            return (move,)
        return Transition((*at, move), (move[0] == move[1]) * (1 + at[0] * move[0]), Fraction(1, 2))

    return Rules(turn, after)


def bidding_by_choices(rounds):
    def turn(state):
        if not state.at:
            return Chance({0: 1, 1: 1})
        card, *bids = state.at
        if len(bids) < 2 * rounds:
            return Choice(1, (0, 1), tuple(bids[:-1])) if len(bids) % 2 else Choice(0, (0, 1), state.at)
        paid = [(a == b) * (1 + card * a) for a, b in zip(bids[::2], bids[1::2], strict=True)]
        return End(sum(Fraction(amount, 2**k) for k, amount in enumerate([*paid, 4 * card])))

    return Rules(turn, recorded)


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_hidden_card_makes_the_same_tree_as_two_choices_do(rounds):
    solution = sp.solve(bidding(rounds))
    assert solution.game.kind == "tree" and solution.value == sp.solve(bidding_by_choices(rounds)).value
    assert sum(solution.strategies[0]((1,)).values()) == 1


def test_such_a_tree_need_not_be_unrolled(monkeypatch):
    value = sp.solve(bidding_by_choices(4)).value
    monkeypatch.setenv("SADDLE_MAX_NODES", "900")
    solution = sp.solve(bidding(4))
    assert isinstance(solution.game, LazyTree) and solution.lower <= value <= solution.upper
    assert sp.verify(bidding(4), solution)


def test_pairs_are_discounted_and_rewards_are_paid_by_the_second_player():
    plain, [found] = (
        sp.solve(bidding(ending=lambda _: 0)).value,
        sp.equilibria(bidding(ending=lambda _: (2, 6))),
    )
    assert found.payoffs == (plain + 1, 3 - plain)


def test_a_fault_is_shown_with_the_users_own_moves():
    with pytest.raises(SaddlepointError, match=r"^after 0 > 0, 0: the rules raised ZeroDivisionError"):
        sp.load(bidding(ending=lambda card: 1 / card))


def test_a_turn_without_views_may_not_give_a_secret_away():
    def turn(state):
        later = [Chance({0: 1, 1: 1}), Choice(1, "ab", view="blind"), Simultaneous("xy", "xy"), End(0)]
        return later[len(state.at)]

    with pytest.raises(SaddlepointError, match=r'after 0 > a: a Simultaneous without views.*"blind".*views='):
        sp.load(Rules(turn, recorded))


@pytest.mark.parametrize("step", [lambda at: at, lambda at: Transition(at, 1, 0.5)])
def test_a_cycle_with_hidden_information_is_shown(step):
    def turn(state):
        return Choice(0, ("on",), view=state.at[1]) if state.at else Chance({"x": 1, "y": 1})

    game = Rules(turn, lambda at, move: step((at[0], (at[1] + 1) % 3)) if at else (move, 0))
    with pytest.raises(
        SaddlepointError, match=r"^the state after x comes back after on > on > on, and .* hides"
    ):
        sp.load(game)


def dilemma(rounds):
    def turn(state):
        return End(state.at[1:]) if state.at[0] == rounds else Simultaneous("CD", "CD")

    def after(at, move):
        first, second = DILEMMA["".join(move)]
        return at[0] + 1, at[1] + first, at[2] + second

    return Rules(turn, after, (0, 0, 0))


@pytest.mark.parametrize("rounds", [2, 3])
def test_a_repeated_dilemma_ends_in_defection(rounds):
    found = sp.equilibria(dilemma(rounds))
    assert found[0].payoffs == (rounds, rounds) and found[0].subgame_perfect
    assert sp.verify(dilemma(rounds), found)
    with pytest.raises(SaddlepointError, match="not zero-sum or constant-sum"):
        sp.solve(dilemma(rounds))


def test_constant_sum_rules_are_solved_though_lines_of_play_merge():
    def turn(state):
        played, won = state.at
        return End((1, 0) if won >= 2 else (0, 1)) if played == 4 else Simultaneous("HT", "HT")

    solution = sp.solve(Rules(turn, lambda at, move: (at[0] + 1, at[1] + (move[0] == move[1])), (0, 0)))
    assert (solution.value, solution.game.total) == (Fraction(11, 16), 1)


def test_a_cycle_needs_zero_sum_payoffs():
    game = Rules(
        lambda s: End((1, 0)) if s.at else Simultaneous("HT", "HT"), lambda _, m: m[0] == m[1], False
    )
    with pytest.raises(
        SaddlepointError, match=r"at the start comes back after H, T.*just the first player's"
    ):
        sp.load(game)


@pytest.mark.parametrize("moves", [(1,), (1, -1)])
def test_a_first_recurrence_may_lie_beyond_the_limit_on_depth(moves):
    game = sp.load(Rules(lambda _: Chance(dict.fromkeys(moves, 1)), lambda at, move: (at + move) % 50_000, 0))
    assert (game.kind, len(game.movers)) == ("stochastic", 50_000)


@pytest.mark.parametrize("after", [recorded, lambda at, move: Transition((*at, move), 1, 0.5)])
def test_states_that_grow_for_ever_are_refused_before_they_fill_the_memory(after, monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_DEPTH", "1500")
    with pytest.raises(SaddlepointError, match=r"may never end.*SADDLE_MAX_DEPTH"):
        sp.load(Rules(lambda state: Choice(0, "ab", view=state), after))


@pytest.mark.parametrize("hides", [False, True])
@pytest.mark.parametrize("what", ["Simultaneous", "Transition"])
def test_a_lazy_walk_explains_what_it_meets_too_late(what, hides):
    def turn(state):
        if len(state.at) == 1 and what == "Simultaneous":
            return Simultaneous("ab", "ab")
        return End(0) if len(state.at) == 2 else Choice(0, "ab", view=state)

    opening = Rules(turn, lambda at, m: Transition((*at, m), 1) if at and what == "Transition" else (*at, m))
    game = LazyTree(("First", "Second"), opening, Fraction(0), 10**12, hides)
    with pytest.raises(
        SaddlepointError, match=rf"before a {what} turned up here.*return Transition\(state\)"
    ):
        sp.solve(game)


def test_forgetting_suggests_a_simultaneous_turn_only_where_a_move_is_pending():
    def in_turn(state):
        played, pending = state.at
        return End(0) if played == 2 else Choice(len(pending), "HT", view=played)

    with pytest.raises(SaddlepointError, match=r"imperfect recall.*return Simultaneous\("):
        sp.solve(Rules(in_turn, lambda at, move: (at[0] + 1, "") if at[1] else (at[0], move), (0, "")))
    with pytest.raises(
        SaddlepointError, match=r"view\. If nothing is hidden, not even a move made at the same"
    ):
        sp.solve(Rules(lambda s: End(0) if len(s.at) == 2 else Choice(0, "LR", len(s.at)), recorded))


@pytest.mark.filterwarnings("ignore:OpenSpiel refuses")
def test_an_acyclic_game_converts_and_has_equilibria(saddle):
    def after(at, move):
        return Transition(at + 1, [[3, -1], [-2, 1]][move[0]][move[1]], Fraction(1, 2))

    game = sp.load(Rules(lambda s: End(0) if s.at == 2 else Simultaneous((0, 1), (0, 1)), after, 0))
    assert game.kind == "stochastic"
    for name in ("twice.efg", "twice.nfg", "twice.csv"):
        sp.save(game, name)
        assert sp.solve(name).value == Fraction(3, 14)
    found = sp.equilibria(game)
    assert found[0].payoffs[0] == Fraction(3, 14) and sp.verify(game, found)
    assert "First" in saddle("equilibria", "gops:cards=2").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("convert pig:goal=3 pig.efg", "comes back after"),
        ("convert soccer soccer.nfg", "comes back after"),
        ("equilibria pig:goal=3", "use `saddle solve`"),
        ("convert gops:cards=5 gops.efg", "as a tree, the game is past the limit"),
        ("plan pig:goal=3", "is for matrix games"),
        ("solve pig:goal=3 --all", "is for matrix games"),
    ],
)
def test_what_needs_a_tree_or_a_table_says_so(saddle, words, message, monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_NODES", "100000")
    assert message in saddle(*words.split(), status=2).err


@pytest.mark.parametrize(
    ("squares", "moves", "order", "then", "reward"),
    [
        (((2, 3), (2, 2)), ("W", "stand"), "A first", Soccer(((2, 3), (2, 2)), 1), 0),
        (((2, 3), (2, 2)), ("W", "N"), "B first", Soccer(((2, 2), (1, 2)), 0), 0),
        (((2, 3), (2, 2)), ("W", "E"), "A first", Soccer(((2, 3), (2, 2)), 0), 0),
        (((1, 1), (2, 5)), ("W", "E"), "A first", Soccer(((1, 1), (2, 5)), 0), 0),
        (((3, 1), (2, 5)), ("W", "E"), "B first", Soccer(), 1),
    ],
)
def test_the_rules_of_soccer(squares, moves, order, then, reward):
    assert Soccer(squares, 0).after(moves).after(order) == Transition(then, reward, Fraction(9, 10))


def test_soccer_is_fair_and_needs_mixed_strategies():
    solution = sp.solve("soccer")
    assert solution.lower <= 0 <= solution.upper and len(solution.game.views[0]) == 20 * 19 * 2
    assert any(max(mix) < 0.9 * sum(mix) for mix in solution.strategies[0].weights)


class Attack(NamedTuple):
    lives: int = 1

    def turn(self):
        return Choice(0, ("x", "y"), view=self)

    def after(self, move):
        return Transition(Defend(), int(move == "x"), 0.5)


class Defend(NamedTuple):
    lives: int = 1

    def turn(self):
        return Choice(0, ("x", "y"), view=self)

    def after(self, move):
        return Transition(Attack(), int(move == "y"), 0.5)


def test_equal_states_of_two_classes_keep_their_own_moves():
    solution = sp.solve(Attack())
    first = solution.strategies[0]
    assert (first(Attack())["x"], first(Defend())["y"]) == (1, 1)
    assert sp.evaluate(Attack(), lambda view, moves: first(view), "uniform").mean == 2
    assert sp.evaluate(Attack(), solution.policy(0), "uniform").mean == 2


def test_a_policy_keyed_by_equal_states_of_two_classes_is_refused():
    with pytest.raises(SaddlepointError, match="cannot tell Attack"):
        sp.evaluate(Attack(), {Attack(): {"x": 1}, Defend(): {"y": 1}}, "uniform")


def counting(horizon):
    return Rules(
        lambda state: End(0) if state.at == horizon else Simultaneous("ab", "ab"),
        lambda at, move: Transition(at + 1, int(move[0] == move[1]), Fraction(1, 2)),
        0,
    )


def test_counting_the_moves_for_ever_is_refused_early(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_STOCHASTIC_DEPTH", "50")
    with pytest.raises(LimitError, match=r"no count of its moves.*SADDLE_MAX_STOCHASTIC_DEPTH"):
        sp.load(counting(None))
    assert sp.solve(counting(50)).value == 1 - Fraction(1, 2**50)


def test_a_time_limit_stops_the_reading_of_a_large_game_only(monkeypatch):
    found = sp.solve(counting(5), time_limit=0)
    assert found.lower <= Fraction(31, 32) <= found.upper
    monkeypatch.setattr("saddlepoint.rules.supervision._ALWAYS_READ", 0)
    monkeypatch.setattr("saddlepoint.rules.supervision._CHECK_EVERY", 1)
    with pytest.raises(LimitError, match="time ran out after"):
        sp.solve(counting(5), time_limit=0)


def test_a_simultaneous_turn_behind_a_large_plain_part_is_found_in_time(monkeypatch):
    def turn(state):
        if state.at == "short":
            return Simultaneous("ab", "ab")
        return End(0) if state.at == "over" or sum(state.at) == 200 else Choice(0, (0, 1), view=state)

    def after(at, move):
        return (
            "over" if at == "short" else (at[0] + move, at[1] + 1 - move) if at else ((0, 0), "short")[move]
        )

    monkeypatch.setenv("SADDLE_MAX_STATES", "15000")
    assert sp.load(Rules(turn, after)).kind == "stochastic"

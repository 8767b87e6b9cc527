"""The engine over public trees, beside the general solver."""

from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pytest

import saddlepoint as sp
from saddlepoint.core.errors import ProofError
from saddlepoint.holdem import spots
from saddlepoint.holdem.cards import DECK, read_cards, read_range
from saddlepoint.holdem.pipeline import solve_public
from saddlepoint.holdem.public_game import DEAL, FOLD, SHOWDOWN, Boards, PublicGame, Turn, streets_of
from saddlepoint.holdem.strength import strengths


def limit_poker(ranks, sizes, most_bets):
    """Each hand's second card is a dummy, which blocks nothing else."""

    def turn(state):
        street, stakes, line = state
        mover, later = len(line) % 2, street + 1 < len(sizes)
        if line.endswith("f"):
            return Turn(FOLD, (stakes[0] * mover, stakes[1] * (1 - mover)))
        if len(line) > 1 and line.endswith("c"):
            return Turn(DEAL if later else SHOWDOWN, stakes, [("", (street + 1, stakes, ""))] * later)
        top = max(stakes)
        raised = (top, top + sizes[street]) if mover else (top + sizes[street], top)
        moves = {"c": (top, top)} | ({"f": stakes} if "b" in line else {})
        moves |= {"b": raised} if line.count("b") < most_bets else {}
        return Turn(mover, stakes, [(move, (street, after, line + move)) for move, after in moves.items()])

    cards, ranks, zero = np.arange(len(ranks)), np.array(ranks), np.zeros(1, int)
    boards, powers = [Boards(np.zeros((1, 0), int), 1.0, zero, zero)], [ranks]
    if len(sizes) > 1:
        boards.append(Boards(cards[:, None], 1 / (len(cards) - 2), cards, cards * 0))
        powers = [np.unique(ranks + 9 * (ranks == rank), return_inverse=True)[1] for rank in ranks]
    betting = streets_of((0, (Fraction(1), Fraction(1)), ""), turn)
    hands = np.stack([cards + 10, cards], axis=1)
    return PublicGame(hands, np.ones((2, len(cards))), betting, boards, cards[None], np.array(powers))


@pytest.mark.parametrize(
    ("name", "rules"), [("kuhn", ([0, 1, 2], [1], 1)), ("leduc", ([0, 0, 1, 1, 2, 2], [2, 4], 2))]
)
def test_small_pokers_have_the_general_solvers_values(name, rules):
    found = solve_public(limit_poker(*rules), gap := Fraction(1, 2000))
    assert found.lower <= sp.solve(name).value <= found.upper <= found.lower + gap


class Plain(NamedTuple):
    """A pot of 100, stacks of 150, bets of 50 and all-in raises, with no vector or symmetry."""

    board: tuple
    ranges: tuple
    hands: tuple = ()
    past: tuple = ()
    line: str = ""
    stakes: tuple = (50, 50)

    def turn(self):
        if not self.hands:
            first, second = map(read_range, self.ranges)
            pairs = [
                (a, b) for a in first for b in second if len({*a, *b, *self.board}) == 4 + len(self.board)
            ]
            return sp.Chance({(a, b): Fraction(first[a] * second[b]) for a, b in pairs})
        mover = len(self.line) % 2
        if self.line.endswith("f"):
            return sp.End(-self.stakes[0] if mover else self.stakes[1])
        if (len(self.line) > 1 and self.line.endswith("c")) or min(self.stakes) == 200:
            if len(self.board) < 5:
                return sp.Chance(dict.fromkeys(set(DECK) - {*self.board, *self.hands[0], *self.hands[1]}, 1))
            first, second = (strengths([np.array(card) for card in self.board + hand]) for hand in self.hands)
            return sp.End(int(np.sign(first - second)) * self.stakes[0])
        moves = "cb" if len(set(self.stakes)) == 1 else "fc" if max(self.stakes) == 200 else "fca"
        return sp.Choice(mover, list(moves), view=(self.hands[mover], self.board, self.past, self.line))

    def after(self, move):
        if not self.hands:
            return self._replace(hands=move)
        if isinstance(move, int):
            return self._replace(board=(*self.board, move), past=self.line, line="")
        stakes, top = list(self.stakes), max(self.stakes)
        mover = len(self.line) % 2
        stakes[mover] = {"c": top, "b": 2 * top, "a": 200}.get(move, self.stakes[mover])
        return self._replace(line=self.line + move, stakes=tuple(stakes))


@pytest.mark.parametrize(
    ("board", "ranges"),
    [
        ("Ks9d6h4c2s", ("AKs,QJs:0.5,99,53s", "KQs,AKs:0.25,TT")),
        ("Ks9s6s4s", ("AsAh,AsAd,AsAc,7h7d,7h7c,7d7c", "QsQh,QsQd,QsQc,9h9d,9h9c,9d9c")),
    ],
)
def test_small_ranges_have_the_general_solvers_values(board, ranges):
    spot = sp.poker(board, *ranges, stack=150, bets="50%", tolerance=0.02)
    general = sp.solve(Plain(tuple(read_cards(board)), ranges), tolerance=0.005)
    assert spot.lower <= general.upper and general.lower <= spot.upper <= spot.lower + Fraction("0.02")


def test_the_symmetry_of_suits_saves_work_and_keeps_the_value(monkeypatch):
    def solved():
        return sp.poker("Ks9s6s", "AA,87s", "KK,AQs", stack=100, bets="all-in", tolerance=0.3)

    reduced, every = solved(), spots._symmetries
    monkeypatch.setattr(spots, "_symmetries", lambda *given: [part[:1] for part in every(*given)])
    whole = solved()
    assert len(reduced.play.game.strengths) * 3 < len(whole.play.game.strengths) == 49 * 48
    assert reduced.lower <= whole.upper and whole.lower <= reduced.upper
    line = "check, check, Jh, check, check, 5d"
    assert reduced.at(line).hands["8h7h"].equity == pytest.approx(
        whole.at(line).hands["8h7h"].equity, abs=0.01
    )


def test_the_proof_sees_a_spoilt_strategy():
    spot = sp.poker("Ks9d6h4c2s", "22+", "A2s+")
    [amounts] = spot.play.amounts
    amounts[:] = 1
    lower, upper = spot.play.bounds()
    assert lower < spot.lower - 5 and upper > spot.upper + 5
    amounts[0, 1, 0] = np.nan
    with pytest.raises(ProofError):
        spot.play.bounds()


def test_hands_rank_in_the_usual_order():
    rising = """9s7d5h4c2s3dJh AsQd9h7c5s3d2h 2s2dAhKcQs9d7h AsAd9h7c5s3d2h AsAdKhKcQsQd2h 2s2d2hKcQs9d7h
        As2d3h4c5s9dKh 6s2d3h4c5sAdAh AsKdQhJcTs9d2h 7s5s4s3s2sAd6h As9s4s3s2s7dKh 2s2d2h3c3sAdKh
        3s3d3h2c2s2dAh 3s3d3hAcAs2d2h 2s2d2h2c3s3d3h 2s2d2h2cAs3d4h As2s3s4s5s6dKs AsKsQsJsTs2d2h"""
    scores = strengths(list(np.array(list(map(read_cards, rising.split()))).T))
    assert (np.diff(scores) > 0).all()


def test_seven_cards_are_worth_their_best_five():
    cards = np.random.default_rng(1).permuted(np.tile(DECK, (20_000, 1)), axis=1).T[:7]
    assert (strengths(list(cards)) == np.max([strengths(five) for five in combinations(cards, 5)], 0)).all()

"""The computer's replies in a tree that is not unrolled, refereed by following every play."""

import json
from dataclasses import dataclass, replace
from fractions import Fraction

import pytest
from lazy_games import Hidden, Open, lazy

import saddlepoint as sp
from saddlepoint import Chance, Choice, End
from saddlepoint.api.solving import solution_data
from saddlepoint.api.strategies import lazy_agent
from saddlepoint.extensive.lazy import replies
from saddlepoint.games.liars_dice import LiarsDice
from saddlepoint.games.tic_tac_toe import TicTacToe
from saddlepoint.rules.graph import END

SEEDS = 4


def replies_by_line(game, player, given="optimal"):
    """The state and the mix at each of the computer's turns, by the moves that lead there."""
    walk, found = game.positions(), {}
    agent, waiting = lazy_agent(game, walk, player, given, lambda: sp.solve(game)), [(walk.start, ())]
    while waiting:
        place, line = waiting.pop()
        mover, entry = walk.turn(place)
        weights = agent[entry] if mover == player else [mover != END] * len(place[2])
        mix = {move: Fraction(one, sum(weights)) for move, one in zip(place[2], weights, strict=True) if one}
        if mover == player:
            found[line] = place[0], mix
        waiting += [(walk.after(place, place[2].index(move)), (*line, move)) for move in mix]
    return found


def own_payoff(end, player):
    return end.payoff[player] if isinstance(end.payoff, tuple) else end.payoff * (1 - 2 * player)


def worst_case(histories, player, found):
    """The least that the computer can expect from these states, lines and odds."""
    total, sets = 0, {}
    while histories:
        state, line, odds = histories.pop()
        if isinstance(turn := state.turn(), End):
            total += odds * own_payoff(turn, player)
        elif isinstance(turn, Choice) and turn.player != player:
            sets.setdefault((turn.view, tuple(turn.moves)), []).append((state, line, odds))
        else:
            mix = turn.weights if isinstance(turn, Chance) else found[line][1]
            shares = {move: Fraction(one) / sum(mix.values()) for move, one in mix.items() if one}
            histories += [(state.after(move), (*line, move), odds * one) for move, one in shares.items()]
    for (_, moves), members in sets.items():
        onward = ([(one.after(move), (*line, move), odds) for one, line, odds in members] for move in moves)
        total += min(worst_case(below, player, found) for below in onward)
    return total


def payoffs(state, player):
    if isinstance(turn := state.turn(), End):
        return {own_payoff(turn, player)}
    moves = [move for move, one in turn.weights.items() if one] if isinstance(turn, Chance) else turn.moves
    return set().union(*(payoffs(state.after(move), player) for move in moves))


def blunders(found, player):
    """The views with a move that pays no more than another in any history, and less in some."""
    sets = {}
    for state, mix in found.values():
        states, played = sets.setdefault(state.turn().view, (set(), set()))
        states.add(state)
        played.update(mix)
    for view, (states, played) in sets.items():
        moves = next(iter(states)).turn().moves
        ends = {move: [payoffs(state.after(move), player) for state in states] for move in moves}
        for pairs in (list(zip(ends[a], ends[b], strict=True)) for a in played for b in moves):
            if all(max(a) <= min(b) for a, b in pairs) and any(min(a) < max(b) for a, b in pairs):
                yield view


@pytest.mark.parametrize("effort", [4, 30, 10_000])
@pytest.mark.parametrize("rules", [Hidden, Open])
def test_replies_keep_the_guarantee_and_do_not_peek(rules, effort, monkeypatch):
    monkeypatch.setattr(replies, "_MOST_SEARCHED", effort)
    monkeypatch.setattr(replies, "_MOST_FORESEEN", effort)
    for seed in range(SEEDS):
        game = replace(lazy(rules(seed)), hides=False) if seed % 3 else lazy(rules(seed))
        value = sp.solve(game).value
        for player, promised in enumerate((value, game.total - value)):
            found, by_view = replies_by_line(game, player), {}
            assert worst_case([(game.opening, (), 1)], player, found) == promised
            for state, mix in found.values() if rules is Hidden else ():
                assert by_view.setdefault(state.turn().view, mix) == mix


@pytest.mark.parametrize(
    "opening",
    [
        *map(Hidden, (*range(SEEDS), 62)),
        *map(Open, (*range(SEEDS), 96, 99, 103, 128)),
        LiarsDice(3),
        LiarsDice(2, 2),
    ],
    ids=str,
)
def test_no_reply_is_sure_to_be_worse_than_another(opening):
    for player in (0, 1):
        assert not list(blunders(replies_by_line(lazy(opening), player), player))


@pytest.mark.parametrize("effort", [100, 12_000])
def test_a_stored_solution_takes_a_win_in_one(effort, tmp_path, monkeypatch):
    monkeypatch.setattr(replies, "_MOST_SEARCHED", effort)
    game, path = lazy(TicTacToe()), tmp_path / "solution.json"
    path.write_text(json.dumps(solution_data(sp.solve(game))))
    for state, mix in replies_by_line(game, 1, path).values():
        wins = {move for move in state.turn().moves if state.after(move).turn() == End(-1)}
        assert not wins or mix.keys() <= wins


@dataclass(frozen=True)
class Gift:
    """After the first player's gift, the second can settle for a draw or take more."""

    line: str = ""
    is_faulty: bool = False

    def turn(self):
        if self.line in ("", "g"):
            return Choice(len(self.line), "st" if self.line else "dg", self)
        return End(1 // 0 if self.is_faulty and self.line == "gt" else -(self.line == "gt"))

    def after(self, move):
        return replace(self, line=self.line + move)


def test_a_solution_takes_a_gift_but_a_policy_is_played_as_given():
    solution = sp.solve(game := lazy(Gift()))
    for given, move in ("optimal", "t"), (solution, "t"), ({Gift("g"): {"s": 1}}, "s"):
        assert replies_by_line(game, 1, given)["g",][1] == {move: 1}


def test_a_fault_beyond_the_proof_leaves_the_proved_move():
    game = replace(lazy(Gift()), opening=Gift(is_faulty=True))
    assert replies_by_line(game, 1)["g",][1] == {"s": 1}


def test_the_other_players_strategy_is_refused():
    solution = sp.solve(lazy(Gift()))
    with pytest.raises(sp.SaddlepointError, match="other player"):
        sp.evaluate(solution, *solution.strategies[::-1], games=3)


def test_the_listed_strategy_takes_a_win_in_one():
    strategy = sp.solve(lazy(TicTacToe())).strategies[1]
    for state, _ in replies_by_line(lazy(TicTacToe()), 1, strategy).values():
        wins = {move for move in state.turn().moves if state.after(move).turn() == End(-1)}
        assert not wins or sum(map(strategy(state.turn().view).get, wins)) == 1

import json
import math
import random
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import pytest

import saddlepoint as sp
from saddlepoint import Chance, Choice, End, SaddlepointError
from saddlepoint.core.errors import LimitError, ScopeError
from saddlepoint.core.numbers import whole_weights
from saddlepoint.extensive.equilibrium_proof import assess
from saddlepoint.extensive.normal_form import normal_form, pure_strategies, strategy_count
from saddlepoint.extensive.solvers import lemke, nash
from saddlepoint.results.equilibria import Equilibria
from saddlepoint.runtime.anytime import Interrupted
from saddlepoint.strategic import equilibrium_proof as table_proof


@dataclass(frozen=True)
class Written:
    """A leaf is a pair of payoffs, and any other node is `[player, view, {move: node}]`."""

    text: str

    def turn(self):
        node = json.loads(self.text)
        return End(tuple(node)) if len(node) == 2 else Choice(node[0], tuple(node[2]), view=node[1])

    def after(self, move):
        return Written(json.dumps(json.loads(self.text)[2][move]))


def written(node):
    return Written(json.dumps(node))


def at_once(name, rows):
    return [
        0,
        name,
        {a: [1, name, dict(zip("LR", row, strict=True))] for a, row in zip("TB", rows, strict=True)},
    ]


def efg(tmp_path, players, body):
    names = " ".join(f'"P{k}"' for k in range(players))
    (path := tmp_path / "game.efg").write_text(f'EFG 2 R "" {{ {names} }} {body}')
    return path


def raked(name):
    game = sp.load(name)
    outcomes = [tuple(min(pay, pay * Fraction(9, 10)) for pay in outcome) for outcome in game.outcomes]
    return replace(game, outcomes=outcomes)


def summary(found):
    return [(one.payoffs, one.subgame_perfect) for one in found]


@dataclass(frozen=True)
class Ending:
    payoff: object

    def turn(self):
        return End(self.payoff)

    def after(self, move):
        raise AssertionError(move)


def test_end_takes_a_payoff_for_each_player():
    assert sp.equilibria(Ending((0.1, "2/3")))[0].payoffs == (Fraction(1, 10), Fraction(2, 3))
    assert sp.equilibria(Ending(3))[0].payoffs == (3, -3)
    assert sp.solve(written([0, "", {"a": [3, 7], "b": [6, 4]}])).value == 6
    with pytest.raises(ScopeError, match="constant-sum"):
        sp.solve("entry")


@pytest.mark.parametrize(
    ("payoff", "cause"),
    [((), "0 payoffs"), ((1, "x"), "not a finite"), (((1, 2), 3), "not a finite")],
)
def test_a_bad_pair_is_refused(payoff, cause):
    with pytest.raises(SaddlepointError, match=f"End takes .*{cause}"):
        sp.load(Ending(payoff))


def test_the_threat_to_fight_entry_is_empty():
    found = sp.equilibria("entry", all=True)
    assert summary(found) == [((2, 2), True), ((0, 4), False), ((0, 4), False)]
    assert found[2].strategies[1]("after entry") == {"share": Fraction(1, 3), "fight": Fraction(2, 3)}
    assert (found.complete, found.components, found.nash_subsets) == (True, [[0], [1, 2]], [[0], [1, 2]])
    text = " ".join(sp.explain(found).text.split())
    assert "Step 1, after in. Incumbent gets the most, 2, from share" in text
    assert "Incumbent would get -1 in the subgame, but a best response, with share, gets 2." in text


@pytest.mark.parametrize("turns", [1, 4, 3000])
def test_the_centipede_stops_at_once(turns):
    [found] = sp.equilibria(f"centipede:turns={turns}")
    assert (found.payoffs, found.subgame_perfect, found.pure) == ((4, 1), True, True)


@pytest.mark.parametrize(("game", "value"), [("kuhn", Fraction(-1, 18)), ("nim", 1), ("tic-tac-toe", 0)])
def test_a_zero_sum_tree_gets_its_value(game, value):
    assert summary(sp.equilibria(game)) == [((value, -value), True)]


def test_a_ruled_out_subgame_is_filled_in_to_be_subgame_perfect():
    """Staying out is subgame perfect with two of the three equilibria of the battle of the sexes."""
    sexes = at_once("sexes", [[[3, 1], [0, 0]], [[0, 0], [1, 3]]])
    found = sp.equilibria(written([0, "start", {"out": [2, 2], "in": sexes}]), all=True)
    perfect = {(one.payoffs, one.strategies[1]("sexes")["L"]) for one in found if one.subgame_perfect}
    assert perfect >= {((3, 1), 1), ((2, 2), 0)}
    assert [one.strategies[1]("sexes")["L"] for one in found if not one.subgame_perfect] == [Fraction(2, 3)]


def test_a_subgame_perfect_equilibrium_inside_a_continuum_joins_it():
    pennies = at_once("pennies", [[[1, 0], [0, 1]], [[0, 1], [1, 0]]])
    found = sp.equilibria(written([0, "start", {"out": [2, 2], "in": pennies}]), all=True)
    assert [one.subgame_perfect for one in found] == [True, False, False]
    assert found.components == found.nash_subsets == [[0, 1, 2]]
    assert "not extreme" in found.notes[0]


def test_poker_with_a_rake_is_solved_by_floats_or_without_them(monkeypatch):
    game, wanted = raked("kuhn"), (Fraction(-23, 210), Fraction(-1, 290))
    found = sp.equilibria(game)
    assert summary(found) == [(wanted, True)]
    mixes = [
        whole_weights(
            math.prod(own.mix(k)[own.information_sets[k].moves[m]] for (k, _), m in one.items())
            for one in side
        )
        for own, side in zip(found[0].strategies, pure_strategies(game), strict=True)
    ]
    in_table = table_proof.assess(normal_form(game), [[mix] for mix in mixes])
    assert (in_table.payoffs, in_table.regret) == (wanted, 0)
    monkeypatch.setattr(lemke, "_FLOATS_FROM", 0)
    with monkeypatch.context() as patch:
        patch.setattr(lemke, "_exact_basis", None)
        assert sp.equilibria(game)[0].exact
    monkeypatch.setattr(lemke, "_float_basis", lambda path, _: None)
    assert sp.equilibria(game)[0].exact


def test_a_large_constant_does_not_defeat_the_floats(monkeypatch):
    game = raked("goofspiel:cards=4")
    shifted = replace(game, outcomes=[tuple(pay + 10**20 for pay in outcome) for outcome in game.outcomes])
    monkeypatch.setattr(lemke, "_FLOATS_FROM", 0)
    monkeypatch.setattr(lemke, "_TIES", lemke._TIES[:1])
    monkeypatch.setattr(lemke, "_exact_basis", None)
    assert sp.equilibria(shifted)[0].profile == sp.equilibria(game)[0].profile


def test_three_players_with_only_an_irrational_equilibrium(tmp_path):
    """The equilibrium of the subgame has a square root in it."""
    cells = iter(["3 0 2", "1 0 0", "0 2 0", "0 1 0", "0 1 0", "0 3 0", "1 0 0", "2 0 3"])
    body = 'p "" 1 9 "" { "out" "in" } 0 t "" 99 "" { 0 0 0 } p "" 1 1 "" { "a" "b" } 0 '
    for k in range(8):
        body += 'p "" 2 1 "" { "a" "b" } 0 ' * (k % 4 == 0) + 'p "" 3 1 "" { "a" "b" } 0 ' * (k % 2 == 0)
        body += f't "" {k + 1} "" {{ {next(cells)} }} '
    found = sp.equilibria(path := efg(tmp_path, 3, body))
    assert 0 < found[0].regret < Fraction(3, 10**9)
    assert found[0].subgame_perfect is None
    assert float(found[0].strategies[1]("set 1")["a"]) == pytest.approx((math.sqrt(601) - 13) / 24)
    assert len(sp.equilibria(path, all=True)) == 1
    sp.save(found, tmp_path / "found.json")
    assert sp.verify(path, tmp_path / "found.json")


def test_a_lone_player_who_cannot_see_chance(tmp_path):
    guess = 'p "" 1 1 "" {{ "h" "t" }} 0 t "" {} "" {{ {} }} t "" {} "" {{ {} }} '
    body = 'c "" 1 "" { "h" 1/4 "t" 3/4 } 0 ' + guess.format(1, 8, 2, 0) + guess.format(3, 0, 4, 4)
    assert summary(sp.equilibria(efg(tmp_path, 1, body), all=True)) == [((3,), True)]


@pytest.mark.parametrize(
    "options", [{}, {"all": True}, {"concept": "correlated"}, {"concept": "stackelberg"}]
)
def test_imperfect_recall_is_refused(tmp_path, options):
    driver = 'p "" 1 1 "" { "exit" "on" } 0 t "" 0 p "" 1 1 0 t "" 1 "" { 4 0 } t "" 2 "" { 1 1 }'
    with pytest.raises(ScopeError, match="imperfect recall"):
        sp.equilibria(efg(tmp_path, 2, driver), **options)


def test_large_games_are_refused_with_their_counts(monkeypatch):
    with pytest.raises(LimitError, match=r"have [\d.e+]+ and [\d.e+]+ pure strategies.*`one`"):
        sp.equilibria("leduc", all=True)
    monkeypatch.setenv("SADDLE_MAX_LEMKE_SEQUENCES", "20")
    with pytest.raises(LimitError, match="24 such moves"):
        sp.equilibria(raked("kuhn"))


def test_the_incumbent_gains_by_committing_to_fight():
    assert sp.equilibria("entry", concept="stackelberg", leader="second")[0].payoffs == (0, 4)
    assert sp.equilibria("entry", concept="stackelberg")[0].payoffs == (2, 2)


def test_a_threat_that_depends_on_history_is_not_passed_off_as_a_strategy(tmp_path):
    """Both moves lead to one position, where the judge might reward one of them and punish the other."""
    shared = [1, "judge", {"reward": [2, 1], "punish": [0, 1], "quit": [1, 0]}]
    game = written([0, "start", {"a": shared, "b": shared}])
    found = sp.equilibria(game, all=True)
    assert not found.complete
    assert "how a position arose" in found.notes[-1]
    sp.save(sp.load(game), tmp_path / "game.efg")
    assert sp.equilibria(tmp_path / "game.efg", all=True).complete


@pytest.mark.parametrize(
    "options", [{}, {"all": True}, {"concept": "correlated"}, {"concept": "stackelberg"}]
)
@pytest.mark.parametrize("game", ["entry", "centipede", "kuhn"])
def test_every_result_is_stored_explained_and_drawn(game, options, tmp_path):
    found = sp.equilibria(game, **options)
    sp.save(found, tmp_path / "found.json")
    assert sp.verify(game, tmp_path / "found.json")
    assert "The answer" in sp.explain(found).text
    assert "Path of play" in [text.get_text() for text in sp.plot(found).legends[0].texts]


def test_the_plot_marks_only_the_moves_that_are_made():
    [axes] = sp.plot(sp.equilibria("centipede")).axes
    assert [text.get_text() for text in axes.texts if text.get_weight() == "bold"] == ["(4, 1)"]
    assert len(sp.plot(sp.equilibria("nim")).axes) == 2


def test_the_handout_draws_a_small_tree():
    picture = sp.explain(sp.equilibria("entry")).latex.partition(r"\begin{picture}")[2].partition(r"\end{")[0]
    assert all(text in picture for text in ("Path of play", "fight", "(0, 4)", "Incumbent"))
    assert picture.count("{1.6pt}") == 5  # two moves of two strokes each, and the legend
    assert r"\begin{picture}" not in sp.explain(sp.equilibria("kuhn")).latex


def test_a_false_claim_to_be_subgame_perfect_is_caught(tmp_path):
    sp.save(sp.equilibria("entry", all=True), path := tmp_path / "found.json")
    data = json.loads(path.read_text())
    data["equilibria"][1]["subgame_perfect"] = True
    path.write_text(json.dumps(data))
    assert sp.verify("entry", path).problems == ("Equilibrium 2: it is not subgame perfect.",)


def test_an_interrupted_list_is_given_as_behaviour_strategies(monkeypatch):
    def interrupted(table):
        found = sp.equilibria(table)
        raise Interrupted(Equilibria(table, [one for one in found if one.pure]))

    monkeypatch.setattr(nash, "table_equilibria", interrupted)
    with pytest.raises(Interrupted) as caught:
        sp.equilibria("entry", all=True)
    assert summary(caught.value.partial) == [((2, 2), True), ((0, 4), False)]
    assert not caught.value.partial.complete


@dataclass(frozen=True)
class RandomGame:
    """Few distinct payoffs make it degenerate. Players recall their own moves, and see some of the rest."""

    seed: int
    depth: int = 4
    moves: tuple = ()  # each is (move, who saw it)

    def _seen_by(self, *players):
        return tuple(move if set(players) <= set(saw) else "?" for move, saw in self.moves)

    def _rules(self):
        rng = random.Random(f"{self.seed} {self._seen_by(0, 1)}")
        mover = rng.choice(["chance", 0, 1, 0, 1] + ["end"] * bool(self.moves))
        saw = rng.choice(
            [(0, 1), (0, 1), (0,), (1,), ()] if mover == "chance" else [(0, 1), (0, 1), (mover,)]
        )
        return mover, saw, "abc"[: rng.choice([1, 2, 2, 2, 2, 3])]

    def turn(self):
        mover, _, moves = self._rules()
        rng, most = random.Random(f"{self.seed} {self.moves}"), (1, 2, 9)[self.seed % 3]
        if mover == "end" or len(self.moves) == self.depth:
            return End((rng.randint(0, most), rng.randint(0, most)))
        if mover == "chance":
            return Chance({move: rng.randint(move == "a", 3) for move in moves})
        return Choice(mover, moves, view=self._seen_by(mover))

    def after(self, move):
        return replace(self, moves=(*self.moves, (move, self._rules()[1])))


def states_below(state):
    turn = state.turn()
    moves = () if isinstance(turn, End) else turn.weights if isinstance(turn, Chance) else turn.moves
    return [state, *(below for move in moves for below in states_below(state.after(move)))]


def choices(states):
    return [(turn.player, turn.view, turn.moves) for s in states if isinstance(turn := s.turn(), Choice)]


def payoff(state, player, mixes):
    if isinstance(turn := state.turn(), End):
        return turn.payoff[player]
    odds = turn.weights if isinstance(turn, Chance) else mixes[turn.player, turn.view]
    total = sum(share * payoff(state.after(move), player, mixes) for move, share in odds.items() if share)
    return Fraction(total, sum(odds.values()))


def regrets_by_brute_force(state, mixes):
    """Every pure strategy of the subgame's normal form is tried."""
    for player in (0, 1):
        own = {(who, view): moves for who, view, moves in choices(states_below(state)) if who == player}
        deviations = ({key: {m: 1} for key, m in zip(own, ms, strict=True)} for ms in product(*own.values()))
        yield max(payoff(state, player, mixes | pure) for pure in deviations) - payoff(state, player, mixes)


def subgames(opening):
    everywhere = choices(states := states_below(opening))
    inside = [choices(states_below(state)) for state in states]
    return [
        state
        for state, met in zip(states, inside, strict=True)
        if met and all(met.count(choice) == everywhere.count(choice) for choice in met)
    ]


def check_by_brute_force(opening, starts, one):
    mixes = {
        (player, infoset.view): strategy(infoset.view)
        for player, strategy in enumerate(one.strategies)
        for infoset in strategy.information_sets
    }
    assert one.payoffs == tuple(payoff(opening, player, mixes) for player in (0, 1))
    assert one.regrets == tuple(regrets_by_brute_force(opening, mixes))
    assert one.subgame_perfect == (not any(any(regrets_by_brute_force(state, mixes)) for state in starts))


def small_games(count):
    for seed in range(count):
        game = sp.load(opening := RandomGame(seed))
        if all(game.views) and all(math.prod(map(len, options)) <= 16 for options in game.options):
            yield opening, game


def test_random_trees_agree_with_brute_force_in_the_normal_form():
    rng, kinds = random.Random(0), set()
    for opening, game in small_games(100):
        starts, found = subgames(opening), sp.equilibria(game, all=True)
        assert found.complete
        assert found[0].subgame_perfect
        assert found[0].profile == sp.equilibria(game)[0].profile
        assert sorted(k for part in found.components for k in part) == list(range(len(found)))
        assert len({str(one.profile) for one in found}) == len(found)
        of_table = {one.payoffs for one in sp.equilibria(normal_form(game), all=True)}
        assert {one.payoffs for one in found} == of_table | {found[0].payoffs}
        for one in found.equilibria[:2] + found.equilibria[2:][-2:]:
            assert one.exact
            check_by_brute_force(opening, starts, one)
            kinds.add((game.perfect_information, one.subgame_perfect))
        anything = [[[rng.randint(k == 0, 2) for k in range(len(m))] for m in side] for side in game.options]
        check_by_brute_force(opening, starts, assess(game, anything))
    assert len(kinds) == 4


@pytest.mark.parametrize("floats_from", [0, math.inf])
def test_lemke_reaches_an_equilibrium_of_degenerate_trees(floats_from, monkeypatch):
    monkeypatch.setattr(lemke, "_FLOATS_FROM", floats_from)
    games = [sp.load(RandomGame(seed, depth=6)) for seed in range(60)]
    assert max(strategy_count(game, 0) for game in games) > 100
    for game in games:
        assert sp.equilibria(game)[0].sequential


OUTSIDE_OPTION = """EFG 2 R "" { "A" "B" }
p "" 1 1 "" { "out" "in" } 0  t "" 1 "" { 5 5 }
p "" 1 2 "" { "H" "T" } 0
p "" 2 1 "" { "h" "t" } 0  t "" 2 "" { 1 -1 }  t "" 3 "" { -1 1 }
p "" 2 1 "" { "h" "t" } 0  t "" 3 "" { -1 1 }  t "" 2 "" { 1 -1 }"""


def test_mixing_that_a_players_own_move_rules_out_leaves_an_equilibrium_pure(saddle):
    printed = saddle("equilibria", OUTSIDE_OPTION, "--all").out
    assert printed.count("(pure") == 2 and printed.count("(mixed, subgame perfect, sequential)") == 1
    assert "with 2 extreme equilibria" in printed and "extreme points are equilibria 2 and 3" in printed

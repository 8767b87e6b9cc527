import json
import math
import random
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations, product

import pytest

import saddlepoint as sp
from saddlepoint import Chance, Choice, End
from saddlepoint.core.errors import InputError, LimitError, ScopeError
from saddlepoint.extensive.solvers import lemke, one_equilibrium
from tests.sequential_referee import TINY, HiddenGame, Referee

HORSE = """EFG 2 R "" { "First" "Second" "Third" }
p "" 1 1 "" { "down" "across" } 0  p "" 3 1 "" { "left" "right" } 0  t "" 1 "" { 3 3 2 }  t "" 2 "" { 0 0 0 }
p "" 2 1 "" { "across" "down" } 0  t "" 3 "" { 1 1 1 }
p "" 3 1 0  t "" 4 "" { 4 4 0 }  t "" 5 "" { 0 0 1 }"""


@dataclass(frozen=True)
class Signals:
    """`payoffs[type][message][reply]` has the sender's and then the receiver's."""

    prior: tuple
    payoffs: tuple
    moves: tuple = ()

    def turn(self):
        match self.moves:
            case ():
                return Chance({f"t{k}": weight for k, weight in enumerate(self.prior)})
            case (kind,):
                return Choice(0, [f"m{k}" for k in range(len(self.payoffs[0]))], view=kind)
            case (_, message):
                return Choice(1, [f"r{k}" for k in range(len(self.payoffs[0][0]))], view=message)
        kind, message, reply = (int(move[1:]) for move in self.moves)
        return End(self.payoffs[kind][message][reply])

    def after(self, move):
        return replace(self, moves=(*self.moves, move))


# Strong and weak, beer and quiche, duel and leave.
BEER = Signals((9, 1), ((((1, 0), (3, 1)), ((0, 0), (2, 1))), (((0, 1), (2, 0)), ((1, 1), (3, 0)))))


def random_signals(seed, types=2, messages=2, replies=2):
    rng = random.Random(seed)

    def nested(*counts):
        return tuple(nested(*counts[1:]) for _ in range(counts[0])) if counts else rng.randint(0, 99)

    return Signals(tuple(rng.randint(1, 9) for _ in range(types)), nested(types, messages, replies, 2))


@dataclass(frozen=True)
class Kuhn:
    players: int
    cards: tuple = ()
    said: str = ""

    def turn(self):
        count, said = self.players, self.said
        if not self.cards:
            return Chance(dict.fromkeys(permutations(range(count + 1), count), 1))
        if len(said) < count + max(said.find("b"), 0):
            return Choice(who := len(said) % count, "pb", view=(self.cards[who], said))
        stakes = [1 + ("b" in said[who::count]) for who in range(count)]
        winner = max(range(count), key=lambda who: (stakes[who], self.cards[who]))
        return End(tuple(sum(stakes) * (who == winner) - stakes[who] for who in range(count)))

    def after(self, move):
        return replace(self, said=self.said + move) if self.cards else replace(self, cards=move)


def small_trees(count, largest, **settings):
    for seed in range(count):
        opening = HiddenGame(seed, **({"most": (2, 9, 99)[seed % 3]} | settings))
        game = sp.load(opening)
        if not game.perfect_information and all(game.views) and max(game.strategy_counts) <= largest:
            yield opening, game


@pytest.mark.parametrize(("is_zero_sum", "floats_from"), [(True, 0), (False, 0), (False, math.inf)])
def test_the_default_equilibrium_of_two_players_is_sequential(is_zero_sum, floats_from, monkeypatch):
    monkeypatch.setattr(lemke, "_FLOATS_FROM", floats_from)
    trembling = 0
    for opening, game in small_trees(80, 200, is_zero_sum=is_zero_sum):
        [found] = sp.equilibria(game)
        assert found.sequential
        Referee(opening).check_sequential(found)
        trembling += bool(found.belief_system.trembles)
    assert trembling > 20


def test_three_players_get_a_sequential_equilibrium_up_to_rounding():
    exact = 0
    for opening, game in small_trees(50, 100, players=3):
        [found] = sp.equilibria(game)
        Referee(opening).check_sequential(found, 0 if found.sequential else 1e-9)
        exact += found.sequential
    assert exact > 15


def sequential_pure_outcomes(referee):
    """Those that some mistakes of the first three orders support."""
    for mixes in referee.pure_profiles(list(referee.sets)):
        unplayed = [
            (key, m) for key, nodes in referee.sets.items() for m in nodes[0][0][1] if m not in mixes[key]
        ]
        rng = random.Random(0)
        for _ in range(12):
            rates = {one: rng.choice([1, 2, 5]) * TINY ** rng.randint(1, 3) for one in unplayed}
            if referee.gain(mixes, referee.beliefs(mixes, lambda *one, rates=rates: rates[one])) < 1e-20:
                yield referee.outcome(mixes)
                break


def test_the_listed_outcomes_are_sequential_and_none_is_missed():
    several = fewer = 0
    games = small_trees(120, 8)
    for opening, game in [*games, *((one, one) for one in map(random_signals, range(15)))]:
        found, referee = sp.equilibria(game, concept="sequential"), Referee(opening)
        outcomes = {referee.outcome(referee.mixes(one)) for one in found}
        assert len(outcomes) == len(found)
        for one in found:
            referee.check_sequential(one)
        assert outcomes >= set(sequential_pure_outcomes(referee))
        several += len(found) > 1
        fewer += outcomes < {referee.outcome(referee.mixes(one)) for one in sp.equilibria(game, all=True)}
    assert min(several, fewer) >= 3


def test_seltens_horse_has_its_sensible_outcome():
    [found] = sp.equilibria(HORSE)
    assert (found.payoffs, found.sequential, found.pure) == ((1, 1, 1), True, True)


def test_kuhn_poker_for_three_is_solved_exactly():
    [found] = sp.equilibria(Kuhn(3))
    assert found.payoffs[1] == Fraction(-1, 48)  # Szafron, Gibson and Sturtevant (2013)
    Referee(Kuhn(3)).check_sequential(found)


def test_a_large_tree_stops_at_a_proved_regret_and_says_so(monkeypatch, saddle):
    monkeypatch.setattr(one_equilibrium, "_SMALL", 0)
    found = sp.equilibria(Kuhn(3), tolerance=1e-3)
    assert 0 < found[0].regret <= 1e-3 and not found[0].sequential
    assert "only an approximate Nash equilibrium" in found.notes[0]
    assert sp.verify(Kuhn(3), found) and "approximate" in sp.explain(found).text
    assert "1 approximate Nash equilibrium" in saddle("equilibria", "kuhn", "--tolerance", "0.001").out


def test_a_tree_past_the_path_limit_gets_an_approximate_answer(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_PATH_MOVES", "10")
    assert 0 < sp.equilibria(Kuhn(3))[0].regret < 0.01


def test_a_time_limit_gives_the_best_so_far():
    found = sp.equilibria(Kuhn(3), time_limit=0)
    assert found[0].regret and "stopped early" in found.notes[0]


def test_beer_and_quiche():
    beer, quiche = found = sp.equilibria(BEER, concept="sequential")
    assert found.complete
    assert (beer.payoffs[0], beer.intuitive, quiche.intuitive) == (Fraction(29, 10), True, False)
    [message] = quiche.signalling.unsent
    assert message.regions == {(0,): [(0, 1), (Fraction(1, 2), Fraction(1, 2))]}
    text = " ".join(sp.explain(found).text.split())
    assert "pooling, fails the intuitive criterion" in text
    assert "t1 with probability at least 1/2, and otherwise t0, so that" in text
    assert "t1 could only lose by sending m0" in text


def test_outcomes_are_called_pooling_separating_or_hybrid():
    assert [
        one.signalling.kind for one in sp.equilibria(replace(BEER, prior=(1, 9)), concept="sequential")
    ] == ["hybrid"]
    aligned = Signals((1, 1), tuple((((1 - k,) * 2, (k,) * 2),) * 2 for k in (0, 1)))
    kinds = {one.payoffs[0]: one.signalling.kind for one in sp.equilibria(aligned, concept="sequential")}
    assert kinds[1] == "separating"


def test_the_supporting_beliefs_agree_with_a_grid():
    checked = 0
    for seed in range(25):
        game = random_signals(seed, replies=3)
        for one in sp.equilibria(game, concept="sequential"):
            mixes, referee = Referee(game).mixes(one), Referee(game)
            earned = [referee.value(node, 0, mixes) for node in referee.root[1].values()]
            for message, p in product(one.signalling.unsent, (Fraction(k, 101) for k in range(102))):
                first, second = (own[message.infoset] for own in game.payoffs)
                worth = [p * a[1] + (1 - p) * b[1] for a, b in zip(first, second, strict=True)]
                if worth.count(max(worth)) == 1:
                    best = worth.index(max(worth))
                    deters = first[best][0] <= earned[0] and second[best][0] <= earned[1]
                    assert deters == any(min(own)[0] <= p <= max(own)[0] for own in message.regions.values())
                    checked += 1
    assert checked > 1000


def test_an_information_set_that_chance_rules_out_still_has_a_best_move():
    guess = 'p "" 2 {} "" {{ "a" "b" }} 0 t "" {} "" {{ 0 0 }} t "" {} "" {{ 1 1 }} '
    turns = (
        'p "" 1 1 "" { "l" "r" } 0 ' + guess.format(1, 1, 2) * 2 + 'p "" 1 1 0 ' + guess.format(2, 1, 2) * 2
    )
    [found] = sp.equilibria('EFG 2 R "" { "A" "B" } c "" 1 "" { "x" 1 "y" 0 } 0 ' + turns)
    assert found.sequential and found.policy(1)["set 2"]["b"] == 1


def receiver(data, position):
    return data["equilibria"][position]["players"][1]["decisions"]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda data: receiver(data, 1)[0].update(beliefs=["1/3", "2/3"]), "do not follow"),
        (
            lambda data: [one.pop("trembles", 0) for one in data["equilibria"][1]["players"][0]["decisions"]],
            "not sequential",
        ),
        (lambda data: data["equilibria"][1].update(intuitive=True), "not intuitive"),
        (lambda data: data["equilibria"][1].update(signalling="hybrid"), 'not "hybrid"'),
        (lambda data: receiver(data, 1)[0].update(supporting_beliefs=[[["0", "1"]]]), "supporting beliefs"),
        (lambda data: data["equilibria"].pop(), "each sequential outcome once"),
    ],
)
def test_verify_rechecks_each_claim(change, problem, tmp_path):
    sp.save(sp.equilibria(BEER, concept="sequential"), path := tmp_path / "found.json")
    data = json.loads(path.read_text())
    assert sp.verify(BEER, data)
    change(data)
    assert problem in " ".join(sp.verify(BEER, data).problems)


@pytest.mark.parametrize("tremble", [{"weight": "0", "order": 1}, {"weight": "1", "order": 0}, {}, 3])
def test_a_stored_tremble_must_be_a_small_probability(tremble, tmp_path):
    sp.save(sp.equilibria(BEER), path := tmp_path / "found.json")
    receiver(data := json.loads(path.read_text()), 0)[0]["trembles"] = {"r0": tremble}
    with pytest.raises(InputError, match="trembles"):
        sp.verify(BEER, data)


def test_beliefs_are_drawn_at_their_nodes():
    found = sp.equilibria(BEER)
    assert "[9/10]" in [text.get_text() for text in sp.plot(found).axes[0].texts]
    assert all(text in sp.explain(found).latex for text in ("9/10", "Choices off the path"))


def test_what_cannot_be_listed_is_refused(monkeypatch):
    with pytest.raises(ScopeError, match="every Nash equilibrium is sequential"):
        sp.equilibria("chicken", concept="sequential")
    with pytest.raises(ScopeError, match="3 players"):
        sp.equilibria(HORSE, concept="sequential")
    with pytest.raises(LimitError, match="moves to choose among"):
        sp.equilibria("leduc", concept="sequential")
    monkeypatch.setenv("SADDLE_MAX_CASES", "1")
    found = sp.equilibria(BEER, concept="sequential")
    assert (len(found), found.complete) == (1, False) and "may have other outcomes" in found.notes[0]


def test_a_message_that_ends_the_game_can_separate():
    lines = "{} (1/2): Worker|  Stay: 1, 0|  Apply: Firm [application]|    Hire: {}|    Reject: -1, 0"
    types = "|".join([lines.format("High", "3, 2"), lines.format("Low", "0, -3")]).replace("|", "\n  ")
    found = sp.equilibria(f"Players: Worker, Firm\nNature\n  {types}", concept="sequential")
    assert [one.signalling.kind for one in found] == ["separating", "pooling"]


def test_a_continuum_is_described_by_its_ranges(saddle):
    printed = saddle("equilibria", "entry", "--all").out
    assert "fight with probability at least 2/3, and otherwise share" in printed
    assert (
        "Equilibrium 3" not in printed
        and "Equilibrium 3" in saddle("equilibria", "entry", "--all", "--full").out
    )

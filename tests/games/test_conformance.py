"""One suite that every built-in tree passes."""

import random
from fractions import Fraction

import pytest

from saddlepoint import Chance, End, Pieces, SaddlepointError, equilibria, load, save, solve, verify
from saddlepoint.forms import Explicit, form_of
from saddlepoint.games.catalogue import CATALOGUE, STOCHASTIC, entries
from saddlepoint.play.positions import position_of, rules_of
from saddlepoint.play.report import public_lines
from saddlepoint.rules.checks import outcome_of
from saddlepoint.rules.graph import END
from saddlepoint.runtime.parameters import build

PLAYABLE = [entry.name for entry in entries() if not entry.by_oracles]
TREES = [name for name, maker in CATALOGUE.items() if hasattr(maker, "turn") and name not in STOCHASTIC]
GENERAL_SUM = {"entry", "centipede"}
SMALL = {"liars-dice": "sides=3", "nim": "heaps=1-2-4", "pig": "goal=6", "gops": "cards=3"}


@pytest.fixture(scope="module", params=TREES)
def name(request):
    return f"{request.param}:{SMALL.get(request.param, '')}"


@pytest.fixture(scope="module")
def solution(name):
    return equilibria(name) if name.partition(":")[0] in GENERAL_SUM else solve(name)


def first_of(result):
    return result[0] if hasattr(result, "equilibria") else result


def test_the_compiled_game_follows_the_rules(name, solution):
    game, rng = solution.game, random.Random(0)
    for _ in range(50):
        state, node = build(CATALOGUE[name.partition(":")[0]], name.partition(":")[2]), game.nodes.root
        while not isinstance(turn := state.turn(), End):
            moves = tuple(turn.weights if isinstance(turn, Chance) else turn.moves)
            assert moves == game.moves_at(node)
            if not isinstance(turn, Chance):
                assert sum(first_of(solution).strategies[turn.player](turn.view, moves).values()) == 1
            move = rng.choice(moves)
            assert len({state.after(move), state.after(move), state}) == 2
            state, node = state.after(move), game.nodes.children(node)[moves.index(move)]
        assert (game.nodes.movers[node], game.outcomes[game.nodes.entries[node]]) == (
            END,
            outcome_of(turn.payoff, 2),
        )


def test_views_need_no_numbering_to_tell_them_apart(solution):
    assert not any(infoset.at.endswith("(2)") for side in solution.game.information_sets for infoset in side)


def test_a_stored_solution_verifies(name, solution, tmp_path):
    save(solution, tmp_path / "solution.json")
    assert verify(name, tmp_path / "solution.json")


def test_the_written_tree_has_the_same_value(name, solution, tmp_path):
    if name.startswith("tic-tac-toe"):  # half a million nodes when unrolled, so start two moves in
        solution = solve(CATALOGUE["tic-tac-toe"]("XO......."))
    save(solution.game, tmp_path / "game.efg")
    if name.partition(":")[0] in GENERAL_SUM:
        assert equilibria(tmp_path / "game.efg")[0].payoffs == solution[0].payoffs
    else:
        assert solve(tmp_path / "game.efg").value == solution.value


def small(name):
    return load(f"{name}:{SMALL.get(name, '')}")


def histories(graph, position, line=(), turns=()):
    """Each history's moves, and the mover and entry at each of its positions, the last included."""
    mover, entry = graph.turn(position)
    yield line, (turns := (*turns, (mover, entry)))
    for index, move in enumerate(graph.moves_at(position)):
        yield from histories(graph, graph.after(position, index), (*line, move), turns)


@pytest.mark.parametrize("name", ["kuhn", "leduc", "liars-dice", "goofspiel", "monty", "monty:must_offer=no"])
def test_a_position_shows_only_what_the_player_knows(name):
    game = load(name) if ":" in name else small(name)
    graph, drawn, known = form_of(game, Explicit).graph(), {}, {}
    for line, turns in histories(graph, graph.start):
        if turns[-1][0] == END:
            continue
        for player in (0, 1):
            drawn[line, player] = position_of(game, line, player)
            own = [i for i, (mover, _) in enumerate(turns) if mover == player]
            if own and own[-1] == len(line):  # all that was shown on the way, waiting or not, is known here
                shown = [drawn[line[:i], player] for i in range(len(line) + 1)]
                shown.append(public_lines(game, line, player) if name != "leduc" else [])  # it takes long
                assert known.setdefault(turns[-1], shown) == shown
            elif own and own[-1] == len(line) - 1 and name != "goofspiel":  # there a bid can settle a prize
                shown = drawn[line, player]
                assert known.setdefault((turns[-2], line[-1]), shown) == shown
    assert len(known) >= sum(map(len, game.views))


def test_the_other_bid_of_goofspiel_stays_hidden_to_the_last():
    game = load("goofspiel")
    assert position_of(game, [4, 1, 3, 2, 1], 0) == position_of(game, [4, 2, 3, 1, 1], 0)
    assert position_of(game, [4, 1, 3, 2, 1], 1) == position_of(game, [4, 1, 3, 2, 2], 1)


@pytest.mark.parametrize("name", PLAYABLE)
def test_a_game_has_rules_and_positions_whose_moves_are_legal(name):
    game, rng = small(name), random.Random(0)
    assert rules_of(game).endswith(".")
    graph = form_of(game, Explicit).graph()
    for _ in range(0 if game.is_one_shot else 10):
        position, line, earlier = graph.start, [], None
        while len(line) < 40:
            mover, _ = graph.turn(position)
            moves = graph.moves_at(position)
            both = [
                position_of(game, line, k, moves * (k == mover)) for k in (0, 1)
            ]  # an illegal move raises
            for player, parts in enumerate(both):
                pieces = [part for part in parts if isinstance(part, Pieces)]
                offered = {move for part in pieces for move in part.moves} - {None}
                assert parts
                assert offered <= set(range(len(moves) if mover == player else 0))
            looks = [[getattr(part, "items", part) for part in parts] for parts in both]
            if graph.is_pending(position):  # half of a simultaneous turn changes nothing
                assert looks == earlier
            if mover == END:
                break
            line.append(moves[index := rng.randrange(len(moves))])
            position, earlier = graph.after(position, index), looks


@pytest.mark.parametrize("entry", [one for one in entries() if not one.by_oracles], ids=lambda one: one.name)
def test_the_catalogue_knows_which_games_are_stochastic(entry):
    game = load(f"{entry.name}:{SMALL.get(entry.name, '')}")
    assert (entry.name in STOCHASTIC) == (game.kind == "stochastic")


@pytest.mark.parametrize(
    ("game", "value", "information_sets"),
    [
        ("kuhn", "-1/18", 12),
        ("leduc", "-1454920850547486749701863871533/16995463438839962469905132501930", 936),
        ("liars-dice", "-7/258", 24_576),
        ("goofspiel", "0", 162),
        ("nim", "1", 230),
        ("nim:heaps=1-2-3", "-1", 38),
        ("tic-tac-toe", "0", 4520),
    ],
)
def test_known_values(game, value, information_sets):
    solution = solve(game)
    assert (solution.value, sum(map(len, solution.game.views))) == (Fraction(value), information_sets)


@pytest.mark.parametrize(
    "game",
    [
        "liars-dice:sides=0",
        "liars-dice:sides=99",
        "goofspiel:cards=0",
        "goofspiel:cards=13",
        "nim:heaps=9999-9999",
        "pig:goal=0",
        "pig:goal=1000",
        "gops:cards=0",
        "gops:cards=13",
    ],
)
def test_impossible_sizes_are_refused_at_once(game):
    with pytest.raises(SaddlepointError, match=r"at least|limit"):
        load(game)

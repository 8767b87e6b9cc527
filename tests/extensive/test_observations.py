"""What the report says that each player sees is checked against the plays of random trees."""

import random
import re
from collections import defaultdict

import pytest

import saddlepoint as sp
from saddlepoint.extensive.report.text import structure_lines

NAMES = "Ann", "Bob", "Cy"


def random_tree(seed):
    """An .efg text, and for each player's information set the plays that lead to it."""
    source, lines, plays = random.Random(seed), [], defaultdict(list)

    def grow(play):
        if len(play) == 4 or (len(play) > 1 and source.random() < 0.4):
            lines.append(f't "" {len(lines)} "" {{ {len(lines)} 0 1 }}')
            return
        player, infoset = source.randrange(3), source.choice([1, len(lines) + 2, len(lines) + 2])
        plays[player, infoset].append(play)
        lines.append(f'p "" {player + 1} {infoset} "" {{ "l" "r" }} 0')
        for move in "lr":
            grow([*play, (player, move)])

    grow([])
    return 'EFG 2 R "" { "Ann" "Bob" "Cy" }\n' + "\n".join(lines), plays


@pytest.mark.parametrize("seed", range(60))
def test_each_sentence_is_true(seed):
    efg, plays = random_tree(seed)
    text = " ".join(structure_lines(sp.load(efg)))
    for player, name in enumerate(NAMES) if "nothing is hidden" not in text else ():
        own = [found for (who, _), found in plays.items() if who == player]
        for mover, other in ((k, one) for k, one in enumerate(NAMES) if k != player):
            seen = [{"".join(move for who, move in play if who == mover) for play in found} for found in own]
            sees_all = any(map(any, seen)) and all(len(one) == 1 for one in seen)
            assert (f"{name} sees all of {other}'s" in text) == sees_all
            is_unsure = any(len(set(map(len, one))) > 1 for one in seen)
            assert bool(re.search(f"{name} cannot (always )?tell whether {other} has", text)) == is_unsure
        if f"{name} always moves first" in text:
            assert {who for found in own for play in found for who, _ in play} <= {player}


def test_the_third_player_of_seltens_horse():
    efg = """EFG 2 R "" { "First" "Second" "Third" }
    p "" 1 1 "" { "down" "across" } 0
    p "" 3 1 "" { "left" "right" } 0  t "" 1 "" { 3 3 2 }  t "" 2 "" { 0 0 0 }
    p "" 2 1 "" { "down" "across" } 0
    p "" 3 1 "" { "left" "right" } 0  t "" 3 "" { 4 4 0 }  t "" 4 "" { 0 0 1 }
    t "" 5 "" { 1 1 1 }"""
    assert structure_lines(sp.load(efg))[-1].endswith("Third cannot tell whether Second has moved.")

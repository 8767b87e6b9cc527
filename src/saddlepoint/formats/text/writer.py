"""Writing a tree as an outline."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from saddlepoint.core import limits
from saddlepoint.core.information_sets import move_names
from saddlepoint.core.number_text import exact_text
from saddlepoint.core.text import name_key, printable
from saddlepoint.extensive.sequence_form import imperfect_recall
from saddlepoint.formats.text.document import NATURE
from saddlepoint.formats.text.spans import plain
from saddlepoint.rules.graph import CHANCE, END, TreeGame

_BARE = re.compile(r"(?!let |and )[^\W_](?:[\w.=/+'-]| (?!and |and$| ))*+(?<! )", re.IGNORECASE)


def _written(name: str, is_bare: bool = True) -> str:
    """In quotes, unless it would be read back as it stands."""
    if is_bare and _BARE.fullmatch(name) and name.lower() not in NATURE:
        return name
    is_kept = plain(name) == printable(name) == name and "\u200b" not in name
    return json.dumps(name, ensure_ascii=not is_kept)


def write_outline(game: TreeGame) -> Iterator[str]:
    """Positions that several lines of play share are repeated for each line."""
    most = limits.OUTLINE_PLAYS.value
    if game.plays(most + 1) > most:
        raise limits.OUTLINE_PLAYS.passed("as an outline, the game", fix="Write .efg instead.")
    if refusal := imperfect_recall(game):
        raise refusal
    players = list(map(_written, game.players))
    is_zero_sum = len(players) == 2 and game.is_constant_sum and not game.total
    yield f"Players: {', '.join(players)}\n\n"
    sizes = Counter(map(game.turn, range(len(game.nodes))))
    spellings = Counter((k, name_key(one.at)) for k, sets in enumerate(game.information_sets) for one in sets)
    waiting = [(game.start, "", 0, "")]
    while waiting:
        node, lead, depth, path = waiting.pop()
        (mover, entry), names = game.turn(node), move_names(game.moves_at(node))
        if mover == END:
            yield f"{lead}{', '.join(map(exact_text, game.outcomes[entry][: 1 if is_zero_sum else None]))}\n"
            continue
        moves = list(map(_written, names))
        if mover == CHANCE:
            yield f"{lead}Nature\n"
            moves = [
                f"{move} ({exact_text(p)})" for move, p in zip(moves, game.lotteries[entry].odds, strict=True)
            ]
        else:
            is_table = game.views[mover] == [mover]
            at = ("at once" if path else "start") if is_table else game.information_sets[mover][entry].at
            is_needed = not game.perfect_information and at != (f"after {path}" if path else "start")
            # A bare label is matched in any letter case, and one that stands alone is checked for slips.
            is_bare = sizes[mover, entry] > 1 and spellings[mover, name_key(at)] <= 1
            is_needed |= not game.perfect_information and sizes[mover, entry] > 1
            yield f"{lead}{players[mover]}" + f" [{_written(at, is_bare)}]" * is_needed + "\n"
        steps = zip(game.nodes.children(node), moves, names, strict=True)
        indent = "  " * (depth + 1)
        waiting += reversed(
            [
                (child, f"{indent}{move}: ", depth + 1, f"{path}, {name}" if path else name)
                for child, move, name in steps
            ]
        )

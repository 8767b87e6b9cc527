"""What supports the outcome of a signalling game, in words."""

from collections.abc import Iterator, Sequence

from saddlepoint.core.number_text import brief_text
from saddlepoint.core.text import listed
from saddlepoint.extensive.sequential_proof import members
from saddlepoint.report.columns import label
from saddlepoint.report.grammar import acts
from saddlepoint.report.ranges import Ranges
from saddlepoint.results.equilibria import Distribution, Equilibrium, UnsentMessage
from saddlepoint.rules.graph import TreeGame


def signalling_lines(game: TreeGame, one: Equilibrium) -> list[str]:
    if not one.signalling:
        return []
    receiver, unsent = one.signalling.receiver, one.signalling.unsent
    lines = [line for message in unsent for line in _message_lines(game, receiver, message)]
    return lines or ["Bayes' rule gives all the beliefs, since no message goes unsent."]


def _message_lines(game: TreeGame, receiver: int, message: UnsentMessage) -> Iterator[str]:
    routes = list(map(game.moves_to, members(game)[receiver, message.infoset]))
    types, sent = [label(route[0]) for route in routes], label(routes[0][1])
    name, names = label(game.players[receiver]), game.information_sets[receiver][message.infoset].names
    yield f"No type sends {sent}. After it, these beliefs support the outcome, and no others do:"
    for replies, corners in message.regions.items():
        reply = "a suitable mix of " * (len(replies) > 1) + listed([label(names[k]) for k in replies])
        yield f"  {_beliefs_text(corners, types)}, so that {acts(name, 'play')} {reply}."
    if message.tempted:
        losers, gainers = (listed([types[t] for t in some]) for some in (message.deterred, message.tempted))
        yield (
            f"That is not intuitive: {losers} could only lose by sending {sent}, and if {acts(name, 'see')} "
            f"that, {gainers} would gain by sending it."
        )


def _beliefs_text(corners: Sequence[Distribution], types: Sequence[str]) -> str:
    ranges = Ranges.around(corners)
    if ranges.corners(len(corners)) == set(corners):
        is_any = not any(ranges.lows) and min(ranges.highs) == 1
        return "any beliefs" if is_any else ranges.text(types)
    mixes = [f"({', '.join(map(brief_text, corner))})" for corner in corners]
    return f"for ({', '.join(types)}), any mixture of {listed(mixes)}"

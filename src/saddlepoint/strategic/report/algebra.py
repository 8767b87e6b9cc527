"""The equations that make an opponent indifferent, and their solution."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from saddlepoint.core.number_text import exact_text, friendly_text
from saddlepoint.core.text import listed
from saddlepoint.report.document import Block, Equations

_LETTERS = ("pqrs", "xyzw")


def letters(player: int, count: int) -> list[str]:
    own = _LETTERS[player]
    return list(own[:count]) if count <= len(own) else [f"{own[0]}{i}" for i in range(1, count + 1)]


def linear(factors: Sequence[Fraction], names: Sequence[str]) -> str:
    """`10p - 5q`. A name may be empty, for a constant."""
    text = ""
    for factor, name in zip(factors, names, strict=True):
        size = exact_text(abs(factor))
        term = name if size == "1" and name else f"({size}){name}" if "/" in size and name else size + name
        if factor:
            text += f" {'-' if factor < 0 else '+'} {term}" if text else "-" * (factor < 0) + term
    return text or "0"


def indifference_algebra(
    replies: Sequence[Sequence[Fraction]],
    labels: Sequence[str],
    names: list[str],
    shares: Sequence[Fraction],
    value: Fraction,
) -> Iterator[Block]:
    """Each of `replies` has the entries of one reply against the support, and one of the `labels`."""
    if len(names) == 2:
        slopes = [reply[0] - reply[1] for reply in replies]
        other = next(k for k, slope in enumerate(slopes) if slope != slopes[0])
        yield (
            f"The expected result against {labels[0]} is on the left, "
            f"and that against {labels[other]} is on the right:"
        )
        (p, q), first, second = names, replies[0], replies[other]
        yield Equations([f"{linear(first, names)} = {linear(second, names)}"])
        yield f"Since {q} = 1 - {p}, that is"
        answer = f"{p} = {exact_text(shares[0])}, {q} = {exact_text(shares[1])}"
        yield Equations([*collected(first, second, p), answer])
        yield f"Putting these back into the left side gives the value, {friendly_text(value)}."
        return
    yield Equations([*(f"{linear(reply, names)} = v" for reply in replies), f"{' + '.join(names)} = 1"])
    if len(names) <= len(_LETTERS[0]):
        yield "Subtracting the first equation from the others removes v:"
        rows = [[b - a for a, b in zip(replies[0], reply, strict=True)] for reply in replies[1:]]
        rows = [row for row in rows if any(row)]
        yield Equations([f"{linear(row, names)} = 0" for row in rows])
        yield f"Putting {names[-1]} = 1 - {' - '.join(names[:-1])} into those leaves"
        yield Equations(
            [
                f"{linear([a - row[-1] for a in row[:-1]], names[:-1])} = {exact_text(-row[-1])}"
                for row in rows
            ]
        )
    yield f"Solving for {listed(names)} gives"
    amounts = zip([*names, "v"], [*shares, value], strict=True)
    yield Equations([f"{name} = {exact_text(amount)}" for name, amount in amounts])


def collected(first: Sequence[Fraction], second: Sequence[Fraction], name: str) -> list[str]:
    """Two steps towards the probability of the first of two moves at which these replies give the same."""
    (a, b), (c, d) = first, second
    return [
        f"{linear([a - b, b], [name, ''])} = {linear([c - d, d], [name, ''])}",
        f"{linear([a - b - (c - d)], [name])} = {exact_text(d - b)}",
    ]

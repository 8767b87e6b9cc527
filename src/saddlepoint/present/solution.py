"""A solution as text: the answer first, then the strategies, then how the game was read."""

from collections.abc import Sequence
from fractions import Fraction

from saddlepoint.model.matrix import MatrixGame, Reading
from saddlepoint.model.numbers import decimal_text, friendly_text, short_text, written_text
from saddlepoint.model.solution import Solution, Verdict
from saddlepoint.model.text import counted, listed, printable
from saddlepoint.present.columns import aligned, label

MOVES_SHOWN = 20
_TABLE_SHOWN = 12


def solution_lines(solution: Solution, full: bool = False) -> list[str]:
    game = solution.game
    lines = [*value_lines(solution), _saddle_points(solution)]
    for player in (0, 1):
        lines += ["", *_mix_lines(solution, player, full)]
    return [*lines, "", *reading_lines(game, full)]


def value_lines(solution: Solution) -> list[str]:
    game = solution.game
    first, second = map(label, game.players)
    unit = "cost" if game.minimise else "payoff"
    if solution.exact:
        lines = [f"Value: {friendly_text(solution.value)}, the expected {unit} to {first}. Exact and proved."]
    else:
        gap = solution.upper - solution.lower
        lines = [
            f"Value: about {_near(solution.value, gap)}, the expected {unit} to {first}. "
            f"Not exact: proved to lie {_between(solution.lower, solution.upper)}."
        ]
    if game.total:
        rest = game.total - solution.value
        share = friendly_text(rest) if solution.exact else f"about {decimal_text(rest)}"
        lines.append(
            f"The two {unit}s always add up to {friendly_text(game.total)}, so {second} expects {share}."
        )
    even = game.total / 2
    if solution.lower <= even <= solution.upper:
        return [
            *lines,
            "The game is fair." if solution.exact else "These bounds do not show whom the game favours.",
        ]
    return [*lines, f"The game favours {first if (solution.lower > even) != game.minimise else second}."]


def _between(lower: Fraction, upper: Fraction) -> str:
    return f"between {_near(lower, upper - lower, -1)} and {_near(upper, upper - lower, 1)}"


def _near(value: Fraction, gap: Fraction, outward: int = 0) -> str:
    """A decimal a little finer than the gap. A bound is rounded outward, so that it still holds."""
    unit = Fraction(10) ** (int((gap.numerator.bit_length() - gap.denominator.bit_length()) * 0.301) - 3)
    steps = round(value / unit) if not outward else outward * -(-outward * value // unit)
    return decimal_text(steps * unit, max(6, int(steps.bit_length() * 0.302) + 2))


def _saddle_points(solution: Solution) -> str:
    rows, columns = solution.game.saddle_moves
    if not rows:
        return "There is no saddle point, so best play means choosing at random."
    points = [f"({label(row)}, {label(column)})" for row, column in solution.saddle_points[:_TABLE_SHOWN]]
    more = len(rows) * len(columns) - len(points)
    return f"Saddle point{'s' * (len(points) > 1)}: {listed(points + [f'{more:,} more'] * (more > 0), 13)}."


def guarantee_text(solution: Solution, player: int) -> str:
    """What the player's strategy is sure of, in that player's own terms."""
    game = solution.game
    bound = solution.lower if (player == 0) != game.minimise else solution.upper
    own = game.total - bound if player else bound
    gap = solution.upper - solution.lower
    amount = friendly_text(own) if solution.exact else _near(own, gap, 1 if game.minimise else -1)
    promise = f"a cost of at most {amount}" if game.minimise else f"at least {amount}"
    who, opponent = label(game.players[player]), label(game.players[1 - player])
    return f"This guarantees {who} {promise} on average, whatever {opponent} does."


def mix_rows(moves: Sequence[object], weights: Sequence[int], exact: bool = True) -> list[list[str]]:
    total = sum(weights)
    shares = [Fraction(weight, total) for weight in weights]
    return [
        [label(move), *([short_text(share)] if exact else []), decimal_text(share)]
        for move, share in zip(moves, shares, strict=True)
    ]


def _mix_lines(solution: Solution, player: int, full: bool) -> list[str]:
    moves, [weights] = solution.game.moves[player], solution.strategies[player].weights
    shown, rest = list(range(len(moves))), []
    if len(moves) > _TABLE_SHOWN and not full:
        used = [i for i in shown if weights[i]]
        shown = sorted(used, key=lambda i: -weights[i])[:MOVES_SHOWN] if len(used) > MOVES_SHOWN else used
        if len(shown) < len(used):
            rest.append(
                f"  and {counted(len(used) - len(shown), 'less likely move')}; --full lists them all."
            )
        if len(used) < len(moves):
            rest.append(f"  Never played: {counted(len(moves) - len(used), 'other move')}.")
    left_out = sum(weights) - sum(weights[i] for i in shown)
    rows = mix_rows(
        [*(moves[i] for i in shown), ""], [*(weights[i] for i in shown), left_out], solution.exact
    )
    heading = f"{label(solution.game.players[player])} plays"
    return [
        heading,
        *aligned(rows[:-1], "<><" if solution.exact else "<"),
        *rest,
        f"  {guarantee_text(solution, player)}",
    ]


def reading_lines(game: MatrixGame, full: bool = False) -> list[str]:
    """The size, the conventions that were found, and the table itself or its top left corner."""
    rows, columns = game.moves
    first, second = map(label, game.players)
    kind = "costs" if game.minimise else "payoffs"
    size = f"{counted(len(rows), 'row')} for {first}, {counted(len(columns), 'column')} for {second}"
    lines = [*how_read(game.reading), f"The table has {size}, and holds the {kind} to {first}:"]
    height, width = (len(side) if full or len(side) <= _TABLE_SHOWN else 6 for side in game.moves)
    cut = ["..."] * (width < len(columns))
    table = [["", *map(label, columns[:width]), *cut]]
    table += [
        [label(rows[i]), *(payoff_text(game.table[i, j]) for j in range(width)), *cut] for i in range(height)
    ]
    return lines + aligned(table + [["..."] * len(table[0])] * (height < len(rows)), "<>")


def how_read(reading: Reading) -> list[str]:
    title = f'"{label(reading.title)}"' if reading.title else "the game"
    return [printable(f"Read {title} as: {'; '.join(reading.notes)}.")] if reading.notes else []


def payoff_text(payoff: Fraction) -> str:
    written = written_text(payoff)
    return written if len(written) <= 24 else short_text(payoff)


def verdict_lines(verdict: Verdict) -> list[str]:
    if not verdict.ok or verdict.lower is None or verdict.upper is None:
        return ["Not verified.", *verdict.problems]
    if verdict.lower == verdict.upper:
        return [f"Verified: both strategies are optimal, and the value is {friendly_text(verdict.lower)}."]
    return [f"Verified: the strategies prove that the value lies {_between(verdict.lower, verdict.upper)}."]

"""How the graphical method solves a constant-sum game in which a player has two moves."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle, pairwise, product

from saddlepoint.core.number_text import brief_text, exact_text, friendly_text
from saddlepoint.core.solution import Solution
from saddlepoint.core.text import listed
from saddlepoint.report.diagram import BLACK, COLOURS, GREY, Diagram, Layer
from saddlepoint.report.document import Block, Equations, Heading, Table
from saddlepoint.report.grammar import acts, whose
from saddlepoint.report.solution import payoff_text
from saddlepoint.strategic.analysis.envelope import Envelope, Line
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.report.algebra import letters, linear
from saddlepoint.strategic.report.notation import TableWording, are_short


class GraphicalMethod(TableWording):
    def __init__(self, game: MatrixGame, solution: Solution, envelope: Envelope) -> None:
        super().__init__(game)
        self.table, self.envelope, self.player = game.stated_table, envelope, envelope.player
        self.shares = [list(mix.values()) for mix in solution.mixes]
        self.who, self.other = self.names[self.player], self.names[1 - self.player]
        self.replies = self.called[1 - self.player]
        self.first, self.second = (self.called[self.player][move] for move in envelope.moves)
        self.letter = letters(self.player, 1)[0]
        self.edge, self.extreme = ("lower", "highest") if envelope.sign > 0 else ("upper", "lowest")

    def blocks(self) -> Iterator[Block]:
        envelope, letter, (low, high) = self.envelope, self.letter, self.envelope.best
        yield Heading("The graphical method")
        if not are_short(amount for line in envelope.lines for amount in (line.start, line.slope)):
            yield "The numbers are too long to show the equations of the lines."
            yield self.diagram()
            return
        is_reduced = len(self.moves[self.player]) > 2
        yield (
            f"{'Without the dominated moves, ' * is_reduced}{acts(self.who, 'have')} two moves. "
            f"Let {letter} be the probability of {self.first}, so that {self.second} has 1 - {letter}. "
            f"Against each of {whose(self.other)} {'remaining ' * is_reduced}moves, "
            f"the expected {self.unit} to {self.names[0]} is a straight line in {letter}:"
        )
        places = sorted({Fraction(0), low, high, Fraction(1)})
        rows = [
            [self.moves[1 - self.player][line.reply], self.formula(line)]
            + [brief_text(line.at(place)) for place in places]
            for line in envelope.lines
        ]
        yield Table([["Against", "Line", *(f"{letter} = {brief_text(place)}" for place in places)], *rows])
        yield (
            f"A best response by {self.other} picks the {'lowest' if envelope.sign > 0 else 'highest'} line "
            f"at each {letter}. Those pieces form the {self.edge} envelope, which follows {self.pieces()}. "
            f"{acts(self.who, 'look')} for its {self.extreme} point."
        )
        yield self.diagram()
        yield from self.flat() if low < high else self.crossing() if 0 < low < 1 else self.end()
        if any(share for move, share in enumerate(self.shares[self.player]) if move not in envelope.moves):
            yield f"The strategy for {self.who} below uses a weakly dominated move, but is optimal too."

    def formula(self, line: Line) -> str:
        return linear([line.slope, line.start], [self.letter, ""])

    def pieces(self) -> str:
        texts = []
        for left, right in pairwise(self.envelope.corners):
            lines = [line for line in self.envelope.lines if all(line.at(x) == y for x, y in (left, right))]
            names = listed([self.replies[line.reply] for line in lines], last="or")
            texts.append(f"{names} from {self.letter} = {brief_text(left[0])} to {brief_text(right[0])}")
        return ", then ".join(texts)

    def flat(self) -> Iterator[Block]:
        (low, high), reply = self.envelope.best, self.replies[self.envelope.tight[0].reply]
        yield (
            f"The envelope has no single {self.extreme} point, because the line of {reply} is level. "
            f"Every {self.letter} from {exact_text(low)} to {exact_text(high)} is optimal, and gives the "
            f"value, {friendly_text(self.envelope.value)}. "
            f"For {self.other}, always playing {reply} is optimal."
        )

    def end(self) -> Iterator[Block]:
        share = self.envelope.best[0]
        inward = self.envelope.sign * (-1 if share else 1)
        reply = self.replies[min(self.envelope.tight, key=lambda line: inward * line.slope).reply]
        yield (
            f"The {self.extreme} point is at the end, {self.letter} = {share}, so no crossing is needed. "
            f"Always playing {self.first if share else self.second} is optimal for {self.who}, and always "
            f"playing {reply} is optimal for {self.other}. That is a saddle point, with the value "
            f"{friendly_text(self.envelope.value)}."
        )

    def crossing(self) -> Iterator[Block]:
        tight, share, used = self.envelope.tight, self.envelope.best[0], self.shares[1 - self.player]
        pairs = [(up, down) for up, down in product(tight, tight) if up.slope > 0 > down.slope]
        up, down = max(pairs, key=lambda pair: used[pair[0].reply] + used[pair[1].reply])
        rising, falling = self.replies[up.reply], self.replies[down.reply]
        if len(tight) == 2:
            yield f"That point is where the rising line of {rising} crosses the falling line of {falling}:"
        else:
            level = [self.replies[line.reply] for line in tight if not line.slope]
            yield (
                f"The lines of {listed([self.replies[line.reply] for line in tight])} all pass through that "
                f"point, so {acts(self.other, 'have')} more than one optimal strategy. "
                + f"Always playing {listed(level, last='or')} is optimal, as its line is level. "
                * bool(level)
                + "Any rising line there can be paired with any falling one, but two lines that slope "
                f"the same way will not do. "
                f"Take the rising line of {rising} and the falling line of {falling}:"
            )
        yield Equations(
            [f"{self.formula(up)} = {self.formula(down)}", f"{self.letter} = {exact_text(share)}"]
        )
        yield f"Both lines there give the value, {friendly_text(self.envelope.value)}."
        if len(self.envelope.lines) > 2:
            kept = [self.envelope.moves, sorted((up.reply, down.reply))]
            yield f"{acts(self.other, 'need')} only those two moves, which leaves a 2 x 2 game:"
            yield self.grid(lambda i, j: payoff_text(self.table[i, j]), kept[:: -1 if self.player else 1])
        weight = down.slope / (down.slope - up.slope)
        mix = self.mix(1 - self.player, sorted([(up.reply, weight), (down.reply, 1 - weight)]))
        yield (
            f"The slopes of the two lines, {brief_text(up.slope)} and {brief_text(down.slope)}, cancel in "
            f"the mix {mix}. That mix gives the value whatever {self.letter} is, "
            f"so it is optimal for {self.other}."
        )

    def diagram(self) -> Diagram:
        envelope, (low, high) = self.envelope, self.envelope.best
        zero, one = Fraction(0), Fraction(1)
        amounts = sorted({line.at(end) for line in envelope.lines for end in (zero, one)})
        span = amounts[-1] - amounts[0] or one

        def height(amount: Fraction) -> Fraction:
            return (amount - (amounts[0] + amounts[-1]) / 2) / span * Fraction(9, 10) + Fraction(1, 2)

        outline, top = [(x, height(y)) for x, y in envelope.corners], height(envelope.value)
        lines = [
            Layer("", colour, 1, [((zero, height(line.start)), (one, height(line.at(one))))])
            for line, colour in zip(envelope.lines, cycle(COLOURS))
        ]
        guides = [((x, zero), (x, top)) for x in (low, high)] + [((zero, top), (low, top))]
        optimum = (low, top), (high, top)
        where = brief_text(low) if low == high else f"{brief_text(low)} to {brief_text(high)}"
        caption = f"Optimal: {self.letter} = {where}, value {brief_text(envelope.value)}"
        return Diagram(
            [
                Layer(f"The {self.edge} envelope", GREY, 5, list(pairwise(outline))),
                Layer("", GREY, 0.4, guides),
                *lines,
                Layer(caption, BLACK, 2, [optimum] * (low < high), dots=optimum),
            ],
            f"{self.letter}, the probability that {acts(self.who, 'play')} {self.first}",
            f"Expected {self.unit} to {self.names[0]}",
            [(x, brief_text(x)) for x in (low, high, zero, one)],
            [(height(y), brief_text(y)) for y in (envelope.value, amounts[0], amounts[-1], *amounts)],
            [(height(line.at(one)), self.replies[line.reply]) for line in envelope.lines],
        )

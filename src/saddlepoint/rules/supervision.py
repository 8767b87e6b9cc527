"""Running the compiler within the limits, and refusing the rules that no form of game can take."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from saddlepoint.core import limits
from saddlepoint.core.errors import LimitError, RulesError, ScopeError
from saddlepoint.core.text import counted
from saddlepoint.rules import checks, sampling
from saddlepoint.rules.compiler import Compiler
from saddlepoint.rules.graph import Graph, after_text
from saddlepoint.rules.states import State
from saddlepoint.rules.turn_based import TurnBased
from saddlepoint.runtime.anytime import seconds_left
from saddlepoint.runtime.progress import report

_CHECK_EVERY, _CHECK_DEEPER = 5000, 1000  # edges, and moves in the line of play
_SAMPLED_FROM, _ESTIMATE_AT = 20_000, 300_000  # edges
_ALWAYS_READ = 200_000  # edges, which take about a second, so that a small game gets bounds under any limit
_PATIENCE = 10  # times the limit on depth: the further states among which a longer cycle is looked for


@contextmanager
def rare_collection() -> Iterator[None]:
    """The garbage collector would go over millions of states again and again."""
    thresholds = gc.get_threshold()
    gc.set_threshold(1_000_000, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def compile_rules(opening: State, is_streamed: bool = False) -> Graph:
    supervisor = Supervisor(opening, is_streamed)
    with rare_collection():
        if refusal := next(filter(None, supervisor.pauses()), None):
            raise refusal
    return supervisor.compiler.graph()


class Supervisor:
    """Random plays tell in good time what a depth-first walk would find too late. Small games need none."""

    def __init__(self, opening: State, is_streamed: bool = False) -> None:
        self.opening, self.compiler = opening, Compiler(opening, is_streamed)
        self._deepest, self._searched_to = limits.DEPTH.value, 0
        self._endless: tuple[str, int] | None = None
        """The first line past the limit on depth, and the count of states by which a cycle must show."""
        self._done: set[str] = set()

    @property
    def plain_rules(self) -> State:
        """The rules as a tree that is not unrolled needs them."""
        return self.opening if self.compiler.is_plain else TurnBased(self.opening, self.compiler.secret)

    def pauses(self) -> Iterator[LimitError | None]:
        """Every few thousand edges, the limit on size that has been passed, if any. A caller may give up."""
        while not self.compiler.is_done:
            depth = self.compiler.depth
            deepest = depth + _CHECK_DEEPER
            for limit in (self._deepest, limits.STOCHASTIC_DEPTH.value):
                deepest = min(deepest, limit) if depth <= limit else deepest
            self.compiler.advance(min(_CHECK_EVERY, limits.NODES.value), deepest)
            compiler = self.compiler
            is_large = len(compiler.nodes.edges) > _SAMPLED_FROM and not (
                compiler.is_done or compiler.is_streamed
            )
            if (
                is_large
                and compiler.is_plain
                and self._once("plain")
                and not sampling.looks_plain(self.opening)
            ):
                compiler.stop_being_plain()
            if compiler.followed_impossible:
                self.compiler = Compiler(self.opening, is_plain=False)
                continue
            if not compiler.is_streamed:
                self._check_facts(compiler)
                self._check_depth(compiler)
            if compiler.is_stochastic:
                self._check_stochastic_size(compiler)
            refusal = None if compiler.is_stochastic else self._tree_limit(compiler)
            if refusal or not compiler.is_done:
                yield refusal

    def _once(self, probe: str) -> bool:
        is_first = probe not in self._done
        self._done.add(probe)
        return is_first

    def _check_facts(self, compiler: Compiler) -> None:
        if compiler.is_stochastic:
            is_blind = checks.lacks_equality(self.opening)
            is_worth_it = is_blind or not compiler.is_done
            if is_worth_it and self._once("secret") and (secret := sampling.find_secret(self.opening)):
                compiler.hide(secret)
            elif is_blind:
                raise RulesError(
                    f"the states equal only themselves, so none would be seen to recur. {checks.HASHABLE}"
                )
        is_deeper = compiler.depth > min(2 * self._searched_to + 50, self._deepest)
        if compiler.secret and is_deeper and not compiler.cycle:
            self._searched_to = compiler.depth
            compiler.look_for_cycle()
        if compiler.secret and compiler.open_turn:
            raise checks.shows_secret(compiler.secret).within(compiler.open_turn)
        if compiler.secret and compiler.cycle:
            raise ScopeError(
                f"{compiler.cycle}, and the game hides something: {compiler.secret}. States may "
                "recur only where nothing is hidden. Count the moves in the state, and stop at some count."
            )
        if compiler.count not in (0, 2) and compiler.simultaneous:
            raise RulesError(
                f"Simultaneous is for two players, and the game has {compiler.count}. Give each of them a "
                "Choice in turn, with a view that leaves out the moves that the others have just made."
            )
        if compiler.count not in (0, 2) and any(payment.reward for payment in compiler.payments):
            raise RulesError(
                f"a reward passes between two players, and the game has {compiler.count}. "
                "Keep each player's points in the state, and pay them with End."
            )

    def _check_depth(self, compiler: Compiler) -> None:
        if compiler.depth > self._deepest and not self._endless:
            place = after_text(compiler.line())
            self._endless = place, len(compiler.finished) + _PATIENCE * self._deepest
            if sampling.has_grown(compiler.state, self.opening):
                fix = ", or keep the past out of the state" * compiler.is_stochastic
                raise checks.too_deep(f"Make every line reach End{fix}.").within(place)
        if self._endless and not compiler.is_stochastic:
            place, last_hope = self._endless
            if compiler.secret or compiler.is_done or len(compiler.finished) > last_hope:
                raise checks.too_deep().within(place)
        is_deep = compiler.is_stochastic and compiler.depth > (limit := limits.STOCHASTIC_DEPTH).value
        if is_deep and self._once("counting") and sampling.never_recurs(self.opening, limit.value):
            fix = "A game with a discount needs no count of its moves."
            raise limit.passed("a line of play on which no state comes back", fix=fix)

    def _tree_limit(self, compiler: Compiler) -> LimitError | None:
        size, most = len(compiler.nodes.edges), limits.NODES.value
        is_sampled = size > _ESTIMATE_AT and not compiler.is_streamed and self._once("size")
        if size > most or (is_sampled and sampling.has_more_states(self.plain_rules, most)):
            return limits.NODES.passed("the game")
        states = max(sum(map(len, compiler.views)), 0 if compiler.secret else len(compiler.nodes))
        if states > limits.STATES.value and not compiler.is_streamed:
            return limits.STATES.passed("the game")
        if not compiler.is_done:
            report(f"reading the rules, {size:,} moves")
        return None

    def _check_stochastic_size(self, compiler: Compiler) -> None:
        """Such a game cannot be solved from its rules alone, so the refusal is final."""
        states, size = len(compiler.finished), len(compiler.nodes.edges)
        if states > limits.STOCHASTIC_STATES.value:
            fix = "Make sure that it has finitely many: a game with a discount needs no count of its moves."
            raise limits.STOCHASTIC_STATES.passed("the game", fix=fix)
        limits.TRANSITIONS.check(size, "the game")
        report(f"reading the rules, {counted(states, 'state')}")
        if not compiler.is_done and max(size, states) > _ALWAYS_READ and seconds_left() <= 0:
            raise LimitError(
                f"time ran out after {states:,} states were read, before any bound on the value "
                "could be proved. Allow more time."
            )

"""One game in which a person takes a side, a move at a time."""

from saddlepoint.arena.randomness import chosen_seed, seeded, stream
from saddlepoint.model.errors import InputError
from saddlepoint.search.duel import Duel, Person
from saddlepoint.search.games import Game
from saddlepoint.search.plan import Plan
from saddlepoint.search.sneaky import Sneaky
from saddlepoint.search.state import after, is_over


class Sitting:
    """The duel's `Person` is whoever calls `ask` or `answer`. `plan` gives the hints."""

    def __init__(self, duel: Duel, plan: Plan, seed: int | None) -> None:
        self.duel, self.plan, self.state = duel, plan, duel.start
        self.searches = isinstance(duel.searcher, Person)
        self._searcher, self._hider = duel.players(seed := chosen_seed(seed))
        self._source = stream(seed, "sitting")
        self.questions: list[tuple[int, bool]] = []
        self.question = self._next_question()
        """What a person who hides is being asked."""

    @property
    def game(self) -> Game | None:
        return Game(self.state.low, self.questions) if is_over(self.state) else None

    @property
    def hint(self) -> int | bool | None:
        """The optimal split to ask about, or the answer that leaves the hardest state."""
        if is_over(self.state):
            return None
        return (
            self.plan(self.state)
            if self.question is None
            else Sneaky(self.state, None)(self.state, self.question)
        )

    def ask(self, split: int) -> None:
        if not self.searches or is_over(self.state):
            raise InputError("it is not your turn to ask.")
        if not self.state.low <= split < self.state.high:
            raise InputError(
                f"that would tell you nothing. Ask about {self.state.low} to {self.state.high - 1}."
            )
        with seeded(self._source):
            self._record(split, self._hider.sample(self._source, self.state, split))

    def answer(self, higher: bool) -> None:
        if self.question is None:
            raise InputError("no question is waiting for an answer.")
        self._record(self.question, higher)
        self.question = self._next_question()

    def _record(self, split: int, higher: bool) -> None:
        self.questions.append((split, higher))
        self.state = after(self.state, split, higher)

    def _next_question(self) -> int | None:
        if self.searches or is_over(self.state):
            return None
        with seeded(self._source):
            return self._searcher.sample(self._source, self.state)

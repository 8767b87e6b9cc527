"""One game in which a person takes a side, a move at a time."""

from saddlepoint.core.errors import InputError
from saddlepoint.runtime.randomness import chosen_seed, seeded, stream
from saddlepoint.search.adviser import Advice, Adviser
from saddlepoint.search.games import Game
from saddlepoint.search.matchup import Person, arrange
from saddlepoint.search.state import State, after, is_over


def check_question(state: State, split: int) -> None:
    if not state.low <= split < state.high:
        raise InputError(f"that would tell you nothing. Ask about {state.low} to {state.high - 1}.")


class Session:
    """The person is whoever calls `ask` or `answer`. `adviser` gives hints and optimal replies."""

    def __init__(
        self, n: int, lies: int, searches: bool, opponent: str, adviser: Adviser, seed: int | None
    ) -> None:
        person = Person(lambda *_: None, self._note_guess, adviser)
        self.matchup = arrange(n, lies, 0, person if searches else opponent, opponent if searches else person)
        self.searches, self.adviser, self.state = searches, adviser, self.matchup.start
        self._searcher, self._hider = self.matchup.players(seed := chosen_seed(seed))
        # The label is part of the seed: another would change the games that a user's seed gives.
        self._source = stream(seed, "sitting")
        self.questions: list[tuple[int, bool]] = []
        self.opponent_guessed = False
        """Whether the latest move of `optimal` or `sneaky` is not known to be optimal."""
        self.question: int | None = None
        """What a person who hides is being asked."""
        self.hint: Advice[int] | Advice[bool] | None = None
        self._prepare_turn()

    @property
    def game(self) -> Game | None:
        return Game(self.state.low, self.questions) if is_over(self.state) else None

    def ask(self, split: int) -> None:
        if not self.searches or is_over(self.state):
            raise InputError("it is not your turn to ask.")
        check_question(self.state, split)
        self.opponent_guessed = False
        with seeded(self._source):
            higher = self._hider.sample(self._source, self.state, split)
        self._take_answer(split, higher)

    def answer(self, higher: bool) -> None:
        if self.question is None:
            raise InputError("no question is waiting for an answer.")
        self.opponent_guessed = False
        self._take_answer(self.question, higher)

    def _note_guess(self) -> None:
        self.opponent_guessed = True

    def _take_answer(self, split: int, higher: bool) -> None:
        self.questions.append((split, higher))
        self.state = after(self.state, split, higher)
        self._prepare_turn()

    def _prepare_turn(self) -> None:
        if is_over(self.state):
            self.question = self.hint = None
        elif self.searches:
            self.hint = self.adviser.question(self.state)
        else:
            with seeded(self._source):
                self.question = self._searcher.sample(self._source, self.state)
            self.hint = self.adviser.answer(self.state, self.question)

"""A search by each student against the same kind of hider."""

from functools import cached_property

from saddlepoint.classroom.activity import CHANCE, Activity, Ending, Made, State
from saddlepoint.core.errors import LimitError
from saddlepoint.core.text import counted
from saddlepoint.search import state as candidates
from saddlepoint.search.matchup import HIDERS, Person, arrange
from saddlepoint.search.players import Player
from saddlepoint.search.session import check_question
from saddlepoint.web.fields import Fields, choice, field
from saddlepoint.web.search import line_view, new_adviser, search_rules

MOST_WITH_LIES = 1000  # beyond this, the sneaky hider's answers would keep a class waiting
MOST_QUESTIONS = 2000


class SearchActivity(Activity):
    """A state has the `questions`, each with its answer."""

    seats = 1

    def __init__(self, settings: Fields) -> None:
        (self.n, self.lies), self.hider_name = search_rules(settings), choice(settings, "hider", HIDERS)
        if self.lies and self.n > MOST_WITH_LIES:
            raise LimitError(f"must be at most {MOST_WITH_LIES:,} for a class if the hider may lie.", "n")
        self.adviser = new_adviser(settings)
        lies = f", with up to {counted(self.lies, 'lie')}" * bool(self.lies)
        self.title = f"Search: 0 to {self.n:,} against the {self.hider_name} hider{lies}"
        self.theory = {"lower": self.adviser.policy.bounds.lower, "upper": self.adviser.policy.bounds.upper}

    @cached_property
    def _hider(self) -> Player[bool]:
        """Every built-in hider answers from the candidates alone, so one serves all games."""
        student = Person(lambda *_: None, adviser=self.adviser)
        return arrange(self.n, self.lies, 0, student, self.hider_name).players(0)[1]

    def _candidates(self, state: State) -> candidates.State:
        left = candidates.opening(self.n, self.lies)
        for split, answer in state["questions"]:
            left = candidates.after(left, split, answer)
        return left

    def deal(self) -> State:
        return {"questions": []}

    def movers(self, state: State) -> list[int]:
        return [] if candidates.is_over(self._candidates(state)) else [0]

    def move(self, state: State, seat: int, request: Fields) -> Made:
        check_question(left := self._candidates(state), split := field(request, "move", int))
        if len(state["questions"]) >= MOST_QUESTIONS:
            raise LimitError(f"this search has reached the limit of {MOST_QUESTIONS:,} questions.")
        state["questions"].append([split, self._hider.sample(CHANCE, left, split)])
        return Made(candidates.candidates_text(left), str(split))

    def ending(self, state: State, seat: int) -> Ending:
        return Ending(str(self._candidates(state).low), str(len(state["questions"])))

    def view(self, state: State, seat: int) -> Fields:
        rules = {"n": self.n, "lies": self.lies}
        return line_view(self._candidates(state), state["questions"], self.lies) | rules

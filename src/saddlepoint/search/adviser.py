"""The best move on either side, in any state that a game with a person may reach."""

from typing import Generic, NamedTuple, TypeVar

from saddlepoint.search.policy import SearchPolicy, Solver, effort_for
from saddlepoint.search.sneaky import heavier_answer
from saddlepoint.search.state import HIGHER, NOT_HIGHER, Shape, State, after, candidate, shape_of

Move = TypeVar("Move")

MOVE_SHARE = 10  # someone is waiting, so a move gets this many times less effort than a whole proof


class Advice(NamedTuple, Generic[Move]):
    move: Move
    is_optimal: bool
    """Whether the checker has confirmed that no move is better against best play."""


class Adviser:
    """It adds what it learns to `policy`, which must be its own. Solving one state may take `effort`."""

    def __init__(self, policy: SearchPolicy, effort: int) -> None:
        self.policy, self.effort = policy, effort
        self._promised = policy.bounds.upper if policy.is_proved else 0

    def question(self, state: State) -> Advice[int]:
        shape = shape_of(state)
        questions, is_exact = self._solver_for(shape).fewest(shape)
        if is_exact:
            self._promised = questions
        split = candidate(state, rank := self.policy.rank(shape, self._promised))
        children = (shape_of(after(state, split, answer)) for answer in (HIGHER, NOT_HIGHER))
        if not is_exact or any(self._wins(child, questions - 1) is None for child in children):
            return Advice(split, False)
        self.policy.solver.checker.confirm_split(shape, rank, questions)
        return Advice(split, True)

    def answer(self, state: State, split: int) -> Advice[bool]:
        """The answer that leaves the larger volume, unless the other is shown to need more questions."""
        heavier = heavier_answer(state, split)
        shape, other = (shape_of(after(state, split, answer)) for answer in (heavier, not heavier))
        questions, is_exact = self._solver_for(shape).fewest(shape)
        if (is_enough := self._wins(other, questions)) is None:
            return Advice(heavier, False)
        return Advice(heavier, True) if is_enough else Advice(not heavier, is_exact)

    def _wins(self, shape: Shape, questions: int) -> bool | None:
        return self._solver_for(shape).wins(shape, questions)

    def _solver_for(self, shape: Shape) -> Solver:
        solver = self.policy.solver
        solver.minimax.effort = solver.minimax.spent + effort_for(shape, self.effort)
        return solver

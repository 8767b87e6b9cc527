"""Games and tournaments for the Search view."""

from saddlepoint import search
from saddlepoint.core.text import counted
from saddlepoint.search import report as search_text
from saddlepoint.search.adviser import MOVE_SHARE, Adviser
from saddlepoint.search.export import series_data
from saddlepoint.search.games import Game
from saddlepoint.search.matchup import HIDERS, SEARCHERS
from saddlepoint.search.policy import policy_for
from saddlepoint.search.report import series_text
from saddlepoint.search.session import Session
from saddlepoint.search.state import State, is_over
from saddlepoint.web.fields import Fields, choice, field, number, seed

EFFORT = 30_000
ABOUT_PLAYERS = {
    "searchers": {
        "random": "The random searcher asks about any number between the lowest and highest possible ones.",
        "implacable": "The implacable searcher tries the numbers one by one, from the bottom.",
        "binary": "The binary searcher always asks about the middle of the range that is left.",
        "risk-averse": "The risk-averse searcher repeats each question until one side is ruled out, "
        "and halves the range once no lie is left.",
        "optimal": "The optimal searcher needs the fewest questions in the worst case. In a game that is "
        "too large to solve, it splits the possibilities evenly.",
    },
    "hiders": {
        "naive": "The naive hider always hides at 42, or at the highest number if that is lower. "
        "It never lies.",
        "elbow-room": "The elbow-room hider picks no number, and always keeps the larger part of the range. "
        "It never lies.",
        "random-answer": "The random-answer hider tosses a coin, unless its earlier answers settle the "
        "question. It never lies.",
        "random-location": "The random-location hider answers as if it had picked a number at random. "
        "It never lies.",
        "sneaky": "The sneaky hider picks no number, and tries to make the search as long as it can. "
        "It lies if that is allowed and helps.",
    },
}


def search_rules(request: Fields) -> tuple[int, int]:
    return number(request, "n", 1, 1_000_000), number(request, "lies", 0, 3, 0)


def new_adviser(request: Fields) -> Adviser:
    """The server gets a copy, so the game cannot change the search policy that this worker has cached."""
    return Adviser(policy_for(*search_rules(request), EFFORT), EFFORT // MOVE_SHARE)


def run_search(request: Fields) -> Fields:
    (n, lies), games = search_rules(request), number(request, "games", 1, 10_000)
    sides = choice(request, "searcher", SEARCHERS), choice(request, "hider", HIDERS)
    series = search.tournament(games, n, *sides, lies=lies, seed=seed(request), effort=EFFORT, listed=False)
    return series_data(series) | {"summary": series_text(series)}


class SearchSession:
    def __init__(self, request: Fields, adviser: Adviser) -> None:
        searches = choice(request, "side", ("search", "hide")) == "search"
        opponent = choice(request, "opponent", HIDERS if searches else SEARCHERS)
        self.session = Session(*search_rules(request), searches, opponent, adviser, seed(request))

    @property
    def size(self) -> int:
        """It grows as its positions are solved."""
        return self.session.adviser.policy.solver.minimax.spent

    def move(self, request: Fields) -> None:
        if self.session.searches:
            self.session.ask(field(request, "move", int))
        else:
            self.session.answer(field(request, "move", bool))

    def view(self) -> Fields:
        session = self.session
        bounds, hint = session.adviser.policy.bounds, session.hint
        best = counted(bounds.upper, "question")
        if not bounds.exact:
            best = f"{bounds.lower} to {bounds.upper} questions"
        guessed = "That answer" if session.searches else "This question"
        return line_view(session.state, session.questions, session.matchup.lies) | {
            "question": session.question,
            "hint": hint and hint.move,
            "hint_text": hint and search_text.hint_text(hint),
            "doubt": search_text.guess_text(guessed) if session.opponent_guessed else None,
            "best": f"From the start, the best searcher needs {best} in the worst case.",
        }


def line_view(state: State, questions: list[tuple[int, bool]], lies: int) -> Fields:
    """What is known after these questions."""
    ending = is_over(state) and " ".join(search_text.game_lines(Game(state.low, questions), lies))
    return {
        "runs": state.runs,
        "state": ending or search_text.state_text(state, lies),
        "asked": [search_text.question_text(*question) for question in questions[-200:]],
        "count": len(questions),
        "question": None,
        "over": is_over(state),
    }

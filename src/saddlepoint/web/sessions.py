"""Games in progress, kept on the server so that the browser learns only what its player may see."""

import secrets
from collections import OrderedDict
from fractions import Fraction
from typing import TypeAlias

from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Game
from saddlepoint.core.text import counted
from saddlepoint.monty import report as monty_text
from saddlepoint.monty import session as monty
from saddlepoint.play import report as match_text
from saddlepoint.play.match import Match
from saddlepoint.search import report as search_text
from saddlepoint.search import session as search
from saddlepoint.search.adviser import Adviser
from saddlepoint.search.matchup import HIDERS, SEARCHERS
from saddlepoint.strategic.game import GeneralGame, MatrixGame
from saddlepoint.strategic.report.general import pair_rows
from saddlepoint.strategic.report.text import table_rows
from saddlepoint.web import jobs
from saddlepoint.web.fields import Fields, choice, field, seed

Session: TypeAlias = Match | monty.Session | search.Session

_FLOAT_RANGE = Fraction(10**300)
MOST_SESSIONS = 500
MOST_NODES = 1_500_000  # in all the stored games together


class Forgotten(InputError):
    """No such game is stored."""


class Store:
    """When it is full, the game that has waited longest is dropped."""

    def __init__(self) -> None:
        self._sessions: OrderedDict[str, Session] = OrderedDict()

    def add(self, session: Session) -> str:
        self._sessions[key := secrets.token_urlsafe(16)] = session
        self._trim(max(MOST_NODES, _size_of(session)))
        return key

    def get(self, key: str) -> Session:
        if isinstance(self._sessions.get(key), search.Session):  # these grow as their positions are solved
            self._sessions.move_to_end(key)
            self._trim(MOST_NODES)
        if key not in self._sessions:
            raise Forgotten(
                "this game is no longer stored, since the server keeps only so many. Start a new one."
            )
        self._sessions.move_to_end(key)
        return self._sessions[key]

    def _trim(self, room: int) -> None:
        while len(self._sessions) > MOST_SESSIONS or sum(map(_size_of, self._sessions.values())) > room:
            self._sessions.popitem(last=False)


def _size_of(session: Session) -> int:
    if isinstance(session, Match):
        return session.board.size
    return session.adviser.policy.solver.minimax.spent if isinstance(session, search.Session) else 0


def new_monty(request: Fields) -> monty.Session:
    return monty.Session(jobs.requested_show(request), seed(request))


def new_search(request: Fields, adviser: Adviser) -> search.Session:
    searches = choice(request, "side", ("search", "hide")) == "search"
    opponent = choice(request, "opponent", HIDERS if searches else SEARCHERS)
    return search.Session(*jobs.search_rules(request), searches, opponent, adviser, seed(request))


def make_move(session: Session, request: Fields) -> None:
    if isinstance(session, Match):
        if request.get("move") is None and session.infoset is None:
            session.deal()
        else:
            session.play(field(request, "move", int))
    elif isinstance(session, monty.Session):
        (session.finish if session.offer else session.pick)(field(request, "move", int))
    elif session.searches:
        session.ask(field(request, "move", int))
    else:
        session.answer(field(request, "move", bool))


def view_of(session: Session) -> Fields:
    if isinstance(session, Match):
        return _match_view(session)
    return _monty_view(session) if isinstance(session, monty.Session) else _search_view(session)


def _table_of(game: Game) -> list[list[str]] | None:
    if isinstance(game, GeneralGame):
        return pair_rows(game)
    return table_rows(game) if isinstance(game, MatrixGame) else None


def _match_view(match: Match) -> Fields:
    game, infoset, news = match.game, match.infoset, match_text.news_lines(match)
    return {
        "opening": match_text.opening_text(match, "the computer"),
        "table": _table_of(game),
        "benchmark": "the game's value" if match.has_value else "the equilibrium payoff",
        "seen": "" if infoset is None else " ".join([*news, match.seen]),
        "moves": match.choices,
        "result": " ".join([*news, match_text.round_text(match)]) if infoset is None else None,
        "score": match_text.score_text(match) if match.rounds else "",
        "rounds": match.rounds,
        "surplus": float(sorted((-_FLOAT_RANGE, match.score - match.rounds * match.value, _FLOAT_RANGE))[1]),
    }


def _monty_view(session: monty.Session) -> Fields:
    said = (
        [monty_text.opening_text(session)]
        if session.held and (session.offer or not session.was_offered)
        else []
    )
    return {
        "offer": session.offer,
        "held": session.held,
        "opened": session.opened,
        "car": session.car,
        "said": said + ([monty_text.ending_text(session)] if session.car else []),
        "tally": {
            strategy: [session.played[strategy], session.won[strategy]]
            for strategy in ("stay", "switch", "no offer")
        },
    }


def _search_view(session: search.Session) -> Fields:
    lies, game, bounds = session.matchup.lies, session.game, session.adviser.policy.bounds
    best = (
        counted(bounds.upper, "question") if bounds.exact else f"{bounds.lower} to {bounds.upper} questions"
    )
    return {
        "runs": session.state.runs,
        "state": " ".join(search_text.game_lines(game, lies))
        if game
        else search_text.state_text(session.state, lies),
        "asked": [search_text.question_text(*question) for question in session.questions[-200:]],
        "count": len(session.questions),
        "question": session.question,
        "hint": session.hint and session.hint.move,
        "hint_text": session.hint and search_text.hint_text(session.hint),
        "doubt": search_text.guess_text("That answer" if session.searches else "This question")
        if session.opponent_guessed
        else None,
        "over": game is not None,
        "best": f"From the start, the best searcher needs {best} in the worst case.",
    }

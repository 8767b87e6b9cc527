"""Games in progress, kept on the server so that the browser learns only what its player may see."""

import secrets
from collections import OrderedDict
from fractions import Fraction
from typing import TypeAlias

from saddlepoint.arena.match import Match
from saddlepoint.model.errors import InputError
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.text import counted
from saddlepoint.monty import sitting as monty
from saddlepoint.present import arena as arena_text
from saddlepoint.present import monty as monty_text
from saddlepoint.present import search as search_text
from saddlepoint.present.matrix import table_rows
from saddlepoint.search import sitting as search
from saddlepoint.search.duel import HIDERS, SEARCHERS, Person, arrange
from saddlepoint.search.plan import Plan
from saddlepoint.web import jobs
from saddlepoint.web.fields import Fields, choice, field, seed

Sitting: TypeAlias = Match | monty.Sitting | search.Sitting

_FLOAT_RANGE = Fraction(10**300)
MOST_SITTINGS = 500
MOST_NODES = 1_500_000  # in all the stored games together


class Forgotten(InputError):
    """No such game is stored."""


class Store:
    """When it is full, the game that has waited longest is dropped."""

    def __init__(self) -> None:
        self._sittings: OrderedDict[str, tuple[Sitting, int]] = OrderedDict()

    def add(self, sitting: Sitting) -> str:
        size = len(sitting.tree.nodes.edges) if isinstance(sitting, Match) else 0
        size += sitting.plan.proof.spent if isinstance(sitting, search.Sitting) else 0
        self._sittings[key := secrets.token_urlsafe(16)] = sitting, size
        room = max(MOST_NODES, size)
        while len(self._sittings) > MOST_SITTINGS or sum(size for _, size in self._sittings.values()) > room:
            self._sittings.popitem(last=False)
        return key

    def get(self, key: str) -> Sitting:
        if key not in self._sittings:
            raise Forgotten(
                "this game is no longer stored, since the server keeps only so many. Start a new one."
            )
        self._sittings.move_to_end(key)
        return self._sittings[key][0]


def new_monty(request: Fields) -> monty.Sitting:
    return monty.Sitting(jobs.requested_show(request), seed(request))


def new_search(request: Fields, plan: Plan) -> search.Sitting:
    (n, lies), person = jobs.search_rules(request), Person(lambda *_: None)
    if choice(request, "side", ("search", "hide")) == "search":
        duel = arrange(n, lies, 0, person, choice(request, "opponent", HIDERS))
    else:
        name = choice(request, "opponent", SEARCHERS)
        duel = arrange(n, lies, 0, plan if name == "optimal" else name, person)
    return search.Sitting(duel, plan, seed(request))


def make_move(sitting: Sitting, request: Fields) -> None:
    if isinstance(sitting, Match):
        if request.get("move") is None and sitting.decision is None:
            sitting.deal()
        else:
            sitting.play(field(request, "move", int))
    elif isinstance(sitting, monty.Sitting):
        (sitting.finish if sitting.offer else sitting.pick)(field(request, "move", int))
    elif sitting.searches:
        sitting.ask(field(request, "move", int))
    else:
        sitting.answer(field(request, "move", bool))


def view_of(sitting: Sitting) -> Fields:
    if isinstance(sitting, Match):
        return _match_view(sitting)
    return _monty_view(sitting) if isinstance(sitting, monty.Sitting) else _search_view(sitting)


def _match_view(match: Match) -> Fields:
    game, decision = match.solution.game, match.decision
    return {
        "opening": arena_text.opening_text(match, "the computer"),
        "table": table_rows(game) if isinstance(game, MatrixGame) else None,
        "seen": arena_text.seen_text(match),
        "moves": [] if decision is None else match.tree.decisions[match.seat][decision].names,
        "result": arena_text.round_text(match) if decision is None else None,
        "score": arena_text.score_text(match) if match.rounds else "",
        "rounds": match.rounds,
        "surplus": float(sorted((-_FLOAT_RANGE, match.score - match.rounds * match.value, _FLOAT_RANGE))[1]),
    }


def _monty_view(sitting: monty.Sitting) -> Fields:
    said = (
        [monty_text.opening_text(sitting)]
        if sitting.held and (sitting.offer or not sitting.was_offered)
        else []
    )
    return {
        "offer": sitting.offer,
        "held": sitting.held,
        "opened": sitting.opened,
        "car": sitting.car,
        "said": said + ([monty_text.ending_text(sitting)] if sitting.car else []),
        "tally": {plan: [sitting.played[plan], sitting.won[plan]] for plan in ("stay", "switch", "no offer")},
    }


def _search_view(sitting: search.Sitting) -> Fields:
    lies, game, bounds = sitting.duel.lies, sitting.game, sitting.plan.bounds
    best = (
        counted(bounds.upper, "question") if bounds.exact else f"{bounds.lower} to {bounds.upper} questions"
    )
    return {
        "runs": sitting.state.runs,
        "state": " ".join(search_text.game_lines(game, lies))
        if game
        else search_text.state_text(sitting.state, lies),
        "asked": [search_text.question_text(*question) for question in sitting.questions[-200:]],
        "count": len(sitting.questions),
        "question": sitting.question,
        "hint": sitting.hint,
        "over": game is not None,
        "best": f"The best searcher needs {best} in the worst case.",
    }

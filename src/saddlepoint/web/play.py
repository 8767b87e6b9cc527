"""A person's match against the computer, for the Play view."""

from fractions import Fraction

from saddlepoint.api.competing import playable, solved
from saddlepoint.api.forms import form_of
from saddlepoint.core.game import Game
from saddlepoint.play import report as match_text
from saddlepoint.play.match import OPPONENTS, Match
from saddlepoint.play.scoring import Solved
from saddlepoint.runtime.randomness import chosen_seed
from saddlepoint.strategic.game import GeneralGame, MatrixGame
from saddlepoint.strategic.report.general import pair_rows
from saddlepoint.strategic.report.text import table_rows
from saddlepoint.web.fields import Fields, choice, field, number, seed
from saddlepoint.web.games import requested_game

_FLOAT_RANGE = Fraction(10**300)


def prepare(request: Fields) -> Solved:
    """This runs in a worker process, and the matches of one game share its result."""
    return solved(playable(requested_game(request)))


class PlaySession:
    def __init__(self, request: Fields, prepared: Solved) -> None:
        opponent, player = (
            choice(request, "opponent", OPPONENTS, "optimal"),
            number(request, "player", 0, 1, 0),
        )
        self.match = Match(prepared, form_of(prepared.game), player, opponent, chosen_seed(seed(request)))
        self.match.deal()

    @property
    def size(self) -> int:
        return self.match.board.size

    def move(self, request: Fields) -> None:
        if request.get("move") is None and self.match.infoset is None:
            self.match.deal()
        else:
            self.match.play(field(request, "move", int))

    def view(self) -> Fields:
        return _match_view(self.match)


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

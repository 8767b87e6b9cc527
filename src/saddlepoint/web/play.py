"""A person's match against the computer, for the Play view."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from saddlepoint.api.competing import playable, solved
from saddlepoint.api.forms import form_of
from saddlepoint.core.game import Game, player_names
from saddlepoint.core.strategy import Weights
from saddlepoint.games.catalogue import CATALOGUE
from saddlepoint.play import report as match_text
from saddlepoint.play.match import OPPONENTS, Match
from saddlepoint.play.scoring import Solved, optimal_weights
from saddlepoint.runtime.randomness import chosen_seed
from saddlepoint.strategic.game import PLAYERS, GeneralGame, MatrixGame
from saddlepoint.strategic.report.general import pair_rows
from saddlepoint.strategic.report.text import table_rows
from saddlepoint.web.fields import Fields, choice, field, number, seed
from saddlepoint.web.games import requested_game
from saddlepoint.web.payoffs import payoffs_data
from saddlepoint.web.position import position_data

_FLOAT_RANGE = Fraction(10**300)


def seats() -> dict[str, tuple[str, str]]:
    """The players of each built-in game. A class holds rules, and a function makes a table."""
    return {
        name: player_names(maker) if isinstance(maker, type) else PLAYERS for name, maker in CATALOGUE.items()
    }


class Prepared(NamedTuple):
    """What the matches of one game share."""

    solved: Solved
    opponents: dict[int, Weights]
    """The optimal opponent for each seat that a person has taken."""


def prepare(request: Fields) -> Prepared:
    """This runs in a worker process."""
    return Prepared(solved(playable(requested_game(request))), {})


async def complete(request: Fields, prepared: Prepared, run: Callable[..., Awaitable[Weights]]) -> None:
    """Find the optimal opponent in a worker too, since that can take as long as solving the game."""
    opponent, player = _settings(request)
    if opponent != "uniform" and player not in prepared.opponents:
        prepared.opponents[player] = await run(_optimal, {"solved": prepared.solved, "player": 1 - player})


def _optimal(request: Fields) -> Weights:
    return optimal_weights(request["solved"], form_of(request["solved"].game), request["player"])


def _settings(request: Fields) -> tuple[str, int]:
    return choice(request, "opponent", OPPONENTS, "optimal"), number(request, "player", 0, 1, 0)


class PlaySession:
    def __init__(self, request: Fields, prepared: Prepared) -> None:
        (opponent, player), game = _settings(request), prepared.solved.game
        form = replace(form_of(game), optimal_opponent=lambda *_: prepared.opponents[player])
        self.match = Match(prepared.solved, form, player, opponent, chosen_seed(seed(request)))
        self.payoffs = payoffs_data(game, player)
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
        return _match_view(self.match) | _scene(self.match) | {"payoffs": self.payoffs}


def _table_of(game: Game) -> list[list[str]] | None:
    if isinstance(game, GeneralGame):
        return pair_rows(game)
    return table_rows(game) if isinstance(game, MatrixGame) else None


def _match_view(match: Match) -> Fields:
    game, infoset, news = match.game, match.infoset, match_text.news_lines(match)
    surplus = float(sorted((-_FLOAT_RANGE, match.score - match.rounds * match.value, _FLOAT_RANGE))[1])
    return {
        "opening": match_text.opening_text(match, "the computer"),
        "table": _table_of(game),
        "benchmark": "the game's value" if match.has_value else "the equilibrium payoff",
        "seen": "" if infoset is None else " ".join([*news, match.seen]),
        "moves": match.choices,
        "result": " ".join([*news, match_text.round_text(match)]) if infoset is None else None,
        "score": match_text.score_text(match) if match.rounds else "",
        "rounds": match.rounds,
        "surplus": surplus,
        "lead": -surplus if game.minimise else surplus,
    }


def _scene(match: Match) -> Fields:
    is_over, seen = match.infoset is None, [f"You see: {match.seen}"] if match.seen else []
    return {
        "players": match.game.players,
        "rules": match.rules,
        "position": position_data(match.position or seen),
        "latest": match_text.latest_lines(match),
        "verdict": match_text.verdict_text(match),
        "outcome": match_text.outcome_text(match) if is_over else "",
        "played": _played_cell(match),
    }


def _played_cell(match: Match) -> list[int] | None:
    """The person's move and the opponent's, once a round of a table is over."""
    game, made = match.game, {mover: move for mover, move, _ in match.news}
    if not isinstance(game, MatrixGame | GeneralGame) or match.infoset is not None:
        return None
    return [game.moves[k].index(made[k]) for k in (match.player, 1 - match.player)]

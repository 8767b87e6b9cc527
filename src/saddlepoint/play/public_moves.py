"""Which of the latest moves a player may be told, as the game's information sets imply."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from saddlepoint.core.game import Game
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.play.boards import Board, LazyBoard, StochasticBoard, TreeBoard
from saddlepoint.rules.graph import END, TreeGame
from saddlepoint.stochastic.game import StochasticGame

_MOST_STEPS, _MOST_LAZY_STEPS = 300_000, 20_000  # of a search, after which no move is taken to be public


class Made(NamedTuple):
    mover: int
    move: Hashable


class _Step(NamedTuple):
    mover: int
    entry: int
    choice: int
    position: Any
    """Where the move was made."""


class _History(NamedTuple):
    """One way in which the player's turn can have come about."""

    position: Any
    before: tuple[Made, ...]
    """The opponent's move just before the player's last one, if there was one."""
    since: tuple[Made, ...]


def public_moves(game: Game, line: Sequence[Hashable], player: int) -> dict[int, Made]:
    """The moves of the opponent and of chance that the player has learnt of since their own last move.

    In a game that hides something, these are the moves that every history of the player's information set
    has, so there are none while the player waits. Once the game is over, no move is a secret. The line is
    as in `positions`, and the keys are places in it.
    """
    if game.is_one_shot:
        return {1 - player: Made(1 - player, line[1 - player])} if len(line) == 2 else {}
    board = _board_of(game)
    steps, position = [], board.start
    for move in line:
        mover, entry = board.turn(position)
        steps.append(_Step(mover, entry, board.moves(mover, entry).index(move), position))
        position = board.after(position, steps[-1].choice)
    made = [Made(step.mover, move) for step, move in zip(steps, line, strict=True)]
    own = [i for i, step in enumerate(steps) if step.mover == player]
    start = own[-1] + 1 if own else 0
    if isinstance(game, StochasticGame):
        answered = [start - 2] if own and steps[start - 1].position < 0 else []
        return {i: made[i] for i in (*answered, *range(start, len(made) - (position < 0)))}
    mover, entry = board.turn(position)
    if mover == END or (isinstance(game, TreeGame) and game.perfect_information):
        return dict(enumerate(made[start:], start))
    if mover != player:
        return {}
    knows_answered, distances = _deduced(board, player, [steps[i] for i in own], entry)
    places = [start - 2] * knows_answered + [len(made) - distance for distance in distances]
    return {i: made[i] for i in places}


def _board_of(game: Game) -> Board:
    if isinstance(game, TreeGame):
        return TreeBoard(game)
    if isinstance(game, LazyTree):
        return LazyBoard(game)
    assert isinstance(game, StochasticGame)
    return StochasticBoard(game)


def _deduced(board: Board, player: int, own: list[_Step], infoset: int) -> tuple[bool, list[int]]:
    """Whether the player knows the move that they last answered, and how far back each later known move is.

    This looks only at the player's own moves and information sets, so it cannot give away more.
    """
    budget = _MOST_LAZY_STEPS if isinstance(board, LazyBoard) else _MOST_STEPS
    waiting, found = [_History(board.start, (), ())], list[_History]()
    for sought, index in [*((step.entry, step.choice) for step in own), (infoset, None)]:
        found = []
        while waiting:
            history = waiting.pop()
            mover, entry = board.turn(history.position)
            if (mover, entry) == (player, sought):
                found.append(history)
            elif mover not in (player, END):
                if (budget := budget - len(moves := board.moves(mover, entry))) < 0:
                    return False, []
                for i, move in enumerate(moves):
                    since = (*history.since, Made(mover, move))
                    waiting.append(_History(board.after(history.position, i), history.before, since))
        if index is not None:
            # A move that was hidden when the player answered it, as in a simultaneous turn, may show later.
            was_hidden = len({history.since[-1:] for history in found}) > 1
            waiting = [
                _History(board.after(one.position, index), one.since[-1:] * was_hidden, ()) for one in found
            ]
    answered = {one.before for one in found}
    knows_answered = len(answered) == 1 and any(made.mover == 1 - player for made in answered.pop())
    return knows_answered, _shared({one.since for one in found})


def _shared(lines: set[tuple[Made, ...]]) -> list[int]:
    """The distances from their ends, farthest first, at which all the lines have the same move."""
    columns = zip(*(line[::-1] for line in lines), strict=False)
    return [distance for distance, column in enumerate(columns, 1) if len(set(column)) == 1][::-1]

"""A game's own account of its rules, and of the position after a line of moves.

A line has every move from the start, with those of chance. A simultaneous turn is two moves, the first
player's and then the second's.
"""

from collections.abc import Container, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias, get_args

from saddlepoint.core.describe import describe
from saddlepoint.core.errors import RulesError, SaddlepointError, failure_text
from saddlepoint.core.game import Game
from saddlepoint.core.text import listed, quoted
from saddlepoint.rules.graph import after_text
from saddlepoint.rules.pieces import Kind, Pieces
from saddlepoint.rules.states import Simultaneous, Transition

Position: TypeAlias = list[str | Pieces]


def rules_of(game: Game) -> str:
    """How to play, as one paragraph. It is empty if the game does not say."""
    with _blamed("`how_to_play`", ""):
        rules = getattr(game.reading.opening.state, "how_to_play", game.reading.how_to_play)
        if not isinstance(rules, str):
            raise RulesError(f"`how_to_play` is {quoted(rules)}. Make it a string, or a property with one.")
    return " ".join(rules.split())


def position_of(
    game: Game, line: Sequence[Hashable], player: int, offered: Sequence[Hashable] = ()
) -> Position:
    """What the player is shown, which is nothing if the game draws no position.

    The items of pieces are strings. Their moves, if the game gives any, are indices among those `offered`,
    which are in the order of the information set. They are all None if nothing is offered.
    """
    if (state := game.reading.opening.state) is None:
        return []
    place = after_text(line)
    with _blamed("the rules", place):
        for *_, after in _steps(state, line):
            state = after
    if not hasattr(state, "position_for"):
        return []
    with _blamed("`position_for`", place):
        drawn = state.position_for(player)
        parts = drawn if isinstance(drawn, list | tuple) else [drawn]
        return [_checked(part, offered) for part in parts if part != ""]


def has_story(game: Game) -> bool:
    """Only a built-in's own class counts, since a user's subclass may have other moves."""
    kind = type(game.reading.opening.state)
    return kind.__module__.startswith("saddlepoint.games.") and hasattr(kind, "_story")


def story_of(game: Game, line: Sequence[Hashable], player: int, places: Container[int]) -> list[str]:
    """A built-in's sentences for the moves at these places of the line, as `games.narration` describes.

    A simultaneous turn is told once it is complete, and only if the opponent's half is among the places.
    """
    opening = game.reading.opening.state
    steps = [
        (state, move)
        for end, state, move, is_pair, _ in _steps(opening, line)
        if end - (is_pair and player == 1) in places
    ]
    return list(opening._story(steps, player))


@contextmanager
def _blamed(culprit: str, place: str) -> Iterator[None]:
    try:
        yield
    except SaddlepointError as error:
        raise error.within(place) from None
    except (Exception, SystemExit) as error:
        raise RulesError(f"{culprit} raised {failure_text(error)}", place) from error


def _steps(state: Any, line: Sequence[Hashable]) -> Iterator[tuple[int, Any, Hashable, bool, Any]]:
    """Each whole turn: its last place in the line, state and move, whether that is a pair, the next state."""
    pending: tuple[Hashable, ...] = ()
    for place, move in enumerate(line):
        if not pending and isinstance(state.turn(), Simultaneous):
            pending = (move,)
            continue
        after = state.after(whole := (*pending, move) if pending else move)
        after = after.state if isinstance(after, Transition) else after
        yield place, state, whole, bool(pending), after
        state, pending = after, ()


def _checked(part: object, offered: Sequence[Hashable]) -> str | Pieces:
    if isinstance(part, str):
        return part
    if not isinstance(part, Pieces):
        raise RulesError(
            f"`position_for` gave {quoted(part)}. Return a string, or a list of strings and Pieces."
        )
    if part.kind not in (kinds := get_args(Kind)):
        raise _faulty(f"of the kind {quoted(part.kind)}. Use {listed(list(map(quoted, kinds)), 4, 'or')}.")
    try:
        items, moves = tuple(map(describe, part.items)), tuple(part.moves)
    except TypeError:
        raise _faulty("whose items or moves are not a list. Give a list, even for one piece.") from None
    if type(part.columns) is not int or part.columns < 0 or len(items) % (part.columns or 1):
        raise _faulty(f"with {len(items)} items in {quoted(part.columns)} columns. Fill every row.")
    if moves and len(moves) != len(items):
        raise _faulty(f"with {len(items)} items but {len(moves)} in `moves`. Give each item a move or None.")
    places = {move: k for k, move in enumerate(offered)}
    indices = tuple(_index(move, places) for move in moves)
    return Pieces(part.kind, items, describe(part.label), part.columns, indices)


def _index(move: Hashable | None, places: dict[Hashable, int]) -> int | None:
    if move is None or not places:
        return None
    if not isinstance(move, Hashable) or move not in places:
        raise _faulty(f"with the move {quoted(move)}, which is not legal here. Give that piece None.")
    return places[move]


def _faulty(fault: str) -> RulesError:
    return RulesError(f"`position_for` gave Pieces {fault}")

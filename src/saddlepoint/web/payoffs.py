"""A table of payoffs as one player sees it, which `payoffs.js` draws."""

from saddlepoint.core.game import Game
from saddlepoint.core.information_sets import move_names
from saddlepoint.report.solution import payoff_text
from saddlepoint.strategic.game import TableGame
from saddlepoint.web.fields import Fields

_MOST_SHOWN = 50  # moves of each player


def payoffs_data(game: Game, player: int) -> Fields | None:
    """A cell has the player's own result, then the opponent's if the sums vary.

    `rows` are always the player's moves. The second player's table is `turned`, so that they are drawn as
    the columns that they are in the game.
    """
    if not isinstance(game, TableGame) or len(game.players) != 2:
        return None
    own, other = move_names(game.moves[player]), move_names(game.moves[1 - player])
    rows, columns = own[:_MOST_SHOWN], other[:_MOST_SHOWN]
    scored = (player, 1 - player) if game.kind == "general" else (player,)
    tables = [game.tables[k].transposed() if player else game.tables[k] for k in scored]
    caption = _caption(game, player)
    if (rows, columns) != (own, other):
        shown = [f"{min(len(moves), _MOST_SHOWN)} of {len(moves):,}" for moves in game.moves]
        caption += f" Only {shown[0]} rows and {shown[1]} columns are shown."
    return {
        "caption": caption,
        "turned": bool(player),
        "rows": rows,
        "columns": columns,
        "cells": [
            [[payoff_text(game.stated(table[i, j])) for table in tables] for j in range(len(columns))]
            for i in range(len(rows))
        ],
    }


def _caption(game: TableGame, player: int) -> str:
    verb, better = ("pay", "less") if game.minimise else ("get", "more")
    own, other = ("column", "row") if player else ("row", "column")
    start = f"You choose a {own}, and your opponent chooses a {other}. Each cell shows what you {verb}"
    if game.kind == "general":
        return f"{start}, then what your opponent {verb}s, and {better} is better."
    total = f"{payoff_text(game.stated(game.total))} minus that" if game.total else "the opposite"
    return f"{start}, and {better} is better. Your opponent {verb}s {total}."

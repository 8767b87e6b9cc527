"""Small tables from the classroom."""

from collections.abc import Sequence

from saddlepoint.core.game import Reading
from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import integers
from saddlepoint.strategic.game import PLAYERS, GeneralGame, MatrixGame


def _game(rows: Sequence[str], columns: Sequence[str], payoffs: list[list[int]], rules: str) -> MatrixGame:
    return MatrixGame(
        Grid(integers(payoffs)), (tuple(rows), tuple(columns)), reading=Reading(how_to_play=rules)
    )


def _general_game(
    moves: tuple[str, ...], first: list[list[int]], second: list[list[int]], rules: str
) -> GeneralGame:
    tables = Grid(integers(first)), Grid(integers(second))
    return GeneralGame(tables, (moves, moves), PLAYERS, reading=Reading(how_to_play=rules))


def saddle_demo() -> MatrixGame:
    """A 3 x 4 game with a saddle point."""
    rules = (
        "Row picks a row and Column picks a column, both at once. The cell where they meet decides who pays "
        "the other, and how much."
    )
    return _game("ABC", "WXYZ", [[-4, -3, 2, 6], [4, -2, 1, 2], [6, -5, 0, -7]], rules)


def match() -> MatrixGame:
    """Both show a coin up or down. Row wins 5 if they match, and loses 5 if not."""
    rules = (
        "Both show a coin at once, up (U) or down (D). If the coins match, Row wins 5 from Column. If "
        "they differ, Column wins 5 from Row."
    )
    return _game("UD", "UD", [[5, -5], [-5, 5]], rules)


def biased_match() -> MatrixGame:
    """The match game, paying 10 for two ups and 1 for two downs."""
    rules = (
        "Both show a coin at once, up (U) or down (D). Row wins 10 from Column for two ups, and 1 for two "
        "downs. If the coins differ, Column wins 5 from Row."
    )
    return _game("UD", "UD", [[10, -5], [-5, 1]], rules)


def rps() -> MatrixGame:
    """Rock, paper, scissors."""
    rules = (
        "Both choose rock (R), paper (P) or scissors (S) at once. Rock beats scissors, scissors beat "
        "paper, and paper beats rock. The loser pays the winner 1."
    )
    return _game("RPS", "RPS", [[0, -1, 1], [1, 0, -1], [-1, 1, 0]], rules)


def morra() -> MatrixGame:
    """Both show one or two fingers. Row wins the total if it is odd, and pays it if even."""
    rules = (
        "Both show one or two fingers at once. If the total is odd, Row wins that amount from Column. If "
        "it is even, Column wins it from Row."
    )
    return _game(("one", "two"), ("one", "two"), [[-2, 3], [3, -4]], rules)


def prisoners_dilemma() -> GeneralGame:
    """Each gains by defecting, but both do better if both cooperate. Not zero-sum."""
    rules = (
        "Both choose at once to cooperate or to defect. Two who cooperate get 3 each, and two who defect "
        "get 1 each. If only one defects, that player gets 5 and the other gets 0."
    )
    return _general_game(("Cooperate", "Defect"), [[3, 0], [5, 1]], [[3, 5], [0, 1]], rules)


def battle_of_the_sexes() -> GeneralGame:
    """Both want to meet, Row at the opera and Column at the football. Not zero-sum."""
    rules = (
        "Both choose at once where to go. If they meet at the opera, Row gets 2 and Column gets 1. At the "
        "football, Column gets 2 and Row gets 1. If they miss each other, both get 0."
    )
    return _general_game(("Opera", "Football"), [[2, 0], [0, 1]], [[1, 0], [0, 2]], rules)


def chicken() -> GeneralGame:
    """Each driver wants the other to swerve, and a crash is worst for both. Not zero-sum."""
    rules = (
        "Two drivers head for each other, and both choose at once. If both swerve, each gets 6. If only "
        "one goes straight, that driver gets 7 and the other gets 2. If both go straight, they crash and "
        "get 0."
    )
    return _general_game(("Swerve", "Straight"), [[6, 2], [7, 0]], [[6, 7], [2, 0]], rules)


def stag_hunt() -> GeneralGame:
    """A stag pays most but needs both hunters, while a hare is safe. Not zero-sum."""
    rules = (
        "Both choose at once what to hunt. A hare gives you 3, whatever the other does. The stag gives 4 "
        "to each if both hunt it, and 0 to one who hunts it alone."
    )
    return _general_game(("Stag", "Hare"), [[4, 0], [3, 3]], [[4, 3], [0, 3]], rules)

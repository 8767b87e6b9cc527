"""Tournaments and matches as text."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from saddlepoint.core import limits, wording
from saddlepoint.core.game import Game
from saddlepoint.core.number_text import brief_text, decimal_text, friendly_text, is_long
from saddlepoint.core.solution import Solution
from saddlepoint.core.text import SEATS, counted, listed, printable
from saddlepoint.play.match import Match
from saddlepoint.play.positions import has_story, story_of
from saddlepoint.play.public_moves import public_moves
from saddlepoint.play.tournaments import Pairing, Standing, Tournament
from saddlepoint.play.verdicts import VERDICTS
from saddlepoint.play.verdicts import standing as standing_of
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.grammar import is_pronoun
from saddlepoint.report.solution import amount_text, payoff_text, sample_text
from saddlepoint.rules.graph import CHANCE

_MOST_NEWS = 60  # turns of a stochastic game that are told at once


def tournament_report(tournament: Tournament) -> list[Block]:
    game, blocks = tournament.game, list[Block]()
    unit = "cost" if game.minimise else "payoff"
    worst = "Worst case" if tournament.is_general_sum else "Against a best response"
    for player, name in enumerate(game.players):
        rows = [
            _standing_row(standing, tournament.is_sampled)
            for standing in tournament.ranking
            if standing.player == player
        ]
        heading = ["", f"As {label(name)}", f"Mean {unit}", worst]
        blocks.append(Table([heading, *rows], "><", indent=0))
    scored = range(1 + tournament.is_general_sum)
    rows = [
        [label(result.first), label(result.second), *(_mean_text(result, player) for player in scored)]
        for result in tournament.results
    ]
    heading = [*map(label, game.players), *(f"Mean {unit} to {label(game.players[k])}" for k in scored)]
    blocks.append(Table([heading, *rows], "<", indent=0))
    if tournament.is_general_sum:
        blocks.append(
            f"Entrants are ranked by their own mean {unit} against the opponents entered here. "
            'The game is not constant-sum, so "optimal" only means a part of one Nash equilibrium.'
        )
    elif len(tournament.results) > 1:
        blocks.append(
            f"Entrants are ranked by their own mean {unit} against the opponents entered here, "
            "so an optimal strategy need not come first."
        )
    if game.kind == "stochastic":
        blocks.append(
            "Each payoff against a best response is a proved bound: the entrant gets at least that."
        )
    if any(result.evaluation and result.evaluation.cut_off for result in tournament.results):
        blocks.append(
            "A game that was cut off is worth its rewards so far. Either its players were stalling for ever, "
            f"or it reached {counted(limits.PLAY_MOVES.value, 'move')}, "
            f"which {limits.PLAY_MOVES.variable} can raise."
        )
    if tournament.is_sampled:
        blocks.append(f"Sampled with {wording.setting('seed', tournament.seed)}.")
    problems = [printable(f"{one.name} failed: {one.problem}") for one in tournament.ranking if one.problem]
    return [*blocks, Section(problems)] if problems else blocks


def _cell_text(amount: Fraction) -> str:
    return f"~{decimal_text(amount)}" if is_long(amount) else friendly_text(amount)


def _standing_row(standing: Standing, is_sampled: bool) -> list[str]:
    if standing.problem:
        return ["", label(standing.name), "failed", ""]
    write = (lambda mean: f"~{decimal_text(mean, 4)}") if is_sampled else _cell_text
    mean = "no games" if standing.mean is None else write(standing.mean)
    worst = (
        "unknown: it can only be sampled" if standing.worst_case is None else _cell_text(standing.worst_case)
    )
    return [str(standing.rank or ""), label(standing.name), mean, worst]


def _mean_text(result: Pairing, player: int) -> str:
    if not (evaluation := result.evaluation and (result.evaluation, result.evaluation.second)[player]):
        return "not played"
    if evaluation.games is None and not evaluation.exact:
        low, high = evaluation.interval or (0, 0)
        width = f"proved to within {high - low:.1g}" if evaluation.interval else "between proved bounds"
        return f"~{decimal_text(evaluation.mean)}, {width}"
    if evaluation.games is None:
        return f"{_cell_text(evaluation.mean)}, exact" + " before rounding" * is_long(evaluation.mean)
    total = payoff_text(evaluation.mean * evaluation.games)
    cut = f", with {evaluation.cut_off:,} cut off" if evaluation.cut_off else ""
    sample = sample_text(evaluation.mean, evaluation.games, evaluation.interval)
    return f"{sample}, for a total of {total}{cut}"


def _name(game: Game, player: int) -> str:
    name = label(game.players[player])
    return f"the {SEATS[player]} player" if is_pronoun(name) and player < len(SEATS) else name


def _other(game: Game, mover: int) -> str:
    """What the person is told a mover is called."""
    return "chance" if mover == CHANCE else "your opponent" if len(game.players) == 2 else _name(game, mover)


def _others(game: Game, player: int) -> list[int]:
    return [other for other in range(len(game.players)) if other != player]


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def opening_text(match: Match, opponent: str) -> str:
    count, unit = len(match.game.players), "cost" if match.game.minimise else "payoff"
    seats = f"You are {_name(match.game, match.player)}"
    seats += f", against {label(opponent)}{' in each other seat' * (count > 2)}." if count > 1 else "."
    if isinstance(match.solved, Solution):
        value = friendly_text(match.value) if match.solved.exact else f"about {decimal_text(match.value, 3)}"
        return f"{seats} If both play optimally, your expected {unit} is {value} a round."
    seats += f" Each of you is scored by your own {unit}." * (count > 1)
    if not match.solved:
        return seats
    when = 'In the Nash equilibrium that "optimal" plays' if count > 1 else "If you play optimally"
    return f"{seats} {when}, your expected {unit} is {friendly_text(match.value)} a round."


def _amount_text(match: Match, amount: Fraction) -> str:
    return amount_text(amount) if match.so_far else friendly_text(amount)


def _move_text(who: str, mover: int, move: Hashable) -> str:
    return f"{who} {'drew' if mover == CHANCE else 'played'} {label(move)}"


def _move_texts(match: Match) -> list[str]:
    return [
        _move_text("you" if mover == match.player else _other(match.game, mover), mover, move)
        + (f" (you get {brief_text(reward)})" if reward else "")
        for mover, move, reward in match.news
    ]


def _told(match: Match) -> list[str]:
    """The match's news as sentences."""
    if has_story(match.game):
        return story_of(match.game, match.line, match.player, match.news_places)
    texts = _move_texts(match)
    if not match.so_far:
        return [f"In this round {listed(texts, len(texts))}."] if texts else []
    lines, previous = list[str](), CHANCE
    for (mover, _, _), text in zip(match.news, texts, strict=True):
        if mover == CHANCE and previous != CHANCE:
            lines[-1] = f"{lines[-1][:-1]}, and {text}."
        else:
            lines.append(_sentence(text))
        previous = mover
    return lines


def news_lines(match: Match) -> list[str]:
    """In a stochastic game, what has happened since the person was last asked."""
    if not match.so_far:
        return []
    lines = _told(match)
    if len(lines) > _MOST_NEWS:
        lines = [lines[0], f"({len(lines) - 7:,} more turns followed.)", *lines[-6:]]
    if match.infoset is not None and any(reward for _, _, reward in match.news):
        discounted = ", after discounts" * (match.so_far.discount != 1)
        lines.append(f"So far in this round you have {amount_text(match.rewards)}{discounted}.")
    return lines


def public_lines(game: Game, line: Sequence[Hashable], player: int) -> list[str]:
    """`public_moves` as sentences."""
    moves = public_moves(game, line, player)
    if has_story(game):
        lines = story_of(game, line, player, moves)
    else:
        lines = [_sentence(_move_text(_other(game, mover), mover, move)) for mover, move in moves.values()]
    if len(lines) > _MOST_NEWS:
        return [lines[0], f"({len(lines) - 7:,} more moves followed.)", *lines[-6:]]
    return lines


def latest_lines(match: Match) -> list[str]:
    """What the person may know of the moves since their last, unless the position or the outcome tells it."""
    if match.so_far:
        return news_lines(match)
    if match.infoset is None and not has_story(match.game):
        return []
    position = match.position if has_story(match.game) else ()
    lines = public_lines(match.game, match.line, match.player)
    return [line for line in lines if line not in position]


def verdict_text(match: Match) -> str:
    """Empty during a round, after one that was stopped before its end, and where winning has no meaning."""
    was_stopped = match.was_cut_off or (match.so_far and match.so_far.has_faded and match.so_far.discount)
    if match.infoset is not None or not match.rounds or was_stopped:
        return ""
    return VERDICTS[standing_of(match.game, match.graph, match.player, match.payoff)]


def round_text(match: Match) -> str:
    """A finished round's payoff, after all its moves unless the game is stochastic."""
    return " ".join([*([] if match.so_far else _told(match)), _payoff_text(match)])


def outcome_text(match: Match) -> str:
    """The same, to go with the final position. A built-in's position makes the list of moves needless."""
    return _payoff_text(match) if has_story(match.game) else round_text(match)


def _payoff_text(match: Match) -> str:
    if match.so_far:
        ending = "The round is over"
        if match.was_cut_off:
            ending = f"The round is cut off, after {counted(limits.PLAY_MOVES.value, 'move')} without you"
        elif match.so_far.has_faded:
            ending = "The round stops here, since the discounts leave next to nothing to play for"
        return f"{ending}. In all you get {amount_text(match.payoff)}."
    return payoffs_text(match.game, match.payoffs, match.player, not match.has_value)


def payoffs_text(game: Game, payoffs: Sequence[Fraction], player: int, tells_all: bool = True) -> str:
    parts = [f"You {_receipt(game, payoffs[player], ('get', 'pay', 'are paid'))}"]
    for other in _others(game, player) if tells_all else ():
        parts.append(f"{_other(game, other)} {_receipt(game, payoffs[other], ('gets', 'pays', 'is paid'))}")
    return ", ".join([*parts[:-1], "and " * (len(parts) > 1) + parts[-1]]) + "."


def _receipt(game: Game, amount: Fraction, verbs: tuple[str, str, str]) -> str:
    """The verbs are for a payoff, a cost, and a cost below 0."""
    if not game.minimise:
        return f"{verbs[0]} {friendly_text(amount)}"
    return f"{verbs[2] if amount < 0 else verbs[1]} {friendly_text(abs(amount))}"


def farewell_text(match: Match) -> str:
    if not match.rewards:
        return score_text(match)
    unfinished = f"You leave this round with {amount_text(match.rewards)} so far."
    return f"{unfinished} {score_text(match)}" if match.rounds else unfinished


def score_text(match: Match) -> str:
    if not match.rounds:
        return "You played no rounds."
    comparisons = (
        [f"The game's value to you is {decimal_text(match.value, 3)}."]
        if match.has_value
        else [
            _sentence(f"{_other(match.game, other)}'s total is {friendly_text(match.scores[other])}")
            for other in _others(match.game, match.player)
        ]
    )
    own = (
        f"After {counted(match.rounds, 'round')} your total is {_amount_text(match, match.score)}, "
        f"or {decimal_text(match.score / match.rounds, 3)} a round."
    )
    return " ".join([own, *comparisons])

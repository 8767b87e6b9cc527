"""Searches as text."""

from collections.abc import Sequence

from saddlepoint.core import wording
from saddlepoint.core.number_text import decimal_text, exact_text, friendly_text, is_long
from saddlepoint.core.text import counted, listed, printable
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.solution import amount_text, sample_text
from saddlepoint.search.adviser import Advice
from saddlepoint.search.analysis import Analysis
from saddlepoint.search.games import Game, Series
from saddlepoint.search.grading import Grade
from saddlepoint.search.minimax import DEEPEST
from saddlepoint.search.policy import Bounds
from saddlepoint.search.state import State, candidates_text

_LENGTHS_SHOWN = 30


def question_text(split: int, answer: bool) -> str:
    return f"Is your number higher than {split}? {'Yes' if answer else 'No'}."


def state_text(state: State, lies: int) -> str:
    if not lies:
        return f"The number is in {candidates_text(state)}."
    runs = (f"{f'{a}..{b}' if a < b else a} ({counted(left, 'lie')} left)" for a, b, left in state.runs)
    return f"The number is in {listed(list(runs), 99, 'or')}."


def guess_text(move: str) -> str:
    return f"{move} may not be optimal: the position is too large to solve exactly."


def hint_text(hint: Advice[int] | Advice[bool]) -> str:
    if isinstance(hint.move, bool):
        move = f'Answer "{"Higher" if hint.move else "Not higher"}".'
        reason = "the other answer does not leave a longer search"
    else:
        move, reason = f"Ask about {hint.move}.", "no question has a shorter worst case"
    return f"{move} This is optimal: {reason}." if hint.is_optimal else f"{move} {guess_text('This')}"


def game_lines(game: Game, lies: int) -> list[str]:
    lines = [
        f"The number is {game.number}. It took {counted(len(game.questions), 'question')}, "
        f'and {game.highers:,} of the answers {"was" if game.highers == 1 else "were"} "higher".'
    ]
    told = [f"answer {i} (about {game.questions[i - 1][0]})" for i in game.lies]
    return lines + [f"The hider lied in {listed(told, 99)}." if told else "The hider told no lie."] * (
        lies > 0
    )


def game_line(number: int, length: int) -> str:
    return f";; game no: {number} game-length: {length}"


def series_text(series: Series) -> str:
    mean, deviation = (f"{value:.3f}".rstrip("0").rstrip(".") for value in (series.mean, series.deviation))
    return f"The MEAN game length was {mean}, with DEVIATION {deviation}"


def analysis_report(analysis: Analysis) -> list[Block]:
    if analysis.games is None:
        lines = [
            f"Mean: {friendly_text(analysis.mean)} question{'s' * (analysis.mean != 1)}. "
            f"Worst case: {analysis.worst:,}. Both are exact.",
            f'Mean number of "higher" answers: {friendly_text(analysis.highers)}.',
        ]
    else:
        lines = [
            f"Mean: {sample_text(analysis.mean, analysis.games, analysis.interval)}. "
            f"Longest seen: {analysis.worst:,}.",
            f'Mean number of "higher" answers: {decimal_text(analysis.highers, 4)}.',
            f"This is not exact: it was sampled with {wording.setting('seed', analysis.seed)}.",
        ]
    if analysis.sneaky_guessed:
        lines.append(
            "The sneaky hider could not look ahead here, so it kept the most possibilities open. "
            "The searcher's true worst case may be longer."
        )
    if analysis.optimal_guessed:
        lines.append(
            "The optimal searcher had no proved policy here, so it split the possibilities evenly. "
            "Another searcher may have a shorter worst case."
        )
    shares = analysis.distribution
    shown = sorted(sorted(shares, key=shares.__getitem__, reverse=True)[:_LENGTHS_SHOWN])
    fractions = {n: exact_text(shares[n]) for n in shown if analysis.exact and not is_long(shares[n])}
    rows = [[f"{n:,}", decimal_text(shares[n], 4), fractions.get(n, "")] for n in shown]
    rest = [f"and {counted(len(shares) - len(shown), 'less likely length')}; {wording.the_rest()}."]
    table = Table(
        [["Questions", "Probability" if analysis.exact else "Share", ""], *rows],
        "><",
        notes=rest * (len(shown) < len(shares)),
    )
    return [Section(lines), table]


def bounds_report(bounds: Bounds, n: int, lies: int) -> list[Block]:
    task = f"find a number in 0..{n} against {counted(lies, 'lie')}"
    if bounds.exact:
        answer = f"It takes exactly {counted(bounds.upper, 'question')} to {task}, in the worst case. Proved."
        return [Section([answer])]
    obstacle = (
        f"Closing the gap needs more {wording.option('effort')}"
        if bounds.lower < DEEPEST
        else f"Games of {DEEPEST} questions or more are not searched"
    )
    answer = f"It takes from {bounds.lower} to {bounds.upper} questions to {task}, in the worst case."
    fallback = f"{obstacle}, so here the optimal searcher only splits the possibilities evenly."
    return [Section([f"{answer} Both bounds are proved.", fallback])]


def grades_report(grades: Sequence[Grade], optima: Sequence[Bounds]) -> list[Block]:
    """`optima` has the bounds for each size."""
    is_proved, best = all(bounds.exact for bounds in optima), sum(bounds.lower for bounds in optima)
    rows = [["Rank", "File", "Worst case", "Mean", "Above optimal" if is_proved else "Above the lower bound"]]
    for grade in sorted(grades, key=lambda grade: grade.rank or len(grades) + 1):
        scores = [grade.status, "", ""]
        if grade.mean is not None:
            scores = [str(grade.worst), amount_text(grade.mean), str(grade.excess)]
        rows.append([str(grade.rank or ""), label(grade.name, 200), *scores])
    summed = f" Scores are summed over the {len(optima)} sizes." * (len(optima) > 1)
    problems = [printable(f"{grade.name}: {grade.problem}") for grade in grades if not grade.ok]
    optimum = (
        f"The optimal worst case is {'' if is_proved else 'at least '}{counted(best, 'question')}.{summed}"
    )
    return [Table(rows, "><><>", indent=0), optimum, *[Section(problems)] * bool(problems)]

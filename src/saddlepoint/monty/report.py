"""Monty Hall as text."""

import math
from fractions import Fraction

from saddlepoint.core import wording
from saddlepoint.core.number_text import friendly_text, short_text
from saddlepoint.core.text import counted, listed
from saddlepoint.monty.exact import Odds, right_at_first
from saddlepoint.monty.host import Host, Opened
from saddlepoint.monty.session import Session
from saddlepoint.monty.simulation import Experiment, Run, Z
from saddlepoint.report.document import Block, Section, Table

_CASES_SHOWN = 24
_DOORS_WORKED = 4
_Z_FOR_POWER = 0.841621  # to tell four times out of five


def _win_rate(won: int, played: int) -> str:
    return f"{100 * won / played if played else 0:.2f}%"


def _doors_text(opened: Opened) -> str:
    """Runs of doors are shortened: `2, 4-9 and 11`."""
    doors = set(opened)
    firsts, lasts = ([door for door in opened if door + step not in doors] for step in (-1, 1))
    runs = zip(firsts, lasts, strict=True)
    parts = [[f"{a}-{b}"] if b > a + 2 else list(map(str, range(a, b + 1))) for a, b in runs]
    return listed([text for part in parts for text in part], 1000)


def opening_text(session: Session) -> str:
    if not session.opened:
        return "Monty offers no switch, and opens your door"
    if not session.offer:
        return f"Monty slips, and shows you the car behind door number {session.car}"
    things = "a goat behind door" if len(session.opened) == 1 else "goats behind doors"
    return f"Monty shows you {things} number {_doors_text(session.opened)}"


def ending_text(session: Session) -> str:
    is_won = session.held == session.car
    return "You won the car!" if is_won else f"You got a goat, sorry. The car was behind door {session.car}"


def summary_lines(session: Session, tally: bool) -> list[str]:
    played, won = session.played.total(), session.won.total()
    lines = [
        f"You played {played} games",
        f"You won {won} games",
        f"You won {_win_rate(won, played)} of the games",
    ]
    for strategy, verb in (("stay", "stayed"), ("switch", "switched"), ("no offer", "had no choice")) * tally:
        played, won = session.played[strategy], session.won[strategy]
        if played or strategy != "no offer":
            lines.append(
                f"You {verb} in {counted(played, 'game')} and won {won}"
                + f" ({_win_rate(won, played)})" * (played > 0)
            )
    return lines


def _setting_text(odds: Odds) -> str:
    host = Host(odds.show)
    story = host.rule.story if host.rule else "follows your function"
    if odds.show.host == "biased" and host.rule:
        story += f", with probability {short_text(host.rule.low or 0)}"
    prior = f" The car's chances are {listed(list(map(short_text, host.car_odds)))}." if host.car_odds else ""
    pick = f"door {odds.pick}" if odds.pick else "a door at random"
    return (
        f"There are {odds.show.doors:,} doors, "
        f"and you pick {pick}.{prior} Monty opens {counted(odds.show.opens, 'other door')}. He {story}."
    )


def odds_report(odds: Odds) -> list[Block]:
    if odds.stay is None or odds.switch is None:
        return [Section(["Monty never offers a switch with only goats showing.", _setting_text(odds)])]
    verdict = "Switching is better" if odds.switch > odds.stay else "Staying is better"
    answer = (
        f"{'Staying' if odds.offered == 1 else 'Given an offer, staying'} wins "
        f"with probability {friendly_text(odds.stay)}, "
        f"and switching with probability {friendly_text(odds.switch)}. "
        f"{'It makes no difference' if odds.stay == odds.switch else verdict}."
    )
    setting, reasoning = _setting_text(odds), _reasoning(odds, odds.stay, odds.switch)
    places = _places_of_the_car(odds)
    middle = [Section([setting, *places]), Section(reasoning)] if places else [Section([setting, *reasoning])]
    return [Section([answer]), *middle, _cases_section(odds)]


def _cases_section(odds: Odds) -> Section:
    if not odds.cases:
        return Section(["There are too many sets of doors that he might open to list them."])
    rows = [["You pick", "He opens", "Probability", "Staying wins", "Switching wins"]] + [
        [str(case.pick), _doors_text(case.opened), *map(friendly_text, (case.chance, case.stay, case.switch))]
        for case in odds.cases[:_CASES_SHOWN]
    ]
    rest, hints = len(odds.cases) - _CASES_SHOWN, []
    if odds.show.doors > 3 and odds.show.opens == 1:
        hints.append(
            f"For a host who leaves just one other door closed, {wording.use('opens', odds.show.doors - 2)}."
        )
    if not odds.pick and {case.pick for case in odds.cases} == {1} and odds.show.doors > 4:
        hints.append(f"Pass {wording.option('pick')} to see the table for another first pick.")
    return Section(
        [Table(rows, "<", notes=[f"and {rest:,} more; {wording.the_rest()}."] * (rest > 0)), *hints]
    )


def _places_of_the_car(odds: Odds) -> list[str | Table]:
    """What becomes of one first pick, wherever the car may be."""
    if odds.show.doors > _DOORS_WORKED or (odds.show.prior and not odds.pick):
        return []
    host, pick = Host(odds.show), odds.pick or 1
    rows = [["Car behind", "He opens", "Probability", "Winning choice"]]
    for car in filter(host.car_chance, host.doors):
        for opened, share in host.opening_odds(car, pick).items():
            closed = odds.show.doors - 1 - len(opened)
            winner = "staying" if car == pick else "switching" + f", 1 time in {closed}" * (closed > 1)
            result = winner if opened and car not in opened else "no offer"
            rows.append(
                [str(car), _doors_text(opened) or "none", short_text(host.car_chance(car) * share), result]
            )
    return [f"If you pick door {pick}, these are the possibilities:", Table(rows, "<")]


def _reasoning(odds: Odds, stay: Fraction, switch: Fraction) -> list[str]:
    right, closed = right_at_first(Host(odds.show), odds.pick), odds.show.doors - 1 - odds.show.opens
    if_right, if_wrong, offered = stay * odds.offered, (1 - stay) * odds.offered, short_text(odds.offered)
    if odds.offered == 1:
        inference = (
            "He always makes that offer, so the offer alone tells you nothing: "
            f"staying still wins with probability {short_text(stay)}."
        )
    else:
        inference = (
            f"The offer has probability {offered} in all, so by Bayes' rule staying then wins with "
            f"probability ({short_text(if_right)}) / ({offered}) = {short_text(stay)}."
        )
    others = "the other closed door" if closed == 1 else f"one of the {closed:,} other closed doors"
    each = f", which is {short_text(switch)} for each" * (closed > 1)
    return [
        f"Your first pick is right with probability {short_text(right)}, "
        f"and wrong with probability {short_text(1 - right)}.",
        f"With probability {short_text(if_right)}, your pick is right and Monty offers a switch with only "
        "goats showing.",
        f"With probability {short_text(if_wrong)}, your pick is wrong and he makes that offer.",
        inference,
        f"The car is behind {others} with probability {short_text(1 - stay)}{each}.",
    ]


def experiment_report(experiment: Experiment) -> list[Block]:
    odds = experiment.odds
    rows = [["", "Games", "Offered", "Won", "Win rate", "95% interval", "Exact odds"]]
    for name, run, chance in (
        ("Stay", experiment.stay, odds.stay if odds else None),
        ("Switch", experiment.switch, odds.switch if odds else None),
    ):
        low, high = run.interval
        rate = [_win_rate(run.won, run.offered), f"{low:.2%} to {high:.2%}"] if run.offered else ["", ""]
        counts = (f"{count:,}" for count in (run.games, run.offered, run.won))
        rows.append(
            [name, *counts, *rate, "" if chance is None else f"{short_text(chance)} ({float(chance):.2%})"]
        )
    setting = [_setting_text(odds)] if odds else []
    seed = f"Sampled with {wording.setting('seed', experiment.seed)}."
    return [Section(verdict_lines(experiment)), Table(rows), Section([*setting, seed])]


def verdict_lines(experiment: Experiment) -> list[str]:
    stay, switch = experiment.stay, experiment.switch
    if not (stay.offered and switch.offered):
        return ["A switch was not offered under both strategies, so these games cannot tell which is better."]
    lead = Fraction(switch.won, switch.offered) - Fraction(stay.won, stay.offered)
    rates = f"switching won {_wins_text(switch)}, and staying won {_wins_text(stay)}"
    winner = "Switching did better" if lead > 0 else "Staying did better" if lead else "It was a tie"
    result = f"{winner}: {rates}."
    games = f"{counted(stay.games, 'game')} each"
    if experiment.decisive:
        return [result, f"With {games}, that gap is too large to be luck, at 95% confidence."]
    return [
        result,
        f"With {games}, this could be luck, so the experiment cannot tell which is better."
        + _needed(experiment.odds),
    ]


def _wins_text(run: Run) -> str:
    return f"{run.won:,} of {run.offered:,} ({_win_rate(run.won, run.offered)})"


def _needed(odds: Odds | None) -> str:
    if not odds or odds.stay is None or odds.switch is None:
        return ""
    if odds.stay == odds.switch:
        return " In truth they are equally good."
    p, q = odds.stay, odds.switch
    spread = Z * math.sqrt((p + q) * (2 - p - q) / 2) + _Z_FOR_POWER * math.sqrt(p * (1 - p) + q * (1 - q))
    games = math.ceil(Fraction(spread**2) / (p - q) ** 2 / odds.offered)
    if games >= 10**15:
        return ""
    return f" About {counted(games, 'game')} each would show the difference four times out of five."

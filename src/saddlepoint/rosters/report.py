"""A roster in words and percentages, for a manager."""

from flint import fmpq

from saddlepoint.core import wording
from saddlepoint.core.numbers import reduced
from saddlepoint.core.text import counted, printable
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.percentages import percent
from saddlepoint.report.secrecy import draw_cautions
from saddlepoint.rosters.assumptions import estimate_blocks, range_lines, reliance_blocks
from saddlepoint.rosters.linear import ONE, ZERO
from saddlepoint.rosters.phrases import amount, change, names, rate
from saddlepoint.rosters.problem import Site
from saddlepoint.rosters.roster import Outcome, Roster, Study

MOST_SITES, MOST_VISITS, _MOST_TEAMS = 200, 2000, 12


def _loss(study: Study, outcome: Outcome) -> fmpq:
    """The loss that the roster minimises."""
    return outcome.attack.loss if study.commits and outcome.attack else outcome.worst


def _loss_name(study: Study) -> str:
    return "expected loss" if study.commits else "worst expected loss"


def roster_report(roster: Roster) -> list[Block]:
    study = roster.study
    return [
        Section(_answer(study)),
        _sites_table(study),
        *_unvisited(study),
        _comparison(study),
        *reliance_blocks(study),
        Section([_one_more(study), *_minimums(study)]),
        *estimate_blocks(study),
        f"Read as: {printable('; '.join(study.listed.reading.notes))}.",
        *(_schedule(roster) if roster.schedule else ()),
    ]


def _answer(study: Study) -> list[str]:
    teams, loss, before = counted(study.problem.teams, "team"), study.chosen, study.unguarded
    which = "to an attacker who maximises gain" if study.commits else "from an attack, wherever it falls,"
    kept = " that keeps to the minimums" * any(study.problem.minimums)
    lines = [
        f"With {teams} a day, the expected loss {which} is at most "
        f"{amount(_loss(study, loss))}. Without patrols it is {amount(_loss(study, before))}.",
        f"It is proved, in exact arithmetic, that no roster{kept} does better.",
    ]
    if 0 <= loss.worst < before.worst and not study.commits:
        lines[0] = f"{lines[0][:-1]}, so they cut it by {percent(reduced(1 - loss.worst / before.worst))}."
    if study.commits and loss.worst > _loss(study, loss):
        lines.append(f"An attacker who maximises your loss instead would cost {amount(loss.worst)}.")
    if study.idle:
        lines.append(
            f"One team stays idle on {percent(reduced(study.idle))} of days, since more patrols would move "
            "the attack to a costlier site."
        )
    if study.listed.is_general:
        lines.append("A loss is the negative of the defender's payoff.")
    return lines + range_lines(study)


def _estimates(site: Site) -> dict[str, str]:
    """Ranges are shown only beside a gain, since the worst case depends on their worse ends alone."""
    row, better = {"Value": amount(site.value), "Detection": rate(site.detection)}, dict(site.better)
    if site.gain is not None:
        row["Gain"] = (f"{amount(better['gain'])} to " if "gain" in better else "") + amount(site.gain)
        if "detection" in better:
            row["Detection"] += f" to {rate(better['detection'])}"
    return row


def _sites_table(study: Study) -> Table:
    sites, chosen = study.listed.sites, study.chosen
    shares, risks = chosen.coverage.floats, study.risks
    other = study.committed and (study.minimax if study.commits else study.committed)

    def cells(i: int) -> dict[str, str]:
        site, row = sites[i], {"Site": label(sites[i].name)}
        if site.covered:
            row |= {"Loss uncovered": amount(site.value), "Loss covered": amount(site.covered[0])}
        else:
            row |= _estimates(site)
        row["Coverage"] = percent(shares[i])
        if not site.covered:
            row["Undetected"] = percent(1 - float(site.detection) * shares[i])
        row["Remaining risk"] = amount(risks[i])
        name = "Worst-case coverage" if study.commits else "Commitment's coverage"
        return row | ({name: percent(other.coverage.floats[i])} if other else {})

    rows = list(map(cells, study.order[:MOST_SITES]))
    notes = ["Coverage is the chance that a team is there on a day."]
    notes.append("Remaining risk is the expected loss if that site is attacked. Sites are in order of value.")
    if (more := len(sites) - len(rows)) > 0:
        notes.append(
            f"The table leaves out the {counted(more, 'least valuable site')} ({wording.the_rest()})."
        )
    return Table([list(rows[0]), *(list(row.values()) for row in rows)], notes=notes)


def _unvisited(study: Study) -> list[Block]:
    sites, chosen = study.listed.sites, study.chosen
    if not (never := [i for i in study.order if not chosen.coverage.compare(i, ZERO)]):
        return ["Every site is visited on some days."]
    attack = chosen.attack if study.commits else None
    targets = {i for i in attack.choices if study.risks[i] <= study.risks[attack.site]} if attack else set()

    def reason(i: int) -> str:
        if not sites[i].detection:
            return "a team would detect nothing"
        if i in targets:
            return "an attack costs no more than the expected loss, and visits would not lower that"
        if study.commits and chosen.attack:
            return f"an attack gains no more than the {amount(chosen.attack.gain)} that is on offer elsewhere"
        if not sites[i].value and not sites[i].covered:
            return "there is nothing to lose"
        return spared

    spared = "no team is left, since the minimums elsewhere use them all"
    if givers := [i for i, least in enumerate(study.problem.minimums) if chosen.coverage.compare(i, least)]:
        level = min(study.risks[i] for i in givers)
        spared = f"the risk is at most {amount(level)} even without visits, so teams do more good elsewhere"
    groups: dict[str, list[int]] = {}
    for i in never:
        groups.setdefault(reason(i), []).append(i)
    lead = f"{len(never):,} of the {len(sites):,} sites {'is' if len(never) == 1 else 'are'} never visited."
    return [Section([lead, *(f"At {names(study, group)}, {why}." for why, group in groups.items())])]


def _comparison(study: Study) -> Section:
    teams = study.problem.teams
    top = "most valuable site" if teams == 1 else f"{teams:,} most valuable"
    rosters = {"This roster": study.chosen}
    if study.committed:
        mark = ["", " (this roster)"]
        rosters = {
            f"The best commitment{mark[study.commits]}": study.committed,
            f"The worst-case roster{mark[not study.commits]}": study.minimax,
        }
    rosters |= {"Visiting all sites equally": study.even, f"Always guarding the {top}": study.fixed}

    def cells(outcome: Outcome) -> list[str]:
        own = _loss(study, study.chosen)
        losses = [amount(outcome.attack.loss)] if outcome.attack else []
        against = "" if outcome is study.chosen else change(_loss(study, outcome), own)
        both = [*losses, amount(outcome.worst)]
        return [*both[:1], against, *both[1:]] if study.commits else [*both, against]

    head = ["Loss if the attacker maximises gain"] * bool(study.committed) + ["Worst expected loss"]
    head.insert(1 if study.commits else len(head), "")
    notes = ["The last two ignore the minimums."] * any(study.problem.minimums)
    rows = [[name, *cells(outcome)] for name, outcome in rosters.items()]
    return Section(["For comparison:", Table([["", *head], *rows], notes=notes)])


def _in_brackets(new: fmpq, old: fmpq) -> str:
    return f" ({text})" if (text := change(new, old)) else ""


def _one_more(study: Study) -> str:
    if not study.one_more:
        return "There is a team for every site, so one more team would buy nothing."
    now, then = _loss(study, study.chosen), _loss(study, study.one_more)
    if then != now:
        return f"One more team would cut the {_loss_name(study)} to {amount(then)}{_in_brackets(then, now)}."
    text = f"One more team would leave the {_loss_name(study)} as it is."
    losses = study.problem.losses
    floors = [i for i in study.order if now and not study.commits and losses[i].at(ONE) == now]
    why = f" Only better detection helps at {names(study, floors)}, where a daily visit leaves that loss."
    return text + why * bool(floors)


def _minimums(study: Study) -> list[str]:
    if not (free := study.without_minimums):
        return []
    least, now, then = study.problem.minimums, _loss(study, study.chosen), _loss(study, free)
    raised = [i for i in study.order if least[i] and free.coverage.compare(i, least[i]) < 0]
    if not raised:
        return ["The minimums cost nothing, since the roster would meet them anyway."]
    which = f"The minimum{'s' * (len(raised) > 1)} at {names(study, raised)}"
    if now == then:
        return [f"{which} {'do' if len(raised) > 1 else 'does'} not raise the {_loss_name(study)}."]
    cost = f"{_loss_name(study)} from {amount(then)} to {amount(now)}"
    return [f"{which} raise{'s' * (len(raised) == 1)} the {cost}{_in_brackets(now, then)}."]


def _schedule(roster: Roster) -> list[Block]:
    teams, days = roster.study.problem.teams, len(roster.schedule)
    shown = min(days, MOST_VISITS // teams) if teams <= _MOST_TEAMS else 0
    rows = [
        [f"{day:%a} {day}", *(label(name, 28) for name in sites), *["(idle)"] * (teams - len(sites))]
        for day, sites in zip(roster.dates[:shown], roster.schedule, strict=False)
    ]
    table = Table([["Date", *(f"Team {team + 1}" for team in range(teams))], *rows], "<", indent=0)
    rest = [
        f"The schedule of {counted(days, 'day')} is too large to show in full ({wording.the_rest('csv')})."
    ]
    return [*[table] * bool(rows), Section([*rest * (shown < days), *draw_cautions(roster.seed, "coverage")])]

"""Each site's expected loss without patrols and with the roster, and its coverage."""

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from saddlepoint.core.text import counted
from saddlepoint.report.canvas import BLUE, ORANGE, RED
from saddlepoint.report.columns import label
from saddlepoint.report.percentages import percent
from saddlepoint.rosters.phrases import amount
from saddlepoint.rosters.roster import Roster

_MOST_NAMED = 50


def draw_roster(roster: Roster, figure: Figure) -> None:
    study, sites = roster.study, roster.study.listed.sites
    order, risks, shares = study.order, study.risks, study.chosen.coverage.floats
    size, is_named = len(sites), len(sites) <= _MOST_NAMED
    figure.set_size_inches(9, max(4, 1.8 + size / 4) if is_named else 6)
    losses, visits = figure.subplots(1, 2, sharey=True, width_ratios=(3, 1))
    for axes, amounts, colour, name in (
        (losses, [float(sites[i].value) for i in order], "0.78", "Without patrols"),
        (losses, [risks[i] for i in order], BLUE, f"With {counted(study.problem.teams, 'team')} a day"),
        (visits, [shares[i] for i in order], ORANGE, None),
    ):
        if is_named:
            axes.barh(range(1, size + 1), amounts, color=colour, label=name)
        else:
            axes.fill_betweenx(
                range(1, size + 1), amounts, step="mid", color=colour, label=name, linewidth=0.4
            )
    worst = roster.worst_case
    losses.axvline(float(worst), color=RED, linestyle="--", label=f"Worst case, {amount(worst)}")
    if study.commits and (attack := study.chosen.attack):
        place, loss = order.index(attack.site) + 1, risks[attack.site]
        losses.plot(
            loss, place, "D", color="black", clip_on=False, label=f"Costliest likely attack, {amount(loss)}"
        )
    losses.xaxis.set_major_formatter(
        lambda value, _: amount(round(value, 12) if study.listed.is_general else max(value, 0))
    )
    losses.locator_params("x", nbins=5)
    losses.set(
        title="Expected loss from an attack on each site",
        xlim=(None if min(risks) < 0 else 0, None),
        ylim=(size + 0.6, 0.4),
    )
    visits.set(title="Coverage", xlim=(0, max(shares) * (1.5 if is_named else 1.05)))
    visits.xaxis.set_major_formatter(PercentFormatter(1))
    if is_named:
        losses.set_yticks(range(1, size + 1), [label(sites[i].name, 40) for i in order])
        texts = [percent(shares[i]) if shares[i] else "never" for i in order]
        visits.bar_label(visits.containers[0], texts, padding=3, fontsize=9)
        visits.set_xticks([])
        visits.spines["bottom"].set_visible(False)
    else:
        losses.set_ylabel("Sites, from the most valuable")
    figure.legend(loc="outside lower center", ncols=4)

"""The part of a roster's report that says how far it rests on the user's estimates."""

from fractions import Fraction

from flint import fmpq

from saddlepoint.core import wording
from saddlepoint.core.numbers import reduced
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.rosters.phrases import amount, change, names, rate
from saddlepoint.rosters.problem import Site
from saddlepoint.rosters.roster import Study
from saddlepoint.rosters.sensitivity import ERROR

_MOST_TARGETS = 5


def range_lines(study: Study) -> list[str]:
    sites = study.listed.sites
    ranged = {estimate for site in sites for estimate, _ in site.better}
    lines = ["Each range is taken at its worse end: the lower detection rate and the higher value."]
    lines *= bool(ranged - {"gain"})
    if study.commits and ranged - {"value"}:
        lines.append("The loss holds wherever in their ranges the gains and detection rates lie.")
    return lines


def reliance_blocks(study: Study) -> list[Block]:
    if not (study.committed and (attack := study.committed.attack) and (attacker := study.problem.attacker)):
        return []
    lines = ["The best commitment relies on knowing the attacker's gains."]
    target = names(study, [attack.site])
    if attacker.margin:
        lines.append(
            f"It allows for an attack on any site whose gain is less than {amount(attacker.margin)} below "
            f"the best ({wording.option('margin')} changes that). That leaves {names(study, attack.choices)}"
            + f", and none of them costs you more than {target}" * (len(attack.choices) > 1)
            + "."
        )
    else:
        coverage = study.committed.coverage
        losses = coverage.payoffs(study.problem.losses)
        most = coverage.point.extremes((i, losses[i]) for i in attack.choices)[0][1].at(coverage.level)
        is_ranged = attacker.least != attacker.most
        kind = "lets ties go your way" if is_ranged else "is a strong Stackelberg equilibrium"
        lines.append(f"It {kind}, and expects the attack at {target}.")
        if most > attack.loss:
            lines.append(
                f"That is where you lose least, of {len(attack.choices):,} sites that are equally tempting. "
                f"Another choice among them could cost {amount(most)}."
            )
    switch = f" To follow it, {wording.use('worst_case', True)}." * study.commits
    return [Section([*lines, f"The worst-case roster assumes nothing about the attacker.{switch}"])]


def _gain_blocks(study: Study) -> list[Block]:
    """The costliest sites that a slightly higher gain would make the attacker's best choice."""
    attack, attacker, coverage = study.chosen.attack, study.problem.attacker, study.chosen.coverage
    if not (study.commits and attack and attacker) or study.listed.is_general:
        return []
    sites, risks, best = study.listed.sites, study.risks, float(reduced(attack.gain))
    offers = coverage.as_floats(coverage.payoffs(attacker.most))
    near = [
        i for i, one in enumerate(offers) if 0 < best <= one * (1 + ERROR) and risks[i] > risks[attack.site]
    ]
    rows = []
    for i in sorted(near, key=lambda i: -risks[i])[:_MOST_TARGETS]:
        gain = sites[i].gain or Fraction(0)
        enough = float(gain) * best / offers[i]
        rows.append([label(sites[i].name), amount(gain), amount(enough), amount(risks[i])])
    if not rows:
        return [f"No single gain that is up to {rate(ERROR)} higher would make a costlier site the best."]
    head = ["Site", "Highest estimate", "Best if the gain is above", "Expected loss"]
    bait = max(attack.choices, key=coverage.as_floats(coverage.payoffs(attacker.least)).__getitem__)
    lead = (
        f"Check these gains first, and that of {names(study, [bait])}. If one of these is a little higher, "
        "or that one a little lower, the attack moves. A wider range guards against that."
    )
    return [Section([lead, Table([head, *rows])])]


def _estimate(site: Site, estimate: str, figure: Fraction) -> list[str]:
    text = amount if estimate == "value" else rate
    name = "value" if estimate == "value" else "detection rate"
    return [label(site.name), f"{name} {text(figure)}, not {text(getattr(site, estimate))}"]


def estimate_blocks(study: Study) -> list[Block]:
    sites, worst = study.listed.sites, study.minimax.worst
    rows = []
    for site, estimate, figure, then in study.revisions:
        difference = change(fmpq(*then.as_integer_ratio()), worst)
        rows.append([*_estimate(sites[site], estimate, figure), amount(then), difference])
    ranges = ", or a range to its better end" * any(site.better for site in sites)
    lead = (
        "These estimates matter most to the worst case." if study.commits else "Check these estimates first."
    )
    whose = "the worst-case roster" if study.committed else "the roster"
    lines = [f"{lead} Each line sets one of them {rate(ERROR)} worse{ranges}, and works {whose} out again."]
    table = Table([["Site", "If it had", "Worst expected loss", ""], *rows], "<<>")
    return [*_gain_blocks(study), *[Section([*lines, table])] * bool(rows)]

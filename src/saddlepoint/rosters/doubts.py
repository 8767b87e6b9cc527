"""The part of a roster's report that says how far it rests on the user's estimates."""

from fractions import Fraction

from flint import fmpq

from saddlepoint.core import wording
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.rosters.roster import Study
from saddlepoint.rosters.sensitivity import ERROR, possible_targets
from saddlepoint.rosters.sites import Site
from saddlepoint.rosters.terms import amount, change, names, rate

_MOST_TARGETS = 5


def range_lines(study: Study) -> list[str]:
    sites = study.listed.sites
    ranged = {estimate for site in sites for estimate, _ in site.better}
    lines = ["Each range is taken at its worse end: the lower detection rate and the higher value."]
    lines *= bool(ranged - {"gain"})
    if study.committed and "gain" in ranged:
        lines.append("The best commitment takes a range of gains at its higher end.")
    if study.commits and ranged - {"value"}:
        shares, risks = study.chosen.coverage.floats, study.risks(study.chosen)
        target = max(possible_targets(sites, shares), key=risks.__getitem__)
        if study.chosen.attack and risks[target] > risks[study.chosen.attack.site]:
            lines.append(
                "The commitment is not guarded against all figures in your ranges. The attacker could pick "
                f"{names(study, [target])}, at an expected loss of {amount(risks[target])}."
            )
    return lines


def reliance_blocks(study: Study) -> list[Block]:
    if not (study.committed and (attack := study.committed.attack)):
        return []
    lines = [
        "The best commitment is a strong Stackelberg equilibrium. It relies on knowing the attacker's gains, "
        "and on how ties are broken.",
        f"It expects the attack at {names(study, [attack.site])}.",
    ]
    if attack.most_loss > attack.loss:
        lines.append(
            f"That is where you lose least, of {len(attack.tied):,} sites that are equally tempting. "
            f"Another choice among them could cost {amount(attack.most_loss)}."
        )
    switch = f" To follow it, {wording.use('worst_case', True)}." * study.commits
    return [Section([*lines, f"The worst-case roster assumes nothing about the attacker.{switch}"])]


def _gain_blocks(study: Study) -> list[Block]:
    """The costliest sites that a slightly higher gain would make the attacker's choice."""
    if not (study.commits and (attack := study.chosen.attack)):
        return []
    sites, shares, risks = study.listed.sites, study.chosen.coverage.floats, study.risks(study.chosen)
    offers = [float(site.gain or 0) * (1 - float(site.detection) * shares[i]) for i, site in enumerate(sites)]
    best = offers[attack.site]
    near = [
        i
        for i, offer in enumerate(offers)
        if 0 < best <= offer * (1 + ERROR) and risks[i] > risks[attack.site]
    ]
    rows = [
        [
            label(sites[i].name),
            amount(gain := sites[i].gain or Fraction(0)),
            amount(float(gain) * best / offers[i]),
            amount(risks[i]),
        ]
        for i in sorted(near, key=lambda i: -risks[i])[:_MOST_TARGETS]
    ]
    if not rows:
        return [f"No single gain that is up to {rate(ERROR)} higher would draw a costlier attack."]
    head = ["Site", "Your estimate", "Attacked if the gain is above", "Expected loss"]
    return [
        Section(["Check these gains first, since a small error would move the attack.", Table([head, *rows])])
    ]


def _estimate(site: Site, estimate: str, figure: Fraction) -> list[str]:
    text = amount if estimate == "value" else rate
    name = "value" if estimate == "value" else "detection rate"
    return [label(site.name), f"{name} {text(figure)}, not {text(getattr(site, estimate))}"]


def estimate_blocks(study: Study) -> list[Block]:
    sites, worst = study.listed.sites, study.minimax.worst
    rows = [
        [
            *_estimate(sites[site], estimate, figure),
            amount(then),
            change(fmpq(*then.as_integer_ratio()), worst),
        ]
        for site, estimate, figure, then in study.revisions
    ]
    ranges = ", or a range to its better end" * any(site.better for site in sites)
    lead = (
        "These estimates matter most to the worst case." if study.commits else "Check these estimates first."
    )
    whose = "the worst-case roster" if study.committed else "the roster"
    lines = [f"{lead} Each line sets one of them {rate(ERROR)} worse{ranges}, and works {whose} out again."]
    table = Table([["Site", "If it had", "Worst expected loss", ""], *rows], "<<>")
    return [*_gain_blocks(study), *[Section([*lines, table])] * bool(rows)]

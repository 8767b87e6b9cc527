import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import pytest
from flint import fmpq

import saddlepoint as sp
from saddlepoint.core.errors import InputError, ProofError
from saddlepoint.rosters.coverage import Coverage
from saddlepoint.rosters.linear import Line
from saddlepoint.rosters.proof import proved_commitment, proved_worst_case

F = Fraction


def random_sites(source, gains=False, minimums=False):
    """Few distinct figures, so that ties, worthless sites and blind teams are common."""
    count = source.randint(1, 6)
    sites = [
        {
            "site": f"S{i}",
            "value": source.choice([0, 10, 10, 20, 30, 35, 90]),
            "detection": source.choice([0, F(1, 5), F(1, 2), F(1, 2), F(9, 10), 1, 1]),
        }
        | ({"gain": source.choice([0, 1, 2, 2, 3, 7] if i else [1, 2, 7])} if gains else {})
        | ({"minimum": source.choice([0, 0, F(1, 10), F(1, 3), 1])} if minimums else {})
        for i in range(count)
    ]
    needed = sum(site.get("minimum", 0) for site in sites)
    return sites, source.randint(max(1, -int(-needed // 1)), count)


def assignments(sites, teams):
    return list(combinations(range(len(sites)), teams))


def expanded(sites, teams, amount):
    return [
        [site[amount] * (1 - site["detection"] * (i in guarded)) for i, site in enumerate(sites)]
        for guarded in assignments(sites, teams)
    ]


def is_feasible(roster, sites, teams):
    shares = [roster.coverage[site["site"]] for site in sites]
    within = all(site.get("minimum", 0) <= share <= 1 for site, share in zip(sites, shares, strict=True))
    return within and (
        sum(shares) == teams or (roster.study.commits and teams - 1 <= sum(shares) < len(sites) == teams)
    )


def test_the_worst_case_is_the_value_of_the_expanded_table():
    source = random.Random(1)
    for _ in range(150):
        sites, teams = random_sites(source)
        roster = sp.roster(sites, teams)
        assert is_feasible(roster, sites, teams)
        assert roster.worst_case == sp.solve(sp.load(expanded(sites, teams, "value"), minimise=True)).value
        assert roster.worst_case == max(roster.risk.values())


def test_the_commitment_is_the_stackelberg_equilibrium_of_the_expanded_table():
    source = random.Random(2)
    for _ in range(150):
        sites, teams = random_sites(source, gains=True)
        roster = sp.roster(sites, teams, margin=0)
        losses, gains = (
            [row for k in range(teams + 1) for row in expanded(sites, k, one)] for one in ("value", "gain")
        )
        payoffs = [[-loss for loss in row] for row in losses]
        [found] = sp.equilibria((payoffs, gains), concept="stackelberg").equilibria
        assert is_feasible(roster, sites, teams)
        assert roster.expected_loss == -found.payoffs[0]


def least_loss_at(sites, teams, target, stake):
    """By a general linear program: the target's least loss while no other site's exposed stake is higher."""
    from scipy.optimize import linprog

    def fall(i, amount):
        return [float(site[amount] * site["detection"]) * (i == j) for j, site in enumerate(sites)]

    rows = [
        [a - b for a, b in zip(fall(target, stake), fall(i, stake), strict=True)] for i in range(len(sites))
    ]
    room = [sites[target][stake] - site[stake] for site in sites]
    bounds = [(float(site["minimum"]), 1) for site in sites]
    found = linprog(
        [-x for x in fall(target, "value")], [*rows, [1] * len(sites)], [*room, teams], bounds=bounds
    )
    return sites[target]["value"] + found.fun if found.success else float("inf")


def test_minimums_agree_with_linear_programs():
    source = random.Random(3)
    for _ in range(80):
        sites, teams = random_sites(source, gains=True, minimums=True)
        committed, safe = sp.roster(sites, teams, margin=0), sp.roster(sites, teams, worst_case=True)
        assert is_feasible(committed, sites, teams) and is_feasible(safe, sites, teams)
        for loss, stake in ((committed.expected_loss, "gain"), (safe.worst_case, "value")):
            best = min(least_loss_at(sites, teams, target, stake) for target in range(len(sites)))
            assert float(loss) == pytest.approx(best, abs=1e-7)


def test_spare_teams_go_to_the_next_worst_sites():
    sites = [("site", "value", "detection"), ("A", 100, "50%"), ("B", 40, 1), ("C", 20, 1), ("D", 5, 1)]
    roster = sp.roster(sites, 2)
    assert roster.worst_case == 50
    assert roster.coverage == {"A": 1, "B": F(2, 3), "C": F(1, 3), "D": 0}


def test_teams_that_cannot_help_are_spread_evenly():
    roster = sp.roster({"A": 10, "B": 0, "C": 0}, 2)
    assert roster.coverage == {"A": 1, "B": F(1, 2), "C": F(1, 2)}


def test_a_range_counts_at_its_worse_end():
    ranged = sp.roster([("site", "value", "detection"), ("A", "80-100", "60-80%"), ("B", 70, "50%")], 1)
    plain = sp.roster([("site", "value", "detection"), ("A", 100, "60%"), ("B", 70, "50%")], 1)
    assert ranged.coverage == plain.coverage


def test_impossible_demands_are_refused_with_their_numbers():
    sites = [("site", "value", "minimum"), ("A", 1, "70%"), ("B", 2, "45%")]
    with pytest.raises(InputError, match=r"add up to 115%, but 1 team can cover only 100%.* 15 .* 2 teams"):
        sp.roster(sites, 1)
    with pytest.raises(InputError, match="3 teams but only 2 sites"):
        sp.roster(sites, 3)


def test_long_fractions_stay_exact():
    source = random.Random(4)
    roster = sp.roster({f"S{i}": source.uniform(90, 100) for i in range(120)}, 20)
    assert sum(roster.coverage.values()) == 20 and set(roster.risk.values()) == {roster.worst_case}
    assert len(str(roster.worst_case)) > 2000


def shares(*figures):
    return Coverage([Line(fmpq(figure, 100)) for figure in figures])


@pytest.mark.parametrize(
    "figures",
    [
        (100, 60, 40, 0),
        (100, 70, 30, 0),
        (99, 67, 34, 0),
        (100, 67, 33, 1),
        (101, 66, 33, 0),
        (100, 100, 0, 0),
    ],
)
def test_the_proof_refuses_a_worse_or_infeasible_coverage(figures):
    sites = [("site", "value", "detection"), ("A", 100, "50%"), ("B", 40, 1), ("C", 20, 1), ("D", 5, 1)]
    problem = sp.roster(sites, 2).study.problem
    with pytest.raises(ProofError):
        proved_worst_case(problem, shares(*figures))


def test_the_proof_refuses_a_wrong_level_and_a_worse_commitment():
    study = sp.roster([("site", "value", "gain"), ("A", 9, 1), ("B", 1, 1)], 1, margin="10%").study
    problem, minimax = study.problem, study.minimax.coverage
    with pytest.raises(ProofError):
        proved_worst_case(problem, replace(minimax, level=minimax.level * fmpq(99, 100)))
    assert proved_commitment(problem, problem.attacker, shares(55, 45)).loss == fmpq(55, 100)
    for coverage in (minimax, shares(54, 46), shares(56, 44), shares(60, 50)):
        with pytest.raises(ProofError):
            proved_commitment(problem, problem.attacker, coverage)


def least_loss(lines, minimums, teams, margin):
    """By a linear program for each bait and each set of deterred sites. The last variable is the loss."""
    from scipy.optimize import linprog

    def row(*terms):
        return [float(sum(factor for place, factor in terms if place == j)) for j in range(size + 1)]

    size, found = len(lines), []
    for bait, deterred in product(range(size), product((False, True), repeat=size)):
        offer, rows = lines[bait][1], [(row(*((i, 1) for i in range(size))), teams)]
        for i, (loss, _, gain) in enumerate(lines):
            if deterred[i] and i != bait:
                rows.append((row((i, gain[1]), (bait, -offer[1])), offer[0] - gain[0] - margin))
            else:
                rows.append((row((i, loss[1]), (size, -1)), -loss[0]))
        bounds = [*((float(least), 1) for least in minimums), (None, None)]
        best = linprog(row((size, 1)), *zip(*rows, strict=True), bounds=bounds)
        found += [best.fun] * best.success
    return min(found)


@pytest.mark.parametrize("seed", range(60))
def test_margins_ranges_and_four_payoffs_agree_with_linear_programs(seed):
    source, sites, lines = random.Random(seed), [], []
    for i in range(size := source.randint(1, 4)):
        site = {"site": f"S{i}", "minimum": source.choice([0, 0, F(1, 5)])}
        if seed % 2:
            (lost, saved), (caught, gained) = (sorted(source.choices(range(-4, 5), k=2)) for _ in "da")
            site |= {"defender_covered": saved, "defender_uncovered": lost}
            site |= {"attacker_covered": caught, "attacker_uncovered": gained}
            lines.append(((-lost, lost - saved), *[(gained, caught - gained)] * 2))
        else:
            value, (low, high) = source.choice([0, 5, 10, 90]), sorted(source.choices([1, 2, 2, 3, 7], k=2))
            blind, keen = sorted(source.choices([0, 50, 90, 90, 100], k=2))
            site |= {"value": value, "gain": f"{low} to {high}", "detection": f"{blind}% to {keen}%"}
            lines.append(
                ((value, -value * blind / 100), (low, -low * keen / 100), (high, -high * blind / 100))
            )
        sites.append(site)
    teams, margin = source.randint(1, size), source.choice([0, 0.25, 1, 3])
    roster = sp.roster(sites, teams, margin=margin)
    assert is_feasible(roster, sites, teams)
    wanted = least_loss(lines, [site["minimum"] for site in sites], teams, margin)
    assert float(roster.expected_loss) == pytest.approx(wanted, abs=1e-7)


def test_the_default_does_not_count_on_a_friendly_tie():
    sites = [("site", "value", "gain"), ("Vault", 1000, 10), ("Kiosk", 10, 100)]
    assert sp.roster(sites, 1, margin=0).expected_loss == F(10, 11)
    roster = sp.roster(sites, 1)
    assert (roster.coverage, roster.expected_loss) == ({"Vault": F(1, 10), "Kiosk": F(9, 10)}, 1)
    assert sp.roster(sites, 1, margin="200%").coverage == sp.roster(sites, 1, worst_case=True).coverage


def test_a_team_stays_idle_when_that_is_better(tmp_path):
    sites = [("site", "value", "detection", "gain"), ("Vault", 1000, "50%", 10), ("Shed", 10, "90%", 20)]
    roster = sp.roster(sites, 2, days=2000, seed=1)
    assert (roster.coverage, roster.expected_loss) == ({"Vault": 1, "Shed": F(37, 45)}, F(13, 5))
    assert roster.expected_loss < sp.roster(sites, 1).expected_loss
    assert roster.schedule.count(["Vault"]) / 2000 == pytest.approx(8 / 45, abs=0.03)
    sp.save(roster, path := tmp_path / "days.csv")
    assert {line.count(",") for line in path.read_text().splitlines()} == {2}


def test_the_four_payoffs_of_a_security_game():
    header = "Target,Defender (covered),Defender (uncovered),Attacker (covered),Attacker (uncovered)\n"
    roster = sp.roster(header + "Dock,1,-8,-6,2\nMill,3,-2,-1,5\n", 1, margin=0)
    assert (roster.coverage, roster.expected_loss) == ({"Dock": F(3, 14), "Mill": F(11, 14)}, F(-27, 14))
    with pytest.raises(InputError, match=r'line 3, under "Defender \(covered\)": it is below .* negative'):
        sp.roster(header + "Dock,1,-8,-6,2\nMill,0,2,-1,5\n", 1)
    with pytest.raises(InputError, match="there is no attacker_covered or attacker_uncovered"):
        sp.roster("target,defender_covered,defender_uncovered\nDock,1,-8\n", 1)


@pytest.mark.parametrize(("gains", "margin"), [(True, "-1"), (True, "wide"), (False, "1%")])
def test_a_margin_that_cannot_apply_is_refused(gains, margin):
    with pytest.raises(InputError, match="margin"):
        sp.roster([{"site": "A", "value": 1} | ({"gain": 2} if gains else {})], 1, margin=margin)


def test_a_commitment_with_long_fractions_is_proved():
    source = random.Random(6)
    sites = [
        {"site": f"S{i}", "value": source.uniform(50, 100), "gain": source.uniform(90, 100)}
        for i in range(80)
    ]
    roster = sp.roster(sites, 20)
    gains = {site["site"]: F(str(site["gain"])) * (1 - roster.coverage[site["site"]]) for site in sites}
    assert sum(roster.coverage.values()) == 20 and len(str(roster.expected_loss)) > 1000
    assert roster.risk[max(gains, key=gains.get)] <= roster.expected_loss < roster.worst_case


def test_the_listed_estimates_are_those_that_move_the_worst_case_most():
    source = random.Random(5)
    for _ in range(40):
        sites, teams = random_sites(source, minimums=True)
        roster, changed = sp.roster(sites, teams), {}
        for i, site in enumerate(sites):
            for name, factor in (("value", F(11, 10)), ("detection", F(9, 10))):
                revised = [*sites[:i], site | {name: site[name] * factor}, *sites[i + 1 :]]
                changed[i, name] = float(sp.roster(revised, teams).worst_case)
        largest = sorted(
            (worst for worst in changed.values() if worst != float(roster.worst_case)), reverse=True
        )
        listed = roster.study.revisions
        assert [one.worst for one in listed] == pytest.approx(largest[:5])
        assert [changed[one.site, one.estimate] for one in listed] == pytest.approx(largest[:5])

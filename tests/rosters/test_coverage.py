import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from flint import fmpq

import saddlepoint as sp
from saddlepoint.core.errors import InputError, ProofError
from saddlepoint.rosters.coverage import Coverage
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
    return within and sum(shares) == teams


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
        roster = sp.roster(sites, teams)
        payoffs = [[-loss for loss in row] for row in expanded(sites, teams, "value")]
        [found] = sp.equilibria((payoffs, expanded(sites, teams, "gain")), concept="stackelberg").equilibria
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
    found = linprog([-x for x in fall(target, "value")], rows, room, [[1] * len(sites)], [teams], bounds)
    return sites[target]["value"] + found.fun if found.success else float("inf")


def test_minimums_agree_with_linear_programs():
    source = random.Random(3)
    for _ in range(80):
        sites, teams = random_sites(source, gains=True, minimums=True)
        committed, safe = sp.roster(sites, teams), sp.roster(sites, teams, worst_case=True)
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


def shares(problem, *figures):
    return Coverage(problem.detection, problem.values, [fmpq(figure, 100) for figure in figures])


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
        proved_worst_case(problem, problem.values, shares(problem, *figures))


def test_the_proof_refuses_a_wrong_level_and_a_worse_commitment():
    study = sp.roster([("site", "value", "gain"), ("A", 9, 1), ("B", 1, 1)], 1).study
    problem, minimax = study.problem, study.minimax.coverage
    with pytest.raises(ProofError):
        proved_worst_case(problem, problem.values, replace(minimax, level=minimax.level * fmpq(99, 100)))
    deterrent = shares(problem, 50, 50)
    assert proved_commitment(problem, problem.gains, deterrent, deterrent).loss == fmpq(1, 2)
    for coverage, claimed in ((minimax, deterrent), (minimax, minimax)):
        with pytest.raises(ProofError):
            proved_commitment(problem, problem.gains, coverage, claimed)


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

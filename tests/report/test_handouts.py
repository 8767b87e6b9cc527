import math
import subprocess
from fractions import Fraction

import pytest
from equations import prose, sections

import saddlepoint as sp
from saddlepoint.report.diagram import Diagram
from saddlepoint.report.document import Document, Table
from saddlepoint.report.equilibria import numbers

START = 'EFG 2 R "" { "A" "B" } '
BEER = """EFG 2 R "Beer" { "Sender" "Receiver" } c "" 1 "" { "strong" 9/10 "weak" 1/10 } 0
p "" 1 1 "strong" { "beer" "quiche" } 0
p "" 2 1 "beer" { "duel" "leave" } 0  t "" 1 "" { 1 0 }  t "" 2 "" { 3 1 }
p "" 2 2 "quiche" { "duel" "leave" } 0  t "" 3 "" { 0 0 }  t "" 4 "" { 2 1 }
p "" 1 2 "weak" { "beer" "quiche" } 0
p "" 2 1 0  t "" 5 "" { 0 1 }  t "" 6 "" { 2 0 }
p "" 2 2 0  t "" 7 "" { 1 1 }  t "" 8 "" { 3 0 }"""
OUTSIDE_OPTION = f"""{START} p "" 1 1 "" {{ "home" "go" }} 0  t "" 1 "" {{ 2 2 }}
p "" 1 2 "" {{ "B" "S" }} 0
p "" 2 1 "" {{ "B" "S" }} 0  t "" 2 "" {{ 3 1 }}  t "" 3 "" {{ 0 0 }}
p "" 2 1 0  t "" 3  t "" 4 "" {{ 1 3 }}"""
ULTIMATUM = f'{START} p "" 1 1 "" {{ "0" "1" "2" }} 0 ' + " ".join(
    f'p "" 2 {k + 1} "" {{ "accept" "reject" }} 0 t "" {k + 1} "" {{ {4 - k} {k} }} t "" 0' for k in range(3)
)


def test_the_links_of_information_sets_keep_clear_of_other_nodes(program, tmp_path):
    document = sp.explain(sp.equilibria(BEER, all=True))
    [diagram] = [block for block in document.blocks if isinstance(block, Diagram)]
    [dashes] = [layer.segments for layer in diagram.layers if "information set" in layer.name]
    [nodes] = [layer.numbered_dots for layer in diagram.layers if layer.name == "Receiver"]
    assert [number for _, number in nodes] == [1, 1, 2, 2]
    first, second = dashes[: len(dashes) // 2], dashes[len(dashes) // 2 :]
    for arc, own, others in ((first, nodes[:2], nodes[2:]), (second, nodes[2:], nodes[:2])):
        assert [arc[0][0], arc[-1][1]] == [point for point, _ in own]
        assert min(math.dist(start, point) for start, _ in arc for point, _ in others) > 0.04
    assert {"strong: 9/10", "weak: 1/10"} <= {text for _, _, text in diagram.captions}
    (tmp_path / "work.tex").write_text(document.latex, encoding="utf-8")
    command = [program("pdflatex"), "-halt-on-error", "work.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, input=b"")
    assert done.returncode == 0, done.stdout[-900:]


def test_a_trees_handout_states_every_equilibrium():
    answer = sections(sp.explain(sp.equilibria("entry", all=True)))["The answer"]
    [table] = [block for block in answer if isinstance(block, Table)]
    assert list(zip(*table.rows, strict=True))[1:] == [
        ("1", "yes", "in", "share", "2", "2"),
        ("2", "no", "out", "fight", "0", "4"),
        ("3", "no", "out", "share: 1/3, fight: 2/3", "0", "4"),
    ]


def test_a_list_says_when_it_may_leave_out_subgame_perfect_equilibria(saddle):
    for flags in ([], ["--format", "markdown"]):
        assert (
            "between them may be subgame perfect" in saddle("equilibria", OUTSIDE_OPTION, "--all", *flags).out
        )
    tie = 'p "" 1 1 "" { "out" "in" } 0 t "" 1 "" { 5 5 } p "" 1 2 "" { "a" "b" } 0 t "" 0 t "" 0'
    [note] = sp.equilibria(START + tie, all=True).notes
    assert "listed once" in note
    assert sp.equilibria("entry", all=True).notes == ()  # backward induction meets no tie


@pytest.mark.parametrize("game", [ULTIMATUM, BEER, OUTSIDE_OPTION], ids=["ultimatum", "beer", "option"])
def test_subgame_perfect_and_pure_equilibria_come_first(game, tmp_path):
    found = sp.equilibria(game, all=True)
    assert found[0].profile == sp.equilibria(game)[0].profile
    ranks = [(not one.subgame_perfect, not one.pure) for one in found.equilibria[1:]]
    assert ranks == sorted(ranks)
    sp.save(found, tmp_path / "found.json")
    assert sp.verify(game, tmp_path / "found.json")


def test_the_groups_follow_the_order():
    found = sp.equilibria(BEER, all=True)
    assert [one.pure for one in found] == [True, True, False, False]
    assert found.components == found.nash_subsets == [[0, 2], [1, 3]]
    assert [one.payoffs[0] for one in found] == [Fraction(29, 10), Fraction(21, 10)] * 2
    assert numbers([0, 1, 4, 5, 6, 9]) == "1, 2, 5 to 7 and 10"


def test_each_empty_threat_is_worked_once():
    text = prose(sp.explain(sp.equilibria(ULTIMATUM, all=True)))
    assert "Equilibria 2 to 4 are subgame perfect too. Equilibria 5 to 34 are not" in text
    assert text.count("That threat is empty") == 2


def test_a_handout_has_a_title_and_no_diagnostic():
    assert sp.explain("1 2 3; 4 0 1").markdown.startswith("# A game with 2 x 3 moves")
    for game in ("entry", "kuhn"):
        assert 'Read "' not in sp.explain(game).text


def test_latex_opens_its_quotes():
    latex = Document(["""Ann's set "a b" ("c") has ('x', 'y') and 5" nails."""]).latex
    assert "Ann's set {``}a b'' ({``}c'') has ({`}x', {`}y') and 5'' nails." in latex


def test_plots_do_not_count_a_continuum():
    assert "one of infinitely many" in sp.plot(sp.equilibria(BEER, all=True)).axes[0].get_title()
    assert "extreme equilibria" in sp.plot(sp.equilibria("1,1 0,0 0,0; 0,0 0,0 0,0")).axes[1].get_title()


def test_weakly_dominated_moves_in_an_equilibrium_are_named():
    sentence = "For Row, row 2 is weakly dominated by row 1, and is used in equilibrium 2."
    assert sentence in prose(sp.explain(sp.equilibria("1,1 0,0; 0,0 0,0")))
    assert "weakly" not in prose(sp.explain(sp.equilibria("3,3 0,5; 5,0 1,1")))

"""A table with two readings is asked about, and each flag that the question names gives an answer."""

import io
import json
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

import saddlepoint as sp

QUESTIONS = {
    "solve": [
        "3,3 0,5\n5,0 1,1",
        "\tL\tR\nU\t3,7\t6,4\nD\t5,5\t2,9",
        "3,7;6,4\n5,5;2,8",
        ",L,R\nU,3,1\nD,2,4\nTotal,5,5",
        ",L,R\nU,1,2\nD,3,5\nTotal,4,8",
        ",L,R\nU,1,2\nD,3,5\nSubtotal,4,7\nX,9,9",
        ",L,R\nTotal ($),1,3\nA,3,-1\nB,-2,4",
        "Move,L,R\nU,3,1\nD,2,4\nTotal,9,0",
        "Price,10,20\nLow,3,-1\nHigh,-2,4",
        "Route,2025,2026\nA,1,2\nB,3,1",
        "Bid,Low,High\n10,1,-2\n20,-3,4",
        "| 0 | 1 |\n|---|---|\n| 3 | -1 |\n| -2 | 4 |",
        "R,P\n0,-1,1\n1,0,-1\n-1,1,0",
        "U,1,2\n#M,5,6\nD,3,1",
        "1 2\n# 5 6\n3 1",
        "1,1,4\n1,2,-1\n2,1,-2\n2,2,3\n",
        "0 0 3 3\n0 1 0 5\n1 0 5 0\n1 1 1 1\n",
        "me,you,score\na,1,3\na,2,1\nb,1,0\nb,2,5",
        "Type,Move,L,R\nHi,U,1,2\nHi,D,3,0\nLo,U,2,2\nLo,D,0,5",
        "Attacker defender payoffs\n1 0 1\n1 1 1\n2 0 0\n2 1 5",
        "4 -1\n-2 3\n\n5 1\n2 7",
        "Patrols,North,South\n0,5,9\n1,6,7\n2,8,4",
        "| 1 | 2 |\n|---|---|\n| 3 | -1 |\n| -2 | 4 |",
        "Bet,Fold,Call\nNone,0,1\nHalf,2,-1\nAll,2,0",
        "Effort,L,R\nLow,1,3\nMid,2,1\nMax,2,3",
        "0,1,2\n3,1,4\n1,5,9\n2,6,5",
    ],
    "equilibria": ["1,5;2,5\n3,5;0,5"],
    "rank": [
        "winner,loser,how many\nA,B,100\nB,A,1\nB,A,1",
        "winner,loser,Anzahl\nA,B,100\nB,A,3",
        "winner,loser,Remis\nA,B,Y\nA,B,N",
        "winner,loser,Notes\nA,B,draw\nA,B,close",
        "p1,p2,result,Agreed draw\nU,V,W,Y\nU,V,L,N",
        "deck,opponent,wins,losses,Timed draws\nU,V,3,2,1",
        "away,home,score\nU,V,3-1",
        "p1,p2,first_move,won_by\nU,V,U,V\nV,U,V,V",
        "U,V,6,10\nV,W,3,10",
        "Player,Deck,Opponent,Opponent Deck,Result\nann,U,bob,V,W\nbob,V,ann,U,W",
        "Winner,Winner Deck,Loser,Loser Deck\nann,U,bob,V\nbob,V,ann,U",
        "winner,loser\nA,B\n# B,A\nA,B",
    ],
    "roster --teams 1": [
        "Name,Value,Chance\nFuel,500,90\nDock,380,70",
        "Site,Value,Wirkung\nFuel,500,0.9\nDock,380,0.7",
        "Site,Value,Minumum\nFuel,500,10%\nDock,380,70%",
        "Site,Value,Min,Max\nA,10,5,20\nB,300,20,40",
        "Site,Value,Loss\nA,1,2\nB,2,1",
    ],
}


@pytest.mark.parametrize(("command", "text"), [(one, text) for one in QUESTIONS for text in QUESTIONS[one]])
def test_each_flag_of_a_question_gives_its_own_answer(saddle, command, text):
    words = [*command.split(), "-", "--json"]
    message = " ".join(saddle(*words, typed=text, status=2).err.split())
    flags = re.findall(r'pass (--\w+(?: "[^"]+"| (?!or )[\w=,]*\w)?)', message)
    answers = [saddle(*words, *shlex.split(flag), typed=text).json for flag in flags]
    figures = {json.dumps(one | {"notes": [], "seed": 0}) for one in answers}
    assert len(figures) == len(flags) == 2, message


@pytest.mark.parametrize(
    ("text", "letter"),
    [
        ("3 x 2; 3 1-4x -1", "x"),
        ("U 6 k 4\nD 5 2-3k 1", "k"),
        ("L M R\nU 6 k 4\nD 5 2 1", "k"),
        ("U x 4\nD y 1", "x"),
        ("U,x,4\nD,y,1", "x"),
        ("x 2; 3 4", "x"),
        ("2x 1; 3x 2", "x"),
        ("1 2x; 3 -x", "x"),
        ("x -x; 1 2", "x"),
        ("1-p,p\n3,4", "p"),
        ("a 0; 0 b", "a"),
        ("a b; c d", "a"),
        ("(v/2, v/2) (v, 0); (0, v) (1, 1)", "v"),
        (",L,R\nU,2a,a\nD,1,0", "a"),
        ("[[1, x], [2, 3]]", "x"),
        ("1 θ; 2 3", "θ"),
    ],
)
def test_a_payoff_with_a_letter_is_never_a_label(text, letter):
    with pytest.raises(sp.SaddlepointError, match=f'"{letter}" is a letter|holds the letter {letter}'):
        sp.load(text)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("2 2\n\n4 0\n3 2\n\n4 3\n0 2\n", "(4,4) (0,3); (3,0) (2,2)"),
        ("2 3\n1 2 3\n4 5 0\n", "1 2 3; 4 5 0"),
        ("2 3\n1 2 3\n4 5 0\n0 1 1\n2 2 7\n", "(1,0) (2,1) (3,1); (4,2) (5,2) (0,7)"),
        ("2 2; 3 0; 0 3", [[2, 2], [3, 0], [0, 3]]),
        (";L;R\nU;3;1\nD;2;4\nTotal;5;5", ",L,R\nU,3,1\nD,2,4"),
        ("Move,L,R,Row min\nU,3,1,1\nD,2,4,2\nCol max,3,4,", ",L,R\nU,3,1\nD,2,4"),
        ("Unnamed: 0,L,R\n0,3,1\n1,2,4", ",L,R\n0,3,1\n1,2,4"),
        ("(2,0) 1 0\n(1,1) 0 1", '"(2,0)",1,0\n"(1,1)",0,1'),
        ("Move,L,R\n(name),(EUR),(EUR)\nU,3,1\nD,2,4", ",L,R\nU,3,1\nD,2,4"),
        ("1 2 3\n4 5 9", [[1, 2, 3], [4, 5, 9]]),
        ("B = [[1,2],[3,0]]\nA = [[4,1],[2,5]]", "(4,1) (1,2); (2,3) (5,0)"),
        (",A,B,Win rate\nA,50%,60%,55%\nB,40%,50%,45%", ",A,B\nA,.5,.6\nB,.4,.5"),
        (",L,R\nU,3,1\nD,0,2\nPayoffs are (row, column).", ",L,R\nU,3,1\nD,0,2"),
        ("  L R\nU 3 1\nD 0 2\n\nTable 1: The game", ",L,R\nU,3,1\nD,0,2"),
        ("2/4 1/4; 3/4 2/4", "1/2 1/4; 3/4 1/2"),
        ("Gate,1,2\nTower,3,0", "Gate 1 2\nTower 3 0"),
    ],
)
def test_tables_with_one_sensible_reading(text, same):
    assert sp.load(text) == sp.load(same)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 2\n4 0\n3 2\n", "line 1: 2 2 could be the table's size"),
        ("Summer\n1 2\n3 0\nWinter\n4 1\n2 5", "second player's table, or another game"),
        ("1 2\n3 0\n...\n4 1\n2 5", "cut short"),
        (",L,L,R,R\n,P1,P2,P1,P2\nU,3,3,0,5\nD,5,0,1,1", "a column for each player"),
        (",Dry,Wet,,p\nU,3,1,,0.5\nD,0,2,,0.5", "past the blank column 4"),
        ("60/40 30/70; 20/80 55/45", "a fraction or a pair"),
        ("3,3 0,5 / 5,0 1,1", "does not end a row"),
        ("Bid,1,2\n1,2,-3\n2,-3,4", "If the first row and column hold labels"),
        ("20%,30%\n50,10%", '"50" has no % sign'),
        ("20,30\n50%,10", '"20" has no % sign'),
        ("$1,2\n€3,1", "another unit"),
        ("$1.5M,2\n$2M,3", "in full"),
        ("1 1/2   2 1/2\n3 1/4   1 1/3", "one number or two"),
        ("A 3, 1, 2\nB 2, 4, 1", '"A 3" ends in a number'),
        ("x;A;B;C\nA;0;7;4\nB;3;0;8\nC;6;2;0", "the diagonal is 0"),
        (",Oak,Yew,Yew\nOak,,.6,.3\nYew,.4,,.5\nYew,.7,.5,", '"Yew" stands twice'),
    ],
)
def test_tables_that_must_be_corrected(text, cause):
    with pytest.raises(sp.SaddlepointError, match=cause):
        sp.load(text)


@pytest.mark.parametrize("label", ["Total", "Average", "All", "Max", "Unnamed: 0", "#Team", "2x", "Notes"])
def test_a_written_table_needs_no_flag_whatever_its_labels(tmp_path, label):
    game = sp.load([["", "L", "R", label], ["U", 1, 1, 2], ["D", 1, 1, 2], [label, 2, 2, 4]], labels="both")
    sp.save(game, tmp_path / "game.csv")
    assert sp.load(tmp_path / "game.csv") == game


@pytest.mark.parametrize("summary", ["sum", "mean", "max"])
def test_what_pandas_adds_to_a_table_is_no_move(summary):
    long = pd.DataFrame({"r": list("UUDD"), "c": list("LRLR"), "p": [3, 1, 2, 4]})
    pivot = long.pivot_table(index="r", columns="c", values="p", aggfunc=summary, margins=True)
    saved = pd.read_csv(io.StringIO(pd.DataFrame([[2, 4], [3, 1]], columns=["L", "R"]).to_csv()))
    for source in (pivot, pivot.to_csv(), pivot.reset_index(), saved):
        assert sp.load(source).table == sp.load("2 4; 3 1").table


def records(ranking):
    counts, names = ranking.matchups.counts, ranking.matchups.names
    return dict(zip(names, counts.totals, strict=True))


@pytest.mark.parametrize(
    ("text", "columns", "games"),
    [
        ("winner,loser\nA,B\n#Team,A\nA,#Team", None, {"#Team": 2, "A": 3, "B": 1}),
        ("winner,loser\nA,B\n#Team,A", None, {"#Team": 1, "A": 2, "B": 1}),
        ("# a log, by hand\nwinner,loser\nA,B\n# round two, at noon\nB,A", None, {"A": 2, "B": 2}),
        ("winner,loser,count\nA,B,3\nB,A,2\nTotal,,5", None, {"A": 5, "B": 5}),
        ("deck,opponent,wins,losses\nA,B,6,4\nA,C,3,7\nA,Total,9,11", None, {"A": 20, "B": 10, "C": 10}),
        ("home,away,home goals,away goals\n,,goals,goals\nA,B,1,0", None, {"A": 1, "B": 1}),
        ("winner,loser\nA,BYE\nA,B", None, {"A": 1, "B": 1}),
        ("date,winner,loser,age\n2026-01-02,A,B,31\n2026-01-03,B,A,12", None, {"A": 2, "B": 2}),
        ("Sieger,Verlierer\nA,B", "winner=Sieger,loser=verlierer", {"A": 1, "B": 1}),
        ("B,A,7\nA,B,2", {"winner": 2, "loser": 1, "count": 3}, {"A": 9, "B": 9}),
        (
            "h,g,x,y,z\nA,B,1,2,3",
            {"first": "h", "second": "g", "result": ["z", "x"], "ignore": "y"},
            {"A": 1, "B": 1},
        ),
        (
            '{"rounds": [{"matches": [{"team1": {"name": "A"}, "team2": {"name": "B"},\n'
            '"score": {"ht": [0, 1], "ft": [2, 1]}}]}]}',
            "result=score.ft",
            {"A": 1, "B": 1},
        ),
    ],
)
def test_logs_as_people_keep_them(text, columns, games):
    assert records(sp.rank(text, columns=columns, resamples=0)) == games


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bob,Cy\nBob,Cy,Ann\nCy,Ann,Bob\nAnn,Cy,Bob",
        "voter,1st choice,2nd choice\n1,Ann,Bob\n2,Bob,Cy",
        "Ann > Bob > Cy\nCy > Ann > Bob",
        "# NUMBER VOTERS: 7\n4: 1,2,3\n3: 3,1,2",
        "voter,Ann,Bob,Cy\nv1,1,2,3\nv2,3,1,2\nv3,2,3,1",
    ],
)
def test_ballots_are_named_as_such(text):
    with pytest.raises(sp.SaddlepointError, match="these are ballots"):
        sp.rank(text)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("champion=a", 'there is no role "champion"'),
        ("winner=c", 'no column is headed "c". The columns are "a" and "b"'),
        ("winner=a,loser=a", "only once"),
        ("winner", "not a role with its column's header"),
    ],
)
def test_faults_in_naming_columns(columns, cause):
    with pytest.raises(sp.SaddlepointError, match=cause):
        sp.rank("a,b\nAsh,Elm\n", columns=columns)


def test_columns_name_sites_and_profiles_in_any_source():
    frame = pd.DataFrame({"zone_id": ["z1", "z2"], "crimes": [9, 6], "x": [1, 1]})
    for source in (frame, frame.to_csv(), frame.to_dict("records"), frame.to_json(orient="records") + "\n"):
        assert sp.roster(source, 1, columns="name=zone_id,value=crimes").worst_case * 5 == 18
        assert sp.load(source, columns="row=zone_id,column=x,payoff=crimes").table == sp.load("9; 6").table


def test_encodings(saddle):
    Path("game.csv").write_bytes(",Лево,Право\nВерх,3,-1\nНиз,-2,1\n".encode("cp1251"))
    assert sp.load("game.csv", encoding="cp1251").moves[0] == ("Верх", "Низ")
    assert "does not fit" in saddle("solve", "game.csv", "--encoding", "utf-8", status=2).err
    assert "not a known encoding" in saddle("solve", "game.csv", "--encoding", "base64", status=2).err
    Path("game.csv").write_bytes("a,£5\nb,£7\n".encode())  # too short for any statistics
    assert sp.solve("game.csv").value == 7

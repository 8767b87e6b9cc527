import pytest

import saddlepoint as sp

PGN = """[Event "Club"]
[White "Alder, A."]
[Black "Beech, B."]
[Result "1-0"]

1. e4 {a comment with 0-1 and [White "X"]} e5 1-0

[White "Beech, B."] [Black "Alder, A."] [Result "1/2-1/2"]
1. d4 d5 1/2-1/2

[White "Beech, B."]
[Black "Alder, A."]
[Result "*"]

1. c4 *
"""


def records(text, **options):
    return {
        one.name: (one.wins, one.losses, one.ties) for one in sp.rank(text, resamples=0, **options).entries
    }


def notes(text, **options):
    return "; ".join(sp.rank(text, resamples=0, **options).matchups.reading.notes)


@pytest.mark.parametrize(
    ("text", "options", "first"),
    [
        ("home,result,away\nA,2-0,B\nB,,A\nA,P-P,B\nB,1-1,A", {}, (1, 0, 1)),
        ("home,away,home goals,away goals\nA,B,2,0\nB,A,NA,NA", {}, (1, 0, 0)),
        ("winner,loser,score\nA,B,6-4 6-2\nA,B,W/O", {}, (1, 0, 0)),
        ("Visitor/Neutral,PTS,Home/Neutral,PTS\nA,100,B,90\nB,80,A,99", {}, (2, 0, 0)),
        ("A 3-1 B\nB 0-2 C\nA 2-2 C", {}, (1, 0, 1)),
        ("deck,opponent,win rate,games\nA,B,60%,50", {}, (30, 20, 0)),
        ("deck 1,deck 2,matches,deck 1 win rate,deck 2 win rate\nA,B,200,55,35", {}, (110, 70, 20)),
        (",A,B\nA,-,60% (120)\nB,40% (120),-", {}, (72, 48, 0)),
        ("model,task,accuracy\nA,x,.9\nB,x,.8\nA,y,.5\nB,y,.5\nA,z,.1", {}, (1, 0, 1)),
        ("model,dataset,error\nA,x,.1\nB,x,.2", {}, (1, 0, 0)),
        ("model,sums,maps,Average\nA,9,7,8\nB,8,6,7", {"columns": "name=model"}, (2, 0, 0)),
        ("dataset,A,B\nx,70,60\ny,69,59", {"columns": "task=dataset"}, (2, 0, 0)),
        ("model,params (M),sums,maps\nA,7,9,7\nB,70,8,6", {"columns": "name=model"}, (2, 0, 0)),
        ("model,task,FID\nA,x,3\nB,x,9", {}, (1, 0, 0)),
        ("team1,team2,score.ft,score.p\nA,B,3-0,\nA,C,2-0,\nB,C,1-1,4-5", {}, (2, 0, 0)),
        ("Winner/tie,Loser/tie,PtsW,PtsL\nA,B,3,1\nB,A,7,7\nB,A,,", {}, (1, 0, 1)),
        (",A,B,C\nA,-,6-4,4-6\nB,4-6,-,7-3\nC,6-4,3-7,-", {}, (None, None, None)),
        ("p1,p2,score 1,score 2\nA,B,70,72", {"minimise": True}, (1, 0, 0)),
        ("winner,loser\nA,B\nAy,B\nB,Aa", {"same": {"Ay": "Aa", "Aa": "A"}}, (2, 1, 0)),
    ],
)
def test_what_people_have(text, options, first):
    assert records(text, **options)["A"] == first


def test_pgn_counts_finished_games_only():
    assert records(PGN) == {"Alder, A.": (1, 0, 1), "Beech, B.": (0, 1, 1)}
    assert records(PGN.replace('"*"', '"0-0"')) == records(PGN)
    assert "1 match without a result left out at line 11" in notes(PGN)


@pytest.mark.parametrize(("no", "yes"), [("0", "1"), ("0.0", "1.0"), ("", "yes"), ("False", "True")])
def test_a_fixture_is_left_out_however_its_tie_flag_is_written(no, yes):
    log = f"home,away,winner,tie\nA,B,A,{no}\nB,C,,{yes}\nA,C,C,{no}\nC,A,,{no}\n"
    assert records(log) == {"A": (1, 1, 0), "B": (0, 1, 1), "C": (1, 0, 1)}


def test_a_chart_may_leave_out_ties():
    ranking = sp.rank(",A,B,C\nA,-,58,43\nB,38,-,52\nC,55,42,-\n")
    assert float(ranking.matchups.rate(0, 1)) == 0.6


def test_close_names_are_kept_apart():
    text = "winner,loser,count\nNigeria,Ghana,20\nGhana,Niger,2\nIceland,Ireland,9"
    assert len(records(text)) == 5 and "merges them" in notes(text + "\nGhanna,Nigeria,1")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (PGN.replace("e5 1-0", "e5 0-1"), {}, "line 1: the game's Result is 1-0, but its moves end in 0-1"),
        ("winner,loser\nBob,Ann", {"same": "Bbo=Bob"}, 'no entry is called "Bbo"'),
        ("winner,loser\nBob,Ann", {"same": "Bob"}, "not two names"),
        ("winner,loser\nBob,Ann", {"minimise": True}, "no columns of scores"),
        ("deck,opponent,win rate,games\nA,B,160%,50", {}, "line 2.*not a win rate"),
        ("p1,p2,winner\nA,B,A\nA,B,\nA,B,B", {}, "line 3.*a tie or a match not played"),
        ("model,sums,maps\nAsh,9,7\nElm,8,6", {}, "name=model"),
        (
            "model,data,sums,maps\nA,web,9,7\nA,books,1,2\nB,web,8,6",
            {"columns": "name=model"},
            "name=model,name=data",
        ),
        ("p1,p2,regular,score\nA,B,3-0,\nB,C,1-1,4-5", {}, "result=regular"),
        ("model,task,score\nA,x,1\nB,x,high", {}, "line 3"),
    ],
)
def test_faults_have_their_place_and_cause(text, options, cause):
    with pytest.raises(sp.SaddlepointError, match=cause):
        sp.rank(text, **options)

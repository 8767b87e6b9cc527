from fractions import Fraction

import pandas
import pytest
from readers import read_matchups

import saddlepoint as sp
from saddlepoint.core.errors import InputError

A, B, C = "Big Ash", "Birch", "Cédar"
PAIRS = [(A, B), (B, A), (A, B), (B, C), (C, B), (C, A), (A, C)]
POINTS = [2, 0, 1, 0, 1, 2, 2]
RATES = {(0, 1): Fraction(5, 6), (1, 2): Fraction(1, 4), (0, 2): Fraction(1, 2)}


def log(header, loss, tie, win):
    rows = [
        (*pair, *(loss, tie, win)[points].format(*pair).split("|"))
        for pair, points in zip(PAIRS, POINTS, strict=True)
    ]
    return [tuple(header.split("|"))] * bool(header) + rows


FORMS = [
    log("player1|player2|winner", "{1}", "tie", "{0}"),
    log("model_a|model_b|winner", "model_b", "tie (bothbad)", "model_a"),
    log("White|Black|Result", "0-1", "1/2-1/2", "1-0"),
    log("White|Black|Winner", "black", "draw", "white"),
    log("HomeTeam|AwayTeam|FTR", "A", "D", "H"),
    log("left|right|outcome", "B", "tie", "A"),
    log("deck|opponent|result", "L", "D", "W"),
    log("p1|p2|result", "0", "0.5", "1"),
    log("p1|p2|result", "-1", "0", "1"),
    log("p1|p2|winner", "2", "0", "1"),
    log("team1|team2|score", "2-10", "1-1", "10-9"),
    log("home|away|AwayScore|HomeScore", "10|2", "1|1", "9|10"),
    log("model_a|model_b|winner_model_a|winner_model_b|winner_tie", "0|1|0", "0|0|1", "1|0|0"),
    log("Heim|Gast|Sieger", "{1}", "draw", "{0}"),
    log("", "{1}", "draw", "{0}"),
    log("", "0|3", "1|1", "2|1"),
    [
        ("loser", "winner", "count", "tie"),
        (B, A, "2", "no"),
        (A, B, "1", "yes"),
        (B, C, "1", "no"),
        (B, C, "1", "yes"),
        (A, C, "1", "yes"),
    ],
    [("deck", "vs", "wins", "games"), (A, B, "5", "6"), (C, B, "3", "4"), (A, C, "1", "2")],
    [("a", "b", "W", "D", "L"), (A, B, "2", "1", "0"), (C, B, "1", "1", "0"), (A, C, "1", "0", "1")],
    [("bot1", "bot2", "wins1", "wins2"), (A, B, "5", "1"), (C, B, "3", "1"), (A, C, "1", "1")],
]


def texts(rows):
    for sign in (",", ";", "\t", ", ", "   "):
        yield "".join(sign.join(row) + "\n" for row in rows)
    yield "".join('"' + '","'.join(row) + '"\n' for row in rows)
    head, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    yield head + "|---" * len(rows[0]) + "|\n" + "".join(body)


@pytest.mark.parametrize("rows", FORMS, ids=lambda rows: " ".join(rows[0]))
def test_each_form_however_it_is_saved(rows, tmp_path):
    for text in texts(rows):
        for version, encoding in (text, "cp1252"), (f"Spring cup, 2024\n# notes\n\n{text.upper()}", "utf-16"):
            (path := tmp_path / "log.csv").write_text(version, encoding, newline="\r\n")
            assert read_matchups(path).rates == RATES, version
            with pytest.raises(InputError, match="rank"):
                sp.solve(path)
    assert read_matchups(rows).rates == RATES


def test_objects_json_and_workbooks(tmp_path):
    frame = pandas.DataFrame(FORMS[0][1:], columns=FORMS[0][0])
    frame.to_excel(tmp_path / "log.xlsx")
    tables = [frame, frame.to_dict("records"), frame.to_dict("list"), tmp_path / "log.xlsx", frame.to_csv()]
    for source in (*tables, frame.itertuples(), frame.to_json(orient="records", lines=True)):
        assert read_matchups(source).rates == RATES
    for source in tables:
        with pytest.raises(InputError, match="match results"):
            sp.solve(source)


def test_charts():
    rows = [["", "Y", "X", "Z"], ["Y", "-", "6-4", ""], ["X", "4-6", "-", "1-2-1"], ["Z", "", "2-1-1", "-"]]
    frame = pandas.DataFrame(
        [[None, 0.6, None], [0.4, None, 0.375], [None, 0.625, None]], list("YXZ"), list("YXZ")
    )
    for source in (rows, next(texts(rows)), frame, frame.T.to_dict()):
        found = read_matchups(source)
        assert found.rates == {(0, 1): Fraction(2, 5), (0, 2): Fraction(3, 8)}
    assert sp.rank(frame).entries[0].in_play is None
    assert sp.rank(rows, resamples=20, seed=1).entries[0].in_play > 0


def test_names_win_over_sides_and_spellings_merge():
    assert read_matchups("p1,p2,winner\nB,A,A\nA,D,D\n").rates == {(0, 1): 1, (0, 2): 0}
    found = read_matchups("winner,loser\nAsh,Birch\nBirch ,ash\nAsh,Birch\nAsh,Ash\n")
    assert (found.names, found.rates) == (("Ash", "Birch"), {(0, 1): Fraction(2, 3)})
    assert 'merged as "Ash"' in " ".join(found.reading.notes)


def test_totals_from_both_sides_count_once():
    for second, games in ("B,A,4,10", 10), ("B,A,5,10", 20):
        assert read_matchups(f"deck,opponent,wins,games\nA,B,6,10\n{second}\n").counts.games[0, 1] == games


def test_a_log_without_a_header_says_who_won():
    found = read_matchups("Oak,Elm\nElm,Fir\nOak,Fir\n")
    assert "winners in column 1, losers in column 2" in found.reading.notes and found.rates[0, 2] == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("winner,loser\nA,B\n\nC\n", "line 4.*a name is missing"),
        ("winner,loser\nA,B\nA,B,C\n", "line 3: it has 3 cells"),
        ('winner,loser\nA,B\n"A,B\nB,C\n', "line 3: a quote"),
        ("p1,p2,winner\nX1,Y,Y\nX1,Y,Z\n", 'line 3: "Z" is neither'),
        ("p1,p2,winner\nU,V,0\nU,V,1\n", "line 2.*either side"),
        ("a,b,wins,games\nU,V,1,2\nU,W,3,2\n", "line 3.*add up"),
        ("a,b,wins,games\nU,V,1,2\nU,W,60%,20\n", "line 3.*not a count"),
        ("a,b,score1,score2\nU,V,1,2\nU,W,x,2\n", "line 3.*is a letter"),
        ("U,V,6,10\nV,W,3,10\n", "scores or a pair's totals"),
        ("winner,loser\n", "no results"),
        ("winner,loser\nwinner,loser\n", "no results"),
        ("p1,p2,points\nU,V,2\nV,U,1\nU,V,0\n", 'line 2: "2" is neither'),
    ],
)
def test_faults(text, message):
    with pytest.raises(InputError, match=message):
        sp.rank(text)


def test_games_with_such_labels_are_still_games():
    assert sp.solve("bet,winner,loser\nback,3,-1\nlay,-3,1\n").value == 0
    assert sp.solve("player1,player2,result\nH,H,1\nH,T,-1\nT,H,-1\nT,T,1\n").value == 0


@pytest.mark.parametrize(
    ("text", "rate"),
    [
        ("visitor,pts,home,pts\nU,3,V,1\n", 1),
        ("blue,red,score1,score2\nU,V,3,1\n", 1),
        ("player2,player1,score1,score2\nU,V,3,1\n", 0),
        ("away,home,home_score,away_score\nU,V,3,1\n", 0),
        ("AwayTeam,HomeTeam,FTHG,FTAG\nU,V,3,1\n", 0),
        ("AwayTeam,HomeTeam,FTAG,FTHG\nU,V,3,1\n", 1),
        ("home,away,home_score,away_score,total\nU,V,3,1,4\nU,V,0,1,1\n", Fraction(1, 2)),
        ("n,p1,p2,winner\n1,U,V,U\n2,U,V,V\n3,U,V,V\n", Fraction(1, 3)),
        ("p1,p2,winner,n\nU,V,U,1\nU,V,V,2\n", Fraction(1, 3)),
        ("winner,loser,result\nU,V,2-0\nU,V,1-1\n", Fraction(3, 4)),
        ("winner,loser,score\nU,V,2-0\nU,V,draw\n", Fraction(3, 4)),
        ("deck,opponent,opponent_result\nU,V,W\n", 0),
        ("deck,opponent,result_vs_opponent\nU,V,W\n", 1),
        ("E,F,F\nU,V,U\nV,U,U\n", 0),
    ],
)
def test_each_outcome_goes_to_its_own_side_once(text, rate):
    assert read_matchups(text).rates[0, 1] == rate


def test_equal_scores_are_a_tie_however_they_are_written():
    found = read_matchups("winner,loser,winner_score,loser_score\nAsh,Bo,1,1.0\nAsh,Bo,2,0\n")
    assert found.rates == {(0, 1): Fraction(3, 4)}


def test_a_long_log_with_too_many_entries_is_refused_from_its_start(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_ENTRIES", "5")
    monkeypatch.setattr("saddlepoint.formats.table.source._START_LINES", 10)
    lines = ["winner,loser", *(f"Team {k},Team {k + 1}" for k in range(200)), '"an open quote,A']
    with pytest.raises(sp.SaddlepointError, match="SADDLE_MAX_ENTRIES"):
        sp.rank("\n".join(lines))

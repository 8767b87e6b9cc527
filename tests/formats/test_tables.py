import re

import pytest
from referee import fractions, table_of

from saddlepoint import SaddlepointError, load

pytestmark = pytest.mark.usefixtures("_command_wording")

MATCH = "10 -5; -5 1"


@pytest.fixture
def read(tmp_path):
    def call(content, **options):
        path = tmp_path / "table.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(path, **options)

    return call


@pytest.mark.parametrize(
    "text",
    [
        "10 -5\n-5 1",
        "10,-5\r\n-5,1\r\n",
        "10, -5\r-5, 1\r",
        "10;-5\n-5;1;;\n",
        "\t10\t-5\n\t-5\t1\n",
        "10 -5;\n-5 1;\n",
        "10 -5; -5 1",
        "10,-5;-5,1",
        "10\t-5\n-5 1\n",
        "10\u00a0-5\n-5\u00a01\n",
        '"10" "-5"\n"-5" "1"',
        "10|-5\n-5|1",
        "| 10 -5 |\n| -5  1 |",
        "| 10 | -5 |\n|---|---|\n| -5 | 1 |",
        "+----+----+\n| 10 | -5 |\n+----+----+\n| -5 |  1 |\n+----+----+",
        "[[10, -5], [-5, 1]]",
        "[\n  [10, -5],  # up\n  [-5, 1],\n]\n",
        "[[10 -5]\n [-5  1]]",
        "A = np.array([[10., -5.],\n  [-5., 1.]], dtype=float32)",
        "[[np.float64(10.0), Fraction(-10, 2)], ['-5', \"1\"]]",
        "((10, -5), (-5, 1))",
        "[(10, -5), (-5, 1)]",
        "{{10, -5}, {-5, 1}}",
        "[10 -5]\n[-5  1]",
        "A = [10 -5; -5 1];",
        "[10, -5\n -5, 1]",
        "[[[10, -10], [-5, 5]], [[-5, 5], [1, -1]]]",
        "[[(10, -10), (-5, 5)], [(-5, 5), (1, -1)]]",
        "[(10, -10) (-5, 5); (-5, 5) (1, -1)]",
        "A =\n\n    10    -5\n    -5     1\n",
        "A =\n\n   1.0e+03 *\n\n    0.0100   -0.0050\n   -0.0050    0.0010\n",
        "ans =\n  Columns 1 through 1\n 10\n -5\n  Column 2\n -5\n 1\n",
        "$A = \\begin{bmatrix}\n10 & -5 \\\\[2pt] % up\n-\\frac{10}{2} & \\mathbf{1} \\\\\n\\end{bmatrix}$",
        "10 & -5 \\\\\n-5 & 1 \\\\",
        "```\n10 -5\n-5 1\n```",
        '# a comment, with "a quote\n10 -5  # up\n\n-5 1\n',
        "Season 2026\n\n10 -5\n-5 1",
        "The match game of 2026\n10 -5\n-5 1",
        "sep=;\n10;-5\n-5;1",
        "10,,-5\n,,\n-5,,1",
        "(10,-10),(-5,5)\n(-5,5),(1,-1)",
        "10, -10  -5, 5\n-5, 5  1, -1",
        "10, -10\t-5, 5\n-5, 5\t1, -1",
        "(10; -10);(-5; 5)\n(-5; 5);(1; -1)",
        "$10 ($5)\n-$5 $1",
        "$ 10  $ -5\n$ -5  $ 1",
        "10 € -5 €\n-5 € 1 €",
        "1000 % -500 %\n-500 % 100 %",
        "10 5-\n(5) +1",
        "１０,−5\n–5,1e0",
        "Game 1\n10 -5\n-5 1",
        "My game\n10 -5; -5 1",
        "My game\n[[10, -5], [-5, 1]]",
        "Out[3]:\narray([[10, -5],\n  [-5, 1]])",
        ">> A\n\nA =\n\n   1.0e+01 *\n\n    1.0000   -0.5000\n   -0.5000    0.1000",
        "10 -5 #first\n-5 1 #second",
        '"10",-5 # x\n"-5",1 # y',
        "20 / 2  -5\n-5  1",
    ],
)
def test_layouts_without_labels(read, text):
    game = read(text)
    assert table_of(game) == fractions(MATCH)
    assert game.moves == (("1", "2"), ("1", "2"))


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        (",L,R\nU,10,-5\nD,-5,1", "U D", "L R"),
        ("L,R\nU,10,-5\nD,-5,1", "U D", "L R"),
        ("Move,L,R\nU,10,-5\nD,-5,1", "U D", "L R"),
        ("L,R\n10,-5\n-5,1", "1 2", "L R"),
        ("U,10,-5\nD,-5,1", "U D", "1 2"),
        (",5,6\n7,10,-5\n8,-5,1", "7 8", "5 6"),
        ("L,R\n7,10,-5\n8,-5,1", "7 8", "L R"),
        ("5,6\nU,10,-5\nD,-5,1", "U D", "5 6"),
        (",0,1+\n0,10,-5\n1+,-5,1", "0 1+", "0 1+"),
        ("Me \\ You,5,6\n7,10,-5\n8,-5,1", "7 8", "5 6"),
        ("#,L,R\n#1,10,-5\n#2,-5,1", "#1 #2", "L R"),
        ("Title,,\nSeason,2026,\n\n,L,R\nU,10,-5\nD,-5,1\n\nSource: a survey", "U D", "L R"),
        ("Title\n,,,\n,,L,R\n,U,10,-5\n,D,-5,1", "U D", "L R"),
        (",,Them,\n,,L,R\nUs,U,10,-5\n,D,-5,1", "U D", "L R"),
        (",,L,R\nA,U,10,-5\nB,D,-5,1", "A_U B_D", "L R"),
        (",Them,Them\nUs,L,R\nU,10,-5\nD,-5,1", "U D", "L R"),
        (",Them,\n,5,6\nU,10,-5\nD,-5,1", "U D", "5 6"),
        ("Us,L,R\n,$,$\nU,10,-5\nD,-5,1", "U D", "L R"),
        (",a,a\nb,10,-5\nb,-5,1", "b b_(2)", "a a_(2)"),
        (',"a, b","c\nd"\n"say ""x""",10,-5\ne|f;g,-5,1', 'say_"x" e|f;g', "a,_b c\nd"),
        (",[a],[b]\n[c],10,-5\n[d],-5,1", "[c] [d]", "[a] [b]"),
        ("   L  R\nU 10 -5\nD -5  1", "U D", "L R"),
        ("L R\nU 10 -5\nD -5 1", "U D", "L R"),
        ("Move L R\nU 10 -5\nD -5 1", "U D", "L R"),
        ("    0  1\n0  10 -5\n1  -5  1\n\n[2 rows x 2 columns]", "0 1", "0 1"),
        ("     [,1] [,2]\n[1,]   10   -5\n[2,]   -5    1", "[1,] [2,]", "[,1] [,2]"),
        ("Match 2026\n   L  R\nU 10 -5\nD -5  1", "U D", "L R"),
        ("Route  Gate 1  Gate 2\nLoop 1  10  -5\nLoop 2  -5  1", "Loop_1 Loop_2", "Gate_1 Gate_2"),
        ("Gate 1 Gate 2\nLoop 1 10 -5\nLoop 2 -5 1", "Loop_1 Loop_2", "Gate_1 Gate_2"),
        ("North South\nLoop 1 10 -5\nLoop 2 -5 1", "Loop_1 Loop_2", "North South"),
        ("Route North South\nLoop 1 10 -5\nLoop 2 -5 1", "Loop_1 Loop_2", "North South"),
        ("Route 66  10  -5\nThe fence -5   1", "Route_66 The_fence", "1 2"),
        ("Route 66     10  -5\nHighway 1    -5   1", "Route_66 Highway_1", "1 2"),
        ("Route 66  10  -5\nHighway 9  -5  1", "Route_66 Highway_9", "1 2"),
        ("        Hold  Fold\nBet $5  10  -5\nBet $10  -5  1", "Bet_$5 Bet_$10", "Hold Fold"),
        ("Problem 3\nU 10 -5\nD -5 1", "U D", "1 2"),
        ('"V1" "V2"\n"1" 10 -5\n"2" -5 1', "1 2", "V1 V2"),
        ("     L  R\nme       \nU   10 -5\nD   -5  1", "U D", "L R"),
        (",Player B,\nPlayer A,5,6\nU,10,-5\nD,-5,1", "U D", "5 6"),
        ("Go up 10 -5\nGo down -5 1", "Go_up Go_down", "1 2"),
        ('"a 1" "b 2"\n"c 3" 10 -5\n"d 4" -5 1', "c_3 d_4", "a_1 b_2"),
        ("     L  R\n  +------\nU | 10 -5\nD | -5  1", "U D", "L R"),
        ("Us | L  R\n---+------\n 7 | 10 -5\n 8 | -5  1", "7 8", "L R"),
        ("     L    R\nU | 10 | -5\nD | -5 |  1", "U D", "L R"),
        ("  | L | R\n--+---+--\nU | 10 | -5\nD | -5 | 1", "U D", "L R"),
        ("┌─┬──┬──┐\n│ │L │R │\n├─┼──┼──┤\n│U│10│-5│\n│D│-5│1 │\n└─┴──┴──┘", "U D", "L R"),
        (
            "## Game\n\n| | L | a\\|b |\n|:-|:-:|-:|\n| **U** | **10** | $-5$ |\n| D | -5 | 1 |",
            "U D",
            "L a|b",
        ),
        ("| | L | R |\n|-|-|-|\n| U | 10, -10 | -5, 5 |\n| D | -5, 5 | 1, -1 |", "U D", "L R"),
        ("[['', 'L', 'R'], ['U', 10, -5], ['D', -5, 1]]", "U D", "L R"),
        (
            "\\begin{tabular}{c|cc}\n & \\multicolumn{2}{c}{Them} \\\\\n & $L$ & \\textbf{R} \\\\ \\hline\n"
            "U & $10$ & $-5$ \\\\\nD & $-5$ & $1$\n\\end{tabular}",
            "U D",
            "L R",
        ),
    ],
)
def test_layouts_with_labels(read, text, rows, columns):
    game = read(text)
    assert table_of(game) == fractions(MATCH)
    assert game.moves == tuple(
        tuple(w.replace("_", " ") for w in side.split(" ")) for side in (rows, columns)
    )


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("1,5;2\n3;-0,25", "3/2 2; 3 -1/4"),
        ("1,5 2,5\n3,5 4", "3/2 5/2; 7/2 4"),
        ("1.234,5;1.000\n3;4", "2469/2 1000; 3 4"),
        ("1,234.5;1,000\n3;4", "2469/2 1000; 3 4"),
        ("0,125;1,125\n3;4", "1/8 9/8; 3 4"),
        ('"1,000",2\n3,"1,23,456"', "1000 2; 3 123456"),
        ("$1,000\t2\n3\t4", "1000 2; 3 4"),
        ("1 000;2'000\n3\u202f000,5;4", "1000 2000; 6001/2 4"),
        ("1\u00a0000 2\n3 4", "1000 2; 3 4"),
        ("1.125 2.250\n3.000 4.500", "9/8 9/4; 3 9/2"),
        ("1½,-1 1/2\n.5,¾", "3/2 -3/2; 1/2 3/4"),
        ("(1,5);2\n3;4", "-3/2 2; 3 4"),
        ("(1,5);(2,4)\n(3,3);(6,0)", "1 2; 3 6"),
        ("(1,5; -1,5)\t(2; -2)", "3/2 2"),
        ("1e-30,1E+3\n-2.5e1,.125", "1e-30 1000; -25 1/8"),
        ("1;2;3", "1 2 3"),
        ("Exercise 4\n0 -1 1\n1 0 -1", "0 -1 1; 1 0 -1"),
        ("Season,2026\n0,-1,1\n1,0,-1", "0 -1 1; 1 0 -1"),
        ("Payoffs, in dollars\n\n0,-1,1\n1,0,-1", "0 -1 1; 1 0 -1"),
        ("80%,0.5\n0,12.5%", "4/5 1/2; 0 1/8"),
        ("1,5;2.5\n3;1", "3/2 5/2; 3 1"),
        ('# hi\nNFG 1 R "t" {"a" "b"} {1 2} 1 -1 2 -2', "1 2"),
        ("3\n1\n2", "3; 1; 2"),
        ("x\n1\n2", "1; 2"),
        ("a,1\nb,2", "1; 2"),
        ("7", "7"),
        ("[1, 2, 3]", "1 2 3"),
        ("b 1 2\nc 2 1", "1 2; 2 1"),
        ("A 1  2\nB 3  4", "1 2; 3 4"),
        ("  x y\nb 1 2\nb 2 1", "1 2; 2 1"),
    ],
)
def test_numbers_and_shapes(read, text, table):
    assert table_of(read(text)) == fractions(table)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(read, encoding):
    game = read(";Früh;Spät\r\nTür;10 €;–5\r\nStraße;-5;1".encode(encoding))
    assert (table_of(game), game.moves) == (fractions(MATCH), (("Tür", "Straße"), ("Früh", "Spät")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (",,\n,,", "empty"),
        ("# only this", "only # comments"),
        (",L,R\n", "no numbers"),
        (",L,R\nU,10,\nD,-5,1", 'line 2: row "U" has no payoff under "R"'),
        (",L,R\nU,,\nD,-5,1", 'line 2: row "U" has no payoffs'),
        (",L,R\nU,10,-5\nD,,", 'line 3: row "D" has no payoff under "L"'),
        (",L,M,R\nU,1,2\nD,3,4", 'line 2: row "U" has no payoff under "R"'),
        (",L,\nU,1,2\nD,3,4", "line 1: column 2 has no label"),
        (",L,R\nU,1,2\n,3,4", "line 3: this row has no label"),
        (",L,R\n,1,2\nD,3,4", "line 2: this row has no label"),
        ("L,R\n,1\n3,4", 'line 2: row 1 has no payoff under "L"'),
        (",L,R\nU,ten,five\nD,3,4", 'line 2: "ten" is not a finite number'),
        ("1,2\n,4", "line 2: row 2 has no payoff in column 1"),
        ("1\t\t3\n4\t5\t6", "line 1: row 1 has no payoff in column 2"),
        ("1 2 3\n4 5\n6 7 8", "line 2: row 2 has no payoff"),
        ("4 5\n1 2 3\n6 7 8", "line 1: row 1 has no payoff"),
        ("1 2\n3 4 5\n6 7", "line 2: row 2 has 3 payoffs"),
        ("U 1\nM 2 3\nD 4 5", 'line 1: row "U" has no payoff'),
        ("U,1\nM,2,3\nD,4,5", 'line 1: row "U" has no payoff'),
        ("  L R\nU 1\nM 2 3\nD 4 5", 'line 2: row "U" has no payoff'),
        ("  L R\nU 1 2 3\nM 2 3\nD 4 5", 'line 2: row "U" has 3 payoffs'),
        ("1 four\n3 4", 'line 1.*"four"'),
        ("0 -1-1\n1 0 -1\n-1 1 0", "line 1"),
        ("3 -1\n-2,4\n1,0", "line 1"),
        ("3,2,1\n3 4 7\n5 6 9", "line 1"),
        ("   L  R\nA  3-2\nB  3  4\nC  5  6", "line 2"),
        ("   L  R\nA  1O 2\nB  3  4\nC  5  6", "line 2"),
        ("A: 3, -1, 2\nB: -2, 4, 1", '"A: 3" ends in a number'),
        ("A 3, -1, 2\nB -2, 4, 1", '"A 3" ends in a number'),
        ("A,$1,200,$3\nB,$2,500,$4", "one amount"),
        ("[[1,000, 2],[3,000, 4]]", "thousands"),
        ("1.200 €\t2.500 €\n3.100 €\t4.000 €", "ambiguous"),
        ("A\t$3.00\t$(1.00)\nB\t$-\t$4.00", r'line 2, row "B" in column 1: "\$-"'),
        ("np.array([[1,2],[3,4]]).T", "more here than one array"),
        ("1,four\n3,4", 'line 1.*"four"'),
        ("four,2\n3,4", 'line 1.*"four"'),
        ("four 2\n3 4", 'line 1.*"four"'),
        ("four 2 3\n3 4 5\n1 2 3", 'line 1.*"four"'),
        ("1 2 3\n4 x 6\n7 8 9", 'line 2.*"x"'),
        ("U - 5\nD - 3", 'line 1.*"-"'),
        ("nan,nan\n1,2", 'line 1.*"nan"'),
        ("nan nan\n1 2", 'line 1.*"nan"'),
        ("nan,1\nnan,2", 'line 1.*"nan"'),
        ("nan\n1\n2", 'line 1.*"nan"'),
        ("#N/A,1\n3,2", 'line 1.*"#N/A"'),
        ("1,2\n3,#DIV/0!", 'line 2.*"#DIV/0!"'),
        ("1 2\n3 1/0", 'line 2.*"1/0" divides by zero'),
        ("1 2\n3 10²", "line 2"),
        ("1,2\n3,--4", "line 2"),
        ("1,2\n3,1_000", "line 2"),
        ("1,2\n3,2026-01-02", "is a date"),
        ("1 2\n3 1e99999", "line 2.*limit of 10,000 digits"),
        ("1,000;2\n3;4", "line 1.*ambiguous.*--decimal"),
        ("1.000;2\n3;4", "line 1.*ambiguous.*--decimal"),
        ("1,000\t2\n3\t4", "ambiguous"),
        ("1.200\t500\n3\t4", "ambiguous"),
        ("1,5;2.5\n3;1,000", "one mark"),
        ("1,000,2,000\n3,000,4,000", "line 1.*thousands.*--separator comma"),
        ("1,2;3,4", "--separator semicolon"),
        ("Loop 1 10 -5\nLoop 2 -5 1", '"Loop 1" could be a label'),
        ("(1, -1) 2\n(3, -3) (4, -4)", '"2" is not a pair'),
        ("1;2\n3;4,-4", '"1" is not a pair of payoffs like "4,-4"'),
        ("3,-5,Loop 1\n7,2,Loop 1", 'in column 3: "Loop 1"'),
        ('1,2\n"3,4\n5,6', "line 2: a quote opens"),
        ("[[1, 2], [3, 4]", "line 1.*never closes"),
        ("[[1, 2],\n [3]]", "line 2"),
        ("[[1,,2], [3,4,5]]", "no payoff in column 2"),
        ("[[1 2]\n ...\n [3 4]]", "line 2.*in full"),
        ("[[1 ... 2]\n [3 ... 4]]", "cut short"),
        ("[[1, 2], [3, 4]] * 2", "line 1"),
        pytest.param("[" * 200_000 + "]" * 200_000, "limit of 3", id="deep"),
        ("\\frac{1}{2}\\begin{pmatrix} 1 & 2 \\\\ 3 & 4 \\end{pmatrix}", "factor"),
        ("\\begin{pmatrix} 1 & 2 \\\\ 3 & 4 \\end{pmatrix}^T", "exponent"),
        ("\\begin{pmatrix} 1 & 2 \\\\\n 3 & \\pi \\end{pmatrix}", "line 2"),
        (",L,R\nU,1,2\nD,3,4\n\n,L,R\nU,5,6", "line 5"),
        ("sep=|", "empty"),
        ('a 1 "" 2\nb "" 3 4', "line"),
        ('{"a": [1, 2}', "JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "binary"),
    ],
)
def test_refusals_give_place_and_cause(read, text, message):
    with pytest.raises(SaddlepointError) as refusal:
        read(text)
    assert re.search(message, str(refusal.value)), refusal.value
    assert "table.txt" in refusal.value.place


@pytest.mark.parametrize(
    ("text", "options", "table"),
    [
        ("1,000;2\n3;4", {"decimal": "comma"}, "1 2; 3 4"),
        ("1,000;2\n3;4", {"decimal": "."}, "1000 2; 3 4"),
        ("(1,5);(2,5)\n(1,5);(0,5)", {"decimal": "comma"}, "-3/2 -5/2; -3/2 -1/2"),
        ("1,2;3,4", {"separator": "semicolon"}, "6/5 17/5"),
        ("1,000\n2,005", {"separator": "comma"}, "1 0; 2 5"),
        ("Bid,1,2\n1,10,-5\n2,-5,1", {"labels": "both"}, MATCH),
        ("1,10,-5\n2,-5,1", {"labels": "rows"}, MATCH),
        ("1,2\n10,-5\n-5,1", {"labels": "columns"}, MATCH),
    ],
)
def test_options_settle_doubts(read, text, options, table):
    assert table_of(read(text, **options)) == fractions(table)


def test_the_corner_can_name_the_players(read):
    assert read("You \\ Stranger,L,R\nU,10,-5\nD,-5,1").players == ("You", "Stranger")


@pytest.mark.parametrize(
    ("typed", "table"),
    [("1,2;3,4", "1 2; 3 4"), ("1;2;3", "1; 2; 3"), ("-5", "-5"), ("[1 2; 3 4]", "1 2; 3 4")],
)
def test_in_a_typed_table_semicolons_end_rows(typed, table):
    assert table_of(load(typed)) == fractions(table)


def test_limits_refuse_and_name_their_variable(read, monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_CELLS", "8")
    with pytest.raises(SaddlepointError, match=r"limit of 8 cells.*SADDLE_MAX_CELLS"):
        read("1 2 3\n" * 3)
    assert read(",a,b,c,d\nx,1,2,3,4\ny,1,2,3,4").table.shape == (2, 4)
    monkeypatch.setenv("SADDLE_MAX_FILE_BYTES", "5")
    with pytest.raises(SaddlepointError, match="limit of 5 bytes"):
        read("1 2 3 4")

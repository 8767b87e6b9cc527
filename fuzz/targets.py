"""What is fuzzed. Each target may only return or raise a SaddlepointError."""

import contextlib
import json
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from saddlepoint import SaddlepointError, load, solve, verify
from saddlepoint.api.loading import built_in, name_of
from saddlepoint.api.reading import read_game
from saddlepoint.api.solving import solution_data
from saddlepoint.core.number_text import exact_text, friendly_text
from saddlepoint.core.numbers import exact_share
from saddlepoint.extensive.sequence_form import tree_refusal
from saddlepoint.formats.efg_writer import write_efg
from saddlepoint.formats.mixes import read_mix
from saddlepoint.formats.nfg import write_nfg
from saddlepoint.formats.solution_json import parse_json, read_claim
from saddlepoint.formats.table.numerals import halves, readings
from saddlepoint.formats.table.options import LABELS, SEPARATORS, Options
from saddlepoint.formats.table.source import Typed, open_table
from saddlepoint.formats.table.workbook import is_workbook
from saddlepoint.formats.text.writer import write_outline
from saddlepoint.rankings.reading.field import read_field
from saddlepoint.rankings.reading.reader import read_matchups
from saddlepoint.rosters.reading.reader import read_sites
from saddlepoint.runtime.files import decode
from saddlepoint.runtime.usercode import split_reference
from saddlepoint.strategic.as_tree import as_tree

SMALL_LIMITS = {
    "SADDLE_MAX_CELLS": "20000",
    "SADDLE_MAX_NODES": "3000",
    "SADDLE_MAX_GUESSING": "30",
    "SADDLE_MAX_SOLUTION_DIGITS": "20000",
}
"""So that time goes into parsing, and not into building large games."""

WORDS = [
    r"\\",
    r"&",
    r"\begin{pmatrix}",
    r"\end{pmatrix}",
    r"\frac{1}{2}",
    r"\hline",
    r"\multirow{2}{*}",
    r"sep=",
    r"array(",
    r"Fraction(",
    r"dtype=",
    r"```",
    r"**",
    r"|--|",
    r"#",
    r'""',
    r"''",
    r"Columns",
    r"through",
    r"Notes",
    r"Total",
    r"Average",
    r"Source:",
    r"Game",
    r"NaN",
    r"#N/A",
    r"...",
    r"1,000",
    r"1.000",
    r",5",
    r"e99",
    r"e-9999",
    r"1/0",
    r"0/0",
    r"-0",
    r"%",
    r"$",
    r"€",
    r"USD",
    r"½",
    r"²",
    r"٣",
    r"−",
    r"(1,-1)",
    r"[[",
    r"]]",
    r"{{",
    r"}}",
    r"true",
    r"null",
    r"1e999",
    r"99999999999999999999",
    r"first=",
    r"fields=",
    r"sides=",
    r"cards=",
    r"heaps=",
    r"size=",
    r".py:",
    r"row",
    r"col",
    r"payoff",
    r"winner",
    r"loser",
    r"wins",
    r"games",
    r"mirror",
    r"value",
    r"detection",
    r"gain",
    r"minimum",
    r" to ",
    r"6-4-0",
    r"NormalFormGame",
    r"Actions:",
    r"<!DOCTYPE",
    r"&amp;",
    r"->",
    '[Event "',
    '[White "',
    '[Black "',
    '[Result "',
    r"1/2-1/2",
    r"Subtotal",
    r"Unnamed: 0",
    r"\underline{",
]
"""Regular expressions hide their branches from the fuzzer, so it is given their words."""

_SOLVED = ("rps", "saddle-demo", "kuhn", "nim:heaps=1-2", "high-low:size=3")
_TABLES = [
    "10 -5; -5 1",
    "Title\n\n  Gate 1  Gate 2\nLoop 1  1 1/2  (3)\nLoop 2  $1,200  80%\nSource: x",
    'sep=;\nA \\ B;x;Notes\n"a\nb";1.000,5;hi\nTotal;½;',
    "| | **a** | b |\n|---|:-:|--:|\n| c | (1, -1) | 2, -2 |\n| d | (0;0) | [3, -3] |",
    "+---+---+\n  | a b\nc | 1 2\nd | 3 4",
    "A = np.array([[1., np.float64(2)],\n [Fraction(1, 3), 4e-1]], dtype=float)",
    "[1 2; 3 4]",
    "1.0e+03 *\nColumns 1 through 2\n1 2\n3 4\nColumn 3\n5\n6",
    r"\begin{tabular}{c|cc} & \multicolumn{2}{c}{B} \\ & l & r \\ "
    r"\hline u & $\frac12$ & -1 \\ d & 0 & 2 \end{tabular}",
    ",,B,\n,,x,y\nA,a,1,2\n,b,3,4 # why\n",
    "a\tb\n1\tNaN\n2\t3",
]
_DATASETS = [
    "id,row,col,payoff1,payoff2\n1,a,x,4,1\n2,a,y,-1,0\n3,b,x,2,2\n4,b,y,3,1/2",
    "a x 4\na y 1\nb x 2\nb y 3",
    "# Actions: 2 1\n[1  1] : [ 4.0 -4 ]\n[2  1] : [ -2 2 ]",
    "{('a', 'x'): (4, -4), ('a', 'y'): (1, 1)}",
    "2×2 NormalFormGame{2, Int64}:\n [4, -4]  [1, 1]\n [2, 2]  [3, -3]",
    "A = [[4, 1], [2, 3]]\nB = [[1, 1], [2, 0]]",
    "Row\n,x,y\na,1,2\nb,3,4\n\nColumn\n,x,y\na,0,2\nb,3,1",
    "[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]",
    '{"a": {"x": [1, 2], "y": [0, 1]}, "b": {"x": [3, 4], "y": [1, 1]}}',
    '{"a": {"x": {"row": 1, "col": 2}}, "b": {"x": {"row": 0, "col": 1}}}',
    '{"name": "g", "rows": ["a", "b"], "payoffs": {"A": [[1], [2]], "B": [[3], [4]]}}',
    '[{"row": 1, "col": 1, "u": 4}, {"row": 1, "col": 2, "u": 1}]',
    '<gte><players><player playerId="1">A</player><player playerId="2">B</player></players>'
    '<strategicForm size="{ 1 2 }"><strategy player="B">{ "x" "y" }</strategy>'
    '<payoffs player="A">1 2</payoffs><payoffs player="B">3 4</payoffs></strategicForm></gte>',
    ",a,b,c\na,-,6-4-0 (60%),3-7\nb,4-6-0 (40%),mirror,5-5\nc,7-3,5-5,",
    ",a,b\na,,60%\nb,40%,",
    "winner,loser\na,b\nb,c\nc,a",
    "deck;opponent;wins;games\na;b;6;10\nb;c;3;10",
]
_GAMBIT = {
    "nfg": ['NFG 1 D "t" { "a" "b" } { { "x" "y" } { "z" } } "" { { "o" 1, -1 } { "p" 1/2 -.5 } } 1 0'],
    "efg": [
        'EFG 2 R "" { "a" "b" } c "" 1 "" { "h" 0.333 "t" 0.667 } 1 "o" { 1 -1 }\n'
        'p "" 1 1 { "x" "y" } 0 t "" 1 t "" 0 p "" 1 1 0 t "" 2 "" { 1e2, -100 } t "" 2'
    ],
}


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def tables(data: bytes) -> None:
    """The first two bytes choose the options."""
    if len(data) > 2 and not is_workbook(data[2:]):
        separator, labels = [None, *SEPARATORS][data[0] % 6], [None, *LABELS][data[0] // 6 % 5]
        decimal, skip = [None, "point", "comma"][data[1] % 3], ("a",) * (data[1] // 3 % 2)
        options = Options(None, separator, decimal, labels, skip, (False, None, True)[len(data) % 3])
        game = read_game(Typed(_text(data[2:])) if data[1] > 127 else data[2:], options)
        assert all(table.shape == tuple(map(len, game.moves)) for table in getattr(game, "tables", ()))
        assert all(getattr(game, "moves", ()))


def datasets(data: bytes) -> None:
    """Few options are given, so that every layout has its turn."""
    columns = [None, None, "row=1,column=2"][len(data) % 3]
    game = read_game(data, Options.of(columns=columns, pairs=(False, None)[len(data) % 2]))
    assert all(table.shape == tuple(map(len, game.moves)) for table in getattr(game, "tables", ()))


def matches(data: bytes) -> None:
    """The text before a form feed holds the results, and the rest the field."""
    results, _, field = _text(data).partition("\f")
    columns = [None, "first=1,second=2,result=3", "winner=a,loser=b", "ignore=3"][len(data) % 4]
    matchups = read_matchups(open_table(results, Options.of(columns=columns)))
    assert all(i < j and 0 <= rate <= 1 for (i, j), rate in matchups.rates.items())
    assert min(read_field(open_table(field, Options()), matchups.names)[0]) >= 0


def sites(data: bytes) -> None:
    found = read_sites(open_table(_text(data), Options.of(columns=[None, "value=2"][len(data) % 2]))).sites
    assert len({site.name for site in found if site.name}) == len(found) > 0
    assert all(site.gain is None for site in found) or any(site.gain for site in found)
    for site in found:
        assert 0 <= site.value <= 10**100 and 0 <= site.detection <= 1 and 0 <= site.minimum <= 1
        for role, end in site.better:
            assert site.detection < end <= 1 if role == "detection" else 0 <= end < getattr(site, role)


def numbers(data: bytes) -> None:
    text = _text(data)
    with contextlib.suppress(SaddlepointError):
        halves(text)
        assert all(ratio[1] > 0 for ratio in readings(text) if ratio)
    with contextlib.suppress(SaddlepointError):
        read_mix(text, _game("rps").information_sets[0][0])
    friendly_text(value := exact_share(text))
    assert len(text) > 50 or "e" in text.lower() or exact_share(exact_text(value)) == value


def nfg(data: bytes) -> None:
    game = read_game(b"NFG " + data, Options())
    again = read_game("".join(write_nfg(game)), Options())
    assert again.tables == game.tables


def efg(data: bytes) -> None:
    game = read_game(b"EFG " + data, Options())
    if game.reading.notes[0].endswith(".efg format") and not tree_refusal(game):
        assert solve(game).value == solve(read_game("".join(write_efg(game)), Options())).value


def text(data: bytes) -> None:
    """A tree that is written as an outline reads back as the same tree."""
    game = read_game(b"Players:" + data, Options())
    if not game.is_one_shot and len(game.nodes) < 2000:
        written = "".join(write_outline(game))
        assert "".join(write_outline(read_game(written, Options()))) == written


def solutions(data: bytes) -> None:
    """Few random edits leave JSON whole, so an input that starts with 0 patches a solution instead."""
    stored = _patched(data[1:]) if data.startswith(b"\0") else parse_json(decode(data)[0])
    read_claim(stored)  # refuses a bare string, which `verify` would take for a path
    for name in _SOLVED:
        verify(_game(name), stored)


def _patched(data: bytes) -> object:
    """A byte chooses the solution. In each later line, a byte chooses a part, and the rest replaces it."""
    solution = json.loads(_solution_text(_SOLVED[sum(data[:1]) % len(_SOLVED)]))
    for line in filter(None, data[1:].split(b"\n")[:4]):
        places = list(_places(solution))
        holder, key = places[line[0] % len(places)]
        holder[key] = parse_json(_text(line[2:])) if line[1:2] == b"=" else _text(line[1:])
    return solution


def _places(data: object) -> Iterator[tuple[Any, Any]]:
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from _places(data[key])


@cache
def _solution_text(name: str) -> str:
    return json.dumps(solution_data(solve(name)))


def names(data: bytes) -> None:
    """Only built-ins are loaded, since any other name could be a file or a program."""
    name_of(text := _text(data))
    split_reference(text)
    built_in(text)


_game = cache(load)

TARGETS: dict[str, Callable[[bytes], None]] = {
    target.__name__: target
    for target in (tables, datasets, matches, sites, numbers, nfg, efg, text, solutions, names)
}


def seeds(parser: str) -> list[bytes]:
    examples = Path(__file__).parents[1] / "examples"
    texts = {
        "tables": lambda: [
            "\0\0" + text for text in (*_TABLES, *map(Path.read_text, examples.glob("*.csv")))
        ],
        "text": lambda: [path.read_text().partition("Players:")[2] for path in examples.glob("*.txt")],
        "datasets": lambda: _DATASETS,
        "matches": lambda: [
            "winner,loser,tie\nA,B,0\nB,C,1\fA,1\nB,2",
            "Cup\nhome;away;home goals;away goals\nA;B;1;0\nB;C;2;2\fdeck;share\nA;33,3%",
            "| white | black | result |\n|-|-|-|\n| A | B | 1-0 |\n| B | C | draw |\fA\nB",
            "deck  opponent  wins  games\nA  B  6  10\nB  A  4  10\fA,B\n1,2",
            '{"model_a": "A", "model_b": "B", "winner": "model_a"}\n{"model_a": "B"}\f{"A": 0.5}',
            ",A,B\nA,-,6-4\nB,4-6,-\fA 1",
        ],
        "sites": lambda: [
            'Site,Value,Detection\nA,"$1,200",60-80%\nB,300,0.5\nTotal,1500,',
            "Sites\nID;Name;Loss;Detection %;Gain;Min\n1;A;1,5-2;60 to 80;3;\n2;B;1.000;92;0;10%",
            "| site | value |\n|-|-|\n| A | 1e-3 |\n| B | 2 |",
            r"Site & Value \\ A & 1--2 \\",
            '{"A": {"value": 1, "detection": "80%"}, "B": {"value": 2, "detection": 0.5}}',
            '{"sites": {"A": 1, "B": "2-3"}}',
            "A 1\nB 2",
        ],
        "numbers": lambda: [
            "-2/7",
            "1.5e-3",
            "(1,234.5)",
            "1 1/2",
            "5 €",
            "80%",
            "(3, -3)",
            "R=1/2, P=25%",
            "1 2 3",
        ],
        "nfg": lambda: [text[4:] for text in (*_GAMBIT["nfg"], "".join(write_nfg(load("1 2; 3 4"))))],
        "efg": lambda: [text[4:] for text in (*_GAMBIT["efg"], "".join(write_efg(as_tree(load("morra")))))],
        "solutions": lambda: [
            *map(_solution_text, _SOLVED),
            "\0\1\x101/2\n\x11=[1, null]",
            "\0\4\x183, 1, 2",
        ],
        "names": lambda: [
            *_SOLVED,
            *("blotto:first=4,second=3,fields=2", "monty:must_offer=false", "liars-dice:sides=2"),
            *("goofspiel:cards=3", "hide-and-seek:size=4", "rules.py:Name:a=1"),
        ],
    }
    return [text.encode() for text in texts[parser]()]

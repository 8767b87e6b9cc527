import csv
import random
from fractions import Fraction
from pathlib import Path

import pytest

from saddlepoint import SaddlepointError, guess
from saddlepoint.search import HIGHER, NOT_HIGHER, analyze, grade, play, tournament
from saddlepoint.search.games import series_of
from saddlepoint.search.matchup import HIDERS, SEARCHERS
from saddlepoint.search.report import series_text


@pytest.mark.parametrize(
    ("n", "searcher", "hider", "lies", "mean", "worst"),
    [
        (77, "implacable", "elbow-room", 0, "77", 77),
        (10**18, "binary", "sneaky", 0, "60", 60),
        (10**18, "implacable", "naive:at=7", 0, "8", 8),
        (2, "implacable", "random-location", 0, "5/3", 2),
        (2, "implacable", "random-location:part=lower", 0, "4/3", 2),
        (77, "binary", "random-location", 0, "248/39", 7),
        (77, "risk-averse", "sneaky", 1, "15", 15),
        (77, "risk-averse", "sneaky", 2, "23", 23),
        (0, "random", "sneaky", 3, "0", 0),
    ],
)
def test_exact_lengths(n, searcher, hider, lies, mean, worst):
    found = analyze(n, searcher, hider, lies=lies)
    assert (found.exact, found.mean, found.worst, sum(found.distribution.values())) == (
        True,
        Fraction(mean),
        worst,
        1,
    )


@pytest.mark.parametrize("lies", [0, 1])
@pytest.mark.parametrize("hider", HIDERS)
@pytest.mark.parametrize("searcher", SEARCHERS)
def test_samples_agree_with_the_exact_analysis(searcher, hider, lies):
    exact, series = (
        analyze(9, searcher, hider, lies=lies),
        tournament(400, 9, searcher, hider, lies=lies, seed=1),
    )
    assert exact.exact and set(series.lengths) <= set(exact.distribution)
    assert abs(series.mean - exact.mean) <= series.deviation / 5
    assert abs(sum(series.highers) / 400 - exact.highers) < 0.6


def five_arguments(repeat):
    def searcher(low, maybe_low, maybe_high, high, caught_in_lie):
        if caught_in_lie:
            return maybe_high if low <= maybe_high < maybe_low <= high else (low + high) // 2
        return (
            maybe_low + repeat if low < maybe_low else maybe_high if high > maybe_high else (low + high) // 2
        )

    return searcher


def test_a_five_argument_searcher():
    assert analyze(77, five_arguments(-1), "sneaky", lies=1).worst == 15
    with pytest.raises(SaddlepointError, match="only one lie"):
        analyze(77, five_arguments(-1), lies=2)


def test_candidates_can_form_separate_intervals():
    seen, splits, answers = [], iter([10, 20, 5]), iter([HIGHER, NOT_HIGHER, NOT_HIGHER])

    def searcher(state):
        seen.append(state.runs)
        return next(splits, state.low)

    game = play(30, searcher, lambda state, split: next(answers, NOT_HIGHER), lies=1)
    assert seen[3] == ((0, 5, 0), (11, 20, 0))
    assert (game.number, game.lies) == (0, [1])


def test_a_three_argument_hider_never_lies():
    assert all(play(50, "random", "random-answer", lies=2, seed=seed).lies == [] for seed in range(20))


def test_what_is_too_costly_or_uses_random_is_sampled():
    assert (
        analyze(9, lambda low, high: guess(low, high - 1), "elbow-room").mean
        == analyze(9, "random", "elbow-room").mean
    )
    runs = [analyze(3, lambda low, high: random.randrange(low, high), seed=1) for _ in range(2)]
    assert runs[0] == runs[1] and (runs[0].exact, runs[0].games) == (False, 10_000)


@pytest.mark.parametrize(
    ("searcher", "hider", "message"),
    [
        (lambda low, high: high, "naive", "searcher, with 0..9 left: it asked about 9"),
        (lambda low, high: (low + high) / 2, "naive", "Divide with //"),
        (
            "binary",
            lambda low, split, high: "yes",
            "hider, with 0..9 left and asked about 4: it answered 'yes'",
        ),
        (lambda a, b, c: 0, "naive", r"takes \(low, high\)"),
        ("clever", "naive", "no such searcher"),
        ("binary", "naive:near=3", "at=42"),
    ],
)
def test_faults_are_reported_with_their_position(searcher, hider, message):
    with pytest.raises(SaddlepointError, match=message):
        play(9, searcher, hider)


def test_an_endless_game_is_refused(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_QUESTIONS", "500")
    for call in (play, analyze):
        with pytest.raises(SaddlepointError, match="limit of 500 questions"):
            call(10**18, "implacable", "elbow-room")


def test_the_closing_line_has_the_population_deviation():
    series = series_of([(length, 0) for length in (12, 20, 14, 13, 12, 13, 15, 15, 15, 11)], 0, listed=False)
    assert series_text(series) == "The MEAN game length was 14, with DEVIATION 2.408"
    assert series.lengths == []


def test_one_seed_gives_one_tournament_on_any_workers(saddle):
    Path("own.py").write_text(
        "import random\ndef searcher(low, high):\n    return random.randrange(low, high)"
    )
    words = (
        "search",
        "tournament",
        4500,
        5,
        "--searcher",
        "own.py",
        "--hider",
        "random-answer",
        "--seed",
        1,
        "--json",
    )
    assert saddle(*words).json == saddle(*words, "--jobs", 2).json


def test_a_looping_searcher_is_stopped(saddle):
    Path("own.py").write_text("def searcher(low, high):\n    while True: pass")
    err = saddle("search", "analyze", 9, "--searcher", "own.py", "--seconds", 0.3, status=2).err
    assert err.endswith("it did not finish within 0.3 s.\n")
    assert not grade(9, "own.py", seconds=0.3)[0].ok


def test_a_searcher_whose_process_ends_is_told_with_its_position(saddle):
    Path("own.py").write_text("import os\ndef searcher(low, high):\n    return os._exit(3) if low else low")
    err = saddle("search", "analyze", 9, "--searcher", "own.py", "--seconds", 600, status=2).err
    assert err == "the searcher, with 1..9 left: its process ended abruptly, with status 3.\n"


def test_a_single_game_has_a_time_limit_too(saddle):
    Path("own.py").write_text("def searcher(low, high):\n    while True: pass")
    assert (
        "within 0.2 s" in saddle("search", "play", 9, "--searcher", "own.py", "--seconds", 0.2, status=2).err
    )


def test_sneaky_says_when_it_cannot_look_ahead():
    assert [
        analyze(n, lambda low, high: (low + high) // 2, "sneaky").sneaky_guessed for n in (99, 10**9)
    ] == [False, True]


def test_a_person_searches(saddle):
    assert saddle("search", "play", 3, typed="3\n1\n2\n").out.splitlines() == [
        "The number is in 0..3. Is it higher than...? That would tell you nothing. Ask about 0 to 2.",
        "The number is in 0..3. Is it higher than...? Is your number higher than 1? Yes.",
        "The number is in 2..3. Is it higher than...? Is your number higher than 2? Yes.",
        'The number is 3. It took 2 questions, and 2 of the answers were "higher".',
    ]


def test_a_tournament_saves_each_game(saddle):
    words = ("search", "tournament", 3, 7, "--seed", 1, "--json")
    listed = saddle(*words).json
    assert "lengths" not in saddle(*words, "--quiet", "--csv", "games.csv").json
    rows = [f"{game},3,{highers}" for game, highers in enumerate(listed["highers"], 1)]
    assert Path("games.csv").read_text().splitlines() == ["game,length,highers", *rows]


def test_a_person_hides_and_is_caught(saddle):
    prompt = "Is your number higher than 0? (1=yes, 0=no) "
    out = saddle("search", "tournament", 2, 1, "--hider", "user", "--lies", 1, typed="1\nno\n0\n").out
    assert out.splitlines() == [
        f"{prompt * 2}That contradicts your answer that it is higher than 0, so one of the two is a lie.",
        f'{prompt}The number is 0. It took 3 questions, and 1 of the answers was "higher".',
        "The hider lied in answer 1 (about 0).",
        ";; game no: 1 game-length: 3",
        prompt,
        "The MEAN game length was 3, with DEVIATION 0",
    ]


CLASS = {
    "a_good": "return (low + high) // 2",
    "b_chatty": "print('hm'); return low",
    "c_dicey": "import saddlepoint; return saddlepoint.guess(low, high - 1)",
    "d_rounds_up": "return (low + high + 1) // 2",
    "e_exits_late": "import os; return os._exit(4) if low == 4 else (low + high) // 2",
    "f_exits": "import os; os._exit(3)",
    "g_unfinished": "return (",
}


def test_a_class_is_graded(saddle):
    Path("class").mkdir()
    for name, body in CLASS.items():
        Path(f"class/{name}.py").write_text(f"def searcher(low, high): {body}")
    words = "search", "grade", "5,7", "class", "--seconds", 600, "--jobs", 2, "--csv", "grades.csv", "--json"
    results = saddle(*words, status=1).json["results"]
    assert [(one["rank"], one["worst"], one["excess"]) for one in results[:3]] == [
        (1, 6, 0),
        (3, 12, 6),
        (2, 12, 6),
    ]
    assert results[0]["mean"] == "17/3"
    problems = [one["problem"] for one in results[3:]]
    assert problems[0] == (
        "the searcher, with 4..5 left: it asked about 5, but a question needs 4 <= s < 5. "
        "That is on 0..5, after the answers: higher than 3."
    )
    assert problems[1] == (
        "the searcher, with 4..7 left: its process ended abruptly, with status 4. "
        "That is on 0..7, after the answers: higher than 3."
    )
    assert "status 3" in problems[2] and "SyntaxError" in problems[3]
    with Path("grades.csv").open() as file:
        assert [row["ok"] for row in csv.DictReader(file)] == ["true"] * 3 + ["false"] * 4


def test_grading_covers_every_lie(tmp_path):
    (tmp_path / "same.py").write_text("def searcher(state): return state.low")
    [found] = grade(1, tmp_path / "same.py", lies=1)
    assert (found.worst, found.mean, found.excess) == (3, Fraction(2 * 2 + 4 * 3, 6), 0)


@pytest.mark.parametrize(
    ("words", "text"),
    [("analyze 9", "decision tree"), ("analyze 9 --searcher random", "Chance"), ("tournament 5 9", "Games")],
)
def test_pictures(saddle, words, text):
    saddle("search", *words.split(), "--plot", "picture.svg")
    assert text in Path("picture.svg").read_text(encoding="utf-8")

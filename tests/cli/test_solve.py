import os
import subprocess
import sys
from pathlib import Path

import pytest

import saddlepoint


def test_the_whole_output(saddle):
    assert saddle("solve", "saddle-demo").out.splitlines()[:10] == [
        "Value: -2, the expected payoff to Row. Exact and proved.",
        "The game favours Column.",
        "Saddle point: (B, X).",
        "",
        "Row plays",
        "  A  0  0",
        "  B  1  1",
        "  C  0  0",
        "  This guarantees Row at least -2 on average, whatever Column does.",
        "",
    ]


def test_json(saddle):
    information_sets = [{"at": "", "moves": ["U", "D"], "probabilities": ["2/7", "5/7"]}]
    assert saddle("solve", "biased-match", "--json").json == {
        "format": 1,
        "kind": "matrix",
        "sense": "max",
        "exact": True,
        **dict.fromkeys(("value", "lower", "upper"), "-5/7"),
        "total": "0",
        "players": [{"name": name, "decisions": information_sets} for name in ("Row", "Column")],
        "saddle_points": [],
    }


@pytest.mark.parametrize("game", ["-5 10; 1 -5", "-5,10;1,-5", "-$5 $10; $1 -$5", "-"])
def test_typed_and_piped_tables(saddle, game):
    assert saddle("solve", game, "--json", typed="10 -5\n-5 1").json["value"] == "-5/7"


def test_a_file_wins_over_a_built_in(saddle):
    Path("rps").write_text("7")
    assert saddle("solve", "rps", "--json").json["value"] == "7"


def test_a_rake_is_shared_fairly(saddle):
    out = saddle("solve", "(4,-6) (-6,4); (-6,4) (4,-6)").out
    assert "always add up to -2, so Column expects -1.\nThe game favours neither player." in out


@pytest.mark.parametrize("flag", ["--minimise", "--minimize"])
def test_costs(saddle, flag):
    assert saddle("solve", "1 2; 4 3", flag, "--json").json["value"] == "2"
    out = saddle("solve", "1 2; 4 3", flag).out
    assert "favours Column" in out and "Row a cost of at most 2 " in out


def test_a_game_without_a_value_gets_its_equilibria(saddle):
    for game in ("(3,3) (0,5); (5,0) (1,1)", "entry"):
        lead, _, rest = saddle("solve", game, "--explain").out.partition("\n")
        assert lead == "The game is not constant-sum, so it has no value. These are its equilibria."
        assert rest.strip() == saddle("equilibria", game, "--explain").out.strip()
    three = "".join(f"[{a} {b} {c}] : [{a} {b} {c}]\n" for a in "12" for b in "12" for c in "12")
    assert saddle("solve", "-", typed=three).out.startswith("The game has 3 players, so it has no value")


def test_a_job_that_needs_a_value_names_two_cells_with_different_sums(saddle):
    assert saddle("plan", "(3,3) (0,5); (5,0) (1,1)", status=2).err == (
        "typed table: the game is not zero-sum or constant-sum: "
        'the payoffs add up to 6 at row "1", column "1", '
        'but to 5 at row "1", column "2". To find its equilibria, use `saddle equilibria`.\n'
    )


def test_labels_never_act_on_the_terminal(saddle):
    Path("game.csv").write_text(
        "\x1b]0;title\x07\n,[bold]x[/red],\x1b[2J\nu\u202e,10,-5\nd,-5,1", encoding="utf-8"
    )
    out = saddle("solve", "game.csv").out
    assert "[bold]x[/red]" in out and "\\x1b[2J" in out
    assert not set(out) & set("\x1b\x07\u202e")


def test_a_large_mix_is_summarised_unless_asked_for(saddle):
    game = "; ".join(" ".join(str(int(i == j)) for j in range(30)) for i in range(30))
    assert "and 10 less likely moves" in saddle("solve", game).out
    assert saddle("solve", game, "--full").out.count("1/30  0.0333333") == 60


def test_bounds_are_shown_as_bounds(saddle):
    out = saddle("solve", "blotto:first=9,second=8,fields=3", "--tolerance", "0.01").out
    assert "Not exact: proved to lie between" in out
    assert "tolerance" in saddle("solve", "rps", "--tolerance", "-1", status=2).err


def test_beside_json_what_was_left_out_goes_to_standard_error(saddle):
    done = saddle("solve", "Move,L,R,Total; U,1,2,3; D,4,5,9", "--json")
    assert done.json["value"] == "4" and 'column "Total" left out' in done.err


def test_convert_solve_verify(saddle):
    saddle("convert", "morra", "morra.nfg")
    Path("answer.json").write_text(saddle("solve", "morra.nfg", "--json").out, encoding="utf-16")
    assert "1/12" in saddle("verify", "morra", "answer.json").out
    assert saddle("verify", "rps", "answer.json", "--json", status=1).json["ok"] is False


def test_games_version_and_usage(saddle):
    assert "blotto:first=4,second=3,fields=2" in saddle("games").out
    assert saddle("--version").out == f"saddlepoint {saddlepoint.__version__}\n"
    assert "--nonsense" in saddle("solve", "rps", "--nonsense", status=2).err


@pytest.mark.parametrize("game", ["rps", "a b; x 1 -1; y -2 3"])
def test_a_tiny_game_does_not_import_scipy(game):
    code = "import sys; from saddlepoint.cli import run; "
    code += f"sys.exit(run(['solve', {game!r}]) or 'scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_only():
    code = "from saddlepoint.cli import main, terminal; terminal.QUIET_SECONDS = 0; main()"
    command = [sys.executable, "-c", code, "solve", "blotto:first=9,second=8,fields=3"]
    assert subprocess.run(command, capture_output=True).stderr == b""
    screen, terminal = os.openpty()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    assert b" s: " in os.read(screen, 4096)
    os.close(screen)

import json
import os
import pty
import select
import shlex
import signal
import subprocess
import sys

import pytest

ESTIMATE = {"mean", "stderr", "low", "high", "n"}
RATES = {"redeal", "stuck", "euchre", "march", "loner", "loner_march", "loner_euchre"}
GAME_FIGURES = {"hands_per_game", "first_dealer_wins", "team_wins"}
ASK = ("advise", "Jh Jd Ah 9c Ts", "--up", "9h", "--seat", "1")


def test_simulate(command):
    result = json.loads(command("simulate", "--games", 40, "--rules", "stick", "--json").stdout)
    assert result.keys() >= {"seed", "bidders", "players", "hands", "redeals", *GAME_FIGURES}
    assert result["rules"] == {
        "stick_the_dealer": True,
        "redeal_by": "next",
        "lone_euchre": 2,
        "canadian_loner": False,
        "loner_lead": "dealer",
        "target": 10,
    }
    assert result["rates"].keys() == RATES
    assert result["rates"]["euchre"].keys() == result["dealer_points"].keys() == ESTIMATE
    assert result["counts"][0].keys() == {"round", "seat", "alone", "tricks", "hands"}
    again = command(
        "simulate", "--games", 40, "--rules", "stick", "--json", "--seed", result["seed"]
    )
    assert json.loads(again.stdout) == result


def test_advise(command):
    result = json.loads(command(*ASK, "-n", "1k", "--json").stdout)
    assert result["options"][0].keys() >= {"option", "points", "behind_best", "outcomes"}
    assert list(result["options"][0]["outcomes"]) == ["-4", "-2", "-1", "0", "1", "2", "4"]
    assert isinstance(result["too_close"], list)


def test_compare(command):
    result = json.loads(command("compare", "stick", "redeal", "--games", 40, "--json").stdout)
    assert [variant["rules"]["stick_the_dealer"] for variant in result["variants"]] == [True, False]
    assert result["difference"].keys() == {"rates", "measures", "dealer_points", *GAME_FIGURES}


def test_files_are_written(command, tmp_path):
    printed = command(
        "simulate", "-n", 500, "--by", "seat", "--plot", "p.png", "--out", "h.csv"
    ).stdout
    assert "4 (dealer)" in printed
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    assert len((tmp_path / "h.csv").read_text().splitlines()) == 501


def test_policies_are_listed_and_printed(command, tmp_path):
    assert "(default)" in command("policies").stdout
    (tmp_path / "mine.toml").write_text(command("policies", "bold").stdout)
    assert (
        "bidding mine.toml, never;"
        in command("simulate", "-n", 9, "--bidder", "mine.toml,never").stdout
    )


def test_a_policy_that_prints_does_not_spoil_the_json(command, tmp_path):
    (tmp_path / "loud.py").write_text("print('hello')\ndef loud(view):\n    return 0")
    result = command("simulate", "-n", 9, "--bidder", "loud.py:loud", "--json")
    assert json.loads(result.stdout)["bidders"] == ["loud.py:loud"] * 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("simulate", "-n", "-5"), "must be from 1"),
        (("simulate", "-n", 5, "--games", 5), "not both"),
        (("simulate", "--threads", 0), "threads"),
        (("simulate", "--seed", "x"), "seed"),
        (("simulate", "-n", "1e14", "--by", "seats"), "'seat'"),
        (("simulate", "-n", "1e14", "--plot", "nowhere/p.png"), "folder"),
        (("simulate", "-n", "1e14", "--plot", "p.doc"), ".png"),
        (("compare", "stick", "redael"), "'redeal'"),
        (("policies", "gide"), "'guide'"),
        ((*ASK[:3], "Jh", "--seat", 1), "Jh is the upcard"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(command, words, cause):
    result = command(*words)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_help_imports_nothing_heavy():
    timed = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "sim", "--help"], capture_output=True, text=True
    )
    assert "simulate" in timed.stdout
    assert not any(name in timed.stderr for name in ("numba", "pandas", "matplotlib", "numpy"))


def test_a_long_run_shows_progress_at_a_terminal_and_ctrl_c_prints_the_result_so_far(process):
    screen, terminal = pty.openpty()
    subprocess.run(["stty", "cols", "80", "rows", "24"], stdin=terminal, check=True)
    run, shown = process("simulate", "-n", "1e13", "--json", stderr=terminal), b""
    while b"hands/s" not in shown:
        assert select.select([screen], [], [], 120)[0], shown
        shown += os.read(screen, 1000)
    run.send_signal(signal.SIGINT)
    result = json.loads(run.communicate(timeout=30)[0])
    assert (run.returncode, result["partial"]) == (130, True)
    assert 0 < result["hands"] < 1e13


def test_match(command):
    result = json.loads(command("match", "points", "guide+basic", "--games", 40, "--json").stdout)
    assert result["points"].keys() == result["win"].keys() == ESTIMATE


def test_solve(command, tmp_path):
    deal = ("Qh Th As Ts Jh", "Kh Js Kd Ad Qc", "9s Jc 9c 9d 9h", "Ac Qd Qs Kc Tc")
    words = ("solve", *deal, "--trump", "clubs", "--maker", "S2")
    (solved,) = json.loads(command(*words, "--json").stdout)["deals"]
    assert (solved["tricks"], set(solved["leads"])) == (4, set(deal[0].split()))
    assert "the makers take 4 tricks" in command(*words, "--plot", "deal.svg").stdout
    assert (tmp_path / "deal.svg").exists()


@pytest.mark.parametrize("more", [("-n", 300), ("--score", "8-9", "--precision", 0.01, "--robust")])
def test_the_markdowns_command_gives_the_same_answer(command, more):
    late = (
        "--up",
        "9h",
        "--seat",
        4,
        "--bids",
        "pass order",
        "--discard",
        "Ts",
        "--played",
        "Ac Tc Qc",
    )
    posted = command(
        *ASK[:2], *late, *more, "--bidder", "bold,guide", "--rules", "stick", "--markdown"
    ).stdout
    assert "| Option |" in posted
    assert command(*shlex.split(posted.splitlines()[-1])[1:], "--markdown").stdout == posted


def test_a_file_of_positions_answers_the_good_rows_and_names_the_bad(command, tmp_path):
    (tmp_path / "in.csv").write_text("hand,up,seat,note\nJh Jd Ah 9c Ts,9h,1,=1+1\nJh Jh,9h,1,\n")
    result = command("advise", "--file", "in.csv", "-n", 200, "--json", "--out", "out.csv")
    assert (result.exit_code, len(json.loads(result.stdout)["answers"])) == (2, 1)
    assert "in.csv, line 3: Jh twice" in result.stderr
    assert ",'=1+1," in (tmp_path / "out.csv").read_text()


def test_equity_and_chart_write_their_pictures(command, tmp_path):
    assert (
        "They deal"
        in command("equity", "-n", 2000, "--rules", "target=3", "--plot", "e.png").stdout
    )
    assert (
        "R L A" in command("chart", "--seat", 4, "--up", "J", "-n", 3000, "--sheet", "c.pdf").stdout
    )
    assert (tmp_path / "e.png").exists()
    assert b"/Count 1" in (tmp_path / "c.pdf").read_bytes()


def test_sweep_takes_negative_values_and_tune_never_replaces_a_file_unasked(command, tmp_path):
    swept = command(
        "sweep", "points", "upcard.opponents.jack", "-4:-2", "-n", 500, "--json", "--plot", "s.png"
    )
    assert [entry["value"] for entry in json.loads(swept.stdout)["values"]] == [-4, -3, -2]
    (tmp_path / "bold-tuned.toml").write_text("mine")
    tuned = command("tune", "bold", "-n", 500, "--generations", 2, "--plot", "t.png")
    assert "bold-tuned-2.toml" in tuned.stdout
    assert (tmp_path / "bold-tuned.toml").read_text() == "mine"


def test_the_help_of_review_says_that_its_rules_override_the_files(command):
    from tests.promises.surface import STORED

    assert "in place of the files' own" in " ".join(command("review", "--help").stdout.split())
    run = command(
        "review", STORED / "practice.egn", "--replay-only", "--rules", "target=7", "--json"
    )
    assert json.loads(run.stdout)["games"][0]["rules"]["target"] == 7


@pytest.mark.slow
def test_files_are_written_though_the_reader_closes_the_pipe(process, tmp_path):
    files = ["--plot", "c.png", "--sheet", "c.pdf", "--out", "c.csv"]
    child = process("chart", "--seat", "1", "--up", "9", "-n", "2k", *files)
    child.stdout.close()
    child.wait(240)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c.csv", "c.pdf", "c.png"]
    assert "Traceback" not in child.stderr.read()


def test_a_score_that_the_hands_played_cannot_give_is_refused(command):
    asked = ["advise", "Jh Qh Ac 9c Ts", "--up", "9h", "--seat", 1, "--rules", "hands=8", "-n", 9]
    run = command(*asked, "--score", "9-0", "--hands-left", 8)
    assert (run.exit_code, "takes 3 or more of the 8 hands" in run.stderr) == (2, True)

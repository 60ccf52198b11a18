import json
import os
import re
import select
import signal
import sys
from pathlib import Path

import pytest

from sim import review

ANY_MOVES = "1\n2\n3\n4\n5\n" * 400
QUICK = ["--seed", 3, "--bidder", "points", "--player", "basic"]


def practised(command, *words, typed=ANY_MOVES):
    run = command("practice", *words, "--json", typed=typed)
    return json.loads(run.stdout), run.stderr


def moves_made(screen):
    """What was typed and accepted, in order."""
    return re.findall(r"> (\d)\n *You (?!do not|are stuck)", screen)


@pytest.mark.slow
def test_a_piped_game_is_saved_as_a_record_and_its_seed_replays_it(command):
    rules = ["--rules", "stick,canadian,loner-lead=loner,target=5", "--seat", "dealer"]
    (first, screen), (second, _) = (practised(command, *QUICK, *rules) for _ in range(2))
    assert (first["finished"], first["out"], second["out"]) == (
        True,
        "practice.egn",
        "practice-2.egn",
    )
    assert Path("practice.egn").read_bytes() == Path("practice-2.egn").read_bytes()
    (game,) = review("practice.egn", replay_only=True).games
    assert (game.players[3], game.final_score[::-1], game.warnings) == (
        "You",
        (*first["score"],),
        [],
    )
    assert (
        len(re.findall("costliest decision|No decision of yours|had no decision", screen))
        == first["hands"]
    )
    assert max(map(len, screen.splitlines())) <= 80


@pytest.mark.parametrize("ending", ["quit\n", ""])
@pytest.mark.slow
def test_a_game_that_is_left_goes_on_to_the_same_end(ending, command):
    flags = [
        "--seed",
        5,
        "--bidder",
        "cautious,never",
        "--player",
        "basic",
        "--rules",
        "target=3,redeal-by=same",
    ]
    moves = [
        f"{move}\n" for move in moves_made(practised(command, *flags, "--out", "whole.egn")[1])
    ]
    left, _ = practised(command, *flags, "--out", "parts.egn", typed="".join(moves[:7]) + ending)
    assert not left["finished"]
    assert command("practice", "--out", "parts.egn").exit_code == 2
    assert practised(command, "--resume", "parts.egn", typed="".join(moves[7:]))[0]["finished"]
    assert Path("parts.egn").read_bytes() == Path("whole.egn").read_bytes()


def test_undo_takes_back_one_move_even_from_the_next_hand(command):
    flags = [*QUICK, "--rules", "target=3"]
    moves = moves_made(practised(command, *flags, "--out", "plain.egn")[1])
    typed = "undo\n" + "".join(f"{move}\nundo\n{move}\n" for move in moves[:-1]) + moves[-1]
    assert (
        "no move to take back" in practised(command, *flags, "--out", "undone.egn", typed=typed)[1]
    )
    assert Path("undone.egn").read_bytes() == Path("plain.egn").read_bytes()


def test_a_hint_is_a_reason_with_more_on_request_and_shows_no_hidden_card(command):
    _, screen = practised(command, *QUICK, typed="hint\nwhy\ntable\n")
    hint, why, table = (" ".join(part.split()) for part in re.split(r"Your bid > \w*", screen)[1:4])
    assert re.fullmatch(r"Pass: clearly better than ordering it up\. [^±]+", hint)
    assert hint == f"{why} Type table for the figures."
    assert "your three trump can play for a euchre" in hint
    assert "Behind best" in table
    assert "Behind best" not in why
    state = json.loads(Path("practice.egn").read_text())["deals"][0]["initialState"]
    hidden = {card for hand in state["playerCards"][1:] for card in hand}
    assert not hidden & {*re.findall(r"\w+", screen)}


def test_going_on_never_overwrites_remarks(command):
    practised(command, *QUICK, typed="1\n")
    command("review", "practice.egn", "--annotate", "noted.egn", "-n", 20)
    noted = Path("noted.egn").read_bytes()
    assert "has remarks" in command("practice", "--resume", "noted.egn").stderr
    assert practised(command, "--resume", "noted.egn", "--out", "on.egn", typed="")[0]["hands"] == 1
    assert Path("noted.egn").read_bytes() == noted


def test_a_saved_game_never_runs_a_file_that_it_names(command):
    Path("mine.py").write_text("open('ran', 'w')\ndef mine(view):\n    return 0\n")
    practised(command, "--bidder", "mine.py", "--player", "basic", typed="")
    Path("ran").unlink()
    Path("practice.egn").write_text(Path("practice.egn").read_text().replace("; own", "; mine.py"))
    run = command("practice", "--resume", "practice.egn")
    assert (run.exit_code, "give --bidder again" in run.stderr, Path("ran").exists()) == (
        2,
        True,
        False,
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("interrupt_at", [None, pytest.param(9, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_a_whole_game_at_a_terminal(interrupt_at, process, tmp_path):
    import pty

    ours, theirs = pty.openpty()
    ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    terminal = os.environ | {"TERM": "xterm", "COLUMNS": "80", "PYTHONIOENCODING": "utf-8"}
    terminal.pop("NO_COLOR", None)
    child = process("practice", "--seed", "8", env=terminal, **ends)
    os.close(theirs)
    shown, prompts = b"", 0
    while select.select([ours], [], [], 120)[0] and prompts < 1000:
        try:
            shown += (more := os.read(ours, 4096))
        except OSError:  # Linux's way of saying that the other end has closed
            break
        if not more:
            break
        if shown.endswith(b"> "):
            prompts += 1
            if prompts == interrupt_at:
                child.send_signal(signal.SIGINT)
            else:
                os.write(ours, f"{prompts % 5 + 1}\n".encode())
    os.close(ours)
    assert child.wait(30) == (130 if interrupt_at else 0)
    screen = re.sub(r"\x1b\[[\d;]*m", "", shown.decode())
    assert (b"\x1b[" in shown, "♠" in screen, "Traceback" in screen) == (True, True, False)
    assert max(map(len, screen.splitlines())) <= 80
    assert "\nThe game is saved" in screen
    (game,) = review(tmp_path / "practice.egn", replay_only=True).games
    assert (
        (max(game.final_score) >= 10)
        == (not interrupt_at)
        == bool(re.search("== You (win|lose)", screen))
    )
    assert len(game.to_dict()["deals"]) == screen.count("== Hand")

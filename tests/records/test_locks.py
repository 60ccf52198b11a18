"""Two writers on one file."""

import concurrent.futures
import os
import subprocess
from pathlib import Path

import pytest

from sim import EuchreError, load, simulate
from sim.records.locks import locked
from sim.table.learner import Learner
from sim.table.practice import sit_down
from sim.training import bidding, play

QUICK = {"bidder": "points", "player": "basic"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_second_run_on_a_dataset_is_refused_even_through_a_link():
    Path("link.parquet").symlink_to("run.parquet")

    def second_run(_):
        for name in ("run.parquet", "link.parquet"):
            with pytest.raises(EuchreError, match="Another run is writing"):
                simulate(100, out=name, resume=True, **QUICK)
        refused.append(True)

    refused = []
    first = simulate(100, out="run.parquet", resume=True, progress=second_run, **QUICK)
    assert refused
    assert load("run.parquet").to_dict() == first.to_dict()
    assert sorted(os.listdir()) == ["link.parquet", "run.parquet"]  # noqa: PTH208


def test_a_game_at_its_prompt_is_not_played_elsewhere_until_it_is_killed(process, command):
    words = ("practice", "--bidder", "points", "--player", "basic")
    first = process(*words, stdin=subprocess.PIPE)
    while first.stdout.read(1) not in (">", ""):
        pass
    second = command("practice", "--resume", "practice.egn", typed="1\n")
    assert (second.exit_code, "Another run is writing" in second.stderr) == (2, True)
    first.kill()
    first.wait()
    assert command("practice", "--resume", "practice.egn", typed="").exit_code == 0


def test_two_new_games_take_two_names_before_either_is_saved():
    with sit_down(**QUICK) as first, sit_down(**QUICK) as second:
        assert (first.path, second.path) == ("practice.egn", "practice-2.egn")


def test_two_drills_at_once_lose_no_count():
    def drill(_):
        learner = Learner(pytest.fail)
        for _ in range(25):
            learner.note("drills", "call", {}, {"asked": 1})

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        list(pool.map(drill, range(4)))
    assert Learner(pytest.fail).of("drills", "call") == {"asked": 100}


@pytest.mark.parametrize("train", [play.train_play, bidding.train_bidding])
def test_a_second_training_on_one_file_is_refused(train):
    with locked("made.npz"), pytest.raises(EuchreError, match="Another run is writing"):
        train("made.npz", 1)

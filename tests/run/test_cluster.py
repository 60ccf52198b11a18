"""Every cluster here is one that the test starts, on loopback."""

import concurrent.futures
import contextlib
import functools
import json
import operator
import os
import re
import signal
import socket
import subprocess
import sys
import types
from pathlib import Path

import pandas as pd
import pytest

import sim
from sim import EuchreError, PolicyError, advise, chart, compare, equity, match, simulate, tune
from sim.run import chunks
from sim.run.chunks import Runner
from sim.run.progress import Meter
from sim.run.workers import in_pieces
from sim.training import bidding, play

distributed = pytest.importorskip("distributed")
from sim.run import cluster
from sim.run.local import LOOPBACK

pytestmark = pytest.mark.slow

NOTEBOOK = """
from sim import ALONE, CALL, PASS, bidder, player
from sim.cardsets import lowest
import numpy as np

MARKS = np.array([7, 6, 8, 7])

def worth(view):
    return 2 * view.trumps + view.right + view.side_aces

@bidder
def mine(view):
    return ALONE if worth(view) >= 10 else CALL if worth(view) >= MARKS[view.seat - 1] else PASS

@player
def meek(view):
    return lowest(view.legal)

@bidder
def broken(view):
    return MARKS[view.trumps] * 0
"""
POSITIONS = pd.DataFrame(
    {
        "hand": ["Jh Qh Ac 9c Ts", "no hand", "Ac Kc 9s Qd Td"] * 3,
        "seat": [1, 2, 3, 4, 1, 2, 3, 4, 1],
    }
)


def as_in_a_notebook():
    exec(NOTEBOOK, scope := {"__name__": "__main__"})
    return scope


def started(workers):
    local = distributed.LocalCluster(n_workers=workers, threads_per_worker=1, **LOOPBACK)
    with local, distributed.Client(local, set_as_default=False) as client:
        assert len(client.nthreads()) == workers
        yield client


@pytest.fixture(scope="module")
def two_workers():
    simulate(1)  # so that the workers find the engine compiled
    yield from started(2)


@pytest.fixture
def one_worker():
    yield from started(1)


@pytest.mark.parametrize(
    "question",
    [
        lambda **k: simulate(300_001, by="seat", **k),
        lambda **k: simulate(games=3001, bidder="random,bold", player="random,basic", **k),
        lambda **k: compare("stick", "redeal,canadian", 50_001, **k),
        lambda **k: match("tuned+basic", "solved", deals=50_001, **k),
        lambda **k: advise("Jh Qh Ac 9c Ts", up="9h", seat=3, deals=3000, score="9-6", **k),
        lambda **k: advise(file=POSITIONS, up="9h", deals=500, robust=True, **k),
        lambda **k: advise(file=POSITIONS[:2], up="9h", deals=500, **k),
        lambda **k: equity(20_000, **k),
        lambda **k: chart(1, "9", deals=5000, **k),
        lambda **k: tune("points", deals=3000, generations=2, player="basic", **k),
    ],
)
def test_a_cluster_gives_what_threads_give(question, two_workers):
    there, here = question(seed=9, client=two_workers), question(seed=9)
    assert (there.to_dict(), str(there)) == (here.to_dict(), str(here))


def test_policies_from_a_notebook_travel_with_the_values_that_they_read(two_workers):
    cell, seen = as_in_a_notebook(), []
    for mark in (7, 5):
        cell["MARKS"][0] = mark
        asked = {"bidder": cell["mine"], "player": [cell["meek"], "basic"], "seed": 1}
        seen.append(simulate(50_000, client=two_workers, **asked).to_dict())
        assert seen[-1] == simulate(50_000, **asked).to_dict()
    assert seen[0] != seen[1]
    with pytest.raises(PolicyError, match="The bidder 'broken'"):
        simulate(50_000, bidder=cell["broken"], client=two_workers)


def test_a_policy_file_travels_with_the_files_that_it_imports(two_workers, command):
    Path("house_marks.py").write_text("LEAST = 3\ndef enough(n):\n    return n >= LEAST\n")
    Path("mine.py").write_text(
        "import house_marks\ndef mine(view):\n    return int(house_marks.enough(view.trumps))\n"
    )
    words = ["simulate", "-n", "20k", "--bidder", "mine.py", "--seed", 1, "--json"]
    there = command(*words, "--cluster", two_workers.scheduler.address)
    assert json.loads(there.stdout) == json.loads(command(*words).stdout)


@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
def test_rows_come_back_to_be_written_here(name, two_workers, tmp_path):
    run = simulate(games=300, player="basic", out=tmp_path / name, seed=1, client=two_workers)
    rows = (pd.read_csv if name.endswith("csv") else pd.read_parquet)(tmp_path / name)
    assert rows.plays.tolist() == run.rows().plays.tolist()


@pytest.mark.parametrize("train", [play.train_play, bidding.train_bidding])
def test_training_makes_the_same_file(train, two_workers, tmp_path):
    train(tmp_path / "here.npz", 12_000, seed=1)
    train(tmp_path / "there.npz", 12_000, seed=1, client=two_workers)
    assert (tmp_path / "here.npz").read_bytes() == (tmp_path / "there.npz").read_bytes()


def test_no_more_than_a_window_of_chunks_is_ever_submitted(two_workers, monkeypatch):
    held, advance = [], Meter.advance

    def counting(self, count, so_far):
        held.append(sum("chunk" in str(key) for key in list(two_workers.futures)))
        advance(self, count, so_far)

    monkeypatch.setattr(Meter, "advance", counting)
    with Runner.open(1, False, None, two_workers) as runner:
        assert runner.whole(lambda first, _: first, int.__add__, 0, range(40), "", 1, True) == 780
    assert len(held) > 20
    assert 2 <= max(held) <= 2 * 6  # a finished chunk is let go a moment later


def test_results_that_take_longer_to_arrive_than_a_poll_are_not_lost(two_workers, monkeypatch):
    monkeypatch.setattr(chunks, "_POLL_SECONDS", 0.001)
    with Runner.open(1, False, None, two_workers) as runner:
        large = runner.whole(
            lambda *_: bytes(1 << 22), lambda n, b: n + len(b), 0, range(20), "", 1, True
        )
    assert large == 20 << 22


def test_a_scheduler_that_goes_away_is_told_plainly(one_worker, monkeypatch):
    advance, closed = Meter.advance, []

    def closing(self, count, so_far):
        advance(self, count, so_far)
        if count and not closed:
            closed.append(one_worker.cluster.close())

    monkeypatch.setattr(Meter, "advance", closing)
    with pytest.raises(EuchreError, match="cluster was lost"):
        simulate("100M", client=one_worker.scheduler.address)


@pytest.mark.parametrize("workers", ["one_worker", "two_workers"])
def test_a_worker_that_is_killed_changes_nothing(workers, request, monkeypatch):
    client, advance, killed = request.getfixturevalue(workers), Meter.advance, []
    asked = {"bidder": as_in_a_notebook()["mine"], "seed": 1}
    expected = simulate("6M", **asked).to_dict()

    def killing(self, count, so_far):
        advance(self, count, so_far)
        if self._done > 500_000 and not killed:
            killed.append(min(client.run(os.getpid).values()))
            os.kill(killed[0], signal.SIGKILL)

    monkeypatch.setattr(Meter, "advance", killing)
    assert simulate("6M", client=client, **asked).to_dict() == expected
    client.wait_for_workers(1 + (workers == "two_workers"), timeout=60)
    assert killed[0] not in client.run(os.getpid).values()


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        (0, "has euchre-sim version 'x'"),
        (1, "another build"),
        (2, "other tables"),
        (3, "runs Python x"),
    ],
)
@pytest.mark.parametrize("joins_late", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_worker_that_differs_is_refused_by_name(
    part, fault, joins_late, two_workers, monkeypatch
):
    def swap(place):
        from sim.run import remote

        remote.true_build = getattr(remote, "true_build", remote.build)
        parts = tuple("x" if at == place else was for at, was in enumerate(remote.true_build()))
        remote.build = lambda: parts

    address, worker = min(two_workers.scheduler_info()["workers"].items())
    if joins_late:
        monkeypatch.setattr(cluster, "_check_workers", lambda client: None)
    two_workers.run(swap, part, workers=[address])
    try:
        with pytest.raises(
            EuchreError, match=f"The worker '{worker['name']}' at {address} .*{fault}"
        ):
            simulate("50M", player="basic", client=two_workers)
    finally:
        two_workers.run(swap, None)


def test_the_command_starts_a_local_cluster_and_says_nothing_of_it(process):
    words = ("match", "bold", "guide+basic", "-n", "100k", "--seed", "1", "--json")
    here, there = process(*words).communicate(), process(*words, "--cluster", "local").communicate()
    assert there == (here[0], "")


def test_a_cluster_that_is_not_there_is_refused(command, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.3)
    with socket.socket() as ours:  # bound and not listening, so nothing else can be there
        ours.bind(("127.0.0.1", 0))
        run = command("simulate", "--cluster", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert (run.exit_code, "No Dask scheduler answers" in run.stderr) == (2, True)
    assert "give local, or tcp://" in command("simulate", "--cluster", "lokal").stderr
    for client in started(0):
        assert "no workers" in command("simulate", "--cluster", client.scheduler.address).stderr


def test_threads_need_no_extra_and_a_missing_one_is_named(tmp_path):
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['cloudpickle', 'distributed', 'pyarrow']))\n"
        "import sim\n"
        "print(len(sim.simulate(5, seed=1).rows()))\n"
        "for asked in ({'client': 'local'}, {'out': 'a.parquet'}):\n"
        "    try: sim.simulate(5, **asked)\n"
        "    except sim.EuchreError as error: print(str(error).split()[-1])\n"
    )
    found = os.environ | {"PYTHONPATH": str(Path(sim.__file__).parent.parent)}
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, cwd=tmp_path, env=found
    )
    assert run.stdout.split() == [b"5", b'".[cluster]"', b'".[parquet]"']


def test_a_cluster_whose_last_worker_goes_is_named_and_given_up(one_worker, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "EMPTY_PATIENCE", 1)
    with pytest.raises(EuchreError, match="no workers for 1 seconds"):
        simulate("1B", client=one_worker, progress=lambda _: one_worker.cluster.scale(0))
    assert "last worker has gone" in caplog.text


def test_a_local_cluster_works_in_a_script_with_no_main_guard(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import sim\nprint(sim.simulate(500, client='local').hands)"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("500\n", "")


def test_the_manuals_dask_commands_listen_on_loopback_alone(tmp_path):
    import psutil

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    manual = (Path(__file__).parents[2] / "docs/analysts/scale.md").read_text("utf-8")
    lines = re.findall(r"(?m)^dask .*", manual.replace("8786", port))
    children = [psutil.Popen([sys.executable, "-m", *line.split()], cwd=tmp_path) for line in lines]
    try:
        with distributed.Client(
            f"tcp://127.0.0.1:{port}", timeout=60, set_as_default=False
        ) as client:
            client.wait_for_workers(1, timeout=60)
        family = [each for child in children for each in (child, *child.children(True))]
        sockets = [
            one for each in family for one in each.net_connections() if one.status == "LISTEN"
        ]
    finally:
        for child in children:
            for each in (*child.children(True), child):
                each.kill()
            child.wait()
    assert len(sockets) >= 4
    assert {one.laddr.ip for one in sockets} == {"127.0.0.1"}


def test_a_thousand_threads_are_sent_few_enough_tasks_for_one_scheduler():
    """The workers are make-believe: each plays a million hands a second, on no real clock."""
    sizes = []

    def submit(first, count):
        sizes.append(count)
        (future := concurrent.futures.Future()).set_result((count, count, count / 1e6))
        return future

    workers = types.SimpleNamespace(
        count=1000,
        window=3000,
        seconds=functools.partial(cluster.task_seconds, 1000),
        doing=lambda _: contextlib.nullcontext(submit),
    )
    hands = 10**12
    run = Runner(1, cluster=workers).fold(
        None, operator.add, 0, range(hands), "", merge=operator.add
    )
    assert run.total == hands
    assert len(sizes) / (hands / 1e9) < 80  # tasks a second; a scheduler can take about 160


def test_a_long_task_is_played_in_short_pieces_with_the_same_sum():
    pieces = in_pieces(lambda first, count: [(first, count)], operator.add, 40, 5, 100)
    assert pieces == [(5, 40), (45, 40), (85, 20)]


def test_a_tls_address_with_no_tls_settings_is_refused_at_once():
    with pytest.raises(EuchreError, match="TLS settings"):
        simulate(10, client="tls://127.0.0.1:1")

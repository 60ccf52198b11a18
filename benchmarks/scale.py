"""Clusters and datasets, as ratios within one run.

    python benchmarks/scale.py [SECTION ...]

Run it on an idle machine. Its clusters are on loopback, and `dataset` needs 3 GB of disk.
"""

import contextlib
import operator
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import distributed
import numpy as np
from speed import Job, peak_megabytes, report, speeds

from sim import simulate
from sim.engine.game.endings import CELL_COUNT
from sim.run.chunks import Runner
from sim.run.cluster import task_seconds
from sim.run.local import LOOPBACK

CHUNKS, LONG_RUN = 2000, 150_000_000


@contextlib.contextmanager
def two_workers() -> Iterator[Any]:
    """The scheduler has a process of its own, so that its time can be told from ours."""
    program = (
        "import sys, distributed\n"
        "if __name__ == '__main__':\n"
        f"    settings = {LOOPBACK}\n"
        "    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as c:\n"
        "        print(c.scheduler_address, flush=True); sys.stdin.read()"
    )
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as child:
        assert child.stdout is not None
        with distributed.Client(child.stdout.readline().strip()) as client:
            yield client


def cluster() -> None:
    with two_workers() as client:
        for player, hands in (("learned", "40M"), ("basic", "200M")):
            asked: dict[str, Any] = {"player": player, "seed": 1, "progress": False}
            jobs: dict[str, Job] = {
                f"two threads, {player}": lambda: simulate(hands, threads=2, **asked).hands,  # noqa: B023
                f"two workers, {player}": lambda: simulate(hands, client=client, **asked).hands,  # noqa: B023
            }
            threads, workers = jobs
            report(speeds(jobs, rounds=1), "hands/s", (workers, threads))


def scheduler() -> None:
    """Its processor time over a long run, and over chunks that do no work."""

    def nothing(first: int, count: int) -> Any:
        return np.ones(CELL_COUNT, np.int64)

    def spent(job: Callable[[], object]) -> dict[str, float]:
        theirs, ours = client.run_on_scheduler(time.process_time), time.process_time()
        job()
        after = client.run_on_scheduler(time.process_time)
        return {"scheduler": after - theirs, "client": time.process_time() - ours}

    with two_workers() as client, Runner.open(1, False, None, client) as runner:
        simulate("1M", client=client)
        run = spent(lambda: simulate(LONG_RUN, client=client, progress=False))
        idle = spent(lambda: runner.whole(nothing, operator.add, 0, range(CHUNKS), "", 1, True))
    report({name: 1e9 * seconds / LONG_RUN for name, seconds in run.items()}, "ns a hand")
    report({name: 1000 * seconds / CHUNKS for name, seconds in idle.items()}, "ms a chunk")
    busy = 1000 / task_seconds(1000, 0) * max(idle.values()) / CHUNKS
    print(f"  share of its time that the busier would spend on 1,000 threads = {busy:.2f}")


def dataset() -> None:
    seconds, memory = {}, {}
    for hands in (1000, 10_000_000, 100_000_000):
        with tempfile.TemporaryDirectory() as folder:
            out, began = Path(folder) / "run.parquet", time.perf_counter()
            words = ("simulate", "-n", str(hands), "--player", "basic", "--out", str(out))
            memory[f"{hands:,}"] = peak_megabytes(*words)
            seconds[f"{hands:,}"] = time.perf_counter() - began
            size = sum(file.stat().st_size for file in out.iterdir()) / hands
    for found, unit in ((seconds, "s"), (memory, "MB")):
        del found["1,000"]  # that run only compiled
        report(found, unit, ("100,000,000", "10,000,000"))
    print(f"{hands / seconds[f'{hands:,}']:,.0f} rows a second, of {size:.0f} bytes each")


SECTIONS = {section.__name__: section for section in (cluster, scheduler, dataset)}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        print(f"\n{wanted}")
        SECTIONS[wanted]()

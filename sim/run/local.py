"""A cluster on this machine, in a process of its own: python -m sim.run.local WORKERS

Dask's workers import the main module again, which would run a user's script once for each. Here the
main module is this one. It prints its address, and ends when its input does.
"""

import contextlib
import logging
import os
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import distributed

from ..model.errors import EuchreError

# Everything listens on this machine alone.
LOOPBACK: dict[str, Any] = {
    "host": "127.0.0.1",
    "protocol": "tcp",
    "processes": True,
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    "silence_logs": logging.CRITICAL,
}


@contextlib.contextmanager
def local_cluster(workers: int) -> Iterator[str]:
    """Its scheduler's address."""
    command = [sys.executable, "-m", "sim.run.local", str(workers)]
    pipes: dict[str, Any] = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL,
    }
    found = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # In a session of its own, so that Ctrl-C reaches the run alone.
    with subprocess.Popen(command, env=found, text=True, start_new_session=True, **pipes) as child:
        if not (address := child.stdout and child.stdout.readline().strip()):
            raise EuchreError(f"The local cluster did not start: {' '.join(command)} shows why.")
        yield address


if __name__ == "__main__":
    with distributed.LocalCluster(
        n_workers=int(sys.argv[1]), threads_per_worker=1, **LOOPBACK
    ) as cluster:
        print(cluster.scheduler_address, flush=True)
        sys.stdin.read()

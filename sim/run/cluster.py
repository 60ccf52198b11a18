"""Chunks on a dask.distributed cluster."""

import concurrent.futures
import contextlib
import functools
import logging
import pickle
import re
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any

from ..compiling.structs import Array
from ..model.errors import EuchreError, needs_extra, quoted
from . import remote
from .workers import Submit, Work

try:
    import distributed

    from .local import local_cluster
    from .pickling import packed
except ImportError:
    raise needs_extra("cluster", "A cluster") from None

PATIENCE = 10  # seconds to wait for a scheduler, or for its first worker
EMPTY_PATIENCE = 30  # seconds to wait for a worker, once all have gone
_RECOUNT_SECONDS = 2
# A task costs the scheduler a few milliseconds, so each must last longer as threads are added.
_SHORTEST_TASK, _SECONDS_PER_THREAD = 0.5, 0.015
_SHARE_OF_RUN, _LONGEST_FOR_RUN = 0.05, 10
_LARGEST_MESSAGE = 1 << 23  # bytes; Dask warns of larger ones
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-f:]+\]):\d{1,5}/?", re.IGNORECASE)


def _check_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise EuchreError(
            f"The cluster has no workers: start one with dask worker {client.scheduler.address}"
        ) from None
    names = client.scheduler_info(n_workers=-1)["workers"]
    # The function goes by name: code that is sent whole would crash another version of Python.
    for address, theirs in client.run(remote.build, on_error="return").items():
        name, build = (
            names.get(address, {}).get("name"),
            None if isinstance(theirs, Exception) else theirs,
        )
        remote.check_build(name, address, build, remote.build())


def task_seconds(threads: int, elapsed: float) -> float:
    """How long a task should take, on a cluster of this size and this far into a run."""
    for_the_run = min(_SHARE_OF_RUN * elapsed, _LONGEST_FOR_RUN)
    return max(_SHORTEST_TASK, _SECONDS_PER_THREAD * threads, for_the_run)


class _Fetched:
    """A chunk that is done only once its result is here.

    Dask calls it done while it is on the worker. If that worker then dies, asking for the result
    waits for another, deaf to a stop and to an empty cluster.
    """

    def __init__(self, there: Any) -> None:
        self._there = there

    @functools.cached_property
    def _here(self) -> concurrent.futures.Future[Any]:
        here, there = concurrent.futures.Future[Any](), self._there

        def fetch() -> None:
            try:
                here.set_result(there.result())
            except BaseException as error:
                here.set_exception(error)

        threading.Thread(target=fetch, name="euchre-sim", daemon=True).start()
        return here

    def done(self) -> bool:
        return self._here.done()

    def add_done_callback(self, callback: Callable[[Any], object]) -> None:
        self._here.add_done_callback(callback)

    def result(self) -> Any:
        return self._here.result()


class Cluster:
    """Large arrays that never change are sent once, and the rest of the work once for each run.

    Both go as tasks, not as scattered data, so that the scheduler can send them again to a new
    worker when one is lost.
    """

    def __init__(self, client: Any) -> None:
        _check_workers(client)
        self._client, self._counted, self._count = client, -float("inf"), 1
        self._emptied: float | None = None
        self._sent: dict[int, tuple[Array, Any]] = {}  # kept, so that no id is used again

    @property
    def count(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:  # workers come and go
            self._count = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return max(self._count, 1)

    def seconds(self, elapsed: float) -> float:
        return task_seconds(self.count, elapsed)

    def check(self) -> None:
        if self.count and self._count:
            self._emptied = None
        elif self._emptied is None:
            self._emptied = time.monotonic()
            logging.getLogger("sim").warning(
                "The cluster's last worker has gone. Waiting %d seconds for another.",
                EMPTY_PATIENCE,
            )
        elif time.monotonic() - self._emptied > EMPTY_PATIENCE:
            raise EuchreError(
                f"The cluster has had no workers for {EMPTY_PATIENCE} seconds: look at their logs, "
                "and start one."
            )

    @property
    def window(self) -> int:
        return 3 * self.count

    def _send(self, value: Any) -> Any:
        """The packed work or an array, in pieces that a worker joins."""
        data, key = pickle.dumps(value), f"euchre-data-{uuid.uuid4().hex}"
        pieces = [
            self._client.submit(remote.keep, data[at : at + _LARGEST_MESSAGE], key=f"{key}-{at}")
            for at in range(0, len(data), _LARGEST_MESSAGE)
        ]
        return self._client.submit(remote.joined, *pieces, key=key)

    @contextlib.contextmanager
    def doing(self, work: Work) -> Iterator[Submit]:
        parcel, arrays = packed(work)
        for array in arrays:
            if id(array) not in self._sent:
                self._sent[id(array)] = array, self._send(array)
        name, data = uuid.uuid4().hex, [self._send(parcel), *(self._sent[id(a)][1] for a in arrays)]
        try:
            yield lambda first, count: _Fetched(
                self._client.submit(
                    remote.play_chunk,
                    remote.build(),
                    name,
                    first,
                    count,
                    *data,
                    key=f"euchre-chunk-{name}-{first}",
                )
            )
        except distributed.KilledWorker:
            raise EuchreError(
                "Several workers in turn died on one chunk: look at their logs and their memory."
            ) from None
        except (distributed.client.FutureCancelledError, OSError) as error:
            raise EuchreError(f"The cluster was lost ({quoted(error)}): check it.") from None


def _connect(address: str) -> Any:
    if not _ADDRESS.fullmatch(address):
        raise EuchreError(
            f"Cannot read {quoted(address)} as a cluster: give local, or tcp://HOST:PORT."
        )
    if address.lower().startswith("tls:") and not distributed.Security().tls_ca_file:
        raise EuchreError(
            "A tls:// cluster needs Dask's TLS settings: give distributed.comm.tls a ca-file and "
            "a client cert, or use tcp://."
        )
    try:
        return distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, OverflowError, RuntimeError):
        raise EuchreError(
            f"No Dask scheduler answers at {quoted(address)}: start one, or check the address."
        ) from None


@contextlib.contextmanager
def connected(client: Any, local_workers: int) -> Iterator[Cluster]:
    """A client that is opened here is closed here, and a caller's own is left open."""
    with contextlib.ExitStack() as opened:
        if isinstance(client, str) and client.strip().lower() == "local":
            client = opened.enter_context(local_cluster(local_workers))
        if isinstance(client, str):
            client = _connect(client.strip())
            opened.callback(client.close)
        if not isinstance(client, distributed.Client):
            raise EuchreError(f"Give a Dask Client, an address or 'local', not {quoted(client)}.")
        yield Cluster(client)

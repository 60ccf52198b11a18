"""Chunks on a dask.distributed cluster."""

import contextlib
import logging
import re
import time
import uuid
import warnings
from collections.abc import Iterator
from typing import Any

from ..compiling.structs import Array
from ..model.errors import EuchreError, needs_extra, quoted
from . import remote
from .workers import Submit, Work

try:
    import distributed

    from .pickling import packed
except ImportError:
    raise needs_extra("cluster", "A cluster") from None

# Everything listens on this machine alone.
LOOPBACK: dict[str, Any] = {
    "host": "127.0.0.1",
    "protocol": "tcp",
    "processes": True,
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    "silence_logs": logging.CRITICAL,
}
PATIENCE = 10  # seconds to wait for a scheduler, or for its first worker
_RECOUNT_SECONDS = 2
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-f:]+\]):\d{1,5}/?", re.IGNORECASE)


def _check_workers(client: Any) -> None:
    def their_build() -> Any:  # nested, so that it travels whole to a worker that lacks euchre-sim
        try:
            from .remote import build
        except ImportError:
            return None
        return build()

    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise EuchreError(
            f"The cluster has no workers: start one with dask worker {client.scheduler.address}"
        ) from None
    names = client.scheduler_info(n_workers=-1)["workers"]
    for address, theirs in client.run(their_build, on_error="ignore").items():
        remote.check_build(names.get(address, {}).get("name"), address, theirs, remote.build())


class Cluster:
    """Large arrays that never change are sent once, and the rest of the work once for each run.

    Both go as tasks, not as scattered data, so that the scheduler can send them again to a new
    worker when one is lost.
    """

    seconds, stretch = 0.5, 16

    def __init__(self, client: Any) -> None:
        _check_workers(client)
        self._client, self._counted, self._count = client, -float("inf"), 1
        self._sent: dict[int, tuple[Array, Any]] = {}  # kept, so that no id is used again

    @property
    def count(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:  # workers come and go
            self._count = max(sum(self._client.nthreads().values()), 1)
            self._counted = time.monotonic()
        return self._count

    @property
    def window(self) -> int:
        return 3 * self.count

    def _send(self, value: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(remote.keep, value, key=f"euchre-data-{uuid.uuid4().hex}")

    @contextlib.contextmanager
    def doing(self, work: Work) -> Iterator[Submit]:
        parcel, arrays = packed(work)
        for array in arrays:
            if id(array) not in self._sent:
                self._sent[id(array)] = array, self._send(array)
        name, data = uuid.uuid4().hex, [self._send(parcel), *(self._sent[id(a)][1] for a in arrays)]
        try:
            yield lambda first, count: self._client.submit(
                remote.play_chunk,
                remote.build(),
                name,
                first,
                count,
                *data,
                key=f"euchre-chunk-{name}-{first}",
            )
        except distributed.KilledWorker:
            raise EuchreError(
                "Several workers in turn died on one chunk: look at their logs and their memory."
            ) from None
        except (distributed.client.FutureCancelledError, ConnectionError) as error:
            raise EuchreError(f"The cluster was lost ({quoted(error)}): check it.") from None


def _connect(address: str) -> Any:
    if not _ADDRESS.fullmatch(address):
        raise EuchreError(
            f"Cannot read {quoted(address)} as a cluster: give local, or tcp://HOST:PORT."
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
            local = distributed.LocalCluster(
                n_workers=local_workers, threads_per_worker=1, **LOOPBACK
            )
            client = opened.enter_context(local).scheduler_address
        if isinstance(client, str):
            client = _connect(client.strip())
            opened.callback(client.close)
        if not isinstance(client, distributed.Client):
            raise EuchreError(f"Give a Dask Client, an address or 'local', not {quoted(client)}.")
        yield Cluster(client)

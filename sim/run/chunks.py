"""Splitting a run into chunks, playing them on threads or a cluster, and adding them up in order.

Hands are numbered and tallies are integers, so how a run is split never changes its result. That
lets the size of a chunk follow the speed of the policies.
"""

import collections
import concurrent.futures
import contextlib
import dataclasses
import functools
import math
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, Generic, NoReturn, TypeVar

from ..engine.game.block import LANES
from ..model.errors import EuchreError, quoted
from ..model.parse.numbers import read_threads
from .progress import Meter, Watcher, no_result
from .stopping import Interrupted, Signal, Stopped
from .workers import Pending, Threads, Workers, in_pieces

Part = TypeVar("Part")
Total = TypeVar("Total")

LARGEST_CHUNK = 1 << 19
_FIRST_CHUNK, _GROWTH = 16, 8
_FIRST_WINDOW = 16  # so that a large cluster is not flooded with the first, tiny chunks
_POLL_SECONDS = 0.1  # a bare wait would hide Ctrl-C on Windows


@dataclasses.dataclass(frozen=True)
class Folded(Generic[Total]):
    total: Total
    done: int
    interrupted: bool = False


class Runner:
    """Where one run's chunks are played, who is told of them, and what stops them."""

    def __init__(
        self,
        threads: int,
        progress: Watcher = False,
        stop: Signal | None = None,
        cluster: Workers | None = None,
    ) -> None:
        self.threads, self.progress, self._stop = threads, progress, stop
        self.workers = cluster or Threads(threads)
        self._ctrl_c = threading.Event()

    @classmethod
    @contextlib.contextmanager
    def open(
        cls, threads: Any, progress: Watcher, stop: Signal | None, client: Any = None
    ) -> Iterator["Runner"]:
        """`client` is a Dask client, a scheduler's address, `local`, or None for threads."""
        count = read_threads(threads)
        if stop is not None and not hasattr(stop, "is_set"):
            raise EuchreError(f"stop must be a threading.Event, not {quoted(stop)}.")
        if client is None:
            yield cls(count, progress, stop)
            return
        from .cluster import connected

        with connected(client, count) as cluster:
            yield cls(count, progress, stop, cluster)

    def __reduce__(self) -> tuple[Any, ...]:
        return Runner, (1,)  # inside a chunk, work stays where it is

    def quiet(self, one_thread: bool = False) -> "Runner":
        """For the inner steps of a run: it tells no progress, and stops when this one does."""
        inner = Runner(self.threads)
        vars(inner).update(vars(self), progress=False)
        if one_thread:
            inner.workers = Threads(1)
        return inner

    def afterwards(self) -> "Runner":
        """For work that a result does later, when this run's cluster and signal are gone."""
        return Runner(self.threads, self.progress is True)

    @property
    def stopped(self) -> bool:
        return self._ctrl_c.is_set() or self._stop is not None and self._stop.is_set()

    def halt(self, result: Any = None) -> NoReturn:
        """End a run that was stopped, so that no script carries on as if it were whole."""
        if not self._ctrl_c.is_set():
            raise Stopped(result)
        self._ctrl_c.clear()
        raise KeyboardInterrupt if result is None else Interrupted(result)

    @contextlib.contextmanager
    def until_stopped(self) -> Iterator[None]:
        """A block that a stop ends quietly. Ctrl-C only sets the signal."""
        try:
            yield
        except KeyboardInterrupt:
            self._ctrl_c.set()
        except Stopped:
            if not self.stopped:
                raise

    def _wait(self, pending: Pending, idle: Callable[[], None]) -> Any:
        # Not `result` with a timeout: Dask can lose a result that is on its way as the time ends.
        ended = threading.Event()
        if not pending.done():
            pending.add_done_callback(lambda _: ended.set())
        while not self.stopped:
            if pending.done() or ended.wait(_POLL_SECONDS):
                return pending.result()
            idle()
        self.halt()

    def call(self, work: Callable[[], Part]) -> Part:
        """One piece of compiled work, off this thread so that a stop is still heard."""
        pool = concurrent.futures.ThreadPoolExecutor(1, "euchre-sim")
        try:
            return self._wait(pool.submit(work), no_result)
        finally:
            pool.shutdown(wait=False)

    def _next_count(self, size: int, left: int) -> int:
        """Whole blocks where possible, and less at the end so that workers finish together."""
        count = min(size, left, max(left // self.workers.count, size // _GROWTH, 1))
        return count - count % LANES if LANES < count < left else count

    def fold(
        self,
        work: Callable[[int, int], Part],
        add: Callable[[Total, Part], Total],
        total: Total,
        numbers: range,
        unit: str,
        largest: int = LARGEST_CHUNK,
        even: bool = False,
        so_far: Callable[[Folded[Total]], Any] = no_result,
        merge: Callable[[Part, Part], Any] | None = None,
    ) -> Folded[Total]:
        """Add up `work(first, count)` over the numbers. A stop ends it early, after a prefix.

        With `even`, every chunk is of the largest size: for sums of floats, which depend on it.
        `work` may be sent to another machine, so it changes nothing but what it returns.
        `so_far` makes the result that a progress callback sees. Given a way to `merge` two parts, a
        chunk may be any number of times the `largest`, as a large cluster needs.
        """
        folded, following = Folded(total, 0, True), numbers.start
        pending, workers = collections.deque[Pending](), self.workers
        size, quickest = min(_FIRST_CHUNK, largest), math.inf
        began, allowed = time.monotonic(), _FIRST_WINDOW
        if merge is not None:
            work, largest = functools.partial(in_pieces, work, merge, largest), len(numbers)

        def idle() -> None:
            meter.bar.advance(0)
            workers.check()

        with self.until_stopped(), contextlib.ExitStack() as running:
            meter = running.enter_context(Meter(numbers, unit, self.progress))
            submit = running.enter_context(workers.doing(work))
            running.callback(pending.clear)  # a cluster drops the chunks that nobody waits for
            while pending or following < numbers.stop:
                while following < numbers.stop and len(pending) < min(allowed, workers.window):
                    left = numbers.stop - following
                    count = min(largest, left) if even else self._next_count(size, left)
                    pending.append(submit(following, count))
                    following += count
                part, count, seconds = self._wait(pending.popleft(), idle)
                folded = Folded(add(folded.total, part), folded.done + count, True)
                meter.advance(count, functools.partial(so_far, folded))
                # A chunk's fixed cost is at most the quickest time seen, and must not dominate.
                quickest = min(quickest, seconds)
                wanted = max(workers.seconds(time.monotonic() - began), 4 * quickest)
                size = max(
                    1, min(int(count * wanted / max(seconds, 1e-6)), _GROWTH * size, largest)
                )
                allowed = min(2 * allowed, workers.window)
            return dataclasses.replace(folded, interrupted=False)
        return folded

    def whole(
        self,
        work: Callable[[int, int], Part],
        add: Callable[[Total, Part], Total],
        total: Total,
        numbers: range,
        unit: str,
        largest: int = LARGEST_CHUNK,
        even: bool = False,
    ) -> Total:
        """`fold`, for work that is of no use in part."""
        folded = self.fold(work, add, total, numbers, unit, largest, even)
        if folded.interrupted:
            self.halt()
        return folded.total

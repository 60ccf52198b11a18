"""Splitting a run into chunks, playing them on threads or a cluster, and adding them up in order.

Hands are numbered and tallies are integers, so how a run is split never changes its result. That
lets the size of a chunk follow the speed of the policies.
"""

import collections
import concurrent.futures
import contextlib
import dataclasses
import math
import threading
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from ..engine.game.block import LANES
from ..model.numbers import read_threads
from .bar import Progress
from .workers import Pending, Threads, Workers

Part = TypeVar("Part")
Total = TypeVar("Total")

LARGEST_CHUNK = 1 << 19
_FIRST_CHUNK, _GROWTH = 16, 8
_POLL_SECONDS = 0.1  # a bare wait would hide Ctrl-C on Windows


@dataclasses.dataclass(frozen=True)
class Folded(Generic[Total]):
    total: Total
    done: int
    interrupted: bool = False


def _wait(pending: Pending, progress: Progress) -> Any:
    # Not `result` with a timeout: Dask can lose a result that is on its way when the time runs out.
    if not pending.done():
        ended = threading.Event()
        pending.add_done_callback(lambda _: ended.set())
        while not (ended.wait(_POLL_SECONDS) or pending.done()):
            progress.advance(0)
    return pending.result()


class Runner:
    """Where chunks are played, and whether anyone is shown."""

    def __init__(self, threads: int, progress: bool = True, cluster: Workers | None = None) -> None:
        self.threads, self.progress, self._cluster = threads, progress, cluster
        self.workers = cluster or Threads(threads)

    @classmethod
    @contextlib.contextmanager
    def open(cls, threads: Any, progress: bool, client: Any) -> Iterator["Runner"]:
        """`client` is a Dask client, a scheduler's address, `local`, or None for threads."""
        count = read_threads(threads)
        if client is None:
            yield cls(count, progress)
            return
        from .cluster import connected

        with connected(client, count) as cluster:
            yield cls(count, progress, cluster)

    def __reduce__(self) -> tuple[Any, ...]:
        return Runner, (1, False)  # inside a chunk, work stays where it is

    @property
    def quiet(self) -> "Runner":
        return Runner(self.threads, False, self._cluster)

    @property
    def local(self) -> "Runner":
        return Runner(self.threads, self.progress)

    def call(self, work: Callable[[], Part]) -> Part:
        """One piece of compiled work, off the main thread so that Ctrl-C is still heard."""
        pool = concurrent.futures.ThreadPoolExecutor(1, "euchre-sim")
        try:
            return _wait(pool.submit(work), Progress(0, "", shown=False))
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
    ) -> Folded[Total]:
        """Add up `work(first, count)` over the numbers. Ctrl-C ends it early, after a prefix.

        With `even`, every chunk is of the largest size: for sums of floats, which depend on it.
        `work` may be sent to another machine, so it changes nothing but what it returns.
        """
        folded, following, size = Folded(total, 0), numbers.start, min(_FIRST_CHUNK, largest)
        pending, workers, quickest = collections.deque[Pending](), self.workers, math.inf
        try:
            with Progress(len(numbers), unit, self.progress) as bar, workers.doing(work) as submit:
                while pending or following < numbers.stop:
                    while following < numbers.stop and len(pending) < workers.window:
                        left = numbers.stop - following
                        count = min(largest, left) if even else self._next_count(size, left)
                        pending.append(submit(following, count))
                        following += count
                    part, count, seconds = _wait(pending.popleft(), bar)
                    folded = Folded(add(folded.total, part), folded.done + count)
                    bar.advance(count)
                    # A chunk's fixed cost is at most the quickest time seen, and must not dominate.
                    quickest = min(quickest, seconds)
                    fitting = int(count * max(workers.seconds, 4 * quickest) / max(seconds, 1e-6))
                    size = max(1, min(fitting, _GROWTH * size, largest * workers.stretch))
        except KeyboardInterrupt:
            return dataclasses.replace(folded, interrupted=True)
        finally:
            pending.clear()  # a cluster drops the chunks that nobody waits for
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
            raise KeyboardInterrupt
        return folded.total

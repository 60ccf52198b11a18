"""Splitting a run into chunks, playing them on threads and adding them up in order.

Hands are numbered and tallies are integers, so how a run is split never changes its result. That
lets the size of a chunk follow the speed of the policies.
"""

import collections
import concurrent.futures
import dataclasses
import math
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from ..engine.block import LANES
from .progress import Progress

Part = TypeVar("Part")
Total = TypeVar("Total")

CHUNK_SECONDS = 0.04
LARGEST_CHUNK = 1 << 19
_FIRST_CHUNK, _GROWTH = 16, 8
_POLL_SECONDS = 0.1  # a bare wait would hide Ctrl-C on Windows


@dataclasses.dataclass(frozen=True)
class Folded(Generic[Total]):
    total: Total
    done: int
    interrupted: bool = False


def _timed(work: Callable[[int, int], Part], first: int, count: int) -> tuple[Part, int, float]:
    began = time.perf_counter()
    return work(first, count), count, time.perf_counter() - began


def _wait(future: concurrent.futures.Future[Part], progress: Progress) -> Part:
    while not concurrent.futures.wait([future], _POLL_SECONDS).done:
        progress.advance(0)
    return future.result()


@dataclasses.dataclass(frozen=True)
class Runner:
    """Where chunks are played, and whether anyone is shown."""

    threads: int
    progress: bool = True

    def call(self, work: Callable[[], Part]) -> Part:
        """One piece of compiled work, off the main thread so that Ctrl-C is still heard."""
        pool = concurrent.futures.ThreadPoolExecutor(1, "euchre-sim")
        try:
            return _wait(pool.submit(work), Progress(0, "", shown=False))
        finally:
            pool.shutdown(wait=False)

    def _next_count(self, size: int, left: int) -> int:
        """Whole blocks where possible, and less at the end so that threads finish together."""
        count = min(size, left, max(left // self.threads, size // _GROWTH, 1))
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
        """
        folded, following, size = Folded(total, 0), numbers.start, min(_FIRST_CHUNK, largest)
        pending: collections.deque[concurrent.futures.Future[tuple[Part, int, float]]]
        pending = collections.deque()
        pool = concurrent.futures.ThreadPoolExecutor(self.threads, "euchre-sim")
        progress, quickest = Progress(len(numbers), unit, self.progress), math.inf
        try:
            while pending or following < numbers.stop:
                while following < numbers.stop and len(pending) < 2 * self.threads:
                    left = numbers.stop - following
                    count = min(largest, left) if even else self._next_count(size, left)
                    pending.append(pool.submit(_timed, work, following, count))
                    following += count
                part, count, seconds = _wait(pending.popleft(), progress)
                folded = Folded(add(folded.total, part), folded.done + count)
                progress.advance(count)
                # A chunk's fixed cost is at most the quickest time seen, and must not dominate.
                quickest = min(quickest, seconds)
                fitting = int(count * max(CHUNK_SECONDS, 4 * quickest) / max(seconds, 1e-6))
                size = max(1, min(fitting, _GROWTH * size, largest))
        except KeyboardInterrupt:
            return dataclasses.replace(folded, interrupted=True)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            progress.close()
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

"""What a run asks of whatever plays its chunks, and the threads that usually do."""

import concurrent.futures
import contextlib
import functools
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, TypeAlias

_CHUNK_SECONDS = 0.04


class Pending(Protocol):
    """A chunk on its way: a future of the standard library's, or of Dask's."""

    def add_done_callback(self, callback: Callable[[Any], object], /) -> None: ...
    def result(self) -> Any: ...
    def done(self) -> bool: ...


Work: TypeAlias = Callable[[int, int], Any]
Submit: TypeAlias = Callable[[int, int], Pending]


class Workers(Protocol):
    def seconds(self, elapsed: float) -> float:
        """How long a chunk should take, this far into a run."""

    def check(self) -> None:
        """Called while a run waits. Raises if the wait is hopeless."""

    @property
    def count(self) -> int: ...

    @property
    def window(self) -> int:
        """How many chunks may be on their way at once."""

    def doing(self, work: Work) -> contextlib.AbstractContextManager[Submit]:
        """Each chunk that is submitted gives what `timed` does."""


def timed(work: Work, first: int, count: int) -> tuple[Any, int, float]:
    began = time.perf_counter()
    return work(first, count), count, time.perf_counter() - began


def in_pieces(
    work: Work, merge: Callable[[Any, Any], Any], largest: int, first: int, count: int
) -> Any:
    """A long chunk, in the memory of a short one."""
    starts = range(first, first + count, largest)
    return functools.reduce(merge, (work(at, min(largest, first + count - at)) for at in starts))


def add_each(one: Sequence[Any], other: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(a + b for a, b in zip(one, other, strict=True))


class Threads:
    def __init__(self, count: int) -> None:
        self.count, self.window = count, 2 * count

    def seconds(self, elapsed: float) -> float:
        return _CHUNK_SECONDS

    def check(self) -> None:
        pass

    @contextlib.contextmanager
    def doing(self, work: Work) -> Iterator[Submit]:
        pool = concurrent.futures.ThreadPoolExecutor(self.count, "euchre-sim")
        try:
            yield lambda first, count: pool.submit(timed, work, first, count)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

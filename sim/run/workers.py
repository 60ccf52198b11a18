"""What a run asks of whatever plays its chunks, and the threads that usually do."""

import concurrent.futures
import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeAlias


class Pending(Protocol):
    """A chunk on its way: a future of the standard library's, or of Dask's."""

    def add_done_callback(self, callback: Callable[[Any], object], /) -> None: ...
    def result(self) -> Any: ...
    def done(self) -> bool: ...


Work: TypeAlias = Callable[[int, int], Any]
Submit: TypeAlias = Callable[[int, int], Pending]


class Workers(Protocol):
    seconds: float  # how long a chunk should take
    stretch: int  # how many times the usual largest chunk one may be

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


class Threads:
    seconds, stretch = 0.04, 1

    def __init__(self, count: int) -> None:
        self.count, self.window = count, 2 * count

    @contextlib.contextmanager
    def doing(self, work: Work) -> Iterator[Submit]:
        pool = concurrent.futures.ThreadPoolExecutor(self.count, "euchre-sim")
        try:
            yield lambda first, count: pool.submit(timed, work, first, count)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

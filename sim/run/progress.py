"""Telling how far a run has got: to a caller's function, or on a bar."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any, Self, TypeAlias

from .bar import Bar


def no_result(*_: object) -> None:
    """For a stage of a run that has nothing to show."""


@dataclasses.dataclass(frozen=True)
class Progress:
    """`done` of `total`, counted in `unit`s. A run in several stages counts each afresh."""

    done: int
    total: int
    unit: str
    _so_far: Callable[[], Any] = dataclasses.field(repr=False)

    @functools.cached_property
    def result(self) -> Any:
        """The result so far, marked as partial, or None. It is worked out only if it is read."""
        return self._so_far()


Watcher: TypeAlias = bool | Callable[[Progress], object]  # True for a bar


class Meter:
    """One stage of a run."""

    def __init__(self, numbers: range, unit: str, watcher: Watcher) -> None:
        self._done, self._total, self._unit = numbers.start, numbers.stop, unit
        self._watcher = watcher
        self.bar = Bar(len(numbers), unit, shown=not callable(watcher) and bool(watcher))

    def advance(self, count: int, so_far: Callable[[], Any] = no_result) -> None:
        self._done += count
        self.bar.advance(count)
        if callable(self._watcher):
            self._watcher(Progress(self._done, self._total, self._unit, so_far))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.bar.close()

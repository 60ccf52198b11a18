"""How a run is asked to stop, and how it says that it did."""

from typing import Any, Protocol


class Signal(Protocol):
    """Such as a `threading.Event`."""

    def is_set(self) -> bool: ...


class _WithResult(BaseException):
    def __init__(self, result: Any = None) -> None:
        super().__init__()
        self.result = result

    def __str__(self) -> str:
        return "" if self.result is None else f"\n{self.result}"


class Stopped(_WithResult, Exception):
    """A run's `stop` was set. `result` is the partial result, or None if there is none yet."""


class Interrupted(_WithResult, KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is what had been played by then, marked as partial."""

"""A progress bar that appears only on a long run, at a terminal or in a notebook."""

import importlib.util
import sys
import time
from typing import Any

_QUIET_SECONDS = 1.0


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


class Bar:
    def __init__(self, total: int, unit: str, shown: bool) -> None:
        self._total, self._unit, self._done = total, unit, 0
        self._shown = shown and (_in_notebook() or (sys.stderr is not None and sys.stderr.isatty()))
        self._began = time.monotonic()
        self._bar: Any = None

    def _open(self) -> Any:
        import tqdm

        bar: Any = tqdm.tqdm
        if _in_notebook() and importlib.util.find_spec("ipywidgets"):
            bar = importlib.import_module("tqdm.notebook").tqdm
        return bar(
            total=self._total,
            initial=self._done,
            unit=f" {self._unit}",
            unit_scale=self._total >= 10_000,
            leave=False,
        )

    def advance(self, count: int) -> None:
        self._done += count
        if self._bar is not None:
            self._bar.update(count)
        elif self._shown and self._done and time.monotonic() - self._began > _QUIET_SECONDS:
            self._bar = self._open()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

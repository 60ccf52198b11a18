"""Running a command's question, and printing or saving its answer."""

import contextlib
import json
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from rich.console import Console

from ..display.render import print_sheet, shows_symbols
from ..display.sheet import Sheet
from ..records.output import PLOT_SUFFIXES, check_output
from ..results.result import Result, sheet_of
from ..run.stopping import Signal, Stopped

_PIPED_WIDTH = 160


def console() -> Console:
    return Console(highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=2, allow_nan=False, default=str))


def print_page(page: Sheet) -> None:
    print_sheet(page, console())


def show(result: Result, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        print_page(sheet_of(result, shows_symbols(console())))


def quietly() -> contextlib.AbstractContextManager[Any]:
    """Keep what a user's policy prints out of the answer."""
    return contextlib.redirect_stdout(sys.stderr)


@contextlib.contextmanager
def ctrl_c_as_signal() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event. A second breaks in, should nothing be heeding it."""
    stop = threading.Event()

    def heard(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    if threading.current_thread() is not threading.main_thread():
        yield stop
        return
    before = signal.signal(signal.SIGINT, heard)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


def _save(result: Result, plot: str | None, out: str | None) -> None:
    if plot is not None:
        from ..display.figures import save_figure

        save_figure(result.plot(), plot)
    if out is not None:
        from ..records.frames import write_csv

        write_csv(result.frame, out)


def answer(
    question: Callable[[Signal], Result],
    as_json: bool,
    plot: str | None = None,
    out: str | None = None,
    shown: Callable[[Any, bool], None] = show,
    save_more: Callable[[Any], object] = lambda _: None,
) -> Any:
    """Files are written first, as a reader may close the pipe.

    After Ctrl-C, the result so far is printed and no file is written.
    """
    if plot is not None:
        check_output(plot, PLOT_SUFFIXES)
    if out is not None:
        check_output(out, [".csv"])
    try:
        with quietly(), ctrl_c_as_signal() as stop:
            result = question(stop)
    except Stopped as stopped:
        if stopped.result is not None:
            shown(stopped.result, as_json)
        raise
    try:
        _save(result, plot, out)
        save_more(result)
    finally:
        shown(result, as_json)
    return result


def made(path: str, job: Callable[[Signal], dict[str, Any]], as_json: bool) -> None:
    """Run a long job, and report the file that it makes."""
    with quietly(), ctrl_c_as_signal() as stop:
        settings = job(stop)
    if as_json:
        print_json({"out": path} | settings)
    else:
        told = f"Wrote {path} from {settings['deals']:,} deals, with seed {settings['seed']}."
        print_page(Sheet("", told, [], []))

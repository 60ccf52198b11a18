"""Running a command's question, and printing or saving its answer."""

import contextlib
import inspect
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
from ..run.stopping import Stopped

_PIPED_WIDTH, _MOST_INDENTED = 160, 1000


def console() -> Console:
    return Console(highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)


def print_json(data: dict[str, Any]) -> None:
    # Python indents many times more slowly than it writes, and nobody reads so much.
    indent = None if len(data.get("by", ())) > _MOST_INDENTED else 2
    print(json.dumps(data, indent=indent, allow_nan=False, default=str))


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


def _keywords(flags: dict[str, Any]) -> dict[str, Any]:
    """Each flag goes to the keyword of its own name, but for `--cluster`."""
    kept = flags.keys() - {"json", "plot"}
    return {"client" if name == "cluster" else name: flags[name] for name in kept}


def answer(
    question: Callable[..., Result],
    flags: dict[str, Any],
    *subjects: str,
    shown: Callable[[Any, bool], None] = show,
    save_more: Callable[[Any], object] = lambda _: None,
) -> Any:
    """`--out` saves the result's table, unless the question makes that file itself.

    Files are written first, as a reader may close the pipe. After Ctrl-C, the result so far is
    printed and no file is written.
    """
    keywords, as_json, plot = _keywords(flags), flags["json"], flags["plot"]
    out = None if "out" in inspect.signature(question).parameters else keywords.pop("out", None)
    if plot is not None:
        check_output(plot, PLOT_SUFFIXES)
    if out is not None:
        check_output(out, [".csv"])
    try:
        with quietly(), ctrl_c_as_signal() as stop:
            result = question(*subjects, **keywords, stop=stop)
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


def made(job: Callable[..., dict[str, Any]], flags: dict[str, Any]) -> None:
    """Run a long job, and report the file that it makes."""
    keywords = _keywords(flags)
    path = keywords.pop("out")
    with quietly(), ctrl_c_as_signal() as stop:
        settings = job(path, **keywords, stop=stop)
    if flags["json"]:
        print_json({"out": path} | settings)
    else:
        told = f"Wrote {path} from {settings['deals']:,} deals, with seed {settings['seed']}."
        print_page(Sheet("", told, [], []))

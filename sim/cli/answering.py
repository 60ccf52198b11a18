"""Running a command's question, and printing or saving its answer."""

import contextlib
import json
import sys
from collections.abc import Callable
from typing import Any

from rich.console import Console

from ..display.render import print_sheet, shows_symbols
from ..display.sheet import Sheet, sheet
from ..records.output import PLOT_SUFFIXES, check_output
from ..results.result import Interrupted, Result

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
        print_page(sheet(result, shows_symbols(console())))


def quietly() -> contextlib.AbstractContextManager[Any]:
    """Keep what a user's policy prints out of the answer."""
    return contextlib.redirect_stdout(sys.stderr)


def answer(
    question: Callable[[], Result],
    as_json: bool,
    plot: str | None = None,
    out: str | None = None,
    shown: Callable[[Any, bool], None] = show,
) -> Any:
    """After Ctrl-C, the result so far is printed and no file is written."""
    if plot is not None:
        check_output(plot, PLOT_SUFFIXES)
    if out is not None:
        check_output(out, [".csv"])
    try:
        with quietly():
            result = question()
    except Interrupted as stop:
        shown(stop.result, as_json)
        raise
    shown(result, as_json)
    if plot is not None:
        from ..display.figures import save

        save(result.plot(), plot)
    if out is not None:
        from ..records.frames import write_csv

        write_csv(result.frame, out)
    return result


def made(path: str, settings: dict[str, Any], as_json: bool) -> None:
    """Report a file that a long job has finished."""
    if as_json:
        print_json({"out": path} | settings)
    else:
        told = f"Wrote {path} from {settings['deals']:,} deals, with seed {settings['seed']}."
        print_page(Sheet("", told, [], []))

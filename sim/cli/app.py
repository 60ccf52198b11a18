"""The `euchre-sim` command: its sub-commands, and how it ends."""

import contextlib
import functools
import gc
import io
import itertools
import os
import re
import sys
import textwrap
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

import typer

from .. import __version__
from ..model.errors import EuchreError
from ..records.output import refuse_overlap
from ..run.stopping import Stopped
from .commands import (
    advise,
    chart,
    compare,
    equity,
    fit,
    learn,
    match,
    policies,
    practice,
    report,
    review,
    serve,
    simulate,
    solve,
    study,
    sweep,
    tournament,
    train_bidding,
    train_play,
    tune,
)

REFUSED, INTERRUPTED = 2, 130
_OUTPUTS = ("out", "plot", "sheet", "html", "annotate")
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # compiling makes millions, and collecting them is slow

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"euchre-sim {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Settle euchre arguments by playing millions of hands."""


def _files_among(given: dict[str, Any]) -> tuple[list[str], list[str]]:
    """A command's outputs, and every other text that it was given, whole and in its parts."""
    outputs = [given[name] for name in _OUTPUTS if given.get(name)]
    others = (given[name] for name in given.keys() - {*_OUTPUTS, "resume"})  # that one is both
    texts = [t for each in others for t in (each if isinstance(each, list | tuple) else [each])]
    parts = (
        [text, *re.split(r"\s*[,+*]\s*|(?<=\.py):", text)]
        for text in texts
        if isinstance(text, str)
    )
    return outputs, [*itertools.chain(*parts)]


def _refusing(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        try:
            refuse_overlap(*_files_among(kwargs))
            command(*args, **kwargs)
        except EuchreError as error:
            print(textwrap.indent(str(error), "euchre-sim: "), file=sys.stderr)
            raise typer.Exit(REFUSED) from None
        except (KeyboardInterrupt, Stopped):
            print("euchre-sim: stopped early.", file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None

    return run


for _command in (
    simulate.simulate,
    advise.advise,
    study.study,
    compare.compare,
    match.match,
    tournament.tournament,
    solve.solve,
    equity.equity,
    chart.chart,
    serve.serve,
    learn.learn,
    practice.practice,
    review.review,
    fit.fit,
    report.report,
    policies.policies,
    sweep.sweep,
    tune.tune,
    train_bidding.train_bidding,
    train_play.train_play,
):
    # A sweep's values may start with a minus sign.
    _settings = {"ignore_unknown_options": _command is sweep.sweep}
    app.command(context_settings=_settings)(_refusing(_command))


def _leave_now(status: int) -> NoReturn:
    """Exit without waiting for threads that are still compiling, or stuck in a policy's loop."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.flush()
    os._exit(status)


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        app(prog_name="euchre-sim")
    except SystemExit as ending:
        if ending.code in (REFUSED, INTERRUPTED):
            _leave_now(int(ending.code))
        raise

"""The `euchre-sim` command: its sub-commands, and how it ends."""

import contextlib
import functools
import io
import os
import sys
import textwrap
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

import typer

from .. import __version__
from ..model.errors import EuchreError
from .commands import advise as advising
from .commands import report as reporting
from .commands import review as playing
from .commands import simulate as questions
from .commands import tune as workshop

REFUSED, INTERRUPTED = 2, 130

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


def _refusing(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        try:
            command(*args, **kwargs)
        except EuchreError as error:
            print(textwrap.indent(str(error), "euchre-sim: "), file=sys.stderr)
            raise typer.Exit(REFUSED) from None
        except KeyboardInterrupt:
            print("euchre-sim: stopped early.", file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None

    return run


for _command in (
    questions.simulate,
    advising.advise,
    questions.compare,
    questions.match,
    questions.solve,
    advising.equity,
    advising.chart,
    playing.learn,
    playing.practice,
    playing.review,
    reporting.report,
    workshop.policies,
    workshop.sweep,
    workshop.tune,
    workshop.train_bidding,
    workshop.train_play,
):
    # A sweep's values may start with a minus sign.
    _settings = {"ignore_unknown_options": _command is workshop.sweep}
    app.command(context_settings=_settings)(_refusing(_command))


def _leave_now(status: int) -> NoReturn:
    """Exit without waiting for threads that are still compiling, or stuck in a policy's loop."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.flush()
    os._exit(status)


def main() -> None:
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

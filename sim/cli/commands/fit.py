"""`euchre-sim fit`."""

import contextlib
from typing import Annotated

from ...model.errors import EuchreError
from .. import flags
from ..flags import Text, argument, flag, switch


def fit(
    files: Annotated[
        list[str], argument("FILE...", "Games (.egn, .ptn), matches (.emn) or folders.")
    ],
    out: Annotated[
        Text,
        flag(
            "--out", "FILE.toml", "The new file, or folder for --each (default people, numbered)."
        ),
    ] = None,
    each: Annotated[bool, switch("--each", "Make a model for each person.")] = False,
    plot: flags.Plot = None,
    rules: flags.OtherRules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Make a bidder and player of the people in your recorded games."""
    given = dict(locals())
    from ...questions.fit import question
    from ...records.locks import unused_name
    from ..answering import answer

    del given["files"]
    with (
        contextlib.nullcontext(out)
        if out
        else unused_name("people", "" if each else ".toml") as path
    ):
        result = answer(question.fit, given | {"out": path}, *files)
    if result.errors:
        raise EuchreError("\n".join(result.errors))

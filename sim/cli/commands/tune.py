"""`euchre-sim tune`."""

import contextlib
import re
from typing import Annotated

from .. import flags
from ..flags import Text, flag, switch


def tune(
    file: flags.CountFile,
    against: flags.Against = None,
    out: Annotated[
        Text, flag("--out", "FILE.toml", "The new file (default: FILE-tuned.toml, numbered).")
    ] = None,
    whole: Annotated[bool, switch("--whole", "Round to small whole numbers.")] = False,
    by_seat: Annotated[bool, switch("--by-seat", "Give each seat its own marks.")] = False,
    deals: flags.Deals = None,
    generations: Annotated[Text, flag("--generations", "N", "Of the search (default 120).")] = None,
    table: flags.AllFour = None,
    player: flags.OnePlayer = None,
    plot: flags.Plot = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Fit every number of a point count, and write a new file."""
    given = dict(locals())
    from ...questions.tune import question
    from ...records.locks import unused_name
    from ..answering import answer

    naming = (
        contextlib.nullcontext(out)
        if out
        else unused_name(f"{re.sub('(?i)[.]toml$', '', file)}-tuned", ".toml")
    )
    with naming as path:
        answer(question.tune, given | {"out": path})

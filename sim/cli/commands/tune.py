"""`euchre-sim tune`."""

import re
from typing import Annotated

from .. import flags
from ..flags import Text, flag, switch


def tune(
    file: flags.CountFile,
    against: flags.Against = None,
    out: Annotated[
        Text, flag("--out", "FILE.toml", "The new file (default: FILE-tuned.toml).")
    ] = None,
    whole: Annotated[bool, switch("--whole", "Round to small whole numbers.")] = False,
    by_seat: Annotated[bool, switch("--by-seat", "Give each seat its own marks.")] = False,
    deals: flags.Deals = None,
    generations: Annotated[Text, flag("--generations", "N", "Of the search (default 120).")] = None,
    player: flags.OnePlayer = None,
    plot: flags.Plot = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Fit every number of a point count, and write a new file."""
    from ...questions.tune import question
    from ...records.output import unused_name
    from ..answering import answer

    path = out or unused_name(f"{re.sub('(?i)[.]toml$', '', file)}-tuned", ".toml")
    answer(
        lambda stop: question.tune(
            file,
            against=against,
            out=path,
            whole=whole,
            by_seat=by_seat,
            deals=deals,
            generations=generations,
            player=player,
            rules=rules,
            seed=seed,
            threads=threads,
            stop=stop,
            client=cluster,
        ),
        json,
        plot,
    )

"""`euchre-sim sweep`."""

from typing import Annotated

from .. import flags
from ..flags import argument


def sweep(
    file: flags.CountFile,
    key: Annotated[str, argument("KEY", "The number to vary, as call.next or call.next.1.")],
    values: Annotated[str, argument("VALUES", "As 12,14,16, or from:to, or from:to:step.")],
    against: flags.Against = None,
    deals: flags.Deals = None,
    table: flags.AllFour = None,
    player: flags.OnePlayer = None,
    plot: flags.Plot = None,
    out: flags.Out = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Try one number of a point count at several values."""
    from ...questions.sweep import question
    from ..answering import answer

    answer(
        lambda stop: question.sweep(
            file,
            key,
            values,
            against=against,
            deals=deals,
            table=table,
            player=player,
            rules=rules,
            seed=seed,
            threads=threads,
            stop=stop,
            client=cluster,
        ),
        json,
        plot,
        out,
    )

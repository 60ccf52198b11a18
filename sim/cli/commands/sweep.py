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
    given = dict(locals())
    from ...questions.sweep import question
    from ..answering import answer

    answer(question.sweep, given)

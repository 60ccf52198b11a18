"""`euchre-sim train-bidding`."""

from typing import Annotated

from .. import flags
from ..flags import Text, flag


def train_bidding(
    out: Annotated[str, flag("--out", "FILE.npz", "Where to write the bidding table.")],
    deals: Annotated[
        Text, flag("-n --deals", "DEALS", "How many to learn from (default 40M).")
    ] = None,
    against: Annotated[Text, flag("--against", "B", "Find the best reply to this bidder.")] = None,
    table: Annotated[Text, flag("--table", "WHO", "Both --against and --player.")] = None,
    player: flags.OnePlayer = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Solve the bidding for any house rules. Run it again to go on after a stop."""
    given = dict(locals())
    from ...policies.sides import one_side
    from ...training import bidding
    from ..answering import made

    given["against"], given["player"] = one_side(given.pop("table"), against, player)
    made(bidding.train_bidding, given)

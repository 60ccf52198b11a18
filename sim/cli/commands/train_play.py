"""`euchre-sim train-play`."""

from typing import Annotated

from .. import flags
from ..flags import Text, flag


def train_play(
    out: Annotated[str, flag("--out", "FILE.npz", "Where to write the weights.")],
    deals: Annotated[
        Text, flag("-n --deals", "DEALS", "How many to learn from (default 50M).")
    ] = None,
    bidder: Annotated[
        Text, flag("--bidder", "B", "Who bids half of them (default solved).")
    ] = None,
    table: Annotated[Text, flag("--table", "WHO", "Or this table's bidder.")] = None,
    start: Annotated[Text, flag("--start", "FILE.npz", "Refine these weights.")] = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Train a player by self-play. Run it again to go on after a stop."""
    given = dict(locals())
    from ...policies.sides import one_side
    from ...training import play
    from ..answering import made

    given["bidder"] = one_side(given.pop("table"), bidder, None)[0]
    made(play.train_play, given)

"""`euchre-sim match`."""

from typing import Annotated

from .. import flags
from ..flags import argument, flag


def match(
    sides: Annotated[
        list[str], argument("SIDES...", "Two or more, each BIDDER, PLAYER or BIDDER+PLAYER.")
    ],
    deals: flags.Deals = None,
    games: flags.Games = None,
    by: Annotated[
        list[str] | None, flag("--by", "[NAME=]EXPR", "Split the differences, as by trumps.")
    ] = None,
    table: flags.AllFour = None,
    bidder: flags.SidesBidder = None,
    player: flags.SidesPlayer = None,
    plot: flags.Plot = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Find the stronger side, playing every deal both ways."""
    given = dict(locals())
    from ...questions.match import question
    from ..answering import answer

    answer(question.match, given, *given.pop("sides"))

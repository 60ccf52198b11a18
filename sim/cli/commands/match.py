"""`euchre-sim match`."""

from typing import Annotated

from .. import flags
from ..flags import Text, argument, flag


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
    bidder: Annotated[Text, flag("--bidder", "B", "For sides that name no bidder.")] = None,
    player: Annotated[Text, flag("--player", "P", "For sides that name no player.")] = None,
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

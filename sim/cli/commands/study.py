"""`euchre-sim study`."""

from typing import Annotated

from .. import flags
from ..flags import Text, flag, switch


def study(
    seat: Annotated[str, flag("--seat", "SEAT", "1 to 4; 1 bids first and 4 deals.")],
    up: flags.UpOrRank = None,
    round: flags.Round = None,
    suit: Annotated[
        Text, flag("--suit", "SUIT", "In round two: next (default), green, nt or any.")
    ] = None,
    bids: flags.Bids = None,
    trick: Annotated[
        Text, flag("--trick", "N", "After a call: your card to this trick, 1 to 4.")
    ] = None,
    score: flags.Score = None,
    hands_left: flags.HandsLeft = None,
    where: Annotated[
        Text, flag("--where", "EXPR", 'The class, as "trumps == 2 and side_aces == 1".')
    ] = None,
    try_: Annotated[
        list[str] | None, flag("--try", "[NAME=]EXPR", 'A card to try, as "lowest(hand & TRUMP)".')
    ] = None,
    by: Annotated[
        list[str] | None,
        flag("--by", "[NAME=]EXPR", "Split the class: by trumps, say, or by hand."),
    ] = None,
    rule: Annotated[bool, switch("--rule", "Find a rule to remember, and what it loses.")] = False,
    table: Annotated[
        list[str] | None,
        flag("--table", "WHO", "The three others: club (default), casual, bold+basic. Or several."),
    ] = None,
    deals: flags.Tried = None,
    precision: flags.Precision = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    plot: flags.Plot = None,
    out: flags.Out = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Say what each option is worth with a whole class of hands."""
    given = dict(locals())
    from ...questions.study import question
    from ..answering import answer

    answer(question.study, given)

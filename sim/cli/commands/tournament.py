"""`euchre-sim tournament`."""

from typing import Annotated

from .. import flags
from ..flags import Text, argument, flag, switch


def tournament(
    entrants: Annotated[list[str], argument("SIDE[*COUNT]...", 'The field, as strong "club*15".')],
    rounds: Annotated[str, flag("--rounds", "N", "In a night (default 8).")] = "8",
    nights: Annotated[Text, flag("-n --nights", "NIGHTS", "How many (default 20k).")] = None,
    duplicate: Annotated[bool, switch("--duplicate", "Deal every table the same cards.")] = False,
    table: flags.AllFour = None,
    bidder: flags.SidesBidder = None,
    player: flags.SidesPlayer = None,
    plot: flags.Plot = None,
    out: flags.Out = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Play a progressive night many times, to see how often the best player wins it."""
    given = dict(locals())
    from ...questions.tournament import question
    from ..answering import answer

    del given["entrants"]
    answer(question.tournament, given, *entrants)

"""`euchre-sim compare`."""

from typing import Annotated

from .. import flags
from ..flags import Text, argument, flag


def compare(
    first: Annotated[str, argument("RULES", "The first rules, such as stick.")],
    second: Annotated[str, argument("RULES", "The second, such as redeal.")],
    hands: flags.Hands = None,
    games: flags.Games = None,
    table: flags.AllFour = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    by: flags.By = None,
    where: flags.Where = None,
    measure: flags.Measure = None,
    give: flags.Give = None,
    up: flags.UpOrRank = None,
    plot: flags.Plot = None,
    rules: Annotated[Text, flag("--rules", "RULES", "House rules common to both.")] = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Play the same deals under two sets of house rules."""
    given = dict(locals())
    from ...questions.compare import question
    from ..answering import answer

    answer(question.compare, given)

"""`euchre-sim equity`."""

from .. import flags


def equity(
    hands: flags.Hands = None,
    table: flags.AllFour = None,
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
    """Work out the chance of winning the game from each score."""
    given = dict(locals())
    from ...questions.equity import question
    from ..answering import answer

    answer(question.equity, given)

"""`euchre-sim simulate`."""

from typing import Annotated

from .. import flags
from ..flags import Text, flag


def simulate(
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
    out: Annotated[
        Text, flag("--out", "PATH", "A row for each hand: FILE.csv or DIR.parquet.")
    ] = None,
    resume: Annotated[
        bool, flags.switch("--resume", "Go on with the dataset in --out, or start it.")
    ] = False,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Play many hands and count euchres, marches and loners."""
    given = dict(locals())
    from ...questions.simulate import question
    from ..answering import answer

    answer(question.simulate, given)

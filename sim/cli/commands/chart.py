"""`euchre-sim chart`."""

from typing import Annotated, Any

from .. import flags
from ..flags import Text, flag


def chart(
    seat: Annotated[
        Text, flag("--seat", "SEAT", "1 bids first and 4 deals. Without it: every turn, in brief.")
    ] = None,
    up: Annotated[Text, flag("--up", "RANK", "The upcard's rank, with --seat.")] = None,
    round: Annotated[str, flag("--round", "2", "Chart round two.")] = "1",
    suit: Annotated[
        Text, flag("--suit", "SUIT", "In round two: next (default), green or nt.")
    ] = None,
    score: flags.Score = None,
    hands_left: flags.HandsLeft = None,
    deals: Annotated[
        Text,
        flag("-n --deals", "DEALS", "About how many, in all (default 1M, or 6M with no seat)."),
    ] = None,
    sheet: Annotated[Text, flag("--sheet", "FILE.pdf", "Save one page to print.")] = None,
    table: flags.Others = None,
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
    """Chart whether to pass, call or go alone with every kind of hand."""
    given = dict(locals())
    from ...questions.chart import question
    from ...records.output import PLOT_SUFFIXES, check_output
    from ..answering import answer

    del given["sheet"]
    if sheet is not None:
        check_output(sheet, PLOT_SUFFIXES)

    def save_sheet(result: Any) -> None:
        if sheet is not None:
            from ...display.figures import save_figure

            save_figure(result.sheet(), sheet)

    answer(question.chart, given, save_more=save_sheet)

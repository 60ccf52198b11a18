"""Making the page, and then judging it."""

from ....policies.lineup import Lineup
from ....run.chunks import Runner
from .following import loss_of, page_bidder
from .marks import column_from
from .result import BiddingPage
from .sampling import page_occasions, sums_at

PAGE_DEALS = 6_000_000
_MADE_FOR_EACH_JUDGED = 4


def bidding_page(lineup: Lineup, seed: int, deals: int, runner: Runner) -> BiddingPage:
    occasions = page_occasions(lineup.rules)
    each = -(-deals // len(occasions))
    columns = [column_from(turn, *sums_at(turn, lineup, seed, each, runner)) for turn in occasions]
    bidder, judged = page_bidder(columns, lineup.rules), max(deals // _MADE_FOR_EACH_JUDGED, 2)
    return BiddingPage(lineup, seed, columns, bidder, loss_of(bidder, lineup, seed, judged, runner))

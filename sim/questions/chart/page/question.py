"""Making the page, and then judging it."""

from ....model.rules import Rules
from ....policies.table import Table
from ....run.chunks import Runner
from .following import loss_of, page_bidder
from .marks import column_from
from .result import BiddingPage
from .sampling import page_decisions, sums_at

PAGE_DEALS = 6_000_000
_MADE_FOR_EACH_JUDGED = 4


def bidding_page(table: Table, rules: Rules, seed: int, deals: int, runner: Runner) -> BiddingPage:
    decisions, columns = page_decisions(rules), []
    for turn in decisions:
        lineup, each = table.lineup(rules, turn.position.seat), -(-deals // len(decisions))
        columns.append(column_from(turn, *sums_at(turn, lineup, seed, each, runner)))
    bidder, judged = page_bidder(columns, rules), max(deals // _MADE_FOR_EACH_JUDGED, 2)
    rivals = table.in_full(rules) if table.players else table.in_full(rules).as_read()
    loss = loss_of(bidder, rivals, seed, judged, runner)
    return BiddingPage(table.lineup(rules, 1), seed, columns, bidder, loss, rivals)

"""A bidder that does just what the page says, and what that costs."""

from collections.abc import Sequence

import numpy as np

from ....engine.game.cardsets import COLUMN
from ....engine.game.laws import PASS, candidates, needs_the_suit
from ....engine.game.order import DEALER, TURNS
from ....model.cards import RANKS
from ....model.rules import Rules
from ....policies.bidding.table import HAND_COUNT, bid_table_bidder, every_hand
from ....policies.lineup import Lineup
from ....policies.policy import Bidder
from ....results.estimate import Estimate
from ....results.tally import Size, tally
from ....run.chunks import Runner
from ...match.pairings import lead_terms
from .holdings import HOLDING_ROWS, sight_of
from .marks import Column


def page_bidder(columns: Sequence[Column], rules: Rules) -> Bidder:
    by_turn = {
        (len(column.decision.position.bids), candidate): column
        for column in columns
        for candidate in column.decision.candidates
    }
    entries = np.zeros((TURNS, len(RANKS), HAND_COUNT), np.uint8)
    for turn, entry in enumerate(entries):
        highest = np.full(entry.shape, len(HOLDING_ROWS))
        for candidate in candidates(turn):
            sight = sight_of(candidate, turn == DEALER)
            answers = by_turn[turn, candidate].answers(*sight)
            chosen = (answers != PASS) & (sight.row < highest)
            if needs_the_suit(turn, rules.must_hold_trump, rules.stick_the_dealer):
                chosen &= every_hand() & COLUMN << candidate != 0
            entry[chosen], highest[chosen] = 4 * candidate + answers[chosen], sight.row[chosen]
    return bid_table_bidder("page", entries, rules)


def loss_of(page: Bidder, lineup: Lineup, seed: int, deals: int, runner: Runner) -> Estimate:
    """The points a hand that a team gives up by it, with every deal played from both sides."""
    first, second, third, fourth = lineup.bidders
    seatings = ([first, page, third, page], [page, second, page, fourth])
    lineups = [Lineup(lineup.rules, bidders, lineup.players) for bidders in seatings]
    run = tally(lineups, Size(deals, "hands"), seed, runner)
    if run.interrupted:
        runner.halt()
    return run.total.moments.estimate(lead_terms(0))

"""A bidder that does just what the page says, and what that costs."""

from collections.abc import Sequence

import numpy as np

from ....engine.game.cardsets import COLUMN, JOKER_RANK
from ....engine.game.laws import PASS, candidates, needs_the_suit
from ....engine.game.order import DEALER
from ....model.rules import Rules, has_joker
from ....policies.bidding.table import bid_table_bidder, every_hand, table_shape
from ....policies.lineup import Lineup
from ....policies.policy import Bidder
from ....results.estimate import Estimate
from ....results.tally import Size, tally
from ....run.chunks import Runner
from ...match.pairings import lead_terms
from .holdings import sight_of
from .marks import Column


def page_bidder(columns: Sequence[Column], rules: Rules) -> Bidder:
    by_turn = {
        (len(column.decision.position.bids), candidate): column
        for column in columns
        for candidate in column.decision.candidates
        if not column.is_blind
    }
    entries, joker = np.zeros(table_shape(rules), np.uint8), has_joker(rules)
    for turn, entry in enumerate(entries):
        highest = np.full(entry.shape, len(columns[0].holdings.rows))
        for candidate in candidates(turn):
            sight = sight_of(candidate, turn == DEALER, joker)
            answers = by_turn[turn, candidate].answers(*sight)
            chosen = (answers != PASS) & (sight.row < highest)
            if needs_the_suit(turn, rules.must_hold_trump, rules.stick_the_dealer):
                chosen &= every_hand(joker) & COLUMN << candidate != 0
            entry[chosen], highest[chosen] = 4 * candidate + answers[chosen], sight.row[chosen]
    for column in (column for column in columns if column.is_blind):
        entries[DEALER, JOKER_RANK] = column.answers(*sight_of(0, True, joker))[JOKER_RANK]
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

"""Some moves played out card by card on the same layouts, and what that says of why one is best."""

from collections.abc import Mapping
from typing import NamedTuple

from ...compiling.structs import Array
from ...model.bids import Bid
from ...model.order import Move
from ...model.position import Position
from ...results.estimate import Estimate
from .facts import facts_about
from .packing import Played
from .reasons.playouts import Playouts
from .reasons.reason import Contest, Reason, reason_for, toss_up
from .sizes import NOTHING_IN_IT, size_of
from .why import Why, facts_that_tell


class Watched(NamedTuple):
    position: Position
    hands: Array  # by seat and layout
    played: Mapping[Move, Played]
    values: Array  # by ending

    def _leads(self, best: Move, other: Move) -> Array:
        first, second = (self.values[self.played[move].endings] for move in (best, other))
        return first.astype(float) - second

    def why(self, best: Move, other: Move) -> list[Why]:
        calls = (move.suit for move in (best, other) if isinstance(move, Bid))
        trump = next((suit for suit in calls if suit is not None), self.position.suit_in_view)
        facts = facts_about(self.position, self.hands, trump)
        return facts_that_tell(facts, self._leads(best, other))

    def reason(self, contest: Contest, lead: Estimate, measure: str) -> Reason:
        if size_of(lead, measure) == NOTHING_IN_IT:
            return toss_up(contest.other)
        moves = contest.best, contest.other
        plays = [Playouts(self.position, self.played[move]) for move in moves]
        return reason_for(contest, plays, self._leads(*moves), lead.mean)

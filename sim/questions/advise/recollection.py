"""Layouts for a position with forgotten cards.

Those that fit the moves before the first such card are proposed, played through the later moves,
and kept in proportion to their weight. So the draws are still independent.
"""

import dataclasses
import functools
import operator
from collections.abc import Iterator

import numpy as np

from ...compiling.structs import Array
from ...engine.game.cardsets import as_dealt, flagged_suits, suit_of
from ...engine.game.order import PLAY, STEPS, TRICKS
from ...engine.search.forgotten import recall
from ...engine.search.layouts import LAYOUT_WIDTH
from ...engine.search.seen import Seen
from ...engine.search.subsets import spreader
from ...model.cards import bits
from ...model.position import Position
from ...model.seats import DEALER_SEAT, SEATS
from ...policies.lineup import Lineup
from .beliefs import Beliefs
from .packing import pack, step_of

_PILOT, _BATCH = 1 << 15, 1 << 16
_PILOT_SEED = 0
_LEAST_FITS = 16  # in the pilot, counting its heaviest layout as 1
_TRY_BITS = 22  # a layout's tries are numbered from its own number times two to this


def before_forgetting(position: Position) -> Position:
    first = min(position.forgotten, default=len(position.played))
    return dataclasses.replace(position, played=position.played[:first])


def _limits(position: Position, seat: int, maybes: list[int]) -> Iterator[tuple[int, int, int]]:
    """Sets of cards, and how few and how many of each the seat's unseen cards can have."""
    for suit in (flagged_suits(1 << flag, position.play.contract.no_trump) for flag in range(4)):
        most = sum(bool(cards & suit) for cards in maybes)
        least = sum(not cards & ~suit for cards in maybes)
        yield suit, least, most if suit & position.play.voids[seat] else TRICKS
    yield from ((cards, 1, TRICKS) for cards in maybes)


def with_later_cards(seen: Seen, position: Position) -> Seen:
    """What was seen before the first forgotten card, and what is certain from the rest."""
    if not position.forgotten:
        return seen
    play, limits = position.play, []
    trump, up = play.contract.trump, position.up.bit
    for seat in (seat for seat in SEATS if seat != position.seat):
        maybes = [cards for at, cards in position.forgotten.items() if play.moves[at][0] == seat]
        seen.played[seat - 1] = bits(play.played_by(seat))
        seen.held[seat - 1] = seen.played[seat - 1] & ~up
        recalled = suit_of(functools.reduce(operator.or_, maybes, 0))
        seen.barred[seat - 1] = as_dealt(play.voids[seat] & ~recalled, trump)
        sixth = seat == DEALER_SEAT and play.contract.picked_up
        for cards, least, most in _limits(position, seat, maybes):
            dealt = as_dealt(cards, trump)
            limits.append((seat - 1, dealt, least - bool(sixth and dealt & up), most + sixth))
    unseen = bits(position.unseen)
    return seen._replace(
        unseen=unseen, spreader=spreader(unseen), limits=np.array(limits, np.int64)
    )


@dataclasses.dataclass(frozen=True)
class Recollection:
    lineup: Lineup
    positions: Array  # before the first forgotten card, and now
    readers: Array
    bound: float = 1.0  # the greatest weight in the pilot
    fits: float = 0.0
    skims: bool = False  # too few layouts fit the later cards, so only their voids are read

    @classmethod
    def of(cls, position: Position, lineup: Lineup, belief: Beliefs, read: bool) -> "Recollection":
        readers = np.full(STEPS, -1, np.int64)
        for place, (seat, _) in enumerate(position.play.moves):
            readers[step_of(position, place)] = seat - 1 if read and seat != position.seat else -1
        untried = cls(lineup, pack([before_forgetting(position), position]), readers)
        weights = untried._weighed(belief, _PILOT_SEED, -1 - np.arange(_PILOT))[1]
        bound = weights.max() or 1.0
        return dataclasses.replace(untried, bound=bound, fits=weights.sum() / bound)

    @property
    def is_sound(self) -> bool:
        return self.fits >= _LEAST_FITS

    def _weighed(self, belief: Beliefs, seed: int, numbers: Array) -> tuple[Array, Array, Array]:
        before, now = self.positions
        layouts = np.zeros((len(numbers), LAYOUT_WIDTH + np.count_nonzero(now.maybe)), np.int32)
        weights, marks = np.empty(len(numbers)), np.empty(len(numbers))
        belief.fill(seed, numbers, layouts)
        with self.lineup.block(seed, [PLAY] * bool(self.readers.max() >= 0)) as block:
            recall(block, before, now, self.readers, numbers, layouts, weights, marks)
        return layouts, weights, marks

    def draw(self, belief: Beliefs, seed: int, numbers: Array) -> Array:
        """Each number gets the first of its own tries that is kept, however they are batched."""
        found = np.empty(
            (len(numbers), LAYOUT_WIDTH + np.count_nonzero(self.positions[1].maybe)), np.int32
        )
        waiting, tried = np.arange(len(numbers)), 0
        while len(waiting):
            tries = max(1, min(round(_PILOT / self.fits / 2), _BATCH // len(waiting)))
            counted = (numbers[waiting, None] << _TRY_BITS) + np.arange(tried, tried + tries)
            layouts, weights, marks = self._weighed(belief, seed, counted.ravel())
            kept = (marks * self.bound < weights).reshape(-1, tries)
            done = kept.any(axis=1)
            found[waiting[done]] = layouts[np.flatnonzero(done) * tries + kept.argmax(axis=1)[done]]
            waiting, tried = waiting[~done], tried + tries
        return found

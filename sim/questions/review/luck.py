"""What the cards of a deal were worth: the same four hands, bid and played many times over."""

import itertools

import numpy as np

from ...compiling.structs import Array
from ...engine.game.endings import CELLS_PER_ENDING
from ...engine.game.laws import ALONE
from ...engine.game.order import NOBODY
from ...engine.search.layouts import LAYOUT_WIDTH
from ...model.cards import bits, cards_in
from ...model.claims import Opening
from ...model.parse.numbers import fresh_seed
from ...model.position import Position
from ...model.rules import pack_under
from ...model.seats import DEALER_SEAT, SEATS
from ...model.story import Story
from ...policies.lineup import Lineup
from ...results.measures import measure
from ...results.tally import hand_cells
from ..advise.packing import endings_of, pack, played_on

PLAYOUTS, _GUESSES, _FEWEST_GUESSES = 1024, 4096, 16
_HANDS_FOR_THE_AVERAGE = 250_000


def dealers_average(lineup: Lineup) -> float:
    """The dealing team's net points, over all deals."""
    endings = hand_cells(lineup, 0, 0, _HANDS_FOR_THE_AVERAGE) // CELLS_PER_ENDING
    return float(measure("dealer_points", lineup.rules)[endings].mean())


def _seen_dealt(story: Story, seat: int) -> int:
    if hand := story.first_hands[seat - 1]:
        return bits(hand)
    if story.contract is None or seat == story.opening.under:
        return 0
    (given, returned), maker = story.exchange, story.contract.maker
    down = {DEALER_SEAT: [story.discard]}.get(seat, []) + [returned] * (seat == maker)
    shown = {*story.play.played_by(seat), *down} - {story.up, given}
    return bits(filter(None, [*shown, *[given] * (seat == story.contract.partner)]))


def _guesses(story: Story, seed: int) -> Array:
    """The cards that the record leaves unknown, dealt at random."""
    seen = [_seen_dealt(story, seat) for seat in SEATS]
    ends = [*itertools.accumulate((max(5 - hand.bit_count(), 0) for hand in seen), initial=0)]
    unseen = [card.bit for card in cards_in(pack_under(story.rules) & ~sum(seen) & ~story.up.bit)]
    count = _GUESSES if ends[-1] else 1
    shuffled = np.random.default_rng(seed).permuted(np.tile(unseen, (count, 1)), axis=1)
    layouts = np.zeros((count, LAYOUT_WIDTH), np.int32)
    for seat, hand in enumerate(seen):
        layouts[:, seat] = hand + shuffled[:, ends[seat] : ends[seat + 1]].sum(axis=1)
    return layouts


def _bid_alike(story: Story, start: Array, layouts: Array, lineup: Lineup, seed: int) -> Array:
    """Those in which the table bids as it did, as a hand that passed is weaker than most."""
    (played,), contract = (
        played_on(start, layouts, np.arange(len(layouts)), lineup, seed),
        story.contract,
    )
    fits = played.call == (contract.turn if contract else NOBODY)
    if contract:
        fits &= (played.trump == contract.trump) & ((played.bid == ALONE) == contract.alone)
    return layouts[fits] if fits.sum() >= _FEWEST_GUESSES else layouts


def dealers_worth(story: Story, lineup: Lineup, seed: int) -> float:
    """The dealing team's net points with these cards, on average."""
    start = pack([Position((), story.up, DEALER_SEAT, story.rules, opening=Opening(0))])
    layouts = _guesses(story, seed)
    if len(layouts) > 1 and (story.contract or story.has_bids and story.seat is None):
        layouts = _bid_alike(story, start, layouts, lineup, fresh_seed(seed))
    numbers = np.arange(PLAYOUTS)
    (endings,) = endings_of(start, layouts[numbers % len(layouts)], numbers, lineup, seed)
    return float(measure("dealer_points", story.rules)[endings].mean())

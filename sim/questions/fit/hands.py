"""Every hand that each seat of a recorded deal might have held."""

import dataclasses
import functools
import hashlib
import itertools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from ...model.cards import bits, cards_in
from ...model.claims import Exchange
from ...model.rules import pack_under
from ...model.seats import DEALER_SEAT
from ...model.story import Story
from ...policies.policy import PRESETS

CLUB_DEALS = "club-deals.txt"
_MOST_HANDS = 200  # for one seat: more are sampled


class RecordedDeal(NamedTuple):
    story: Story
    stakes: int
    sitters: tuple[str | None, ...] = ("",) * 4  # by seat; None where a program made any move


def deal_mark(deal: RecordedDeal) -> str:
    """It tells one deal from another, and nothing of either."""
    moves = [deal.story.up, *deal.story.bids, *deal.story.played]
    return hashlib.sha256(" ".join(map(str, moves)).encode()).hexdigest()[:10]


@functools.cache
def club_deals() -> frozenset[str]:
    """The marks of those that `club` was made from, on which it has an unfair lead."""
    return frozenset((PRESETS / CLUB_DEALS).read_text(encoding="utf-8").split())


class Guess(NamedTuple):
    """One hand for one seat. The discard is under trump, and none unless the seat made one."""

    story: Story
    seat: int
    dealt: int
    discard: int
    stakes: int


def _hands(story: Story, seat: int, luck: random.Random) -> list[int]:
    if story.hands[seat - 1]:
        return [bits(story.hands[seat - 1])]
    discard = [story.discard] if story.discard else []
    held = bits(story.play.played_by(seat) if story.contract else [])
    held = (held | bits(discard * (seat == DEALER_SEAT))) & ~story.up.bit
    placed = bits([story.up, *discard, *story.played, *itertools.chain(*story.hands)])
    pool, missing = (
        [c.bit for c in cards_in(pack_under(story.rules) & ~placed)],
        5 - held.bit_count(),
    )
    if math.comb(len(pool), missing) <= _MOST_HANDS:
        return [held + sum(rest) for rest in itertools.combinations(pool, missing)]
    return [held + sum(luck.sample(pool, missing)) for _ in range(_MOST_HANDS)]


def guesses_for(deal: RecordedDeal, seat: int, luck: random.Random) -> Iterator[Guess]:
    """Dropping the hands that are not wholly known would drop most pick-ups and many passes."""
    story, contract = deal.story, deal.story.contract
    passes = contract and story.exchanged and seat in (contract.maker, contract.partner)
    if passes and not (story.hands[seat - 1] and all(story.exchange)):  # only its bids can be read
        story = dataclasses.replace(story, played=(), discard=None, discarded=False)
        story = dataclasses.replace(story, exchange=Exchange(), exchanged=0)
    for dealt in _hands(story, seat, luck):
        if contract is None or seat != DEALER_SEAT or not story.discarded:
            yield Guess(story, seat, dealt, 0, deal.stakes)
            continue
        kept = cards_in((dealt | story.up.bit) & ~bits((*story.played, *story.exchange.cards)))
        for card in [story.discard] if story.discard else kept:
            yield Guess(story, seat, dealt, contract.bits([card]), deal.stakes)

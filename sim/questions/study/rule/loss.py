"""What a rule loses against the best choice for each hand, on deals that it was not found on.

Each of a sample of views is played many times with every move. The move that did best is flattered
by its luck, while one that is picked on half of the deals and scored on the rest is sometimes not
the best. The truth lies between the two, and the interval covers both.
"""

import dataclasses
import functools
import math

import numpy as np

from ....compiling.structs import Array
from ....engine.classes.moments import CANDIDATE_SHIFT, HELD, UP_SHIFT
from ....engine.game.auction import candidate_trump
from ....engine.game.cardsets import as_dealt
from ....model.bids import Bid
from ....model.cards import UPCARDS, cards_in
from ....model.claims import Exchange
from ....model.position import Position
from ....policies.view import PlayView
from ....results.estimate import Z_95, Estimate, mean_of, normal
from ...advise.packing import endings_of, pack_after
from ...advise.reading import layouts_for
from ..census import Census, Roll
from ..decision import Decision
from ..drawing import HandClass
from ..survey import Survey
from .deals import Sample, every_move, slots_at

_PURPOSE = 4
_HALF_AT_A_BID, _HALF_AT_A_CARD = 256, 512  # deals for each view


def _position(decision: Decision, holding: int, view: PlayView) -> Position:
    position, up = decision.position, UPCARDS[holding >> UP_SHIFT & 31]
    trump = candidate_trump(1 << up.place, holding >> CANDIDATE_SHIFT)
    turns = [
        (n, (view.leader(n) + step - 1) % 4 + 1)
        for n in range(1, decision.trick + 1)
        for step in range(4)
    ]
    played = [card for turn in turns for card in cards_in(as_dealt(view.card_at(*turn), trump))]
    given = next(iter(cards_in(as_dealt(view.given, trump))), None)
    # Of a dealer's two cards, only partner's must have been the second.
    gone = sorted(cards_in(as_dealt(view.discard, trump)), key=lambda card: card == given)
    discard = gone.pop(0) if position.picks_up and gone else None
    return dataclasses.replace(
        position,
        hand=cards_in(holding & HELD),
        up=up,
        bids=(*position.bids[:-1], Bid(trump, position.bids[-1].alone)),
        discard=discard,
        exchange=Exchange(given, *gone),
        played=tuple(played),
    )


def _by_reading(survey: Survey, sample: Sample, values: Array) -> Array:
    """Where cards have been played, the hidden ones are drawn as `advise` draws them."""
    decision, lineup, seed = survey.hands.decision, survey.lineup, survey.seed_for(_PURPOSE)
    holdings, fields, slots = sample.holdings, sample.fields, slots_at(survey.hands)
    deals = 2 * _HALF_AT_A_CARD

    def halves(place: int) -> Array:
        position = _position(
            decision, int(holdings[place]), PlayView._make(fields[:, place].tolist())
        )
        if len(cards := position.moves()[::-1]) == 1:
            return np.zeros((slots, 2))
        layouts, numbers = layouts_for(position, lineup, deals), place * deals + np.arange(deals)
        drawn = layouts.draw(seed, place * deals, deals)
        endings = endings_of(pack_after(position, cards), drawn, numbers, layouts.lineup, seed)
        means = values[endings].reshape(len(cards), 2, -1).mean(axis=2)
        return means[np.minimum(np.arange(slots), len(cards) - 1)]

    def some(first: int, count: int) -> list[Array]:
        return [*map(halves, range(first, first + count))]

    found: list[Array] = []
    survey.runner.whole(some, list.__iadd__, found, range(len(holdings)), "hands", 64)
    return np.array(found)


def _by_dealing(survey: Survey, sample: Sample, values: Array) -> Array:
    hands, (worths, outcomes) = (
        HandClass(survey.hands.decision),
        np.unique(values, return_inverse=True),
    )
    twice, half = (
        sample.holdings.repeat(2),
        _HALF_AT_A_CARD if hands.decision.position.contract else _HALF_AT_A_BID,
    )
    roll = Roll(twice[:, None], np.ones(len(twice), int), np.arange(len(twice)))
    census, moves = (
        Census(survey, hands, _PURPOSE, outcomes, worths),
        functools.partial(every_move, hands),
    )
    run = census.take(roll, half, slots_at(hands), moves, survey.runner)
    if run.interrupted:
        survey.runner.halt()
    return (run.total.outcomes @ worths / half).reshape(-1, 2, slots_at(hands)).transpose(0, 2, 1)


def move_worths(survey: Survey, sample: Sample, values: Array) -> Array:
    """By view, slot, and half of the deals. `values` are by ending."""
    return (_by_dealing if survey.hands.decision.sees_no_card else _by_reading)(
        survey, sample, values
    )


def worth_of(worths: Array, slots: Array) -> Array:
    return np.asarray(worths[np.arange(len(worths)), slots].mean(axis=1))


def loss_of(worths: Array, slots: Array) -> Estimate:
    """Of making these moves."""
    flattered = worths.mean(axis=2).max(axis=1)
    picked = np.take_along_axis(worths[:, :, ::-1], worths.argmax(axis=1)[:, None], 1).mean(
        axis=(1, 2)
    )
    loss = mean_of((flattered + picked) / 2 - worth_of(worths, slots))
    return normal(
        loss.mean, math.hypot(loss.stderr, (flattered - picked).mean() / 2 / Z_95), loss.n
    )

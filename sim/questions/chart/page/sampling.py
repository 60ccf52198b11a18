"""What a pass, a call and a loner bring in, at each turn, with each sight of a hand."""

import math
import operator

import numpy as np

from ....compiling.structs import Array
from ....engine.classes.moments import CANDIDATE_SHIFT, HELD, UP_SHIFT, draw_holdings
from ....engine.game.order import DEALER
from ....model.rules import Rules, has_joker
from ....model.seats import DEALER_SEAT, SEATS
from ....policies.bidding.table import hand_numbers
from ....policies.lineup import Lineup
from ....run.chunks import Runner
from ...advise.options import net_points
from ...study.decision import BID_CHOICES, Decision, read_decision
from ...study.drawing import HandClass, every_holding
from .holdings import holdings_with, sight_of

_PILOT, _LARGEST_CHUNK, _MOST_TRIES_PER_DEAL = 20_000, 1 << 16, 100
_EVENNESS = 0.7
_FIRST_DEAL = 1 << 60  # far from the deals on which the page is then judged


def page_decisions(rules: Rules) -> list[Decision]:
    ways = ((1, None), (2, "next"), (2, "green"))
    turns = [read_decision(rules, seat, None, *way) for way in ways for seat in SEATS]
    return turns + ([read_decision(rules, DEALER_SEAT, "B")] if rules.joker == "blind" else [])


def _shape(decision: Decision) -> tuple[int, int, int]:
    return holdings_with(has_joker(decision.position.rules)).sights


def _sights(decision: Decision, holdings: Array) -> Array:
    ranks, hands = (holdings >> UP_SHIFT & 31) // 4, hand_numbers(holdings & HELD)
    places, joker = np.zeros(len(holdings), np.int64), has_joker(decision.position.rules)
    for candidate in decision.candidates:
        own = holdings >> CANDIDATE_SHIFT == candidate
        sight = sight_of(candidate, len(decision.position.bids) == DEALER, joker)
        parts = [part[ranks[own], hands[own]] for part in sight]
        places[own] = np.ravel_multi_index(parts, _shape(decision))
    return places


def _pool(decision: Decision) -> tuple[Array, Array]:
    """Rare trump holdings are drawn more often than they are dealt. Also how much more, by row."""
    holdings = every_holding(decision)
    rows = np.unravel_index(_sights(decision, holdings), _shape(decision))[0]
    sizes = np.bincount(rows, minlength=_shape(decision)[0])
    copies = np.rint((sizes.max() / np.maximum(sizes, 1)) ** _EVENNESS).astype(np.int64)
    pool = np.repeat(holdings, copies[rows])
    pool.flags.writeable = False  # so that a cluster is sent it once
    return pool, copies


def sums_at(
    decision: Decision, lineup: Lineup, seed: int, deals: int, runner: Runner
) -> tuple[Array, Array]:
    """By sight, as hands are dealt: how many reach the turn, and the points of each choice.

    Also the deals played with each row.
    """
    hands, (pool, copies) = HandClass(decision), _pool(decision)
    points = net_points(decision.position)
    rows, shape = [1 + BID_CHOICES.index(name) for name in decision.bids], _shape(decision)
    empty = np.zeros((4, *shape))

    def play(first: int, count: int) -> Array:
        numbers, sums = _FIRST_DEAL + np.arange(first, first + count), empty.copy()
        with lineup.block(seed) as block:
            holdings = draw_holdings(pool, seed, numbers)
            counted = hands.tried(block, holdings, numbers)[1]
            holdings, numbers = holdings[counted], numbers[counted]
            endings = hands.endings(block, holdings, numbers, hands.moves(holdings, None), None)
        places = _sights(decision, holdings)
        for row, weights in zip([0, *rows], [None, *points[endings]], strict=True):
            sums[row].flat = np.bincount(places, weights, math.prod(shape))
        return sums

    reached = runner.call(lambda: play(0, _PILOT))[0].sum() / _PILOT
    tries = range(math.ceil(deals / max(reached, 1 / _MOST_TRIES_PER_DEAL)))
    run = runner.fold(play, operator.add, empty, tries, "deals", _LARGEST_CHUNK, merge=operator.add)
    if run.interrupted:
        runner.halt()
    return run.total / copies[:, None, None], run.total[0].sum(axis=(1, 2))

"""Valuing every kind of hand at one turn."""

import math
import operator

import numpy as np

from ...compiling.structs import Array
from ...engine.game.auction import candidate_trump
from ...engine.game.order import BID
from ...engine.search.other_hands import deal_around
from ...model.bids import Bid
from ...model.errors import EuchreError
from ...model.position import Position
from ...policies.bidding.table import hand_numbers
from ...policies.table import Table
from ...results.prospects import Prospects
from ...results.result import finished
from ...results.tally import DEFAULT_HANDS
from ...run.chunks import Folded, Runner
from ..advise.options import net_points
from ..advise.packing import endings_of, pack, pack_after
from ..study.decision import SUIT_CANDIDATES, read_decision
from ..study.drawing import HandClass, holdings_of
from .cells import ChartTurn, cells_from, hands_by_kind
from .result import Chart
from .splits import FEATURES, features_by_hand

_PILOT, _LARGEST_CHUNK = 200_000, 1 << 18
# A turn that the bidding seldom reaches gets fewer deals than were asked for.
_MOST_TRIES_PER_DEAL, _MOST_DEFAULT_TRIES = 1000, 200_000_000


def chart_at(
    position: Position, colour: str, deals: int | None, seated: Table, seed: int, runner: Runner
) -> Chart:
    """`position` has no hand, and `deals` is None for the usual number."""
    upcard, asker, house, turn = position.up, position.seat, position.rules, len(position.bids)
    lineup, candidate, stage = (
        seated.lineup(house, asker),
        SUIT_CANDIDATES[colour][0],
        position.order.round,
    )
    trump, scored, left = (
        candidate_trump(upcard.bit, candidate),
        position.score,
        position.hands_left,
    )
    moves, wanted = [Bid(), Bid(trump), Bid(trump, alone=True)], deals or DEFAULT_HANDS
    (before,), after = pack([position]), pack_after(position, moves)
    kinds = hands_by_kind(upcard, trump, turn, house)
    hands = np.array([hand for some in kinds.values() for hand in some])
    starts = np.cumsum([0, *map(len, kinds.values())])

    def reaching(first: int, count: int) -> tuple[Array, Array]:
        with lineup.block(seed, in_game=bool(before.stakes)) as block:
            block.score[:], block.stakes[:] = before.score[:, None], before.stakes
            return deal_around(block, hands, starts, upcard.bit, turn, first, count)

    def play(first: int, count: int) -> Array:
        layouts, numbers = reaching(first, count)
        outcomes = places.ravel()[endings_of(after, layouts, numbers, lineup, seed)]
        shape = (len(kinds), *[len(worths)] * len(moves))
        cells = np.ravel_multi_index((numbers % len(kinds), *outcomes), shape)
        parts = [cells, *(cells[has] for has in features[:, hand_numbers(layouts[:, asker - 1])])]
        counts = (np.bincount(part, minlength=math.prod(shape)) for part in parts)
        return np.stack([each.reshape(len(kinds), -1) for each in counts], axis=1)

    def seen() -> Array:
        decision = read_decision(house, asker, str(upcard), stage, colour if stage == 2 else None)
        decision = decision._replace(candidates=(candidate,))
        with lineup.block(seed, [BID]) as block:
            holdings = holdings_of(hands, upcard, candidate)
            fields = HandClass(decision).unplayed_views(block, holdings)
        return features_by_hand(hands, fields, colour == "nt")

    def result(run: Folded[Array]) -> Chart:
        cells = cells_from(kinds, run.total, worths)
        charted = ChartTurn(asker, stage, str(upcard)[0], colour, cells, scored, left)
        return Chart(lineup, seed, charted, int(run.total[:, 0].sum()), run.interrupted)

    reached = len(runner.call(lambda: reaching(0, _PILOT))[0]) / _PILOT
    if not reached:
        raise EuchreError(
            "These bidders almost never pass as far as this turn: give other bidders."
        )
    by_ending, features = net_points(position)[:, None], runner.call(seen)
    if scored:
        prospects = Prospects(lineup.led_by(asker - 1), runner)
        by_ending = prospects.chances(scored, left, wanted).after(position)
    worths, places = np.unique(by_ending, axis=0, return_inverse=True)
    most = _MOST_DEFAULT_TRIES if deals is None else _MOST_TRIES_PER_DEAL * wanted
    tries = range(min(math.ceil(wanted / reached), most))
    empty = np.zeros((len(kinds), 1 + len(FEATURES), len(worths) ** len(moves)), np.int64)
    run = runner.fold(
        play, operator.add, empty, tries, "deals", _LARGEST_CHUNK, so_far=result, merge=operator.add
    )
    return finished(result(run), runner)

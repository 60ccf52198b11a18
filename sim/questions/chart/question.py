"""The function behind `chart`."""

import math
import operator
from typing import Any, overload

import numpy as np

from ...compiling.structs import Array
from ...engine.game.auction import candidate_trump
from ...engine.game.order import BID
from ...engine.search.other_hands import deal_around
from ...model.bids import Bid, legal_bids, nobody_bids
from ...model.cards import UPCARDS
from ...model.errors import EuchreError
from ...model.parse.cards import read_rank
from ...model.parse.numbers import read_count, read_seat, read_seed
from ...model.parse.position import read_stakes
from ...model.parse.rules import RulesLike, read_rules
from ...model.position import Position
from ...model.rules import has_joker
from ...model.seats import seat_name
from ...policies.bidding.table import hand_numbers
from ...policies.parse import Policies
from ...policies.sides import TableLike
from ...policies.table import Table
from ...results.prospects import Prospects
from ...results.result import finished
from ...results.tally import DEFAULT_HANDS
from ...run.chunks import Folded, Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from ..advise.options import net_points
from ..advise.packing import endings_of, pack, pack_after
from ..study.decision import SUIT_CANDIDATES, read_colour, read_decision
from ..study.drawing import HandClass, holdings_of
from .cells import ChartTurn, cells_from, hands_by_kind
from .page.question import PAGE_DEALS, bidding_page
from .page.result import BiddingPage
from .result import Chart
from .splits import FEATURES, features_by_hand

_PILOT, _LARGEST_CHUNK = 200_000, 1 << 18
# A turn that the bidding seldom reaches gets fewer deals than were asked for.
_MOST_TRIES_PER_DEAL, _MOST_DEFAULT_TRIES = 1000, 200_000_000


@overload
def chart(seat: int | str, up: str, **keywords: Any) -> Chart: ...
@overload
def chart(**keywords: Any) -> BiddingPage: ...
def chart(  # type: ignore[misc]
    seat: int | str | None = None,
    up: str | None = None,
    *,
    round: int | str = 1,
    suit: str | None = None,
    score: str | tuple[int, int] | None = None,
    hands_left: int | str | None = None,
    deals: float | str | None = None,
    table: TableLike = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Chart | BiddingPage:
    """Value a pass, a call and a loner with every kind of hand, on about `deals` deals in all.

    `up` is the upcard's rank. In round two, `suit` is `next` (the default), `green` or `nt`. With a
    `score`, ours first, the values are chances of winning the game.

    `table` is who the three others are, as for `advise`.

    With no seat, the answer is one page for the whole of the bidding.
    """
    seated, house = Table.read(table, bidder, player), read_rules(rules)
    if seat is None:
        if any(each is not None for each in (up, suit, score, hands_left)) or str(round) != "1":
            raise EuchreError(
                "With no --seat the page covers every turn and upcard, by points: give --seat, or "
                "leave out --up, --round, --suit and --score."
            )
        wanted = read_count(PAGE_DEALS if deals is None else deals, "the number of deals")
        with Runner.open(threads, progress, stop, client) as runner:
            return bidding_page(seated, house, read_seed(seed), wanted, runner)
    if up is None:
        raise EuchreError("Give the upcard's rank, as --up J, or leave out --seat for one page.")
    asker = read_seat(seat)
    stage = read_count(round, "the round", 2)
    upcard = UPCARDS[4 * read_rank(up, has_joker(house))]
    wanted = read_count(DEFAULT_HANDS if deals is None else deals, "the number of deals")
    colour, turn = read_colour(suit, stage, house), 4 * (stage - 1) + asker - 1
    seed = read_seed(seed)
    lineup, candidate = seated.lineup(house, asker), SUIT_CANDIDATES[colour][0]
    trump = candidate_trump(upcard.bit, candidate)
    if nobody_bids(upcard, house):
        raise EuchreError(
            "With the joker up nobody bids, so there is no chart. The dealer's loner is on the "
            "page that comes with no --seat, and in study --seat 4 --up B."
        )
    moves = [Bid(), Bid(trump), Bid(trump, alone=True)]
    if not {*moves} <= {*legal_bids(turn, upcard, lineup.rules)}:
        raise EuchreError(
            f"Under {lineup.rules}, {seat_name(asker)} cannot both pass and call with partner in "
            f"round {stage}, so there is no chart. Use advise, or other --rules."
        )

    scored, left = read_stakes(score, hands_left, lineup.rules)
    position = Position(
        (), upcard, asker, lineup.rules, (Bid(),) * turn, score=scored, hands_left=left
    )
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
        decision = read_decision(house, asker, str(upcard), stage, suit)
        decision = decision._replace(candidates=(candidate,))
        with lineup.block(seed, [BID]) as block:
            holdings = holdings_of(hands, upcard, candidate)
            fields = HandClass(decision).unplayed_views(block, holdings)
        return features_by_hand(hands, fields, colour == "nt")

    def result(run: Folded[Array]) -> Chart:
        cells = cells_from(kinds, run.total, worths)
        charted = ChartTurn(asker, stage, str(upcard)[0], colour, cells, scored, left)
        return Chart(lineup, seed, charted, int(run.total[:, 0].sum()), run.interrupted)

    with Runner.open(threads, progress, stop, client) as runner:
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
            play,
            operator.add,
            empty,
            tries,
            "deals",
            _LARGEST_CHUNK,
            so_far=result,
            merge=operator.add,
        )
        return finished(result(run), runner)

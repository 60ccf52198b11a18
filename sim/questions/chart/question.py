"""The function behind `chart`."""

import functools
from typing import Any, overload

from ...engine.game.auction import candidate_trump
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
from ...policies.parse import Policies
from ...policies.sides import TableLike
from ...policies.table import Table
from ...results.result import finished
from ...results.tally import DEFAULT_HANDS
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from ..study.adjustments import adjustments_for, has_fitted_people
from ..study.decision import SUIT_CANDIDATES, read_colour
from .cells import groups_of
from .page.question import PAGE_DEALS, bidding_page
from .page.result import BiddingPage
from .result import Chart
from .sampling import chart_at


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
    trump = candidate_trump(upcard.bit, SUIT_CANDIDATES[colour][0])
    if nobody_bids(upcard, house):
        raise EuchreError(
            "With the joker up nobody bids, so there is no chart. The dealer's loner is on the "
            "page that comes with no --seat, and in study --seat 4 --up B."
        )
    moves = [Bid(), Bid(trump), Bid(trump, alone=True)]
    if not {*moves} <= {*legal_bids(turn, upcard, house)}:
        raise EuchreError(
            f"Under {house}, {seat_name(asker)} cannot both pass and call with partner in "
            f"round {stage}, so there is no chart. Use advise, or other --rules."
        )

    scored, left = read_stakes(score, hands_left, house)
    position = Position((), upcard, asker, house, (Bid(),) * turn, score=scored, hands_left=left)
    at = functools.partial(chart_at, position, colour, None if deals is None else wanted)
    with Runner.open(threads, progress, stop, client) as runner:
        found = at(seated, seed, runner)
        if has_fitted_people(seated):
            found.partial, quiet = True, runner.quiet()
            with runner.until_stopped():
                found.adjustments = adjustments_for(
                    seated,
                    seed,
                    groups_of(found.cells),
                    lambda table, seed: groups_of(at(table, seed, quiet).cells),
                )
                found.partial = False
        return finished(found, runner)

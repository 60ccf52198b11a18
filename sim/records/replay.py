"""A hand's row, as the positions that its four seats were in."""

from collections.abc import Iterator
from typing import Any

from ..model.bids import Bid
from ..model.cardplay import CardPlay
from ..model.cards import read_card, read_cards, read_hand, read_suit
from ..model.position import DEALER, Move, Position
from ..model.rules import Rules


def positions_in(row: Any, rules: Rules) -> Iterator[tuple[Position, Move]]:
    """Each turn in a row of `Simulation.rows()`, as its seat saw it, with the move made."""
    up = read_card(row.upcard, "upcard")
    hands = {seat: read_hand(getattr(row, f"seat{seat}"), up) for seat in (1, 2, 3, 4)}
    bids: tuple[Bid, ...] = (Bid(),) * 8
    if called := isinstance(row.trump, str):
        bids = (
            *bids[: 4 * (row.round - 1) + row.maker - 1],
            Bid(read_suit(row.trump), bool(row.alone)),
        )
    for turn, bid in enumerate(bids):
        yield Position(hands[turn % 4 + 1], up, turn % 4 + 1, rules, bids[:turn]), bid
    if not called:
        return
    position = Position(hands[DEALER], up, DEALER, rules, bids)
    discard = read_card(row.discard, "discard") if position.picks_up else None
    if discard:
        yield position, discard
    play, played = (
        CardPlay(position.play.contract, rules.loner_lead == "loner"),
        read_cards(row.plays),
    )
    for number, card in enumerate(played):
        seat, own = play.seat, discard if play.seat == DEALER else None
        yield Position(hands[seat], up, seat, rules, bids, own, played[:number]), card
        play.play(card)

"""A hand's row, as the positions that its four seats were in."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..engine.laws import beating
from ..model.bids import Bid
from ..model.cardplay import CardPlay
from ..model.cards import SUITS, read_card, read_cards, read_hand, read_suit, spelt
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


def _table_now(position: Position) -> dict[str, Any]:
    if (contract := position.contract) is None:
        return {}
    play, legal = position.play, position.play.playable(position.held)
    winners = beating(contract.bits(legal), play.led, play.best) if play.trick else 0
    return {
        "trump": SUITS[contract.trump],
        "maker": contract.maker,
        "alone": contract.alone,
        "trick": len(play.takers) + 1,
        "leading": position.question == "card" and not play.trick,
        "partner_winning": bool(play.trick) and abs(play.winner - position.seat) == 2,
        "legal": spelt(legal),
        "winners": spelt(contract.among(legal, winners)),
    }


def turn_rows(hands: Iterable[Any], rules: Rules) -> list[dict[str, Any]]:
    """A row for each real choice in these hands, under the names that `advise` reads."""
    blank = dict.fromkeys(("bids", "discard", "played", "trump", "legal", "winners"), "")
    blank_numbers = {"maker": 0, "trick": 0}
    blank_flags = dict.fromkeys(("alone", "leading", "partner_winning"), False)
    return [
        {"deal": row.hand, "question": position.question, "move": str(move)}
        | dict.fromkeys(("hand", "up", "seat"))
        | {"round": (len(position.bids) - (position.question != "bid")) // 4 + 1}
        | blank
        | blank_numbers
        | blank_flags
        | position.keywords()
        | {"held": spelt(position.held)}
        | _table_now(position)
        for row in hands
        for position, move in positions_in(row, rules)
        if len(position.moves()) > 1
    ]

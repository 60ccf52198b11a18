"""Building a position a tap at a time. Each legal next step comes with the keywords it leads to."""

import dataclasses
from typing import Any

from ..display.words import move_name
from ..model.bids import legal_bids
from ..model.cards import UNKNOWN, Card, sorted_for
from ..model.claims import DECLINE
from ..model.errors import EuchreError
from ..model.parse.position import (
    position_as_typed,
    possible_cards,
    read_position,
    with_cards_checked,
)
from ..model.parse.spreadsheets import COLUMNS
from ..model.position import Position
from ..model.rules import Rules
from ..model.seats import SEATS, seat_name

POSITION_KEYWORDS = COLUMNS[: COLUMNS.index("us")]


def _is_possible(position: Position) -> bool:
    try:
        with_cards_checked(position_as_typed(position.rules, **position.keywords()))
    except EuchreError:
        return False
    return True


def _step(label: str, position: Position) -> dict[str, Any]:
    return {"label": label, "keywords": position.keywords()}


def _auction(position: Position) -> list[dict[str, Any]]:
    """Each turn so far and the next, with all that might be said at it."""
    turns, due = [], position.question == "bid" and position.order.seat is not None
    start = dataclasses.replace(position, defences=(), discard=None, played=())
    for turn in range(len(position.bids) + due):
        seat, earlier = turn % 4 + 1, position.bids[:turn]
        hand = position.hand if seat == position.seat else ()
        bids = legal_bids(turn, position.up, position.rules, hand)
        speaker = dataclasses.replace(start, seat=seat)
        steps = [
            _step(move_name(bid, speaker, True), dataclasses.replace(start, bids=(*earlier, bid)))
            for bid in bids
        ]
        said = next(
            (bids.index(bid) for bid in position.bids[turn : turn + 1] if bid in bids), None
        )
        turns.append({"seat": seat, "round": turn // 4 + 1, "said": said, "steps": steps})
    return turns


def _claims(position: Position) -> list[dict[str, Any]]:
    """To go under needs the three cards that were taken, so that is typed."""
    keep = [DECLINE] * (position.question in ("misdeal", "swap", "defence"))
    steps = [_step(move_name(move, position, True), position.after(move)) for move in keep]
    if position.contract and not (position.played or position.discard or any(position.defences)):
        for defences in ((True,), (False, True)):
            lone = dataclasses.replace(position, defences=defences)
            if lone.contract and _is_possible(lone):
                who = seat_name(lone.contract.defender).capitalize()
                steps.append(_step(f"{who} defends alone", lone))
    return steps


def _cards(position: Position) -> list[dict[str, Any]]:
    if not position.contract or not position.asks_for_a_card or position.order.seat is None:
        return []
    cards = position.held if position.question == "discard" else possible_cards(position)
    cards = sorted_for(cards, position.contract.trump)
    if position.forgotten:
        cards = [card for card in cards if _is_possible(position.after(card))]
    if position.order.seat != position.seat and _is_possible(
        position.after(Card(UNKNOWN, UNKNOWN))
    ):
        cards.append(Card(UNKNOWN, UNKNOWN))
    return [_step(str(card), position.after(card)) for card in cards]


def next_steps(rules: Rules, given: dict[str, Any]) -> dict[str, Any]:
    given = {"hand": None, "up": None, "seat": None} | given
    position = with_cards_checked(position_as_typed(rules, **given))
    try:
        read_position(rules, **position.keywords())
        ready = True
    except EuchreError:
        ready = False
    moves = position.play.moves if position.contract else []
    size = position.contract.trick_size if position.contract else len(SEATS)
    earlier = {"played": position.played[:-1]} if position.played else {"discard": None}
    out = position.seat in position.order.out
    return {
        "keywords": position.keywords(),
        "ready": ready,
        "turn": None if out else position.order.seat,
        "question": position.question,
        "auction": _auction(position),
        "claims": _claims(position),
        "tricks": [
            [{"seat": seat, "card": str(card)} for seat, card in moves[start : start + size]]
            for start in range(0, len(moves), size)
        ],
        "cards": [] if out else _cards(position),
        "back": dataclasses.replace(position, **earlier).keywords()
        if position.played or position.discard
        else None,
    }

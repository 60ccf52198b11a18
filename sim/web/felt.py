"""A seat's view as the page draws it. It is made from the `SeatView` alone, so it hides as much."""

from collections.abc import Sequence
from typing import Any

from ..display.words import move_name
from ..engine.game.cardsets import NO_TRUMP
from ..model.bids import Bid
from ..model.cards import JACK, JOKER, SUITS, Card, trump_letter, trump_name
from ..model.claims import Claim
from ..model.errors import EuchreError
from ..model.order import Move, Order, Phase
from ..model.parse.moves import checked
from ..model.position import Position
from ..model.seats import SEATS
from ..table.seat_view import Event, SeatView
from ..table.telling import Narrator

_OPENING = (Phase.CLAIMING_MISDEAL, Phase.GOING_UNDER)
_FACE_DOWN = {Phase.DISCARDING: "discard", Phase.GIVING: "give", Phase.RETURNING: "return"}
_CLAIMED = {"pass": "Keep", "misdeal": "Misdeal", "under": "Under", "defend alone": "Defend alone"}


def said(move: Bid | Claim) -> str:
    if isinstance(move, Claim):
        return _CLAIMED[move.kind]
    return (
        "Pass" if move.suit is None else trump_name(move.suit).capitalize() + " alone" * move.alone
    )


def upcard_shown(up: Card) -> dict[str, str | None]:
    return {"up": str(up), "offers": SUITS[up.suit] if up == JOKER else None}


def choices_for(position: Position, moves: Sequence[Move]) -> list[dict[str, Any]]:
    """The moves that have a button. To go under, three cards are tapped."""
    shown = []
    for move in moves:
        if isinstance(move, Bid) or isinstance(move, Claim) and not move.cards:
            named = move.suit if isinstance(move, Bid) and position.order.round == 2 else None
            told = {"move": str(move), "label": move_name(move, position, True)}
            shown.append(told | {"suit": None if named is None else trump_letter(named)})
    return shown


def _event_shown(event: Event, after: Order, narrator: Narrator) -> dict[str, Any]:
    move, told = event.move, dict[str, Any](seat=event.seat, words=narrator.move(event))
    if isinstance(move, Bid | Claim):
        if contract := after.contract:
            told["call"] = {"trump": trump_letter(contract.trump), "maker": contract.maker}
            told["call"] |= {"out": sorted(contract.out), "taken": contract.picked_up}
        if isinstance(move, Claim):
            return told | {"kind": "claim", "said": said(move)}
        return told | {"kind": "bid", "said": said(move)}
    told["card"] = move and str(move)
    if event.before.phase in _FACE_DOWN:
        return told | {"kind": _FACE_DOWN[event.before.phase]}
    told |= {"kind": "card", "words": told["words"] + "."}
    if len(takers := after.takers) > len(event.before.takers):
        told["taker"] = takers[-1]
        told["words"] += " " + narrator.trick(takers[-1], len(takers))
    return told


def events_shown(events: Sequence[Event], order: Order, narrator: Narrator) -> list[dict[str, Any]]:
    afters = [*(event.before for event in events[1:]), order]
    return [_event_shown(*pair, narrator) for pair in zip(events, afters, strict=False)]


def hand_so_far(view: SeatView) -> list[str]:
    """A line for all that came before the first card, and one for each trick that is over."""
    narrator, tricks = Narrator(view.seat, view.position.up, True), dict[int, list[str]]()
    said = [narrator.deal(view.position.rules)]
    for event in view.events:
        if event.before.phase is not Phase.PLAYING:
            said.append(narrator.move(event))
        elif isinstance(event.move, Card) and event.before.takers != view.order.takers:
            laid = f"{narrator.name(event.seat)} {event.move.symbol}"
            tricks.setdefault(len(event.before.takers) + 1, []).append(laid)
    return [" ".join(said), *(f"Trick {n}: {', '.join(cards)}." for n, cards in tricks.items())]


def _why_not(card: Card, position: Position) -> str | None:
    try:
        checked(card, position, symbols=True)
    except EuchreError as error:
        return str(error)
    return None


def felt_for(view: SeatView, names: Sequence[str] = ()) -> dict[str, Any]:
    position, order, legal = view.position, view.order, view.legal
    narrator = Narrator(view.seat, position.up, True, names)
    trump = order.contract.trump if order.contract else NO_TRUMP
    left = Card(JACK, trump ^ 1) if trump < NO_TRUMP else None
    cards = bool(legal) and position.asks_for_a_card
    swappable = {card for move in legal if isinstance(move, Claim) for card in move.cards}
    hand = [
        {
            "card": str(card),
            "left": card == left,
            "given": card in position.received and not position.played,
            "legal": cards and card in legal or card in swappable,
        }
        | {"why": _why_not(card, position) if cards and card not in legal else None}
        for card in position.sorted_hand
    ]
    # To say that anyone is thinking of a claim would be to tell of a farmer's hand.
    unspoken = order.phase in _OPENING and not legal
    return upcard_shown(position.up) | {
        "you": view.seat,
        "names": [narrator.name(seat) for seat in SEATS],
        "events": events_shown(view.events, order, narrator),
        "hand": hand,
        "turn": SEATS[0] if unspoken else order.seat,
        "question": position.question if legal else None,
        "choices": choices_for(position, legal),
        "result": narrator.result(order) if order.seat is None else None,
    }

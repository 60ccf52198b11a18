"""Each move that could be made at one moment of a draft, with the draft that it would lead to."""

from ...model.bids import Bid, silent_turns
from ...model.cards import SUITS, UNKNOWN, Card
from ...model.claims import DECLINE, Claim, Opening, Swap, own_opening_turns
from ...model.order import Move
from ...model.parse.position import possible_cards
from ...model.position import Position
from ...model.seats import SEATS
from .draft import Draft
from .replay import bids_open, checked


def _own_claim(position: Position, draft: Draft, claim: Claim) -> Draft:
    turns = own_opening_turns(position.seat, position.hand, position.rules)
    keeps, seat = turns.index(position.opening.turns) + (claim == DECLINE), position.seat
    if claim == DECLINE and seat not in draft.opening[1:] and not draft.swap.given:
        return draft.but(keeps=keeps)
    opening = Opening(misdeal=seat * (claim.kind == "misdeal"), under=seat * bool(claim.cards))
    return draft.but(keeps=keeps, opening=opening, swap=Swap(claim.cards))


def _with_card(position: Position, draft: Draft, card: Card) -> Draft:
    """One that was entered for later changes places with the card that it replaces."""
    place = len(position.played)
    later = (
        draft.played[place] if c == card and not c.forgotten else c
        for c in draft.played[place + 1 :]
    )
    return draft.but(played=(*draft.played[:place], card, *later))


def _after(position: Position, draft: Draft, move: Move) -> Draft:
    if isinstance(move, Card):
        if position.awaits_partners_card or position.question == "give":
            return draft.but(exchange=draft.exchange._replace(given=move))
        if position.returning:
            return draft.but(exchange=draft.exchange._replace(returned=move))
        return (
            draft.but(discard=move)
            if position.question == "discard"
            else _with_card(position, draft, move)
        )
    if isinstance(move, Bid):
        later = draft.bids[len(position.bids) + 1 :] * (move.suit is None)
        same_call = len(position.bids) + 1 + len(later) == len(draft.bids) and (
            later or move.suit is not None
        )
        return draft.but(
            bids=(*position.bids, move, *later), defences=draft.defences * bool(same_call)
        )
    if position.question != "defence":
        return _own_claim(position, draft, move)
    later_defences = draft.defences[len(position.defences) + 1 :] * (move == DECLINE)
    return draft.but(defences=(*position.defences, move != DECLINE, *later_defences))


def _cards_of_another(position: Position) -> list[Card]:
    """A forgotten lead needs its suit, as the others must follow it."""
    suits = [UNKNOWN] if position.play.trick else range(len(SUITS))
    cards, forgotten = possible_cards(position), [Card(UNKNOWN, suit) for suit in suits]
    unsure, sure = (cards + forgotten, []) if position.forgotten else (forgotten, cards)
    return sure + [card for card in unsure if checked(position.after(card))]


def steps_from(position: Position, draft: Draft) -> dict[Move, Draft]:
    order, moves = position.order, list[Move]()
    if (
        order.seat is None
        or position.seat in order.out
        and position.question not in ("defence", "give")
    ):
        return {}
    if position.awaits_partners_card:
        moves += position.unseen
    elif position.question == "bid":
        moves += bids_open(position)
    elif order.seat == position.seat or position.question == "defence":
        moves += position.moves()
    else:
        moves += _cards_of_another(position)
    return {move: _after(position, draft, move) for move in moves}


def namings(dealt: Position, draft: Draft) -> dict[int, Draft]:
    """Bids that were entered for another upcard are dropped: here nobody made them."""
    silent = silent_turns(dealt.up, dealt.rules)
    bids = draft.bids * (draft.bids[: len(silent)] == silent)
    return {suit: draft.but(named=suit, bids=bids) for suit in range(len(SUITS))}


def claims_by_others(dealt: Position, draft: Draft) -> dict[tuple[int, Claim], Draft]:
    own = dealt.seat in draft.opening[1:]
    found = {(0, DECLINE): draft if own else draft.but(opening=Opening(), swap=Swap())}
    for seat in (seat for seat in SEATS if seat != dealt.seat):
        if dealt.rules.go_under != "no":
            found[seat, Claim("under")] = draft.but(opening=Opening(under=seat), swap=Swap())
        if dealt.rules.misdeal != "no":
            found[seat, Claim("misdeal")] = draft.but(opening=Opening(misdeal=seat), swap=Swap())
    return found

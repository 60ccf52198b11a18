"""A move as a person types it, and the reason if it may not be made."""

import re

from ..model.bids import Bid, read_bids
from ..model.cards import JACK, SUIT_NAMES, Card, plain_words, read_card, spelt
from ..model.errors import EuchreError, listed
from ..model.order import Move
from ..model.position import Position

_YES_AND_NO = {"y": "order", "yes": "order", "n": "pass", "no": "pass"}


def numbered_moves(position: Position) -> list[Move]:
    """As they are shown: the legal bids, or every card held."""
    return position.moves() if position.question == "bid" else [*position.sorted_hand]


def _why_not_bid(bid: Bid, position: Position) -> str:
    turned = SUIT_NAMES[position.up.suit]
    if bid.suit is None:
        return "You are stuck: the dealer may not pass twice. Name a suit."
    if position.order.round == 1 and bid.suit != position.up.suit:
        return f"Only {turned} can be trump in round one: order it, or pass."
    if position.order.round == 2 and bid.suit == position.up.suit:
        return f"{turned.capitalize()} were turned down, so name another suit."
    return "Under the Canadian rule the dealer's partner may order only by going alone."


def _why_not_card(card: Card, position: Position, symbols: bool) -> str:
    if card not in position.held:
        return f"You do not hold the {spelt([card], symbols)}."
    play, legal = position.play, position.play.playable(position.held)
    trump, lead = play.contract.trump, play.trick[0]
    left, led = Card(JACK, trump ^ 1), f"{SUIT_NAMES[lead.suit_under(trump)]} were led"
    follow = f"Follow suit with the {listed(spelt([each], symbols) for each in legal)}."
    if left in (lead, *legal) or card == left and lead.suit == left.suit:
        bower = f"The {spelt([left], symbols)} is a {SUIT_NAMES[trump][:-1]} now"
        return f"{bower}, and {led}. {follow}"
    return f"{led.capitalize()}. {follow}"


def _read_bid(text: str, position: Position) -> Bid:
    words = [_YES_AND_NO.get(word, word) for word in plain_words(text)]
    if words in (["alone"], ["go", "alone"], ["a"]) and position.order.round == 1:
        words = ["order", "alone"]
    bids = read_bids(sorted(words, key=lambda word: word == "alone"), position.up)
    if len({*bids}) != 1 and len(bids) != 2 or bids[0].suit != bids[-1].suit:
        raise EuchreError("Give one answer, such as pass, order, hearts or hearts alone.")
    return bids[-1]


def read_move(text: str, position: Position, symbols: bool) -> Move:
    """A legal move by name or number. An empty line stands for the only one."""
    legal, shown = position.moves(), numbered_moves(position)
    move: Move
    if not text and len(legal) == 1:
        return legal[0]
    if not text or re.fullmatch(r"\d{1,3}", text):
        if not 1 <= int(text or 0) <= len(shown):
            raise EuchreError(f"Type a move, or its number from 1 to {len(shown)}.")
        move = shown[int(text) - 1]
    elif position.contract is None:
        move = _read_bid(text, position)
    else:
        named = re.sub(r"(?i)^(play|lead|discard)\b", "", text)
        move = read_card(named, "answer", position.contract.trump)
    return checked(move, position, symbols)


def checked(move: Move | str, position: Position, symbols: bool = False) -> Move:
    """A move, or a text for one, if it may be made."""
    if isinstance(move, str):
        return read_move(move, position, symbols)
    if move in position.moves():
        return move
    if isinstance(move, Bid) != (position.question == "bid"):
        raise EuchreError(f"A {position.question} is due, and {move} is not one.")
    if isinstance(move, Bid):
        raise EuchreError(_why_not_bid(move, position))
    raise EuchreError(_why_not_card(move, position, symbols))

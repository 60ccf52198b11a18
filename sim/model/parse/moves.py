"""A move as a person types it, and the reason if it may not be made."""

import itertools
import re

from ...engine.game.cardsets import NO_TRUMP
from ..bids import Bid, nobody_bids
from ..cards import JACK, JOKER, SUIT_NAMES, Card, bits, cards_in, spelt
from ..claims import DECLINE, Claim
from ..errors import EuchreError, listed
from ..order import Move
from ..position import Position
from ..rules import has_joker
from .bids import read_bids
from .cards import plain_words, read_card, read_cards

_CLAIM_WORDS = ("y", "yes", "claim", "a", "misdeal", "defend", "alone", "go", "put", "under")
_YES_AND_NO = {"y": "order", "yes": "order", "n": "pass", "no": "pass"}


def numbered_moves(position: Position) -> list[Move]:
    """As they are shown: the legal bids, or every card held."""
    return [*position.sorted_hand] if position.asks_for_a_card else position.moves()


def _why_not_bid(bid: Bid, position: Position) -> str:
    turned = SUIT_NAMES[position.up.suit]
    if nobody_bids(position.up, position.rules):
        return f"You turned up the joker, so {turned} are trump: go alone, or with partner."
    if bid.suit is not None and bid.suit >= NO_TRUMP and not position.rules.no_trump:
        return "No-trump is not played under these rules: name a suit."
    if bid.suit is None:
        return "You are stuck: the dealer may not pass twice. Name a suit."
    if position.order.round == 1 and bid.suit != position.up.suit:
        return f"Only {turned} can be trump in round one: order it, or pass."
    if position.order.round == 2 and bid.suit == position.up.suit:
        return f"{turned.capitalize()} were turned down, so name another suit."
    if bid._replace(alone=True) not in position.moves():
        return (
            f"You must hold a {SUIT_NAMES[bid.suit][:-1]} to call them, and the left bower is none."
        )
    return "Under the Canadian rule the dealer's partner may order only by going alone."


def _why_not_card(card: Card, position: Position, symbols: bool) -> str:
    if card not in position.held:
        return f"You do not hold the {spelt([card], symbols)}."
    play, legal = position.play, position.play.playable(position.held)
    trump, lead = play.contract.trump, play.trick[0]
    left, led = Card(JACK, trump ^ 1), f"{SUIT_NAMES[lead.suit_under(trump)]} were led"
    follow = f"Follow suit with the {listed(spelt([each], symbols) for each in legal)}."
    bowers = left in (lead, *legal) or card == left and lead.suit == left.suit
    if bowers or JOKER in (lead, *legal):
        bower = (
            f"The {spelt([left], symbols) if bowers else 'joker'} is a {SUIT_NAMES[trump][:-1]} now"
        )
        return f"{bower}, and {led}. {follow}"
    return f"{led.capitalize()}. {follow}"


def _read_bid(text: str, position: Position) -> Bid:
    words = plain_words(re.sub(r"(?i)\bno[- ]?trumps?\b", "nt", text))
    words = [_YES_AND_NO.get(word, word) for word in words]
    if nobody_bids(position.up, position.rules) and words[-1:] == ["partner"]:
        words = ["order"]
    if words in (["alone"], ["go", "alone"], ["a"]) and position.order.round == 1:
        words = ["order", "alone"]
    bids = read_bids(sorted(words, key=lambda word: word == "alone"), position.up)
    if len({*bids}) != 1 and len(bids) != 2 or bids[0].suit != bids[-1].suit:
        raise EuchreError("Give one answer, such as pass, order, hearts or hearts alone.")
    return bids[-1]


def _read_claim(text: str, position: Position) -> Claim:
    """Only the cards need be typed to go under, and not those where there is one way."""
    words, claims = plain_words(text), position.moves()[1:]
    if words[:1] in (["n"], ["no"], ["p"], ["pass"], ["keep"]):
        return DECLINE
    cards = [*itertools.dropwhile(_CLAIM_WORDS.__contains__, words)]
    cards = [word for word in cards if word != "under"]
    if position.question == "swap" and cards:
        return Claim("under", cards_in(bits(read_cards(cards))))
    if cards or len(claims) > 1 or not isinstance(claims[0], Claim):
        raise EuchreError("Type the number of one of the choices, or pass.")
    return claims[0]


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
    elif isinstance(legal[0], Claim):
        move = _read_claim(text, position)
    elif position.contract is None:
        move = _read_bid(text, position)
    else:
        named = re.sub(r"(?i)^(play|lead|discard|give)\b", "", text)
        move = read_card(named, "answer", position.contract.trump, has_joker(position.rules))
    return checked(move, position, symbols)


def read_named_move(text: object, position: Position) -> Move:
    """Away from the table, where no moves are numbered."""
    if not str(text).strip() or str(text).strip().isdigit():
        raise EuchreError(f"Name a move to set against: {listed(map(str, position.moves()))}.")
    return read_move(str(text).strip(), position, False)


def checked(move: Move | str, position: Position, symbols: bool = False) -> Move:
    """A move, or a text for one, if it may be made."""
    if isinstance(move, str):
        return read_move(move, position, symbols)
    if move in position.moves():
        return move
    if type(move) is not type(position.moves()[0]):
        raise EuchreError(f"A {position.question} is due, and {move} is not one.")
    if isinstance(move, Claim):
        raise EuchreError(f"You may not do that: choose {listed(map(str, position.moves()))}.")
    if isinstance(move, Bid):
        raise EuchreError(_why_not_bid(move, position))
    raise EuchreError(_why_not_card(move, position, symbols))

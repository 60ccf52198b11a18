"""A position as a person types it, checked to be possible."""

import dataclasses
import itertools
from typing import Any

from ...engine.game.cardsets import count
from ...engine.game.order import OPENING_TURNS
from ..bids import Bid, check_bids, check_suit_is_held, nobody_bids, silent_turns
from ..cards import SUIT_NAMES, UNKNOWN, Card, cards_in, spelt
from ..claims import DECLINE, Opening, own_opening_turns
from ..errors import EuchreError, listed
from ..forgotten import with_leads_named, with_own_named
from ..order import Order
from ..position import Position
from ..rules import Rules, claims_under, has_joker, pack_under
from ..seats import DEALER_SEAT, SEATS, seat_name
from .bids import read_bids
from .cards import plain_words, read_cards, read_hand, read_upcard
from .claims import read_claims, swapped, with_defences
from .exchange import (
    check_exchange,
    check_exchange_is_told,
    read_exchange,
    split_exchange,
    with_discards,
)
from .naming import as_an_auction, split_named, suit_in
from .numbers import read_count, read_score, read_seat


def check_turn(position: Position, round: int | None) -> None:
    seat, order, contract = position.seat, position.order, position.contract
    if contract is None:
        if order.opening.misdeal:
            raise EuchreError("A misdeal ends the hand. To value one, leave out --bids.")
        if order.seat is None:
            raise EuchreError("All eight turns were passed, so the hand is thrown in. Drop a pass.")
        if position.discard or position.played:
            raise EuchreError("Cards come after a call: give the auction with --bids.")
        if order.seat != seat:
            raise EuchreError(
                f"{seat_name(seat).capitalize()} is not on turn: after these bids it is "
                f"{seat_name(order.seat)}. Change --seat or --bids."
            )
    elif seat in order.out and (position.question != "give" or position.played):
        raise EuchreError(
            f"{seat_name(seat).capitalize()} is sitting out: {seat_name((seat + 1) % 4 + 1)} went "
            "alone. Ask for another seat."
        )
    if round not in (None, order.round):
        raise EuchreError(f"These bids reach round {order.round}, not {round}: leave out --round.")


def _check_discard(position: Position) -> None:
    if position.discard is None:
        if position.picks_up and position.played:
            raise EuchreError("The dealer discards before the first lead: give it with --discard.")
    elif not position.picks_up:
        raise EuchreError("Only a dealer who picked up knows a discard: leave out --discard.")
    elif position.discard not in (*position.hand, position.up):
        raise EuchreError(
            f"The discard {position.discard} is not one of the dealer's six cards: "
            f"choose from {spelt((*position.hand, position.up))}."
        )


def _fault_in(before: Position, card: Card) -> str | None:
    """Why the seat on turn cannot have played the card, if it cannot."""
    play, contract = before.play, before.play.contract
    suit = SUIT_NAMES[(play.trick[0] if play.trick else card).suit_under(contract.trump)]
    if card.forgotten and play.seat == before.seat:
        return "your own cards settle your later choices, so say which it was"
    if card in before.buried:
        return "it was discarded"
    if card in before.swap.given:
        return "you put it under"
    if card == before.up and not (contract.picked_up and play.seat == DEALER_SEAT):
        return f"it is the upcard, which {'the dealer took' if contract.picked_up else 'is out'}"
    if play.seat != before.seat:
        if card in before.held:
            return "that card is in your hand"
        if contract.suit_bits(card) & play.voids[play.seat]:
            shown = SUIT_NAMES[card.suit_under(contract.trump)]
            return f"that seat showed out of {shown} earlier, which would be a revoke"
    elif card not in before.held:
        return "you were not dealt that card"
    elif card not in (legal := play.playable(before.held)):
        return f"that is a revoke, as {suit} were led and you hold {spelt(legal)}"
    return None


def _overfull_seats(position: Position) -> tuple[int, ...]:
    """Hidden seats that between them need more cards than their voids leave (Hall's condition)."""
    play, contract = position.play, position.play.contract
    unseen = contract.bits(position.unseen)
    kept_up = contract.picked_up and position.up not in position.played
    hidden = [seat for seat in SEATS if seat != position.seat]
    gave = contract.alone and position.rules.partners_best != "no"
    for size in (1, 2, 3):
        for seats in itertools.combinations(hidden, size):
            available = 0
            for seat in seats:
                upcard = contract.bits([position.up]) if kept_up and seat == DEALER_SEAT else 0
                available |= (unseen | upcard) & ~play.voids[seat]
            held = sum(5 - len(play.played_by(seat)) for seat in seats)
            if held - (gave and contract.partner in seats) > count(available):
                return seats
    return ()


def _check_forgotten(position: Position) -> None:
    for place, cards in position.forgotten.items():
        if not cards:
            card, trick = position.played[place], place // position.play.contract.trick_size + 1
            fix = "its suit, as Xc" if card.suit == UNKNOWN else "the card, or check the others"
            raise EuchreError(
                f"Card {place + 1} ({card}) is taken not to have won trick {trick}, which leaves "
                f"the trick in doubt or no card that it could be: give {fix}."
            )


def with_cards_checked(position: Position) -> Position:
    """The position with what can be worked out of its forgotten cards, if its play is possible."""
    _check_discard(position)
    check_exchange(position)
    if position.played:
        check_exchange_is_told(position)
    if (contract := position.contract) is None:
        if position.played:
            raise EuchreError("Cards come after a call: give the auction with --bids.")
        return position
    position = dataclasses.replace(position, played=with_leads_named(position.played, contract))
    own = dataclasses.replace(position, played=()).held
    played = with_own_named(position.play, position.seat, own)
    position = dataclasses.replace(position, played=played)
    _check_forgotten(position)
    _check_play(position)
    return position


def _check_play(position: Position) -> None:
    before = dataclasses.replace(position, played=())
    for number, card in enumerate(position.played, 1):
        if before.play.over:
            raise EuchreError(f"Card {number} ({card}) comes after the fifth trick: leave it out.")
        after, fault = before.after(card), _fault_in(before, card)
        if fault is None and (seats := _overfull_seats(after)):
            whom = listed(map(seat_name, seats), "and")
            fault = f"too few cards are left for {whom} to hold, unless there was a revoke"
        if fault is not None:
            raise EuchreError(
                f"Card {number} ({card} by {seat_name(before.play.seat)}, trick "
                f"{len(before.play.takers) + 1}) cannot be played: {fault}. "
                "Check --played, which lists every card in order."
            )
        before = after


def possible_cards(position: Position) -> list[Card]:
    """Those that the seat on turn might play next, for all that the asker knows."""
    pack = sorted(cards_in(pack_under(position.rules)))
    unplayed = (card for card in pack if card not in position.played)
    fitting = (card for card in unplayed if _fault_in(position, card) is None)
    return [card for card in fitting if not _overfull_seats(position.after(card))]


def _check_card_is_due(position: Position) -> None:
    if position.play.trick and not position.play.led:
        raise EuchreError("You must follow the forgotten lead: give its suit, as Xc.")
    if position.play.over:
        raise EuchreError("All five tricks are played: stop --played before one of your cards.")
    if position.play.seat != position.seat:
        raise EuchreError(
            f"{seat_name(position.seat).capitalize()} is not on turn: "
            f"{seat_name(position.play.seat)} plays next. Give the earlier cards with --played."
        )


def _with_auction(order: Order, said: tuple[Bid, ...], up: Card, defender: int | None) -> Order:
    """Under `defend-alone`, a pass after the call is a defender's."""
    calls = [turn + 1 for turn, bid in enumerate(said) if bid.suit is not None]
    length = calls[0] if len(calls) == 1 and order.rules.defend_alone != "no" else len(said)
    check_bids(said[:length], up, order.rules)
    if order.opening.misdeal and said != silent_turns(up, order.rules):
        raise EuchreError("A misdeal ends the hand: leave out the bids after it.")
    return with_defences(
        dataclasses.replace(order, bids=said[:length]), len(said) - length, defender
    )


def read_hands_left(given: Any, score: tuple[int, int] | None, rules: Rules) -> int:
    """At 0-0 they are all to come."""
    if given is not None and not rules.hands:
        raise EuchreError("--hands-left is for a game of so many hands: add --rules hands=8.")
    if given is None and rules.hands and any(score or ()):
        raise EuchreError(
            f"In a game of {rules.hands} hands, a score needs --hands-left too, counting this one."
        )
    return rules.hands if given is None else read_count(given, "the hands left", rules.hands)


def _check_reachable(score: tuple[int, int], left: int, rules: Rules) -> None:
    most, played = max(rules.lone_march, 4), rules.hands - left
    if (needed := sum(-(-points // most) for points in score)) > played:
        raise EuchreError(
            "A score of {}-{} takes {} or more of the {} hands, so {} cannot be left: check the "
            "score and --hands-left.".format(*score, needed, rules.hands, left)
        )


def _read_discards(given: Any, trump: int | None, rules: Rules) -> tuple[Card, ...]:
    cards = () if given is None else read_cards(given, trump, joker=has_joker(rules))
    if given is not None and not cards:
        raise EuchreError("The discard is no cards: give one, such as 9h.")
    return cards


def position_as_typed(
    rules: Rules,
    *,
    hand: Any,
    up: Any,
    seat: Any,
    round: Any = None,
    bids: Any = None,
    discard: Any = None,
    played: Any = None,
    score: Any = None,
    hands_left: Any = None,
) -> Position:
    """The cards and the auction are read and checked, but not the play."""
    for value, wanted in ((up, "upcard, as --up 9h"), (seat, "seat, as --seat 1")):
        if value is None and hand is not None:
            raise EuchreError(f"Give the {wanted}.")
    if hand is None:
        raise EuchreError('Give the five cards dealt, as "Jh Jd Ah 9c Ts", or a --file.')
    upcard, asker, joker = read_upcard(up, rules), read_seat(seat), has_joker(rules)
    text = " ".join(map(str, bids)) if isinstance(bids, list | tuple) else str(bids or "")
    text, passed = split_exchange(" ".join(plain_words(text)))
    text, named = split_named(text) if nobody_bids(upcard, rules) else (text, UNKNOWN)
    told = read_claims(text, asker, rules)
    auction, stated = told.bids, None if round is None else read_count(round, "the round", 2)
    if nobody_bids(upcard, rules):
        upcard = read_upcard(up, rules, suit_in(auction, named))
        went_on = discard or played or told.defender is not None
        undecided = asker == DEALER_SEAT and not went_on or not (auction or went_on)
        auction = as_an_auction(auction, undecided)
    dealt = read_hand(hand, upcard, joker)
    opening, held = told.opening, swapped(dealt, upcard, told.swap, rules)
    if not (told.bids or stated or played or discard or opening != Opening()):
        turns = own_opening_turns(asker, dealt, rules)[told.keeps :]
        opening = Opening(*turns[:1])
    said = read_bids(auction, upcard)
    if not said and opening.turns == OPENING_TURNS and not opening.misdeal:
        said = (
            (Bid(),) * (4 * ((stated or 1) - 1) + asker - 1)
            if bids is None or claims_under(rules)
            else ()
        )
    order = _with_auction(Order(rules, opening=opening), said, upcard, told.defender)
    if order.contract and order.contract.maker == asker:
        check_suit_is_held(order.bids, upcard, rules, held)
    while order.defences_due and (order.seat != asker or discard or played or passed):
        order = order.after(DECLINE)
    trump = order.contract.trump if order.contract else None
    scored, left = read_stakes(score, hands_left, rules)
    position = Position(
        held,
        upcard,
        asker,
        rules,
        order.bids,
        None,
        () if played is None else read_cards(played, trump, forgotten=True, joker=joker),
        scored,
        opening,
        order.defences,
        told.swap,
        left,
        read_exchange(passed, trump, rules),
    )
    thrown, exchange = with_discards(position, _read_discards(discard, trump, rules))
    return dataclasses.replace(position, discard=thrown, exchange=exchange)


def read_position(rules: Rules, *, round: Any = None, **given: Any) -> Position:
    """Read a position from the arguments of `advise`, or refuse it with the move at fault."""
    position = position_as_typed(rules, round=round, **given)
    check_turn(position, None if round is None else read_count(round, "the round", 2))
    position = with_cards_checked(position)
    check_exchange_is_told(position)
    if position.question == "card":
        _check_card_is_due(position)
    return position


def read_stakes(score: Any, hands_left: Any, rules: Rules) -> tuple[tuple[int, int] | None, int]:
    """The score, ours first, if there is one; and the hands left."""
    scored = None if score is None else read_score(score, rules.target)
    left = read_hands_left(hands_left, scored, rules) if scored or hands_left else 0
    if scored and left:
        _check_reachable(scored, left, rules)
    return scored, left

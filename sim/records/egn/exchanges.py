"""Partner's best in a record.

The card given is an exchange from partner to the loner. The card returned is one from the loner to
itself, as we write it, or to partner; or, where the dealer takes no upcard, the `discard`.
"""

import dataclasses
from collections.abc import Callable
from typing import Any

from ...engine.game.order import EXCHANGES
from ...model.cards import Card
from ...model.claims import Exchange
from ...model.errors import EuchreError
from ...model.game import GameDeal, chair_of
from ...model.story import Story
from .document import field


def exchange_data(deal: GameDeal) -> list[dict[str, Any]]:
    if (contract := deal.story.contract) is None:
        return []
    loner, senders = deal.chair(contract.maker), (contract.partner, contract.maker)
    return [
        {"sender": deal.chair(sender), "receiver": loner, "cards": [str(card)]}
        for sender, card in zip(senders, deal.story.exchange, strict=True)
        if card
    ]


def is_a_pass(exchange: Any) -> bool:
    """As against going under, which is of three cards and no other seat."""
    sender, receiver = (field(exchange, key, int, -1) for key in ("sender", "receiver"))
    return sender in range(4) and (sender != receiver or len(field(exchange, "cards", list)) == 1)


def stated_exchange(
    story: Story, bidding: dict[str, Any], dealer: int, known: Callable[[list[Any]], list[Card]]
) -> Exchange:
    passes = [*filter(is_a_pass, field(bidding, "cardExchanges", list, []))]
    if (contract := story.contract) is None or not story.order.to_pass:
        if passes:
            raise EuchreError(
                "A card is passed, which takes a loner and partners_best: correct the record, or "
                "give --rules partners-best."
            )
        return Exchange()
    chairs = [chair_of(dealer, seat) for seat in (contract.partner, contract.maker)]
    cards: list[list[Any]] = [[], []]
    for each in passes:
        sender, receiver = (field(each, key, int) for key in ("sender", "receiver"))
        if not {sender, receiver} <= {*chairs} or sender == receiver == chairs[0]:
            raise EuchreError("Only a loner and its partner pass cards: correct its cardExchanges.")
        cards[chairs.index(sender)] += field(each, "cards", list)
    if max(map(len, cards)) > 1:
        raise EuchreError("A loner gets one card, and returns one: correct its cardExchanges.")
    if not (contract.picked_up or cards[1]):
        cards[1] = [field(bidding, "discard", str, "")]
    return Exchange(*(next(iter(known(texts)), None) for texts in cards))


def with_exchange(
    story: Story, stated: Exchange, listed: list[list[Card]], played: dict[Card, int]
) -> Story:
    """A card that was not stated may show in the play. `played` has the seat of each card."""
    if (contract := story.contract) is None or not story.order.to_pass:
        return story
    own, partners = listed[contract.maker - 1], listed[contract.partner - 1]
    whole = len({*own, story.up}) > 5
    used = (card for card, seat in played.items() if seat == contract.maker and card != story.up)
    strays = (c for c in used if c in partners or whole and not (c.forgotten or c in own))
    exchange = Exchange(stated.given or next(strays, None), stated.returned)
    made = EXCHANGES if played or exchange.returned else len(exchange.cards)
    discarded = story.discarded or contract.picked_up and made > 0
    return dataclasses.replace(story, exchange=exchange, exchanged=made, discarded=discarded)

"""Partner's best as it is typed after the bids: `order alone give Jh return 9c`."""

import re

from ..cards import Card, spelt
from ..claims import Exchange
from ..errors import EuchreError
from ..position import Position
from ..rules import Rules, has_joker
from .cards import read_card

_STEP = re.compile(
    r"(?:^| )(?:(?:i|partner|partners) )?"
    r"(?:(?P<given>gives?|given|gave|gets?|got)(?: me)?"
    r"|returns?|returned|throws?|threw|discard\w*)\b"
)


def split_exchange(text: str) -> tuple[str, dict[str, str]]:
    """The plain words before it, and the text of each card by its field of an `Exchange`."""
    steps = [*_STEP.finditer(text)]
    ends = [*(step.start() for step in steps), len(text)]
    cards = {
        "given" if step["given"] else "returned": text[step.end() : end].strip()
        for step, end in zip(steps, ends[1:], strict=True)
    }
    if len(cards) < len(steps):
        raise EuchreError("One card is given, and one returned: write 'give Jh return 9c'.")
    return text[: ends[0]], cards


def read_exchange(cards: dict[str, str], trump: int | None, rules: Rules) -> Exchange:
    if cards and rules.partners_best == "no":
        raise EuchreError("Passing a card is a house rule: add it, as --rules partners-best.")
    joker = has_joker(rules)
    return Exchange(
        **{way: read_card(text, f"card {way}", trump, joker) for way, text in cards.items() if text}
    )


def with_discards(position: Position, cards: tuple[Card, ...]) -> tuple[Card | None, Exchange]:
    """`--discard` has the dealer's, or a loner's return, or both in that order."""
    contract, exchange = position.contract, position.exchange
    returns = contract and contract.maker == position.seat and position.order.to_pass
    own = int(position.picks_up or not returns)
    if len(cards) > own + bool(returns):
        raise EuchreError(f"The discard is {spelt(cards)}: give one card, such as 9h.")
    discard = cards[0] if cards and own else None
    return discard, Exchange(exchange.given, exchange.returned or [*cards[own:], None][0])


def check_exchange(position: Position) -> None:
    (given, returned), contract = position.exchange, position.contract
    if not (contract and contract.alone) or position.seat != contract.maker:
        gave = contract and position.seat in contract.out and position.seat == contract.partner
        if returned or given and not gave:
            raise EuchreError("Only those who saw a card that was passed know it: leave it out.")
        if given and given not in position.hand:
            raise EuchreError(f"You cannot have given {given}: choose from {spelt(position.hand)}.")
        return
    if (given or returned) and position.picks_up and position.discard is None:
        raise EuchreError("The dealer discards before partner gives: add that with --discard.")
    if given in (*position.hand, position.up, *position.swap.given):
        raise EuchreError(f"Partner cannot have given {given}, which was not in that hand.")
    blind = position.rules.partners_best == "blind"
    if blind and given and not returned:
        raise EuchreError(
            "Under partners-best=blind you discard before you see partner's card: leave that card "
            "out, or add your own, as 'return 9c'."
        )
    own = [*position.hand, *[position.up] * position.picks_up, *position.received * (not blind)]
    if returned and (returned not in own or returned == position.discard):
        held = spelt(card for card in own if card != position.discard)
        raise EuchreError(f"You cannot have returned {returned}: choose from {held}.")


def check_exchange_is_told(position: Position) -> None:
    """For a loner that is asked for a move."""
    if not position.returning or position.seat in position.order.out:
        return
    if position.awaits_partners_card or position.played and not position.exchange.given:
        raise EuchreError("Say which card partner gave: end --bids with it, as 'give Jh'.")
    if position.played:
        raise EuchreError("Say which card you threw: end --bids with it, as 'return 9c'.")

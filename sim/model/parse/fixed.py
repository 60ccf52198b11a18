"""Cards that are put in place before the rest are dealt: `--give` and `--up`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..cards import JOKER, PACK, RANK_NAMES, RANKS, Card, bits, cards_in, counted, spelt
from ..errors import EuchreError, quoted
from ..rules import Rules, has_joker
from ..seats import SEATS, seat_name
from .cards import read_cards, read_rank, read_upcard
from .numbers import read_seat


class Upcards(NamedTuple):
    """One card, or those of one rank. None for any."""

    cards: tuple[Card, ...] = ()

    @classmethod
    def read(cls, given: Any, rules: Rules) -> "Upcards":
        if given is None:
            return cls()
        rank = read_rank(given, has_joker(rules))
        try:
            return cls((read_upcard(str(given), rules),))
        except EuchreError:
            return cls(tuple(card for card in PACK if card.rank == rank))

    @property
    def card(self) -> Card | None:
        return self.cards[0] if len(self.cards) == 1 else None

    @property
    def typed(self) -> str | None:
        return str(self.card or RANKS[self.cards[0].rank]) if self.cards else None

    def __str__(self) -> str:
        if self.card or not self.cards:
            return "the joker" if self.card == JOKER else str(self.card or "any card")
        rank = RANK_NAMES[self.cards[0].rank]
        return f"{'an' if rank == 'ace' else 'a'} {rank}"


class Fixed(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]
    ups: Upcards

    @property
    def words(self) -> list[int]:
        """As the engine takes them."""
        hands = [*map(bits, self.hands)]
        return [*hands, bits(self.ups.cards) & ~sum(hands)]

    def to_dict(self) -> dict[str, Any]:
        given = {str(seat): spelt(hand) for seat, hand in enumerate(self.hands, 1) if hand}
        return {"give": given, "up": self.ups.typed}

    def __str__(self) -> str:
        hands = enumerate(self.hands, 1)
        parts = [f"{seat_name(seat)} dealt {spelt(hand)}" for seat, hand in hands if hand]
        return ", ".join(parts + [f"{self.ups} up"] * bool(self.ups.cards))


def _pairs(give: Any) -> list[tuple[Any, Any]]:
    if isinstance(give, Mapping):
        return [*give.items()]
    texts = [*map(str, give if isinstance(give, list | tuple) else [give])]
    for text in texts:
        if text.count("=") != 1:
            raise EuchreError(f'Cannot read {quoted(text)}: give a seat and cards, as "1=Jh Jd".')
    return [(seat, cards) for seat, _, cards in (text.partition("=") for text in texts)]


def read_fixed(give: Any, up: Any, rules: Rules) -> Fixed | None:
    """`give` maps seats to cards, or is texts such as `1=Jh Jd`. `up` is a card or a rank."""
    ups, hands = Upcards.read(up, rules), dict.fromkeys(SEATS, 0)
    for seat, cards in _pairs([] if give is None else give):
        given = bits(read_cards(cards, ups.card.suit if ups.card else None, joker=has_joker(rules)))
        if not given:
            raise EuchreError(f'No cards are given to {quoted(seat)}: write them as "1=Jh Jd".')
        if twice := cards_in(given & sum(hands.values())):
            raise EuchreError(f"{twice[0]} is given twice: the deck has one of each card.")
        hands[read_seat(seat)] |= given
    for seat, hand in hands.items():
        if hand.bit_count() > 5:
            size = counted(hand.bit_count())
            raise EuchreError(f"{seat_name(seat).capitalize()} is given {size}: five at most.")
    fixed = Fixed(tuple(map(cards_in, hands.values())), ups)
    if ups.cards and not fixed.words[-1]:
        raise EuchreError(f"The upcard cannot be {ups}, as that is given to a seat: change one.")
    return fixed if any(fixed.words) else None

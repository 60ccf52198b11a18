"""Cards and suits."""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine.game.cardsets import DEALT_JOKER, JOKER_RANK, NO_TRUMP, under_trump

RANKS = "9TJQKA"
RANK_NAMES = ("nine", "ten", "jack", "queen", "king", "ace")
SUITS = "csdh"  # in the engine's order: `suit ^ 1` is the other suit of the colour
SUIT_NAMES = ("clubs", "spades", "diamonds", "hearts")
SUIT_SYMBOLS = "♣♠♦♥"
JACK = RANKS.index("J")
UNKNOWN = -1  # the rank of a forgotten card, and perhaps its suit
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Card(NamedTuple):
    rank: int
    suit: int

    def __str__(self) -> str:
        return f"{RANKS}X"[self.rank] + f"{SUITS}x"[self.suit]

    @property
    def forgotten(self) -> bool:
        return self.rank == UNKNOWN

    @property
    def symbol(self) -> str:
        return str(self)[0].replace("T", "10") + f"{SUIT_SYMBOLS}x"[self.suit]

    @property
    def bit(self) -> int:
        """The card in the engine's as-dealt layout. A forgotten one has no bit."""
        return 0 if self.forgotten else 1 << 4 * self.rank + self.suit

    @property
    def place(self) -> int:
        """Its bit's number as the upcard."""
        return 4 * self.rank + self.suit

    def suit_under(self, trump: int) -> int:
        return trump if self == Card(JACK, trump ^ 1) else self.suit


class Joker(Card):
    """Turned up, it has the suit that it offers. It is the same card whatever that is."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Joker)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return JOKER_RANK

    def __str__(self) -> str:
        return "B"

    @property
    def symbol(self) -> str:
        return "Joker"

    @property
    def bit(self) -> int:
        return DEALT_JOKER

    def suit_under(self, trump: int) -> int:
        return trump


JOKER = Joker(JOKER_RANK, UNKNOWN)
PACK = tuple(Card(rank, suit) for rank in range(len(RANKS)) for suit in range(4))
FULL_PACK = (*PACK, JOKER)
UPCARDS = (*PACK, *(Joker(JOKER_RANK, suit) for suit in range(4)))  # by `place`


def no_trump(up: Card) -> int:
    """No-trump, as the engine's `trump` once this card is turned down."""
    return NO_TRUMP + up.place


def trump_name(trump: int) -> str:
    return SUIT_NAMES[trump] if trump < NO_TRUMP else "no-trump"


def trump_letter(trump: int) -> str:
    return SUITS[trump] if trump < NO_TRUMP else "n"


def bits(cards: Iterable[Card]) -> int:
    return sum(card.bit for card in set(cards))


_BY_SUIT = [(c.bit, c) for c in sorted(FULL_PACK, key=lambda card: (card.suit, -card.rank))]


def cards_in(dealt: int) -> tuple[Card, ...]:
    """The cards of an as-dealt set: any joker, and then by suit and from the top."""
    return tuple([card for bit, card in _BY_SUIT if bit & dealt])


def sorted_for(cards: Iterable[Card], trump: int) -> list[Card]:
    """As a player holds them: trump first, the left bower among them, each suit from the top."""
    return sorted(
        cards, key=lambda card: (card.suit_under(trump) ^ trump, -under_trump(card.bit, trump))
    )


def spelt(cards: Iterable[Card], symbols: bool = False) -> str:
    return " ".join(card.symbol if symbols else str(card) for card in cards)


def counted(cards: int) -> str:
    number = NUMBER_WORDS[cards] if cards < len(NUMBER_WORDS) else str(cards)
    return f"{number} card{'' if cards == 1 else 's'}"

"""An auction, as people type it."""

from collections.abc import Iterable

from ..bids import Bid
from ..cards import SUIT_NAMES, Card, no_trump
from ..errors import EuchreError, unknown
from .cards import no_trump_as_one_word, plain_words, suit_named
from .unsupported import refuse_if_unsupported

_PASSES = ("pass", "p", "passed", "passes")
ORDERS = ("order", "o", "ordered", "orders", "pick", "pickup", "picks", "assist")
_ALONES = ("alone", "loner")
_FILLERS = ("it", "up", "call", "calls", "go", "high")


def read_bids(given: str | Iterable[str], up: Card) -> tuple[Bid, ...]:
    """An auction from seat 1, such as `pass pass pass pass pass d alone`."""
    bids: list[Bid] = []
    text = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    calls = dict.fromkeys(ORDERS, up.suit) | {"next": up.suit ^ 1, "nt": no_trump(up)}
    for word in no_trump_as_one_word(plain_words(text)):
        suit = calls.get(word, suit_named(word))
        if word in _PASSES or suit is not None:
            bids.append(Bid(suit))
        elif word in _ALONES:
            if not bids or bids[-1].suit is None:
                raise EuchreError("'alone' must follow a call: write 'order alone' or 'd alone'.")
            bids[-1] = Bid(bids[-1].suit, alone=True)
        elif word not in _FILLERS:
            refuse_if_unsupported(word)
            raise EuchreError(unknown("bid", word, ("pass", "order", *SUIT_NAMES, "next", "alone")))
    return tuple(bids)
